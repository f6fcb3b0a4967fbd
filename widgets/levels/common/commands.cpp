#include "widgets/levels/common/commands.h"

#include "widgets/common/strings.h"

#include <functional>

namespace triptych::levels {

QAction* addCommand(QWidget& scope, const Command& command, std::function<void()> perform) {
    auto* action = new QAction(command.text, &scope);
    action->setObjectName(command.name);
    action->setShortcuts(command.keys);
    action->setShortcutContext(Qt::WidgetWithChildrenShortcut);
    if (!command.iconName.empty()) {
        action->setIcon(icon(command.iconName));
    }
    const QString keys =
        command.keys.isEmpty() ? "" : " (" + action->shortcut().toString(QKeySequence::NativeText) + ")";
    action->setToolTip(plainToolTip((action->iconText() + keys + "\n" + command.help).trimmed()));
    QObject::connect(action, &QAction::triggered, &scope, std::move(perform));
    scope.addAction(action);
    return action;
}

QToolButton* buttonFor(QAction* action, Qt::ToolButtonStyle style) {
    auto* button = new QToolButton;
    button->setObjectName(action->objectName() + "Button");
    button->setDefaultAction(action);
    button->setToolButtonStyle(style);
    button->setIconSize({20, 20});
    button->setFocusPolicy(Qt::TabFocus);
    button->setAccessibleName(action->iconText());
    return button;
}

QAction* separatorIn(QWidget& scope) {
    auto* action = new QAction(&scope);
    action->setSeparator(true);
    return action;
}

} // namespace triptych::levels
