#include "widgets/games/inspector/pairing_view.h"

#include "core/games/expansion/blend_space.h"
#include "core/games/graph/sentences.h"
#include "widgets/common/strings.h"
#include "widgets/common/theme.h"
#include "widgets/render/games/portrait.h"

#include <QHeaderView>
#include <QPainter>
#include <QScrollBar>
#include <QStyledItemDelegate>

namespace triptych::games {
namespace {

constexpr int kPicture = 20;
constexpr int kNodeRole = Qt::UserRole;
constexpr int kShareRole = Qt::UserRole + 1;
constexpr int kStartsRole = Qt::UserRole + 2;

/// A picture, a name and a share, with a rule over each thing of the blend.
class KinDelegate : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        const Theme theme = currentTheme();
        if (option.state.testFlag(QStyle::State_Selected)) {
            painter->fillRect(option.rect, withAlpha(theme.accent, 0.16));
        }
        if (index.siblingAtColumn(0).data(kStartsRole).toBool()) {
            painter->fillRect(QRect(option.rect.topLeft(), QSize(option.rect.width(), 1)), theme.border);
        }
        const auto picture = index.data(Qt::DecorationRole).value<QPixmap>();
        painter->drawPixmap(option.rect.topLeft() + QPoint(3, 3), picture);
        QRect words = option.rect.adjusted(picture.isNull() ? 4 : kPicture + 7, 1, -3, 0);
        QRect share;
        painter->setPen(theme.muted);
        const Qt::Alignment place = isNarrow(index) ? Qt::AlignBottom : Qt::AlignVCenter | Qt::AlignRight;
        painter->drawText(words, static_cast<int>(place), index.data(kShareRole).toString(), &share);
        words -= isNarrow(index) ? QMargins(0, 0, 0, share.height()) : QMargins(0, 0, share.width() + 3, 0);
        painter->setPen(theme.text);
        painter->drawText(words, Qt::AlignVCenter,
                          option.fontMetrics.elidedText(index.data().toString(), Qt::ElideRight, words.width()));
    }

    QSize sizeHint(const QStyleOptionViewItem&, const QModelIndex& index) const override {
        return {60, kPicture + (isNarrow(index) ? 11 : 5)};
    }

private:
    /// With more than two parents, a share goes under its name.
    static bool isNarrow(const QModelIndex& index) { return index.model()->columnCount() > 3; }
};

} // namespace

PairingView::PairingView(QWidget* parent) : QTreeWidget(parent) {
    setObjectName("pairing");
    setAccessibleName(tr("How the parents’ things were paired"));
    setRootIsDecorated(false);
    setItemDelegate(new KinDelegate(this));
    setStyleSheet("QTreeView, QHeaderView::section { font-size: 11px; }");
    header()->setMinimumSectionSize(kPicture + 6);
    header()->setStretchLastSection(false);
    header()->setTextElideMode(Qt::ElideRight);
    const auto choose = [this](const QTreeWidgetItem* item) {
        if (const NodeId node = item->data(0, kNodeRole).toInt(); node != kNoNode) {
            Q_EMIT nodeChosen(node);
        }
    };
    connect(this, &QTreeWidget::itemClicked, this, choose);
    connect(this, &QTreeWidget::itemActivated, this, choose);
}

void PairingView::showGame(const Game& game) {
    const std::vector<SharedGraph>& sources = game.recipe->sources;
    const int scrolled = verticalScrollBar()->value();
    clear();
    QStringList titles{{}};
    for (const SharedGraph& source : sources) {
        titles << toQt(source->name);
    }
    setColumnCount(static_cast<int>(titles.size()));
    setHeaderLabels(titles);
    header()->setSectionResizeMode(QHeaderView::Stretch);
    header()->setSectionResizeMode(0, QHeaderView::Fixed);
    header()->resizeSection(0, kPicture + 10);

    const auto addRows = [&](NodeId node, std::span<const Kin> kin) {
        const int first = topLevelItemCount();
        std::vector<int> next(sources.size(), first);
        for (const Kin& one : kin) {
            const int row = next[one.game]++;
            QTreeWidgetItem* item = row < topLevelItemCount() ? topLevelItem(row) : new QTreeWidgetItem(this);
            const GameGraph& source = *sources[one.game];
            const QString share = node == kNoNode ? tr("out") : QString("%1%").arg(qRound(100 * one.share));
            item->setData(0, kNodeRole, node);
            item->setData(0, kStartsRole, row == first);
            item->setText(one.game + 1, toQt(source.nodes[one.node].name));
            item->setData(one.game + 1, Qt::DecorationRole, portrait(source, one.node, kPicture, devicePixelRatio()));
            item->setData(one.game + 1, kShareRole, share);
            const QString whose = toQt(describe(source, one.node));
            item->setToolTip(
                one.game + 1,
                plainToolTip(
                    node == kNoNode
                        ? tr("%1 is left out of the blend").arg(whose)
                        : tr("%1 is %2 of the blend’s %3").arg(whose, share, toQt(game.graph->nodes[node].name))));
        }
        if (QTreeWidgetItem* item = topLevelItem(first); item != nullptr && node != kNoNode) {
            item->setData(0, Qt::DecorationRole, portrait(*game.graph, node, kPicture, devicePixelRatio()));
            item->setData(0, Qt::AccessibleTextRole, toQt(game.graph->nodes[node].name));
            item->setToolTip(0, plainToolTip(tr("The blend’s %1").arg(toQt(game.graph->nodes[node].name))));
        }
    };
    const Pairing pairing = pairingOf(*game.recipe);
    for (NodeId node = 0; node < std::ssize(pairing.parentsOf); ++node) {
        addRows(node, pairing.parentsOf[node]);
    }
    addRows(kNoNode, pairing.leftOut);
    doItemsLayout();
    verticalScrollBar()->setValue(scrolled);
}

} // namespace triptych::games
