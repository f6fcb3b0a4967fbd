#include "widgets/cards/set/set_panel.h"

#include "core/cards/browsing/facets.h"
#include "widgets/cards/controls/text_boxes.h"
#include "widgets/cards/set/details_editor.h"
#include "widgets/cards/set/filter_button.h"
#include "widgets/cards/set/replace_dialog.h"
#include "widgets/cards/set/set_charts.h"
#include "widgets/cards/set/set_grid.h"
#include "widgets/cards/set/set_table.h"
#include "widgets/common/icons.h"
#include "widgets/common/layout.h"
#include "widgets/common/strings.h"
#include "widgets/common/theme.h"
#include "widgets/render/cards/card_painter.h"

#include <QActionGroup>
#include <QBoxLayout>
#include <QLabel>
#include <QPushButton>
#include <QStackedWidget>
#include <QToolBar>

namespace triptych::cards {

SetPanel::SetPanel(SetDocument& document, std::shared_ptr<ModelShelf> models, QWidget* parent)
    : QTabWidget(parent), document_(&document), models_(std::move(models)), search_(new QLineEdit),
      filter_(new FilterButton), filtered_(mutedLabel()), tools_(new QToolBar), table_(new SetTable(document)),
      grid_(new SetGrid(document, *table_)), pages_(new QStackedWidget), count_(mutedLabel()) {
    search_->setObjectName("search");
    search_->setAccessibleName(tr("Search the set"));
    search_->setPlaceholderText(tr("Search"));
    search_->setClearButtonEnabled(true);
    tools_->setIconSize({17, 17});
    count_->setObjectName("cardCount");
    count_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    count_->setWordWrap(false);
    filtered_->hide();
    createViews();

    auto* page = new QWidget;
    page->setLayout(
        stacked({sideBySide({{search_, 1}, filter_, tools_}, {.between = 2}), filtered_, {pages_, 1}, foot_},
                {.margins = QMargins(8, 8, 8, 8)}));
    setDocumentMode(true);
    addTab(page, tr("Cards"));
    addTab(new SetCharts(document), tr("Charts"));
    addTab(new DetailsEditor(document), tr("Keywords and title"));
    setMinimumWidth(260);

    connect(search_, &QLineEdit::textChanged, table_, &SetTable::search);
    connect(search_, &QLineEdit::returnPressed, this, [this] { pages_->currentWidget()->setFocus(); });
    connect(table_, &SetTable::searchDropped, this, [this] {
        showQuietly(*search_, {});
        filter_->clear();
    });
    connect(filter_, &FilterButton::changed, this, [this] { table_->filter(filter_->filter()); });
    connect(&table_->searching(), &Worker::progressed, this,
            [this](double share) { count_->setText(tr("Looking: %1%").arg(qRound(100 * share))); });
    connect(&table_->searching(), &Worker::failed, this, [this](const QString& message) {
        filtered_->setText(message);
        filtered_->show();
    });
    connect(table_, &QTableView::activated, this, [this](const QModelIndex& cell) {
        cell.flags().testFlag(Qt::ItemIsEditable) ? table_->edit(cell) : Q_EMIT cardActivated();
    });
    connect(grid_, &SetGrid::activated, this, &SetPanel::cardActivated);
    connect(this, &QTabWidget::currentChanged, this, &SetPanel::viewChanged);
    connect(&document, &SetDocument::wasReset, this, &SetPanel::offerFacets);
    connect(&document, &SetDocument::detailsChanged, this, &SetPanel::offerFacets);
    offerFacets();
    connect(table_->model(), &QAbstractItemModel::modelReset, this, &SetPanel::showCount);
    showCount();
}

void SetPanel::createViews() {
    pages_->addWidget(table_);
    pages_->addWidget(grid_);
    table_->setEditTriggers(QAbstractItemView::EditKeyPressed | QAbstractItemView::AnyKeyPressed);
    auto* group = new QActionGroup(this);
    auto* buttons = new QToolBar;
    buttons->setIconSize({15, 15});
    const auto add = [&](const char* name, const QString& text, const QString& keys, QWidget* page, bool isWhole) {
        QAction* action = group->addAction(icon(name), text);
        action->setObjectName(name);
        action->setCheckable(true);
        action->setShortcut(keys);
        action->setShortcutContext(Qt::WidgetWithChildrenShortcut);
        action->setToolTip(QString("%1 (%2)").arg(action->iconText(), keys));
        buttons->addAction(action);
        connect(action, &QAction::triggered, this, [this, page, isWhole] {
            setCurrentIndex(0);
            table_->showAllColumns(isWhole);
            pages_->setCurrentWidget(page);
            setFocusProxy(page);
            page->setFocus();
            Q_EMIT viewChanged();
        });
    };
    add("set-list", tr("Show as a &List"), tr("Alt+1"), table_, false);
    add("set-table", tr("Show All &Columns"), tr("Alt+2"), table_, true);
    add("set-grid", tr("Show as a &Grid"), tr("Alt+3"), grid_, false);
    views_ = group->actions();
    views_.front()->setChecked(true);
    setFocusProxy(table_);
    foot_ = sideBySide({buttons, {count_, 1}}, {.between = 0});
}

bool SetPanel::wantsRoom() const {
    return currentIndex() == 0 && !views_.front()->isChecked();
}

void SetPanel::offerFacets() {
    const auto schema = document_->set().schema;
    std::vector<Facet> facets = facetsOf(schema, [models = models_, schema] { return models->modelOf(*schema); });
    const std::string misfit = tr("Does not fit its frame").toStdString();
    Facet& findings = facets.back();
    findings.values.push_back(misfit);
    findings.valuesOf = [misfit, style = CardStyle::of(document_->set()),
                         others = findings.valuesOf](const Card& card) {
        std::vector<std::string> values = others(card);
        values.insert(values.end(), findMisfits(style, card).empty() ? 0 : 1, misfit);
        return values;
    };
    filter_->setFacets(std::move(facets));
    table_->setFacets(filter_->facets());
}

void SetPanel::replaceText() {
    ReplaceDialog(*document_, *table_, search_->text(), this).exec();
}

void SetPanel::addButtons(const QList<QAction*>& tools, QAction* main) {
    tools_->addActions(tools);
    auto* button = new QPushButton(main->icon(), main->iconText() + "…");
    button->setToolTip(main->toolTip());
    connect(button, &QPushButton::clicked, main, &QAction::trigger);
    foot_->addWidget(button);
    grid_->addActions(table_->actions());
    grid_->setContextMenuPolicy(Qt::ActionsContextMenu);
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
    count_->setText(shown == total ? all : tr("%L1 of %L2").arg(shown).arg(total));
    filtered_->setText(filter_->summary());
    filtered_->setVisible(!filter_->filter().empty());
}

} // namespace triptych::cards
