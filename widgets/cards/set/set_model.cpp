#include "widgets/cards/set/set_model.h"

#include "widgets/common/strings.h"
#include "widgets/common/theme.h"
#include "widgets/render/cards/frame_colors.h"

#include <QPainter>
#include <QPixmapCache>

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

} // namespace

SetModel::SetModel(SetDocument& document, QObject* parent) : QAbstractTableModel(parent), document_(&document) {}

void SetModel::setRows(std::vector<std::size_t> rows) {
    beginResetModel();
    rows_ = std::move(rows);
    endResetModel();
}

void SetModel::setColumns(std::vector<Entry> columns, bool isSummary) {
    beginResetModel();
    columns_ = std::move(columns);
    isSummary_ = isSummary;
    endResetModel();
}

QVariant SetModel::headerData(int section, Qt::Orientation orientation, int role) const {
    if (orientation != Qt::Horizontal || section >= std::ssize(columns_)) {
        return {};
    }
    const QString label = toQt(columns_[section].label);
    if (role == Qt::DisplayRole) {
        return isSummary_ && columns_[section].key == key::kRarity ? label.left(1) : label;
    }
    return role == Qt::ToolTipRole ? plainToolTip(label) : QVariant();
}

QString SetModel::shown(const Card& card, const Entry& entry) const {
    if (isSummary_ && entry.key == key::kRarity) {
        return toQt(card.front()[entry.key]).left(1).toUpper();
    }
    return toQt(isSummary_ && !entry.parts.empty() ? card.front()[entry.parts.front()]
                                                   : summaryOf(document_->schema(), card, entry));
}

QVariant SetModel::data(const QModelIndex& index, int role) const {
    const Card& card = document_->set().cards.at(rows_.at(index.row()));
    const Entry& entry = columns_.at(index.column());
    const bool isUnnamed = entry.kind == FieldKind::Name && card.name().empty();
    switch (role) {
    case Qt::DisplayRole:
        return isUnnamed ? tr("Unnamed") : shown(card, entry);
    case Qt::EditRole:
        return toQt(typedValue(document_->schema(), card.front(), entry));
    case Qt::ToolTipRole:
        return plainToolTip(toQt(summaryOf(document_->schema(), card, entry)));
    case Qt::DecorationRole:
        return index.column() == 0 ? swatchOf(document_->schema(), card.front()) : QVariant();
    case Qt::ForegroundRole:
        if (!isSummary_ && authorOf(card.front(), entry) == Author::Model) {
            return currentTheme().accent;
        }
        return isUnnamed || (isSummary_ && index.column() > 0) ? currentTheme().muted : currentTheme().text;
    default:
        return {};
    }
}

bool SetModel::setData(const QModelIndex& index, const QVariant& value, int role) {
    if (role != Qt::EditRole || value == data(index, role)) {
        return false;
    }
    const std::size_t place = rows_.at(index.row());
    const Entry entry = columns_.at(index.column());
    Card card = document_->set().cards.at(place);
    typeInto(document_->schema(), card.front(), entry, value.toString().toStdString());
    document_->replaceCards({{place, std::move(card)}}, tr("Edit %1").arg(toQt(entry.label)));
    return true;
}

Qt::ItemFlags SetModel::flags(const QModelIndex& index) const {
    const bool isEditable = !isSummary_ && index.isValid() &&
                            !isDerived(document_->schema(), document_->set().cards.at(rows_.at(index.row())).front(),
                                       columns_.at(index.column()));
    return QAbstractTableModel::flags(index).setFlag(Qt::ItemIsEditable, isEditable);
}

} // namespace triptych::cards
