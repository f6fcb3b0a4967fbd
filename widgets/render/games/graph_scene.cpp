// What a GraphPainter holds, and where. graph_painter.cpp draws it.
#include "core/common/mapped.h"
#include "core/games/explain/inheritance.h"
#include "core/games/explain/relations.h"
#include "core/games/graph/conflicts.h"
#include "core/games/graph/layout.h"
#include "widgets/render/games/graph_painter.h"
#include "widgets/render/games/level_painter.h"

#include <QCoreApplication>

#include <map>
#include <ranges>
#include <utility>

namespace triptych::games {
namespace {

/// What the rules of one node do to another, apart for those that name it only in a condition.
struct Verbs {
    QStringList ofEffects;
    QStringList ofConditions;
    bool isAssumed = true;
};

std::map<std::pair<NodeId, NodeId>, Verbs> verbsByPair(const GameGraph& graph) {
    std::map<std::pair<NodeId, NodeId>, Verbs> pairs;
    for (const Relation& relation : relationsOf(graph)) {
        const Rule& rule = graph.rule(relation.rule);
        Verbs& verbs = pairs[{relation.rule.node, relation.other}];
        const bool isEffect = std::ranges::contains(rule.effects, relation.other, &Effect::other);
        QStringList& list = isEffect ? verbs.ofEffects : verbs.ofConditions;
        // Harm is what a reader most wants to know of, and the first verb is the one that is drawn.
        list.insert(harms(rule) ? 0 : list.size(), QString::fromUtf8(relation.verb));
        verbs.isAssumed &= rule.assumed;
    }
    return pairs;
}

QString noteOn(const Difference::OfNode& node) {
    if (node.isNew) {
        return QCoreApplication::translate("games", "new");
    }
    QStringList counts;
    for (const auto& [sign, count] :
         {std::pair("+", node.count(Likeness::New)), std::pair("Δ", node.count(Likeness::Retuned)),
          std::pair("−", static_cast<int>(node.lost.size()))}) {
        if (count > 0) {
            counts << sign + QString::number(count);
        }
    }
    return counts.join(' ');
}

} // namespace

void GraphPainter::setGame(const Game& game, const Difference* difference) {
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
        item.isFaint = isUnused(game.recipe->nodes[id]) || (node.rules.empty() && !turnsUp(graph, id));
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
    for (const auto& conflict : conflictsOf(graph)) {
        nodes_[conflict.first.node].hasConflict = nodes_[conflict.second.node].hasConflict = true;
    }
    if (difference == nullptr) {
        setLinks(graph);
    } else {
        setLinks(differingPart(graph, *difference));
        markDifference(*difference);
    }
}

void GraphPainter::markDifference(const Difference& difference) {
    for (auto [item, node] : std::views::zip(nodes_, difference.nodes)) {
        item.isShown = node.differs();
        item.isFaint = !item.isShown;
        item.note = noteOn(node);
    }
    for (const Link& link : links_) {
        nodes_[link.to].isShown = true;
    }
}

void GraphPainter::setLinks(const GameGraph& graph) {
    auto pairs = verbsByPair(graph);
    links_.clear();
    for (const Bundle& bundle : bundleEdges(graph)) {
        if (bundle.from == bundle.to) {
            nodes_[bundle.from].loops = bundle.counts;
        }
        for (int type = 0; bundle.from != bundle.to && type < kEdgeTypeCount; ++type) {
            if (bundle.counts.at(type) == 0) {
                continue;
            }
            Link& link =
                links_.emplace_back(bundle.from, bundle.to, static_cast<EdgeType>(type), bundle.counts.at(type));
            if (link.type == EdgeType::Offset) {
                link.verb = QString::fromUtf8(placeVerb(graph.nodes[link.from], link.to));
                continue;
            }
            const Verbs& verbs = pairs[{link.from, link.to}];
            link.isEcho = link.type == EdgeType::Condition &&
                          (verbs.ofConditions.isEmpty() || verbs.ofEffects.contains(verbs.ofConditions.first()));
            link.verb = (link.type == EdgeType::Effect || link.isEcho ? verbs.ofEffects : verbs.ofConditions).value(0);
            link.isAssumed = verbs.isAssumed;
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
    return all.adjusted(-40, -56, 40, 46);
}

bool GraphPainter::matches(NodeId node, const QString& search) const {
    return isShown(node) && (nodes_[node].name.contains(search, Qt::CaseInsensitive) ||
                             roleTitle(nodes_[node].role).contains(search, Qt::CaseInsensitive));
}

std::vector<bool> GraphPainter::neighbourhood(NodeId node, const GraphLook& look) const {
    if (node == kNoNode) {
        return mapped(nodes_, &Item::isShown);
    }
    std::vector<bool> near(nodes_.size());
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
        if (isShown(node) && boxOf(node).adjusted(-4, -4, 4, 16).contains(point) &&
            (!look.focused || neighbourhood(look.selected, look)[node])) {
            return node;
        }
    }
    return kNoNode;
}

} // namespace triptych::games
