#include "widgets/cards/set/set_table.h"

#include "core/cards/completion/set_completion.h"
#include "core/cards/set_survey.h"
#include "widgets/common/strings.h"
#include "widgets/common/theme.h"
#include "widgets/render/cards/frame_colors.h"

#include <QHeaderView>
#include <QPainter>
#include <QPixmapCache>
#include <QStyledItemDelegate>

namespace triptych::cards {
namespace {

/// A little card in its frame's colours, hollow while it has blanks.
QPixmap swatchOf(const Schema& schema, const Face& face) {
    constexpr int kScale = 3;
    FrameColors colors = frameColorsOf(schema, face);
    if (currentTheme().isDark) {
        colors.left = mixed(colors.left, colors.sky, 0.45);
        colors.right = mixed(colors.right, colors.sky, 0.45);
    }
    const bool isHollow = isUnfinished(schema, face);
    const QString key = QString("swatch %1 %2 %3").arg(colors.left.rgb()).arg(colors.right.rgb()).arg(isHollow);
    QPixmap swatch;
    if (QPixmapCache::find(key, &swatch)) {
        return swatch;
    }
    swatch = QPixmap(10 * kScale, 14 * kScale);
    swatch.setDevicePixelRatio(kScale);
    swatch.fill(Qt::transparent);
    QLinearGradient frame(2, 0, 8, 0);
    frame.setStops({{0, colors.left}, {1, colors.right}});
    QPainter painter(&swatch);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(frame, 1.6));
    painter.setBrush(isHollow ? QBrush() : QBrush(frame));
    painter.drawRoundedRect(QRectF(1, 1, 8, 12), 1.5, 1.5);
    painter.end();
    QPixmapCache::insert(key, swatch);
    return swatch;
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
    }
};

} // namespace

class SetTable::Model : public QAbstractTableModel {
public:
    Model(const SetDocument& document, QObject* parent) : QAbstractTableModel(parent), document_(&document) {}

    const std::vector<std::size_t>& rows() const { return rows_; }
    const std::vector<Entry>& columns() const { return columns_; }

    /// The work of finding and sorting the cards as they are now, for any thread.
    auto arrangement(const QString& query, const QHeaderView& header) const {
        return [index = index_, schema = document_->set().schema, cards = document_->frozenCards(),
                words = query.toStdString(), column = header.sortIndicatorSection(),
                order = header.sortIndicatorOrder()](const Job&) {
            const std::vector<Entry> columns = summaryEntries(*schema);
            const bool isSorted = column >= 0 && column < std::ssize(columns);
            const std::scoped_lock lock(index->mutex);
            index->finder.follow(*schema, cards, isSorted ? &columns[column] : nullptr);
            std::vector<std::size_t> rows = index->finder.find(words);
            if (isSorted && order == Qt::DescendingOrder) {
                std::ranges::reverse(rows);
            }
            return rows;
        };
    }

    void setRows(std::vector<std::size_t> rows) {
        beginResetModel();
        columns_ = summaryEntries(document_->schema());
        rows_ = std::move(rows);
        endResetModel();
    }

    int rowCount(const QModelIndex& parent) const override { return parent.isValid() ? 0 : std::ssize(rows_); }
    int columnCount(const QModelIndex& parent) const override { return parent.isValid() ? 0 : std::ssize(columns_); }

    QVariant headerData(int section, Qt::Orientation orientation, int role) const override {
        if (orientation != Qt::Horizontal || section >= std::ssize(columns_) ||
            (role != Qt::DisplayRole && role != Qt::ToolTipRole)) {
            return {};
        }
        const QString label = toQt(columns_[section].label);
        return columns_[section].key == key::kRarity && role == Qt::DisplayRole ? label.left(1) : label;
    }

    QVariant data(const QModelIndex& index, int role) const override {
        const Card& card = document_->set().cards.at(rows_.at(index.row()));
        const Entry& entry = columns_.at(index.column());
        const bool isUnnamed = entry.kind == FieldKind::Name && card.name().empty();
        switch (role) {
        case Qt::DisplayRole:
            if (entry.key == key::kRarity) {
                return toQt(card.front()[entry.key]).left(1).toUpper();
            }
            return isUnnamed ? SetTable::tr("Unnamed") : toQt(summaryOf(card, entry));
        case Qt::ToolTipRole:
            return plainToolTip(toQt(summaryOf(card, entry)));
        case Qt::DecorationRole:
            return index.column() == 0 ? swatchOf(document_->schema(), card.front()) : QVariant();
        case Qt::ForegroundRole:
            return isUnnamed || index.column() > 0 ? currentTheme().muted : currentTheme().text;
        default:
            return {};
        }
    }

private:
    struct Index {
        std::mutex mutex;
        CardFinder finder;
    };

    const SetDocument* document_;
    std::shared_ptr<Index> index_ = std::make_shared<Index>();
    std::vector<Entry> columns_;
    std::vector<std::size_t> rows_;
};

SetTable::SetTable(SetDocument& document, QWidget* parent)
    : QTableView(parent), document_(&document), model_(new Model(document, this)) {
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

    connect(header, &QHeaderView::sortIndicatorChanged, this, [this] { rearrange(selectedCards()); });
    connect(&document, &SetDocument::wasReset, this, &SetTable::startOver);
    connect(&document, &SetDocument::cardsMoved, this, [this](const auto& touched) {
        rearrange({});
        selectCards(touched);
    });
    connect(&document, &SetDocument::cardsChanged, this, [this](const auto& indices) {
        for (int row = std::max(0, rowAt(0)); row < std::ssize(model_->rows()) && rowViewportPosition(row) < height();
             ++row) {
            if (std::ranges::binary_search(indices, model_->rows()[row])) {
                viewport()->update(0, rowViewportPosition(row), width(), rowHeight(row));
            }
        }
        // Undoing shows the card that it changes.
        if (!std::ranges::includes(selectedCards(), indices)) {
            selectCards({indices.front()});
        }
    });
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
    if (std::ranges::count_if(model_->rows(), isWanted) < std::ssize(indices) && !query_.isEmpty()) {
        query_.clear();
        Q_EMIT searchDropped();
        rearrange({});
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
        selectionModel()->setCurrentIndex(selection.first().topLeft(), QItemSelectionModel::NoUpdate);
        scrollTo(selection.first().topLeft());
    }
    selectionModel()->select(selection, QItemSelectionModel::ClearAndSelect);
}

void SetTable::search(const QString& query) {
    query_ = query;
    searching_.run(model_->arrangement(query_, *horizontalHeader()), std::bind_front(&SetTable::showFound, this));
}

void SetTable::showFound(std::vector<std::size_t> rows) {
    const auto selected = selectedCards();
    setRows(std::move(rows));
    const auto isShown = [&](std::size_t index) { return std::ranges::contains(model_->rows(), index); };
    const bool staysSelected = selected.size() == 1 && isShown(selected.front());
    const std::vector chosen =
        staysSelected ? selected : std::vector(std::from_range, model_->rows() | std::views::take(1));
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

void SetTable::startOver() {
    query_.clear();
    Q_EMIT searchDropped();
    rearrange({});
    horizontalHeader()->setSortIndicator(-1, Qt::AscendingOrder);
    for (int column = 0; column < std::ssize(model_->columns()); ++column) {
        const Entry& entry = model_->columns()[column];
        const bool isCost = entry.kind == FieldKind::ManaCost || entry.kind == FieldKind::Number;
        horizontalHeader()->setSectionResizeMode(column, column == 0 ? QHeaderView::Stretch : QHeaderView::Interactive);
        setColumnWidth(column, entry.key == key::kRarity ? 22 : (isCost ? 46 : 72));
    }
    step(0);
    Q_EMIT chosenCardsChanged();
}

void SetTable::setRows(std::vector<std::size_t> rows) {
    const QScopedValueRollback quiet(isRearranging_, true);
    model_->setRows(std::move(rows));
}

void SetTable::rearrange(const std::vector<std::size_t>& toSelect) {
    searching_.cancel();
    setRows(model_->arrangement(query_, *horizontalHeader())({}));
    if (!toSelect.empty()) {
        selectCards(toSelect);
    }
}

} // namespace triptych::cards
