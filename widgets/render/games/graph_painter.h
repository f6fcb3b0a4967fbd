#pragma once

#include "core/games/explain/evidence.h"

#include <QColor>
#include <QImage>
#include <QRectF>
#include <QStringList>

#include <bitset>

class QPainter;

namespace triptych::games {

/// Colours that stay apart for colour-blind readers, on light and on dark.
QColor edgeColour(EdgeType type);
/// "G shapes", "D offsets" and so on.
QString edgeTypeTitle(EdgeType type);
/// "Enemies", "Ground" and so on.
QString roleTitle(Role role);

/// How to draw a graph this time. The colours default to those of a white page.
struct GraphLook {
    QColor island{0xF1, 0xF1, 0xF5};
    QColor border{0xD5, 0xD5, 0xDE};
    QColor text{0x1C, 0x1C, 0x24};
    QColor muted{0x6B, 0x6B, 0x78};
    QColor accent{0x6A, 0x4F, 0xE0};
    QColor warning{0xB2, 0x6A, 0x00};

    std::bitset<kEdgeTypeCount> shownTypes = 0b11111;
    NodeId selected = kNoNode;
    NodeId hovered = kNoNode;
    bool focused = false;    ///< only the selected node and its neighbours
    QString search;          ///< nodes whose names do not hold it are faded
    std::vector<float> glow; ///< by node, from 0 to 1; may be empty
    double zoom = 1;         ///< decides how much detail there is
};

/// A game graph with positions, ready to draw in scene coordinates.
class GraphPainter {
public:
    /// Takes another version of the game. Nodes keep their places if their roles are the same as before.
    /// With a difference, it shows only the things and rules that differ, and the things that those rules name.
    void setGame(const Game& game, const Difference* difference = nullptr);

    /// Of all the nodes that are shown or, if the look is focused, of those that it shows.
    QRectF bounds(const GraphLook& look = {}) const;
    QRectF boxOf(NodeId node) const;
    NodeId nodeCount() const { return static_cast<NodeId>(nodes_.size()); }
    NodeId nodeAt(QPointF point, const GraphLook& look) const;
    void moveNode(NodeId node, QPointF centre) { nodes_[node].centre = centre; }
    bool isShown(NodeId node) const { return nodes_[node].isShown; }
    bool matches(NodeId node, const QString& search) const;

    struct Tally {
        int drawn = 0;
        int total = 0;
        QStringList verbs; ///< those that found room
    };
    /// Draws what meets `area`. Of the bundles between nodes it draws the strongest, and all those of the node in hand.
    Tally paint(QPainter& painter, const QRectF& area, const GraphLook& look) const;

private:
    static constexpr double kCard = 54;

    struct Parent {
        QImage image;
        QColor backdrop;
    };
    struct Item {
        QPointF centre;
        QString name;
        Role role = Role::Scenery;
        QImage image;
        std::vector<Parent> parents;
        bool pinned = false;
        std::array<int, kEdgeTypeCount> loops{};
        bool isShown = true;
        bool isFaint = false; ///< unused, or shown only because another's rule names it
        bool hasConflict = false;
        QString note; ///< how it differs
    };
    /// The edges of one type between two nodes.
    struct Link {
        NodeId from = 0;
        NodeId to = 0;
        EdgeType type = EdgeType::Offset;
        int count = 0;
        QString verb;
        bool isEcho = false;    ///< its verb is that of the effects' link beside it
        bool isAssumed = false; ///< none of its rules was seen on film
    };

    void setLinks(const GameGraph& graph);
    void markDifference(const Difference& difference);
    std::vector<bool> neighbourhood(NodeId node, const GraphLook& look) const;
    void paintIslands(QPainter& painter, const GraphLook& look) const;
    Tally paintLinks(QPainter& painter, const QRectF& area, const GraphLook& look, NodeId inHand,
                     std::vector<const Link*>& worded) const;
    void paintLink(QPainter& painter, const Link& link, double opacity) const;
    QStringList paintVerbs(QPainter& painter, std::vector<const Link*> links, NodeId inHand,
                           const GraphLook& look) const;
    void paintMarks(QPainter& painter, NodeId node, const GraphLook& look) const;
    void paintName(QPainter& painter, NodeId node, const GraphLook& look) const;
    void paintNode(QPainter& painter, NodeId node, const GraphLook& look) const;
    void paintLoops(QPainter& painter, const Item& item, const GraphLook& look) const;

    std::vector<Item> nodes_;
    std::vector<Link> links_; ///< rule edges first, then by count
    QColor backdrop_;
};

} // namespace triptych::games
