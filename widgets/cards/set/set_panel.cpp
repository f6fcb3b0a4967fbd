#include "widgets/cards/set/set_panel.h"

#include "widgets/cards/controls/text_boxes.h"
#include "widgets/cards/set/details_editor.h"
#include "widgets/cards/set/set_charts.h"
#include "widgets/cards/set/set_table.h"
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

    auto* top = new QHBoxLayout;
    top->addWidget(search_, 1);
    top->addWidget(tools_);
    auto* page = new QWidget;
    auto* layout = new QVBoxLayout(page);
    layout->setContentsMargins(8, 8, 8, 8);
    layout->addLayout(top);
    layout->addWidget(table_, 1);
    layout->addWidget(count_);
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
    auto* bottom = new QHBoxLayout;
    layout->removeWidget(count_);
    bottom->addWidget(count_, 1);
    bottom->addWidget(button);
    layout->addLayout(bottom);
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
