#include "widgets/cards/set/set_panel.h"

#include "widgets/cards/controls/text_boxes.h"
#include "widgets/cards/set/details_editor.h"
#include "widgets/cards/set/set_charts.h"
#include "widgets/cards/set/set_table.h"
#include "widgets/common/layout.h"
#include "widgets/common/theme.h"

#include <QBoxLayout>
#include <QLabel>
#include <QPushButton>
#include <QToolBar>

namespace triptych::cards {

SetPanel::SetPanel(SetDocument& document, QWidget* parent)
    : QTabWidget(parent), document_(&document), search_(new QLineEdit), tools_(new QToolBar),
      table_(new SetTable(document)), count_(mutedLabel()) {
    search_->setObjectName("search");
    search_->setAccessibleName(tr("Search the set"));
    search_->setPlaceholderText(tr("Search"));
    search_->setClearButtonEnabled(true);
    tools_->setIconSize({17, 17});
    count_->setObjectName("cardCount");

    auto* page = new QWidget;
    page->setLayout(
        stacked({sideBySide({{search_, 1}, tools_}), {table_, 1}, count_}, {.margins = QMargins(8, 8, 8, 8)}));
    setDocumentMode(true);
    addTab(page, tr("Cards"));
    addTab(new SetCharts(document), tr("Charts"));
    addTab(new DetailsEditor(document), tr("Keywords and title"));
    setMinimumWidth(260);

    connect(search_, &QLineEdit::textChanged, table_, &SetTable::search);
    connect(search_, &QLineEdit::returnPressed, table_, qOverload<>(&QWidget::setFocus));
    connect(table_, &SetTable::searchDropped, this, [this] { showQuietly(*search_, {}); });
    connect(table_->model(), &QAbstractItemModel::modelReset, this, &SetPanel::showCount);
    showCount();
}

void SetPanel::addButtons(const QList<QAction*>& tools, QAction* main) {
    tools_->addActions(tools);
    auto* button = new QPushButton(main->icon(), main->iconText() + "…");
    button->setToolTip(main->toolTip());
    connect(button, &QPushButton::clicked, main, &QAction::trigger);
    auto* layout = static_cast<QVBoxLayout*>(widget(0)->layout());
    layout->removeWidget(count_);
    layout->addLayout(sideBySide({{count_, 1}, button}));
}

void SetPanel::focusSearch() {
    setCurrentIndex(0);
    search_->setFocus();
    search_->selectAll();
}

void SetPanel::showCount() {
    const qsizetype total = std::ssize(document_->set().cards);
    const int shown = table_->model()->rowCount();
    const QString all = total == 1 ? tr("1 card") : tr("%L1 cards").arg(total);
    count_->setText(shown == total ? all : tr("%L1 of %2").arg(shown).arg(all));
}

} // namespace triptych::cards
