#include "core/games/expansion/distance.h"

#include "core/common/mapped.h"
#include "core/games/graph/units.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace triptych::games {
namespace {

using Edge = Profile::Edge;

constexpr int kShapeColumns = 8;
constexpr int kShapeRows = 16;
/// Positions and offsets this many tiles apart, and counts this many doublings apart, have nothing in common.
constexpr float kTileRange = 8;
constexpr float kCountRange = 3;

float gap(float a, float b) {
    return std::min(1.0F, std::abs(a - b));
}
float tiles(int count) {
    return static_cast<float>(count) / kTileRange;
}

Edge edgeOf(const Shape& shape) {
    Edge edge{{tiles(shape.corner.column), tiles(shape.corner.row)}};
    for (const Cell cell : shape.cells) {
        if (cell.column < kShapeColumns && cell.row < kShapeRows) {
            edge.cells.set(cell.row * kShapeColumns + cell.column);
        }
    }
    return edge;
}

/// A rule edge's third value says how many values it really has.
Edge edgeOf(const Word& word, int kind, Button button, float value) {
    const bool hasNumber = word.unit != Unit::None;
    return {{hasNumber ? value / typicalSize(word.unit) : 0, 0, hasNumber || word.takesButton() ? 2.0F : 1.0F},
            kind,
            word.takesButton() ? std::to_underlying(button) : 0};
}

void dropRepeats(std::vector<Edge>& edges) {
    const auto key = [](const Edge& edge) { return std::tie(edge.kind, edge.symbol, edge.values); };
    std::ranges::stable_sort(edges, {}, key);
    std::vector<Edge> distinct;
    for (const Edge& edge : edges) {
        if (!distinct.empty() && key(distinct.back()) == key(edge) && distinct.back().cells == edge.cells) {
            ++distinct.back().copies;
        } else {
            distinct.push_back(edge);
        }
    }
    edges = std::move(distinct);
}

/// For the types whose edges are sorted by their first value and have `fields` values: the search spreads out from
/// the goal's first value, and stops once that value alone is further off than the best edge so far.
template <typename Difference>
float nearestSorted(const Edge& goal, const std::vector<Edge>& edges, float fields, Difference difference) {
    float best = fields;
    const auto scan = [&](auto from, const auto& to) {
        for (; from != to && gap(from->values[0], goal.values[0]) < best; ++from) {
            best = std::min(best, difference(*from, best));
        }
    };
    const auto middle = std::ranges::lower_bound(edges, goal.values[0], {}, [](const Edge& e) { return e.values[0]; });
    scan(middle, edges.end());
    scan(std::make_reverse_iterator(middle), edges.rend());
    return best / fields;
}

float nearest(EdgeType type, const Edge& goal, const std::vector<Edge>& edges) {
    const auto apart = [&goal](const Edge& edge, int value) { return gap(goal.values[value], edge.values[value]); };
    switch (type) {
    case EdgeType::Shape:
        return nearestSorted(goal, edges, 3, [&](const Edge& edge, float best) {
            const float place = apart(edge, 0) + apart(edge, 1);
            if (place >= best) {
                return place;
            }
            const auto either = static_cast<float>((goal.cells | edge.cells).count());
            return place + 1 - static_cast<float>((goal.cells & edge.cells).count()) / std::max(1.0F, either);
        });
    case EdgeType::Offset:
        return nearestSorted(goal, edges, 3,
                             [&](const Edge& e, float) { return apart(e, 0) + apart(e, 1) + apart(e, 2); });
    case EdgeType::Count:
        return nearestSorted(goal, edges, 1, [&](const Edge& e, float) { return apart(e, 0); });
    default:
        break;
    }
    float best = 1;
    for (const Edge& edge : edges) {
        if (edge.kind == goal.kind) {
            best = std::min(best, (apart(edge, 0) + (edge.symbol == goal.symbol ? 0.0F : 1.0F)) / goal.values[2]);
        }
    }
    return best;
}

} // namespace

GameGraph halfOf(GameGraph game, Half half) {
    for (Node& node : game.nodes) {
        if (half == Half::Levels) {
            node.rules.clear();
        }
        if (half == Half::Rules) {
            node.shapes.clear();
            node.offsets.clear();
            node.counts.clear();
        }
    }
    if (half == Half::Rules) {
        game.order.clear();
    }
    return game;
}

Profile::Profile(const Node& node, Half half) {
    const auto add = [this](EdgeType type, const Edge& edge) {
        edges.at(std::to_underlying(type)).push_back(edge);
        ++size;
    };
    if (half != Half::Rules) {
        for (const Shape& shape : node.shapes) {
            add(EdgeType::Shape, edgeOf(shape));
        }
        for (const Offset& offset : node.offsets) {
            add(EdgeType::Offset, {{tiles(offset.step.column), tiles(offset.step.row), offset.probability}});
        }
        for (const Count& count : node.counts) {
            add(EdgeType::Count, {{std::log2(1 + static_cast<float>(count.count)) / kCountRange}});
        }
    }
    if (half != Half::Levels) {
        for (const Rule& rule : node.rules) {
            for (const Condition& c : rule.conditions) {
                add(EdgeType::Condition, edgeOf(wordFor(c.fact), std::to_underlying(c.fact), c.button, c.value));
            }
            for (const Effect& e : rule.effects) {
                add(EdgeType::Effect, edgeOf(wordFor(e.change), std::to_underlying(e.change), Button::Left, e.value));
            }
        }
    }
    std::ranges::for_each(edges, dropRepeats);
}

float nodeDistance(const Profile& goal, const Profile& candidate) {
    float sum = 0;
    for (int type = 0; type < kEdgeTypeCount; ++type) {
        for (const Edge& edge : goal.edges.at(type)) {
            sum +=
                static_cast<float>(edge.copies) * nearest(static_cast<EdgeType>(type), edge, candidate.edges.at(type));
        }
    }
    return goal.size == 0 ? 0 : sum / static_cast<float>(goal.size);
}

ChamferTable::ChamferTable(const GameGraph& goal, Half half, Sides sides) : half_(half), sides_(sides) {
    for (const Node& node : goal.nodes) {
        Profile profile(node, half);
        rows_.push_back(profile.size == 0 ? -1 : static_cast<int>(profiles_.size()));
        if (profile.size > 0) {
            profiles_.push_back(std::move(profile));
        }
    }
}

ChamferTable::Column ChamferTable::columnFor(const Node& candidate) const {
    const Profile profile(candidate, half_);
    Column column = mapped(profiles_, [&](const Profile& goal) { return nodeDistance(goal, profile); });
    if (sides_ == Sides::Both && profile.size > 0) {
        float& back = column.emplace_back(1);
        for (const Profile& goal : profiles_) {
            back = std::min(back, nodeDistance(profile, goal));
        }
    }
    return column;
}

float ChamferTable::distance(std::span<const Column* const> columns) const {
    float sum = 0;
    for (std::size_t row = 0; row < profiles_.size(); ++row) {
        float best = 1;
        for (const Column* column : columns) {
            best = std::min(best, (*column)[row]);
        }
        sum += best;
    }
    const float forth = profiles_.empty() ? 0 : sum / static_cast<float>(profiles_.size());
    if (sides_ == Sides::FromGoal) {
        return forth;
    }
    float back = 0;
    float count = 0;
    for (const Column* column : columns) {
        if (column->size() > profiles_.size()) {
            back += column->back();
            ++count;
        }
    }
    return (forth + back / std::max(1.0F, count)) / 2;
}

float graphDistance(const GameGraph& goal, const GameGraph& candidate, Half half, Sides sides) {
    const ChamferTable table(goal, half, sides);
    const auto columns = mapped(candidate.nodes, [&](const Node& node) { return table.columnFor(node); });
    return table.distance(mapped(columns, [](const ChamferTable::Column& column) { return &column; }));
}

} // namespace triptych::games
