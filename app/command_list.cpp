#include "app/command_list.h"

#include "widgets/common/theme.h"

#include <QHeaderView>
#include <QLabel>
#include <QLineEdit>
#include <QMenu>
#include <QMenuBar>
#include <QTreeWidget>
#include <QVBoxLayout>

namespace triptych {

CommandList::CommandList(const QMenuBar& menus, QWidget* parent) : QDialog(parent), list_(new QTreeWidget) {
    setWindowTitle(tr("Find a Command"));
    resize(540, 400);
    auto* query = new QLineEdit;
    query->setAccessibleName(windowTitle());
    query->setPlaceholderText(tr("Type part of a command's name"));
    list_->setAccessibleName(tr("Commands"));
    list_->setColumnCount(2);
    list_->setHeaderHidden(true);
    list_->setRootIsDecorated(false);
    list_->setFocusPolicy(Qt::NoFocus);
    list_->header()->setStretchLastSection(false);
    list_->header()->setSectionResizeMode(0, QHeaderView::Stretch);
    list_->header()->setSectionResizeMode(1, QHeaderView::ResizeToContents);
    auto* layout = new QVBoxLayout(this);
    layout->addWidget(query);
    layout->addWidget(list_);

    QLabel* none = mutedLabel(tr("No command of this pane matches."));
    layout->addWidget(none);
    connect(list_, &QTreeWidget::currentItemChanged, none, [none](const auto* item) { none->setVisible(!item); });

    gather(menus.actions(), {});
    filter({});
    connect(query, &QLineEdit::textChanged, this, &CommandList::filter);
    connect(query, &QLineEdit::returnPressed, this, [this] { done(chosen() != nullptr ? Accepted : Rejected); });
    connect(list_, &QTreeWidget::itemClicked, this, &QDialog::accept);
}

QAction* CommandList::chosen() const {
    const int row = list_->currentIndex().row();
    return row < 0 ? nullptr : commands_.at(row);
}

void CommandList::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Up || event->key() == Qt::Key_Down) {
        const QModelIndex now = list_->currentIndex();
        const QModelIndex next = event->key() == Qt::Key_Up ? list_->indexAbove(now) : list_->indexBelow(now);
        list_->setCurrentIndex(next.isValid() ? next : now);
    } else {
        QDialog::keyPressEvent(event);
    }
}

void CommandList::gather(const QList<QAction*>& actions, const QString& path) {
    for (QAction* action : actions) {
        const QString title = path + action->text().remove('&');
        if (action->isSeparator() || !action->isEnabled() || !action->isVisible()) {
            continue;
        }
        if (const QMenu* menu = QMenu::menuInAction(action)) {
            gather(menu->actions(), title + " › ");
        } else {
            commands_.push_back(action);
            auto* item = new QTreeWidgetItem(list_, {title, action->shortcut().toString(QKeySequence::NativeText)});
            item->setForeground(1, currentTheme().muted);
            item->setSizeHint(0, {0, fontMetrics().height() + 8});
        }
    }
}

void CommandList::filter(const QString& query) {
    QTreeWidgetItem* first = nullptr;
    for (int row = list_->topLevelItemCount() - 1; row >= 0; --row) {
        QTreeWidgetItem* item = list_->topLevelItem(row);
        item->setHidden(!std::ranges::all_of(
            query.split(' '), [&](const QString& word) { return item->text(0).contains(word, Qt::CaseInsensitive); }));
        first = item->isHidden() ? first : item;
    }
    list_->setCurrentItem(first);
}

} // namespace triptych
