#include "widgets/games/inspector/level_edges_view.h"

#include "widgets/common/theme.h"
#include "widgets/render/games/graph_painter.h"
#include "widgets/render/games/level_painter.h"

#include <QPainter>

#include <map>
#include <set>

namespace triptych::games {
namespace {

constexpr int kHeading = 26;
constexpr int kShapesHeight = 112;
constexpr int kOffsetsHeight = 190;
constexpr int kCountsHeight = 84;

/// The distinct keys of some items, heaviest first, each with its summed weight.
template <typename Items, typename KeyOf, typename WeightOf>
auto ranked(const Items& items, KeyOf keyOf, WeightOf weightOf) {
    std::map<std::decay_t<decltype(keyOf(items.front()))>, double> weights;
    for (const auto& item : items) {
        weights[keyOf(item)] += weightOf(item);
    }
    std::vector<std::pair<typename decltype(weights)::key_type, double>> list(weights.begin(), weights.end());
    std::ranges::stable_sort(list, std::greater{}, [](const auto& entry) { return entry.second; });
    return list;
}

void paintCard(QPainter& painter, const QRectF& box, Colour backdrop) {
    painter.setPen(Qt::NoPen);
    painter.setBrush(QColor(backdrop));
    painter.drawRoundedRect(box, 4, 4);
}

} // namespace

LevelEdgesView::LevelEdgesView(QWidget* parent) : QWidget(parent) {
    setMinimumHeight(3 * kHeading + kShapesHeight + kOffsetsHeight + kCountsHeight);
}

void LevelEdgesView::showNode(const Game& game, NodeId node) {
    game_ = game.graph;
    node_ = &game_->nodes[node];
    update();
}

void LevelEdgesView::paintEvent(QPaintEvent*) {
    if (node_ == nullptr) {
        return;
    }
    QPainter painter(this);
    QFont small = font();
    small.setPixelSize(11);
    painter.setFont(small);
    if (node_->shapes.empty() && node_->offsets.empty() && node_->counts.empty()) {
        painter.setPen(currentTheme().muted);
        painter.drawText(rect().adjusted(0, 10, 0, 0), Qt::TextWordWrap,
                         tr("Levels do not place this node, so it has no G, D or N edges."));
        return;
    }
    painter.setRenderHint(QPainter::Antialiasing);
    int top = 0;
    const auto section = [&](EdgeType type, const QString& title, std::size_t edges, int height) {
        const QRect heading(0, top, width(), kHeading);
        painter.setPen(edgeColour(type));
        painter.drawText(heading, Qt::AlignVCenter, title);
        painter.setPen(currentTheme().muted);
        painter.drawText(heading, Qt::AlignVCenter | Qt::AlignRight,
                         edges == 1 ? tr("1 edge") : tr("%1 edges").arg(edges));
        top += kHeading + height;
        return QRectF(0, top - height, width(), height);
    };
    paintShapes(painter, section(EdgeType::Shape, tr("G · Its commonest shapes"), node_->shapes.size(), kShapesHeight));
    paintOffsets(painter, section(EdgeType::Offset, tr("D · What lies near it, and where"), node_->offsets.size(),
                                  kOffsetsHeight));
    paintCounts(painter,
                section(EdgeType::Count, tr("N · How many in half a screen"), node_->counts.size(), kCountsHeight));
}

void LevelEdgesView::paintShapes(QPainter& painter, const QRectF& box) const {
    constexpr int kAcross = 4;
    const QImage tile = toImage(node_->picture);
    const QSizeF slot(box.width() / kAcross, box.height() / 2);
    const auto shapes =
        ranked(node_->shapes, [](const Shape& shape) { return shape.cells; }, [](const Shape&) { return 1; });
    for (int index = 0; index < std::min<int>(2 * kAcross, static_cast<int>(shapes.size())); ++index) {
        const auto& [cells, count] = shapes[index];
        const int row = index / kAcross;
        const QRectF card = QRectF(box.topLeft() + QPointF(index % kAcross * slot.width(), row * slot.height()), slot)
                                .adjusted(0, 0, -3, -3);
        paintCard(painter, card, game_->backdrop);
        const QSizeF extent(std::ranges::max(cells, {}, &Cell::column).column + 1,
                            std::ranges::max(cells, {}, &Cell::row).row + 1);
        const double side =
            std::floor(std::min({16.0, (card.width() - 6) / extent.width(), (card.height() - 6) / extent.height()}));
        const QPoint corner = (card.center() - QPointF(extent.width(), extent.height()) * side / 2).toPoint();
        for (const Cell cell : cells) {
            drawFitted(painter, QRectF(corner + side * QPointF(cell.column, cell.row), QSizeF(side, side)), tile);
        }
    }
}

void LevelEdgesView::paintOffsets(QPainter& painter, const QRectF& box) const {
    constexpr std::size_t kMostArrows = 10;
    auto arrows = ranked(
        node_->offsets, [](const Offset& offset) { return std::pair(offset.step, offset.to); },
        [](const Offset& offset) { return offset.probability; });
    std::set<Cell> taken{{0, 0}};
    std::erase_if(arrows, [&](const auto& arrow) {
        return taken.size() > kMostArrows || !taken.insert(arrow.first.first).second;
    });
    Cell reach{2, 2};
    for (const Cell step : taken) {
        reach = {std::max(reach.column, std::abs(step.column)), std::max(reach.row, std::abs(step.row))};
    }
    const QSizeF pitch(std::min(44.0, (box.width() / 2 - 16) / reach.column),
                       std::min(40.0, (box.height() / 2 - 14) / reach.row));

    const Theme theme = currentTheme();
    painter.setPen(theme.border);
    painter.setBrush(theme.surface);
    painter.drawRoundedRect(box.adjusted(0.5, 0.5, -0.5, -0.5), 6, 6);
    const auto placeOf = [&](Cell step) {
        return box.center() + QPointF(step.column * pitch.width(), step.row * pitch.height());
    };
    for (const auto& [target, weight] : arrows) {
        QLineF line(box.center(), placeOf(target.first));
        line.setLength(std::max(1.0, line.length() - 11));
        painter.setPen(
            QPen(edgeColour(EdgeType::Offset), 1 + 2.5 * weight / arrows.front().second, Qt::SolidLine, Qt::RoundCap));
        painter.drawLine(line);
        for (const double turn : {150.0, -150.0}) {
            painter.drawLine(QLineF::fromPolar(6, line.angle() + turn).translated(line.p2()));
        }
    }
    const auto paintThing = [&](Cell step, const Node& node) {
        const QRectF card(placeOf(step) - QPointF(9, 9), QSizeF(18, 18));
        paintCard(painter, card, game_->backdrop);
        drawFitted(painter, card.adjusted(1, 1, -1, -1), toImage(node.picture));
    };
    for (const auto& [target, weight] : arrows) {
        paintThing(target.first, game_->nodes[target.second]);
    }
    paintThing({}, *node_);
}

void LevelEdgesView::paintCounts(QPainter& painter, const QRectF& box) const {
    if (node_->counts.empty()) {
        return;
    }
    constexpr int kMostBars = 10;
    const int largest = std::max(1, std::ranges::max(node_->counts, {}, &Count::count).count);
    const int binWidth = (largest + kMostBars - 1) / kMostBars;
    std::vector<int> bars(std::max(4, (largest + binWidth - 1) / binWidth));
    for (const Count& count : node_->counts) {
        ++bars[std::max(0, count.count - 1) / binWidth];
    }
    const double step = box.width() / static_cast<double>(bars.size());
    const double floor = box.bottom() - 16;
    painter.setPen(currentTheme().muted);
    for (int index = 0; index < std::ssize(bars); ++index) {
        const double height = (box.height() - 30) * bars[index] / std::ranges::max(bars);
        const QRectF bar(box.left() + index * step + 2, floor - height, step - 4, std::max(1.0, height));
        painter.fillRect(bar, edgeColour(EdgeType::Count));
        painter.drawText(QRectF(bar.left() - 4, floor + 2, step + 4, 14), Qt::AlignCenter,
                         QString::number((index + 1) * binWidth));
        if (bars[index] > 0) {
            painter.drawText(QRectF(bar.left() - 4, bar.top() - 14, step + 4, 14), Qt::AlignCenter,
                             tr("%1×").arg(bars[index]));
        }
    }
}

} // namespace triptych::games
