#pragma once

#include "widgets/common/icons.h"

#include <QAction>
#include <QCoreApplication>
#include <QToolButton>
#include <QWidget>

namespace triptych::levels {

/// How a command is named, shown and reached.
struct Command {
    const char* name; ///< Its object name.
    QString text;
    QList<QKeySequence> keys;
    std::string_view iconName;
    QString help;
};

/// Makes an action whose keys work while the focus is anywhere in `scope`.
QAction* addCommand(QWidget& scope, const Command& command, std::function<void()> perform);

/// A button for an action. It leaves the keyboard with the canvas when clicked.
QToolButton* buttonFor(QAction* action, Qt::ToolButtonStyle style = Qt::ToolButtonIconOnly);

QAction* separatorIn(QWidget& scope);

} // namespace triptych::levels
