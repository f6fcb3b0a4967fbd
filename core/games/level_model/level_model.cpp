#include "core/games/level_model/level_model.h"

#include "core/games/level_model/clustering.h"

#include <algorithm>
#include <map>
#include <set>

namespace triptych::games {
namespace {

/// D edges go to this many of a shape's nearest neighbours. All pairs would be many more edges, and say little more.
constexpr std::size_t kNeighbours = 4;
constexpr int kMostCategories = 12;
constexpr float kStyleRadius = 0.12F;

/// A shape in the chunk where it was seen.
struct Specimen {
    NodeId node = kNoNode;
    Shape shape;
    std::vector<int> neighbours; ///< nearest first
};

Cell operator-(Cell a, Cell b) {
    return {a.column - b.column, a.row - b.row};
}

Shape shapeOf(std::vector<Cell> cells) {
    const Cell corner{std::ranges::min(cells, {}, &Cell::column).column, std::ranges::min(cells, {}, &Cell::row).row};
    for (Cell& cell : cells) {
        cell = cell - corner;
    }
    std::ranges::sort(cells);
    return {.corner = corner, .cells = std::move(cells)};
}

std::vector<Specimen> connectedShapes(const GameGraph& game, const Chunk& chunk) {
    std::vector<Specimen> found;
    std::set<Placement> left(chunk.placements.begin(), chunk.placements.end());
    while (!left.empty()) {
        const Placement seed = left.extract(left.begin()).value();
        const Cell size = game.footprint(seed.node);
        std::vector<Cell> cells{seed.cell};
        for (std::size_t i = 0; i < cells.size(); ++i) {
            for (const Cell step :
                 {Cell{size.column, 0}, Cell{-size.column, 0}, Cell{0, size.row}, Cell{0, -size.row}}) {
                if (left.erase({seed.node, cells[i] - step}) > 0) {
                    cells.push_back(cells[i] - step);
                }
            }
        }
        found.push_back({seed.node, shapeOf(std::move(cells))});
    }
    return found;
}

int gapBetween(const Shape& a, const Shape& b) {
    int gap = std::numeric_limits<int>::max();
    const Cell apart = a.corner - b.corner;
    for (const Cell p : a.cells) {
        for (const Cell q : b.cells) {
            gap = std::min(gap, std::abs(apart.column + p.column - q.column) + std::abs(apart.row + p.row - q.row));
        }
    }
    return gap;
}

/// Appends a chunk's shapes. Terrain is related to terrain alone, so that scenery cannot pull the ground apart.
void addSpecimens(std::vector<Specimen>& all, const GameGraph& game, const Chunk& chunk, int category) {
    const auto first = static_cast<int>(all.size());
    std::ranges::move(connectedShapes(game, chunk), std::back_inserter(all));
    for (int from = first; from < std::ssize(all); ++from) {
        all[from].shape.category = category;
        std::vector<std::pair<int, int>> byGap;
        for (int to = first; to < std::ssize(all); ++to) {
            if (to != from &&
                (!isTerrain(game.nodes[all[from].node].role) || isTerrain(game.nodes[all[to].node].role))) {
                byGap.emplace_back(gapBetween(all[from].shape, all[to].shape), to);
            }
        }
        std::ranges::sort(byGap);
        for (std::size_t i = 0; i < std::min(kNeighbours, byGap.size()); ++i) {
            all[from].neighbours.push_back(byGap[i].second);
        }
    }
}

std::vector<int> categorise(const GameGraph& game, std::span<const Chunk> chunks) {
    Eigen::MatrixXf counts = Eigen::MatrixXf::Zero(game.nodeCount(), std::ssize(chunks));
    for (int chunk = 0; chunk < std::ssize(chunks); ++chunk) {
        for (const Placement& placement : chunks[chunk].placements) {
            ++counts(placement.node, chunk);
        }
    }
    counts = counts.cwiseSqrt(); // or the commonest tile would decide everything
    Eigen::MatrixXf distances(counts.cols(), counts.cols());
    for (int chunk = 0; chunk < counts.cols(); ++chunk) {
        distances.row(chunk) = (counts.colwise() - counts.col(chunk)).colwise().norm();
    }
    return Dendrogram(distances).bestCut(std::min(kMostCategories, static_cast<int>(chunks.size()) / 5),
                                         kMostCategories);
}

/// Shape and surroundings count equally.
float difference(const std::vector<Specimen>& all, const Specimen& a, const Specimen& b) {
    std::vector<Cell> common;
    std::ranges::set_intersection(a.shape.cells, b.shape.cells, std::back_inserter(common));
    const auto overlap = static_cast<float>(common.size()) /
                         static_cast<float>(a.shape.cells.size() + b.shape.cells.size() - common.size());
    float shared = 0;
    for (const int p : a.neighbours) {
        shared += std::ranges::any_of(b.neighbours, [&](int q) {
            return all[p].node == all[q].node &&
                   (all[p].shape.corner - a.shape.corner).row == (all[q].shape.corner - b.shape.corner).row;
        });
    }
    const auto most = static_cast<float>(std::max(a.neighbours.size(), b.neighbours.size()));
    return (1 - overlap + (most == 0 ? 0 : 1 - shared / most)) / 2;
}

void assignStyles(std::vector<Specimen>& all) {
    std::map<std::pair<int, NodeId>, std::vector<int>> families;
    for (int i = 0; i < std::ssize(all); ++i) {
        families[{all[i].shape.category, all[i].node}].push_back(i);
    }
    int styles = 0;
    for (const auto& [key, members] : families) {
        Eigen::MatrixXf distances(members.size(), members.size());
        for (int i = 0; i < std::ssize(members); ++i) {
            for (int j = 0; j <= i; ++j) {
                distances(i, j) = distances(j, i) = difference(all, all[members[i]], all[members[j]]);
            }
        }
        const std::vector<int> labels = Dendrogram(distances).cutAt(kStyleRadius);
        for (std::size_t i = 0; i < members.size(); ++i) {
            all[members[i]].shape.style = styles + labels[i];
        }
        styles += std::ranges::max(labels) + 1;
    }
}

void addShapeEdges(GameGraph& game, const std::vector<Specimen>& all) {
    std::map<int, float> styleSizes;
    for (const Specimen& specimen : all) {
        ++styleSizes[specimen.shape.style];
    }
    for (const Specimen& specimen : all) {
        Node& node = game.nodes[specimen.node];
        const Shape& shape = specimen.shape;
        if (!std::ranges::contains(node.shapes, shape)) {
            node.shapes.push_back(shape);
        }
        for (const int index : specimen.neighbours) {
            const Specimen& other = all[index];
            const Cell step = other.shape.corner - shape.corner;
            auto edge = std::ranges::find_if(node.offsets, [&](const Offset& known) {
                return known.style == shape.style && known.toStyle == other.shape.style && known.step == step;
            });
            if (edge == node.offsets.end()) {
                edge = node.offsets.insert(edge, {shape.category, shape.style, other.node, other.shape.style, step});
            }
            edge->probability = std::min(1.0F, edge->probability + 1 / styleSizes[shape.style]);
        }
    }
}

} // namespace

std::vector<Chunk> chunksOf(const GameGraph& game, const GameLevel& level) {
    const int width = game.chunkColumns();
    std::vector<Chunk> chunks((level.columns + width - 1) / width);
    for (const auto& [node, cell] : level.placements) {
        if (const int row = cell.row - level.rows + game.screenRows; row >= 0) {
            chunks[cell.column / width].placements.push_back({node, {cell.column % width, row}});
        }
    }
    for (int i = 0; i < std::ssize(chunks); ++i) {
        chunks[i].leftNeighbour = i - 1;
        std::ranges::sort(chunks[i].placements);
    }
    return chunks;
}

void learnLevelModel(GameGraph& game, std::span<const Chunk> chunks) {
    if (chunks.empty()) {
        return;
    }
    const std::vector<int> categories = categorise(game, chunks);
    std::vector<Specimen> specimens;
    std::map<std::pair<int, int>, int> successions;
    for (int index = 0; index < std::ssize(chunks); ++index) {
        addSpecimens(specimens, game, chunks[index], categories[index]);
        std::map<NodeId, int> counts;
        for (const Placement& placement : chunks[index].placements) {
            ++counts[placement.node];
        }
        for (const auto& [node, count] : counts) {
            game.nodes[node].counts.push_back({categories[index], index, count});
        }
        if (chunks[index].leftNeighbour >= 0) {
            ++successions[{categories[chunks[index].leftNeighbour], categories[index]}];
        }
    }
    assignStyles(specimens);
    addShapeEdges(game, specimens);
    for (const auto& [pair, count] : successions) {
        game.order.push_back({pair.first, pair.second, count});
    }
}

} // namespace triptych::games
