#include "widgets/render/games/graph_painter.h"

#include "core/games/graph/layout.h"
#include "widgets/render/games/level_painter.h"

#include <QCoreApplication>
#include <QPainter>

#include <map>
#include <ranges>
#include <utility>

namespace triptych::games {
namespace {

constexpr double kCard = 54;
constexpr double kNamesFromZoom = 0.3;
constexpr double kCrowdedNamesFromZoom = 0.84;
constexpr double kCountsFromZoom = 1.25;
constexpr int kMostFaintLinks = 70;
constexpr int kMostLinksInHand = 120;
/// Larger graphs are drawn with hairlines and, from afar, square cards, which Qt paints many times faster.
constexpr int kMostNodesInStyle = 100;

QString tr(const char* text) {
    return QCoreApplication::translate("games", text);
}

void setFontSize(QPainter& painter, double pixels, QFont::Weight weight = QFont::Normal) {
    QFont font = painter.font();
    font.setPixelSize(static_cast<int>(std::lround(pixels)));
    font.setWeight(weight);
    font.setHintingPreference(QFont::PreferNoHinting);
    painter.setFont(font);
}

void paintPill(QPainter& painter, const QRectF& box, const QString& text, const QColor& colour) {
    painter.setPen(Qt::NoPen);
    painter.setBrush(colour);
    painter.drawRoundedRect(box, box.height() / 2, box.height() / 2);
    painter.setPen(Qt::white);
    painter.drawText(box, Qt::AlignCenter, text);
}

QPointF unit(QPointF vector) {
    return vector / std::max(1e-6, std::hypot(vector.x(), vector.y()));
}

} // namespace

QColor edgeColour(EdgeType type) {
    static constexpr std::array<QRgb, kEdgeTypeCount> kColours{0x009E73, 0xB56AA0, 0x9A8A1E, 0x2B8FD6, 0xE0701B};
    return kColours.at(std::to_underlying(type));
}

QString edgeTypeTitle(EdgeType type) {
    static constexpr std::array kTitles{"G shapes", "D offsets", "N counts", "Conditions", "Effects"};
    return tr(kTitles.at(std::to_underlying(type)));
}

QString roleTitle(Role role) {
    static constexpr std::array kTitles{"Player",    "Enemies",   "Creatures", "Shots",   "Pickups",
                                        "Power-ups", "Hazards",   "Springs",   "Lifts",   "Goals",
                                        "Ground",    "Platforms", "Slopes",    "Ladders", "Scenery"};
    static_assert(kTitles.size() == kRoleCount);
    return tr(kTitles.at(std::to_underlying(role)));
}

void GraphPainter::setGame(const Game& game) {
    const GameGraph& graph = *game.graph;
    if (!std::ranges::equal(nodes_, graph.nodes, {}, &Item::role, &Node::role)) {
        nodes_.clear();
        for (const Spot spot : layOut(graph)) {
            nodes_.push_back({{spot.x, spot.y}});
        }
    }
    backdrop_ = QColor(graph.backdrop);
    for (NodeId id = 0; id < nodeCount(); ++id) {
        const Node& node = graph.nodes[id];
        Item& item =
            nodes_[id] = {nodes_[id].centre, QString::fromStdString(node.name), node.role, toImage(node.picture)};
        if (!game.recipe) {
            continue;
        }
        item.pinned = game.recipe->nodes[id].pinned;
        std::vector<Term> terms = game.recipe->nodes[id].terms;
        std::ranges::stable_sort(terms, std::greater{}, &Term::weight);
        for (const Term& term : terms | std::views::take(3)) {
            if (term.weight > 0) {
                item.parents.push_back(
                    {toImage(game.recipe->sourceOf(term).picture), QColor(game.recipe->sources[term.game]->backdrop)});
            }
        }
    }
    links_.clear();
    for (const Bundle& bundle : bundleEdges(graph)) {
        if (bundle.from == bundle.to) {
            nodes_[bundle.from].loops = bundle.counts;
        }
        for (int type = 0; bundle.from != bundle.to && type < kEdgeTypeCount; ++type) {
            if (bundle.counts.at(type) > 0) {
                links_.push_back({bundle.from, bundle.to, static_cast<EdgeType>(type), bundle.counts.at(type)});
            }
        }
    }
    std::ranges::stable_sort(links_, {},
                             [](const Link& link) { return std::pair(link.type == EdgeType::Offset, -link.count); });
}

QRectF GraphPainter::boxOf(NodeId node) const {
    return {nodes_[node].centre - QPointF(kCard, kCard) / 2, QSizeF(kCard, kCard)};
}

QRectF GraphPainter::bounds(const GraphLook& look) const {
    const std::vector<bool> shown = neighbourhood(look.focused ? look.selected : kNoNode, look);
    QRectF all;
    for (NodeId node = 0; node < nodeCount(); ++node) {
        all |= shown[node] ? boxOf(node) : QRectF();
    }
    return all.adjusted(-40, -50, 40, 52);
}

bool GraphPainter::matches(NodeId node, const QString& search) const {
    return nodes_[node].name.contains(search, Qt::CaseInsensitive) ||
           roleTitle(nodes_[node].role).contains(search, Qt::CaseInsensitive);
}

std::vector<bool> GraphPainter::neighbourhood(NodeId node, const GraphLook& look) const {
    std::vector<bool> near(nodes_.size(), node == kNoNode);
    if (node == kNoNode) {
        return near;
    }
    near[node] = true;
    for (const Link& link : links_) {
        if (look.shownTypes[std::to_underlying(link.type)] && (link.from == node || link.to == node)) {
            near[link.from] = near[link.to] = true;
        }
    }
    return near;
}

NodeId GraphPainter::nodeAt(QPointF point, const GraphLook& look) const {
    for (NodeId node = nodeCount() - 1; node >= 0; --node) {
        if (boxOf(node).adjusted(-4, -4, 4, 16).contains(point) &&
            (!look.focused || neighbourhood(look.selected, look)[node])) {
            return node;
        }
    }
    return kNoNode;
}

GraphPainter::Tally GraphPainter::paint(QPainter& painter, const QRectF& area, const GraphLook& look) const {
    const bool isFocused = look.focused && look.selected != kNoNode;
    const NodeId inHand = look.hovered != kNoNode && !isFocused ? look.hovered : look.selected;
    const std::vector<bool> near = neighbourhood(inHand, look);
    painter.setRenderHint(QPainter::Antialiasing);
    if (!isFocused) {
        paintIslands(painter, look);
    }
    std::vector<Badge> badges;
    const Tally tally = paintLinks(painter, area, look, inHand, badges);
    const bool isSearching = !look.search.isEmpty() && !isFocused;
    for (NodeId node = 0; node < nodeCount(); ++node) {
        if ((isFocused && !near[node]) || !area.intersects(boxOf(node).adjusted(-30, -20, 30, 40))) {
            continue;
        }
        const bool isWanted = isSearching ? matches(node, look.search) : near[node];
        const double fade = isSearching ? 0.18 : 0.6;
        painter.setOpacity(isWanted ? 1 : fade);
        paintNode(painter, node, look);
    }
    painter.setOpacity(1);
    paintBadges(painter, badges, area, look);
    return tally;
}

void GraphPainter::paintIslands(QPainter& painter, const GraphLook& look) const {
    std::map<Role, QRectF> islands;
    for (NodeId node = 0; node < nodeCount(); ++node) {
        islands[nodes_[node].role] |= boxOf(node).adjusted(-30, -36, 30, 40);
    }
    setFontSize(painter, std::clamp(11 / look.zoom, 11.0, 22.0), QFont::DemiBold);
    for (const auto& [role, box] : islands) {
        painter.setPen(Qt::NoPen);
        painter.setBrush(look.island);
        painter.drawRoundedRect(box, 14, 14);
        painter.setPen(look.muted);
        painter.drawText(box.adjusted(10, 3, 60, 0), roleTitle(role));
    }
}

GraphPainter::Tally GraphPainter::paintLinks(QPainter& painter, const QRectF& area, const GraphLook& look,
                                             NodeId inHand, std::vector<Badge>& badges) const {
    Tally tally;
    std::vector<const Link*> held;
    for (const Link& link : links_) {
        if (!look.shownTypes[std::to_underlying(link.type)]) {
            continue;
        }
        ++tally.total;
        const bool inView = area.contains(nodes_[link.from].centre) || area.contains(nodes_[link.to].centre);
        if (link.from == inHand || link.to == inHand) {
            if (held.size() < kMostLinksInHand) {
                held.push_back(&link);
            }
        } else if (inView && tally.drawn < kMostFaintLinks && (!look.focused || inHand == kNoNode)) {
            const double opacity = link.type == EdgeType::Offset ? 0.3 : 0.75;
            Badge badge = paintLink(painter, link, inHand == kNoNode ? opacity : 0.1);
            if (inHand == kNoNode && look.zoom >= kCountsFromZoom) {
                badges.push_back(std::move(badge));
            }
            ++tally.drawn;
        }
    }
    for (const Link* link : held) {
        Badge badge = paintLink(painter, *link, 0.9);
        if (look.zoom >= kNamesFromZoom && (held.size() <= 24 || look.zoom >= kCountsFromZoom)) {
            badges.push_back(std::move(badge));
        }
    }
    tally.drawn += static_cast<int>(held.size());
    return tally;
}

GraphPainter::Badge GraphPainter::paintLink(QPainter& painter, const Link& link, double opacity) const {
    const QPointF from = nodes_[link.from].centre;
    const QPointF to = nodes_[link.to].centre;
    const QPointF along = unit(to - from);
    // Each type bows out by its own amount, and always to its left, so that no two bundles of a pair coincide.
    const double bow = QLineF(from, to).length() * 0.14 + 9 * std::to_underlying(link.type);
    const QPointF control = (from + to) / 2 + bow * QPointF(along.y(), -along.x());
    const QPointF heading = unit(to - control);
    const QPointF tip = to - heading * (kCard / 2 + 2) / std::max({std::abs(heading.x()), std::abs(heading.y()), 0.1});
    QPainterPath curve(from);
    curve.quadTo(control, tip - 6 * heading);

    const QColor colour = edgeColour(link.type);
    const double width = std::min(5.0, 1.2 + 0.45 * std::log2(link.count));
    painter.setOpacity(opacity);
    painter.strokePath(curve, QPen(colour, nodeCount() > kMostNodesInStyle ? 0 : width, Qt::SolidLine, Qt::FlatCap));
    const QPointF across = (2.5 + width / 2) * QPointF(heading.y(), -heading.x());
    painter.setPen(Qt::NoPen);
    painter.setBrush(colour);
    painter.drawPolygon(QPolygonF{tip, tip - 9 * heading + across, tip - 9 * heading - across});
    painter.setOpacity(1);
    return {&link, curve};
}

/// Each goes as near the middle of its curve as it can without covering a node or another count, or else is left out.
void GraphPainter::paintBadges(QPainter& painter, std::span<const Badge> badges, const QRectF& area,
                               const GraphLook& look) const {
    std::vector<QRectF> taken;
    for (NodeId node = 0; node < nodeCount() && !badges.empty(); ++node) {
        if (const QRectF box = boxOf(node); area.intersects(box)) {
            taken.insert(taken.end(), {box, QRectF(box.left() - 12, box.bottom(), kCard + 24, 30)});
        }
    }
    const double size = std::clamp(9 / look.zoom, 7.0, 14.0);
    setFontSize(painter, size, QFont::DemiBold);
    for (const auto& [link, curve] : badges) {
        const QString text = QString::number(link->count);
        QRectF box(0, 0, size * (0.8 + 0.6 * static_cast<double>(text.size())), 1.35 * size);
        for (const double along : {0.5, 0.58, 0.42, 0.66, 0.34, 0.74, 0.26, 0.82, 0.9}) {
            box.moveCenter(curve.pointAtPercent(along));
            if (std::ranges::none_of(taken, [&](const QRectF& other) { return other.intersects(box); })) {
                paintPill(painter, taken.emplace_back(box), text, edgeColour(link->type));
                break;
            }
        }
    }
}

void GraphPainter::paintNode(QPainter& painter, NodeId node, const GraphLook& look) const {
    const Item& item = nodes_[node];
    const QRectF box = boxOf(node);
    if (const float glow = node < std::ssize(look.glow) ? look.glow[node] : 0; glow > 0) {
        QColor halo = look.accent;
        halo.setAlphaF(0.55F * glow);
        painter.setPen(Qt::NoPen);
        painter.setBrush(halo);
        painter.drawRoundedRect(box.adjusted(-8, -8, 8, 8), 17, 17);
    }
    const bool isMarked = node == look.selected || node == look.hovered;
    painter.setPen(isMarked ? QPen(look.accent, node == look.selected ? 4 : 2) : QPen(look.border, 1.2));
    painter.setBrush(backdrop_);
    if (nodeCount() > kMostNodesInStyle && look.zoom < 1 && !isMarked) {
        painter.fillRect(box, backdrop_);
    } else {
        painter.drawRoundedRect(box, 10, 10);
    }
    drawFitted(painter, box.adjusted(7, 7, -7, -7), item.image);
    if (look.zoom < kNamesFromZoom) {
        return;
    }

    QRectF slot(box.right() - 4, box.top() - 3, 19, 19);
    for (const Parent& parent : item.parents) {
        painter.setPen(QPen(look.accent, 1));
        painter.setBrush(parent.backdrop);
        painter.drawRoundedRect(slot, 4, 4);
        drawFitted(painter, slot.adjusted(2, 2, -2, -2), parent.image);
        slot.translate(0, 20);
    }
    if (item.pinned) {
        painter.setPen(QPen(look.accent, 2));
        painter.drawLine(box.topLeft(), box.topLeft() + QPointF(8, 8));
        painter.setBrush(look.accent);
        painter.drawEllipse(box.topLeft(), 4.5, 4.5);
    }
    if (look.zoom < (nodeCount() > kMostNodesInStyle ? kCrowdedNamesFromZoom : kNamesFromZoom)) {
        return;
    }
    paintName(painter, node, look);
    paintLoops(painter, item, look);
}

/// About as large on screen at any zoom, and smaller where that keeps it whole.
void GraphPainter::paintName(QPainter& painter, NodeId node, const GraphLook& look) const {
    const Item& item = nodes_[node];
    const QRectF label(item.centre.x() - kSlotWidth / 2 + 1, boxOf(node).bottom(), kSlotWidth - 2, 26);
    const QFont::Weight weight = node == look.selected ? QFont::DemiBold : QFont::Normal;
    const double size = std::round(std::clamp(11 / look.zoom, 10.0, 20.0));
    setFontSize(painter, size, weight);
    if (const double width = QFontMetricsF(painter.font()).horizontalAdvance(item.name); width > label.width()) {
        setFontSize(painter, std::floor(size * std::max(0.7, label.width() / width)), weight);
    }
    painter.setPen(look.text);
    painter.drawText(label, Qt::AlignHCenter | Qt::AlignTop,
                     QFontMetricsF(painter.font()).elidedText(item.name, Qt::ElideMiddle, label.width()));
}

/// Edges from a node to itself: dots from afar, counts from near.
void GraphPainter::paintLoops(QPainter& painter, const Item& item, const GraphLook& look) const {
    std::vector<int> types;
    for (int type = 0; type < kEdgeTypeCount; ++type) {
        if (look.shownTypes[type] && item.loops.at(type) > 0) {
            types.push_back(type);
        }
    }
    const bool counted = look.zoom >= 0.95;
    const QSizeF size = counted ? QSizeF(17.5, 11) : QSizeF(8, 8);
    QRectF box(item.centre + QPointF(-static_cast<double>(types.size()) * (size.width() + 2) / 2 + 1,
                                     kCard / 2 + (counted ? 18 : 26)),
               size);
    setFontSize(painter, 8, QFont::DemiBold);
    for (const int type : types) {
        paintPill(painter, box, counted ? QString::number(item.loops.at(type)) : QString(),
                  edgeColour(static_cast<EdgeType>(type)));
        box.translate(size.width() + 2, 0);
    }
}

} // namespace triptych::games
