#include "widgets/render/games/graph_painter.h"

#include "core/games/graph/layout.h"
#include "widgets/render/games/level_painter.h"

#include <QCoreApplication>
#include <QPainter>
#include <QPainterPath>

#include <map>
#include <ranges>
#include <utility>

namespace triptych::games {
namespace {

constexpr double kNamesFromZoom = 0.3;
constexpr double kVerbsFromZoom = 0.36;
constexpr double kCrowdedNamesFromZoom = 0.84;
constexpr double kDetailFromZoom = 0.95;
constexpr double kCountsFromZoom = 1.25;
constexpr int kMostFaintLinks = 70;
constexpr int kMostOffsetsFromAfar = 12;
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

GraphPainter::Tally GraphPainter::paint(QPainter& painter, const QRectF& area, const GraphLook& look) const {
    const bool isFocused = look.focused && look.selected != kNoNode;
    const NodeId inHand = look.hovered != kNoNode && !isFocused ? look.hovered : look.selected;
    const std::vector<bool> near = neighbourhood(inHand, look);
    painter.setRenderHint(QPainter::Antialiasing);
    if (!isFocused) {
        paintIslands(painter, look);
    }
    std::vector<const Link*> worded;
    Tally tally = paintLinks(painter, area, look, inHand, worded);
    const bool isSearching = !look.search.isEmpty() && !isFocused;
    for (NodeId node = 0; node < nodeCount(); ++node) {
        if (!isShown(node) || (isFocused && !near[node]) || !area.intersects(boxOf(node).adjusted(-30, -20, 30, 40))) {
            continue;
        }
        const bool isNoted = near[node] || !nodes_[node].note.isEmpty();
        const bool isWanted = isSearching ? matches(node, look.search) : isNoted && !nodes_[node].isFaint;
        const double fade = isSearching ? 0.18 : 0.5;
        painter.setOpacity(isWanted ? 1 : fade);
        paintNode(painter, node, look);
    }
    painter.setOpacity(1);
    tally.verbs = paintVerbs(painter, std::move(worded), inHand, look);
    return tally;
}

void GraphPainter::paintIslands(QPainter& painter, const GraphLook& look) const {
    std::map<Role, QRectF> islands;
    for (NodeId node = 0; node < nodeCount(); ++node) {
        if (isShown(node)) {
            islands[nodes_[node].role] |= boxOf(node).adjusted(-30, -50, 30, 36);
        }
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
                                             NodeId inHand, std::vector<const Link*>& worded) const {
    Tally tally;
    std::vector<const Link*> held;
    // From afar, D edges would weave a web over the rules.
    const int mostOffsets = look.zoom < kDetailFromZoom ? kMostOffsetsFromAfar : kMostFaintLinks;
    int offsets = 0;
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
        } else if (inView && tally.drawn < kMostFaintLinks && (!look.focused || inHand == kNoNode) &&
                   (link.type != EdgeType::Offset || offsets++ < mostOffsets)) {
            const double opacity = link.type == EdgeType::Offset ? 0.25 : 0.6;
            paintLink(painter, link, inHand == kNoNode ? opacity : 0.1);
            if (inHand == kNoNode && look.zoom >= (link.type == EdgeType::Offset ? kCountsFromZoom : kVerbsFromZoom)) {
                worded.push_back(&link);
            }
            ++tally.drawn;
        }
    }
    for (const Link* link : held) {
        paintLink(painter, *link, 0.9);
        if (look.zoom >= kVerbsFromZoom &&
            (link->type != EdgeType::Offset || held.size() <= 12 || look.zoom >= kCountsFromZoom)) {
            worded.push_back(link);
        }
    }
    tally.drawn += static_cast<int>(held.size());
    return tally;
}

void GraphPainter::paintLink(QPainter& painter, const Link& link, double opacity) const {
    const QPointF from = nodes_[link.from].centre;
    const QPointF to = nodes_[link.to].centre;
    const QPointF along = unit(to - from);
    // Each type bows out by its own amount, and always to its left, so that no two bundles of a pair coincide.
    const double bow = std::min(QLineF(from, to).length() * 0.14, 100.0) + 9 * std::to_underlying(link.type);
    const QPointF control = (from + to) / 2 + bow * QPointF(along.y(), -along.x());
    const QPointF heading = unit(to - control);
    const QPointF tip = to - heading * (kCard / 2 + 2) / std::max({std::abs(heading.x()), std::abs(heading.y()), 0.1});
    QPainterPath curve(from);
    curve.quadTo(control, tip - 6 * heading);

    const QColor colour = edgeColour(link.type);
    const double width = std::min(5.0, 1.2 + 0.45 * std::log2(link.count));
    painter.setOpacity(opacity);
    painter.strokePath(curve, QPen(colour, nodeCount() > kMostNodesInStyle ? 0 : width,
                                   link.isAssumed ? Qt::DashLine : Qt::SolidLine, Qt::FlatCap));
    const QPointF across = (2.5 + width / 2) * QPointF(heading.y(), -heading.x());
    painter.setPen(Qt::NoPen);
    painter.setBrush(colour);
    painter.drawPolygon(QPolygonF{tip, tip - 9 * heading + across, tip - 9 * heading - across});
    painter.setOpacity(1);
}

/// A verb stands over the node that it points at, so that it reads on into that node's name. Its subject is the node
/// in hand or else the player; any other is named. One that points at the node in hand stands over its own subject.
QStringList GraphPainter::paintVerbs(QPainter& painter, std::vector<const Link*> links, NodeId inHand,
                                     const GraphLook& look) const {
    const auto isSubject = [&](const Link* link) {
        return inHand == kNoNode ? nodes_[link->from].role == Role::Player : link->from == inHand;
    };
    std::ranges::stable_partition(links, isSubject);
    const double size = std::clamp(9.5 / look.zoom, 7.0, 15.0);
    const int mostOnNode = inHand != kNoNode || look.zoom >= kDetailFromZoom ? 2 : 1;
    setFontSize(painter, size, QFont::DemiBold);
    const QFontMetricsF metrics(painter.font());
    std::map<NodeId, QStringList> said;
    QStringList drawn;
    for (const Link* link : links) {
        const bool isInward = link->to == inHand;
        const NodeId place = isInward ? link->from : link->to;
        QString text = isSubject(link) ? link->verb
                       : isInward      ? tr("%1 it").arg(link->verb)
                                       : nodes_[link->from].name + ' ' + link->verb;
        if (link->count > 1 && look.zoom >= kCountsFromZoom) {
            text += QString(" ×%1").arg(link->count);
        }
        QRectF box(0, 0, metrics.horizontalAdvance(text) + 0.8 * size, 1.3 * size);
        QStringList& here = said[place];
        if ((link->isEcho && look.shownTypes[std::to_underlying(EdgeType::Effect)]) || here.contains(text) ||
            here.size() >= mostOnNode || (box.width() > kSlotWidth && !isSubject(link) && !isInward)) {
            continue;
        }
        const double above = (kCard + box.height()) / 2 - 2 - static_cast<double>(here.size()) * (box.height() + 1);
        box.moveCenter(nodes_[place].centre - QPointF(0, above));
        paintPill(painter, box, text, edgeColour(link->type).darker(115));
        here << text;
        drawn << link->verb;
    }
    return drawn;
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
    paintMarks(painter, node, look);
    if (look.zoom < (nodeCount() > kMostNodesInStyle ? kCrowdedNamesFromZoom : kNamesFromZoom)) {
        return;
    }
    paintName(painter, node, look);
    if (isMarked || look.zoom >= kDetailFromZoom) {
        paintLoops(painter, item, look);
    }
}

/// A pin, a warning of rules that contradict each other, and how it differs from a parent.
void GraphPainter::paintMarks(QPainter& painter, NodeId node, const GraphLook& look) const {
    const Item& item = nodes_[node];
    const QRectF box = boxOf(node);
    if (item.pinned) {
        painter.setPen(QPen(look.accent, 2));
        painter.drawLine(box.topLeft(), box.topLeft() + QPointF(8, 8));
        painter.setBrush(look.accent);
        painter.drawEllipse(box.topLeft(), 4.5, 4.5);
    }
    if (!item.hasConflict && item.note.isEmpty()) {
        return;
    }
    const double size = std::clamp(10 / look.zoom, 9.0, 16.0);
    setFontSize(painter, size, QFont::Bold);
    if (item.hasConflict) {
        paintPill(painter, {box.left() - 0.8 * size, box.top() + 10, 1.3 * size, 1.3 * size}, "!",
                  look.warning.darker(115));
    }
    if (!item.note.isEmpty()) {
        QRectF pill(0, 0, QFontMetricsF(painter.font()).horizontalAdvance(item.note) + 0.8 * size, 1.3 * size);
        pill.moveCenter({box.center().x(), box.bottom() - 0.5 * size});
        paintPill(painter, pill, item.note, GraphLook().accent);
    }
}

/// About as large on screen at any zoom, and smaller where that keeps it whole.
void GraphPainter::paintName(QPainter& painter, NodeId node, const GraphLook& look) const {
    const Item& item = nodes_[node];
    const double room = item.role == Role::Player ? 1.5 * kSlotWidth : kSlotWidth - 2; // It has its island to itself.
    const QRectF label(item.centre.x() - room / 2, boxOf(node).bottom(), room, 26);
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
    const bool counted = look.zoom >= kDetailFromZoom;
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
