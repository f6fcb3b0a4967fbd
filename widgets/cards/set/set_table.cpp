#include "widgets/cards/set/set_table.h"

#include "core/cards/record.h"
#include "core/common/views.h"
#include "widgets/cards/set/set_model.h"
#include "widgets/common/dialogs.h"
#include "widgets/common/strings.h"
#include "widgets/common/theme.h"

#include <QHeaderView>
#include <QInputDialog>
#include <QLineEdit>
#include <QMenu>
#include <QPainter>
#include <QPlainTextEdit>
#include <QScrollBar>
#include <QStyledItemDelegate>

namespace triptych::cards {
namespace {

int widthOf(const Entry& entry, bool isWide) {
    const bool isShort = entry.kind == FieldKind::ManaCost || entry.kind == FieldKind::Number;
    if (!isWide) {
        return entry.key == key::kRarity ? 22 : (isShort ? 46 : 72);
    }
    if (entry.kind == FieldKind::Text) {
        return 300;
    }
    return entry.kind == FieldKind::Name || !entry.parts.empty() || entry.key == key::kFlavor ? 170
                                                                                              : (isShort ? 56 : 84);
}

/// A styled cell takes Qt several times as long, and every key of a search redraws them all.
class PlainCell : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        const bool isSelected = option.state.testFlag(QStyle::State_Selected);
        if (isSelected) {
            painter->fillRect(option.rect, withAlpha(currentTheme().accent, 0.16));
        }
        QRect box = option.rect.adjusted(3, 0, -3, 0);
        if (const auto swatch = index.data(Qt::DecorationRole).value<QPixmap>(); !swatch.isNull()) {
            const QSize size = swatch.deviceIndependentSize().toSize();
            painter->setRenderHint(QPainter::SmoothPixmapTransform);
            painter->drawPixmap(QStyle::alignedRect(Qt::LeftToRight, Qt::AlignVCenter, size, box), swatch);
            box.setLeft(box.left() + size.width() + 6);
        }
        painter->setPen(isSelected ? currentTheme().text : index.data(Qt::ForegroundRole).value<QColor>());
        const QString text = option.fontMetrics.elidedText(index.data().toString(), Qt::ElideRight, box.width());
        painter->drawText(box.left(), box.center().y() + (option.fontMetrics.capHeight() / 2) + 1, text);
        if (option.state.testFlag(QStyle::State_HasFocus) && index.flags().testFlag(Qt::ItemIsEditable)) {
            painter->setPen(currentTheme().accent);
            painter->drawRect(option.rect.adjusted(0, 0, -1, -1));
        }
    }

    QWidget* createEditor(QWidget* parent, const QStyleOptionViewItem& /*option*/,
                          const QModelIndex& index) const override {
        const Entry& entry = static_cast<const SetModel*>(index.model())->columns().at(index.column());
        const bool hasLines = entry.kind == FieldKind::Text || index.data(Qt::EditRole).toString().contains('\n');
        return hasLines ? static_cast<QWidget*>(new QPlainTextEdit(parent)) : new QLineEdit(parent);
    }

    void updateEditorGeometry(QWidget* editor, const QStyleOptionViewItem& option,
                              const QModelIndex& /*index*/) const override {
        QRect box = option.rect;
        if (qobject_cast<QPlainTextEdit*>(editor) != nullptr) {
            box.setHeight(4 * box.height());
            box.moveBottom(std::min(box.bottom(), editor->parentWidget()->height() - 1));
        }
        editor->setGeometry(box);
    }
};

} // namespace

struct SetTable::Index {
    std::mutex mutex;
    CardFinder finder;
    int detailsVersion = 0;
};

SetTable::SetTable(SetDocument& document, QWidget* parent)
    : QTableView(parent), document_(&document), model_(new SetModel(document, this)) {
    setObjectName("setTable");
    setAccessibleName(tr("Cards of the set"));
    setModel(model_);
    setItemDelegate(new PlainCell(this));
    setSelectionBehavior(SelectRows);
    setShowGrid(false);
    setWordWrap(false);
    setTabKeyNavigation(false);
    verticalHeader()->hide();
    verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 10);
    QHeaderView* header = horizontalHeader();
    header->setDefaultAlignment(Qt::AlignLeft | Qt::AlignVCenter);
    header->setHighlightSections(false);
    header->setSortIndicatorShown(true);
    header->setSortIndicatorClearable(true);
    header->setMinimumSectionSize(20);

    header->setContextMenuPolicy(Qt::CustomContextMenu);
    setHorizontalScrollMode(ScrollPerPixel);

    connect(header, &QWidget::customContextMenuRequested, this, &SetTable::offerColumns);
    connect(header, &QHeaderView::sortIndicatorChanged, this, [this](int column) {
        if (!isRearranging_) {
            const bool isSorted = column >= 0 && column < model_->columnCount();
            sorting_ = isSorted ? std::optional(model_->columns()[column]) : std::nullopt;
            arrangeSoon();
        }
    });
    connect(&document, &SetDocument::wasReset, this, &SetTable::startOver);
    connect(&document, &SetDocument::cardsMoved, this, [this](const auto& touched) {
        arrangeNow();
        noteColumnsOf(touched);
        selectCards(touched);
    });
    connect(&document, &SetDocument::cardsChanged, this, &SetTable::followEdit);
    connect(&document, &SetDocument::detailsChanged, this, [this] { ++detailsVersion_; });
    startOver();
}

std::vector<std::size_t> SetTable::selectedCards() const {
    std::vector<std::size_t> indices;
    for (const QItemSelectionRange& range : selectionModel()->selection()) {
        for (int row = range.top(); row <= range.bottom(); ++row) {
            indices.push_back(model_->rows().at(row));
        }
    }
    std::ranges::sort(indices);
    indices.erase(std::ranges::unique(indices).begin(), indices.end());
    return indices;
}

void SetTable::selectCards(const std::vector<std::size_t>& indices) {
    const auto isWanted = [&](std::size_t index) { return std::ranges::binary_search(indices, index); };
    if (std::ranges::count_if(model_->rows(), isWanted) < std::ssize(indices)) {
        dropSearch();
    }
    selectQuietly(indices);
    Q_EMIT chosenCardsChanged();
}

void SetTable::selectQuietly(const std::vector<std::size_t>& indices) {
    const auto isWanted = [&](std::size_t index) { return std::ranges::binary_search(indices, index); };
    QItemSelection selection;
    const auto& rows = model_->rows();
    for (auto first = std::ranges::find_if(rows, isWanted); first != rows.end();) {
        const auto last = std::find_if_not(first, rows.end(), isWanted);
        selection.select(model_->index(first - rows.begin(), 0),
                         model_->index(last - rows.begin() - 1, std::ssize(model_->columns()) - 1));
        first = std::find_if(last, rows.end(), isWanted);
    }
    const QScopedValueRollback quiet(isRearranging_, true);
    if (!selection.isEmpty()) {
        const QModelIndex first = model_->index(selection.first().top(), std::max(0, columnAt(0)));
        const int scrolled = horizontalScrollBar()->value();
        selectionModel()->setCurrentIndex(first, QItemSelectionModel::NoUpdate);
        scrollTo(first);
        horizontalScrollBar()->setValue(scrolled);
    }
    selectionModel()->select(selection, QItemSelectionModel::ClearAndSelect);
}

auto SetTable::arrangement(std::vector<Facet> toExamine) const {
    return [index = index_, schema = document_->set().schema, cards = document_->frozenCards(),
            words = query_.toStdString(), filter = filter_, facets = std::move(toExamine), sorting = sorting_,
            detailsVersion = detailsVersion_, order = horizontalHeader()->sortIndicatorOrder()](const Job& job) {
        const std::scoped_lock lock(index->mutex);
        if (!facets.empty() && std::exchange(index->detailsVersion, detailsVersion) != detailsVersion) {
            index->finder.forgetFacets();
        }
        index->finder.follow(*schema, cards, sorting ? &*sorting : nullptr);
        for (const Facet& facet : facets) {
            index->finder.examine(facet, job);
        }
        std::vector<std::size_t> rows = index->finder.find(words, filter);
        if (sorting && order == Qt::DescendingOrder) {
            std::ranges::reverse(rows);
        }
        return rows;
    };
}

void SetTable::search(const QString& query) {
    query_ = query;
    arrangeSoon();
}

void SetTable::filter(Filter filter) {
    filter_ = std::move(filter);
    arrangeSoon();
}

void SetTable::arrangeSoon() {
    const auto isUsed = [this](const Facet& facet) { return filter_.contains(facet.title); };
    searching_.run(arrangement({std::from_range, facets_ | std::views::filter(isUsed)}),
                   std::bind_front(&SetTable::showFound, this));
}

/// New cards are not examined, which could take long. So they show, whatever the filter.
void SetTable::arrangeNow() {
    const bool wasBusy = searching_.isBusy();
    searching_.cancel();
    setRows(arrangement({})({}));
    if (wasBusy && !filter_.empty()) {
        arrangeSoon();
    }
}

void SetTable::showFound(std::vector<std::size_t> rows) {
    const auto selected = selectedCards();
    setRows(std::move(rows));
    const auto isSelected = [&](std::size_t index) { return std::ranges::binary_search(selected, index); };
    std::vector chosen(std::from_range, model_->rows() | std::views::filter(isSelected));
    std::ranges::sort(chosen);
    if (chosen.empty() && !model_->rows().empty()) {
        chosen = {model_->rows().front()};
    }
    selectQuietly(chosen);
    if (chosen != selected) {
        Q_EMIT chosenCardsChanged();
    }
}

void SetTable::step(int rows) {
    if (!model_->rows().empty()) {
        selectCards({model_->rows().at(std::clamp<int>(currentIndex().row() + rows, 0, model_->rows().size() - 1))});
    }
}

void SetTable::selectionChanged(const QItemSelection& selected, const QItemSelection& deselected) {
    QTableView::selectionChanged(selected, deselected);
    if (!isRearranging_) {
        Q_EMIT chosenCardsChanged();
    }
}

void SetTable::setRows(std::vector<std::size_t> rows) {
    const QScopedValueRollback quiet(isRearranging_, true);
    model_->setRows(std::move(rows));
}

void SetTable::dropSearch() {
    query_.clear();
    filter_.clear();
    Q_EMIT searchDropped();
    arrangeNow();
}

void SetTable::startOver() {
    index_ = std::make_shared<Index>();
    sorting_.reset();
    hiddenColumns_.clear();
    extraColumns_.clear();
    for (const Card& card : document_->set().cards) {
        addExtraColumns(document_->schema(), card, extraColumns_);
    }
    dropSearch();
    layOutColumns();
    step(0);
    Q_EMIT chosenCardsChanged();
}

void SetTable::followEdit(const std::vector<std::size_t>& indices) {
    noteColumnsOf(indices);
    for (int row = std::max(0, rowAt(0)); row < model_->rowCount() && rowViewportPosition(row) < height(); ++row) {
        if (std::ranges::binary_search(indices, model_->rows()[row])) {
            viewport()->update(0, rowViewportPosition(row), width(), rowHeight(row));
        }
    }
    // Undoing shows the card that it changes.
    if (!std::ranges::includes(selectedCards(), indices)) {
        selectCards({indices.front()});
    }
}

void SetTable::noteColumnsOf(const std::vector<std::size_t>& indices) {
    const std::size_t known = extraColumns_.size();
    for (const std::size_t index : indices) {
        addExtraColumns(document_->schema(), document_->set().cards.at(index), extraColumns_);
    }
    if (showsAll_ && extraColumns_.size() != known) {
        layOutColumns();
    }
}

void SetTable::showAllColumns(bool showsAll) {
    if (std::exchange(showsAll_, showsAll) != showsAll) {
        layOutColumns();
    }
}

void SetTable::layOutColumns() {
    const auto selected = selectedCards();
    const QScopedValueRollback quiet(isRearranging_, true);
    std::vector<Entry> columns = showsAll_ ? allColumns() : summaryEntries(document_->schema());
    std::erase_if(columns, [this](const Entry& entry) { return showsAll_ && hiddenColumns_.contains(entry.key); });
    model_->setColumns(columns, !showsAll_);
    setShowGrid(showsAll_);
    QHeaderView& header = *horizontalHeader();
    header.setSortIndicator(-1, header.sortIndicatorOrder());
    for (const auto& [column, entry] : enumerated(columns)) {
        header.setSectionResizeMode(column,
                                    column == 0 && !showsAll_ ? QHeaderView::Stretch : QHeaderView::Interactive);
        setColumnWidth(column, std::max(widthOf(entry, showsAll_), showsAll_ ? header.sectionSizeHint(column) : 0));
        if (sorting_ && sorting_->key == entry.key) {
            header.setSortIndicator(column, header.sortIndicatorOrder());
        }
    }
    selectQuietly(selected);
}

void SetTable::offerColumns(const QPoint& place) {
    if (!showsAll_) {
        return;
    }
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    menu->addAction(tr("Add a Column…"), this, &SetTable::addColumn)->setObjectName("addColumn");
    menu->addSeparator();
    for (const Entry& entry : allColumns() | std::views::drop(1)) {
        QAction* shows = menu->addAction(toQt(entry.label).replace('&', "&&"), this, [this, key = entry.key] {
            if (hiddenColumns_.erase(key) == 0) {
                hiddenColumns_.insert(key);
            }
            layOutColumns();
        });
        shows->setCheckable(true);
        shows->setChecked(!hiddenColumns_.contains(entry.key));
    }
    menu->popup(horizontalHeader()->mapToGlobal(place));
}

void SetTable::addColumn() {
    const std::string name = QInputDialog::getText(this, tr("Add a Column"), tr("Name:")).trimmed().toStdString();
    if (name.empty()) {
        return;
    }
    if (!keyForColumn(document_->schema(), name).empty()) {
        showProblem(this, tr("No column was added."), tr("The game has a field called %1.").arg(toQt(name)));
        return;
    }
    extraColumns_.insert(name);
    hiddenColumns_.erase(name);
    layOutColumns();
    const auto added = std::ranges::find(model_->columns(), name, &Entry::key) - model_->columns().begin();
    horizontalScrollBar()->setValue(horizontalHeader()->sectionPosition(added));
}

} // namespace triptych::cards
