#include "core/games/level_model/chunk_sampler.h"

#include <algorithm>
#include <cmath>

namespace triptych::games {

/// One chunk, as it is built up.
class ChunkSampler::Assembly {
public:
    Assembly(const ChunkSampler& sampler, const Category& category, std::map<NodeId, int> wanted)
        : sampler_(&sampler), game_(sampler.game_), category_(&category), wanted_(std::move(wanted)),
          chunk_{category.columns, game_->screenRows}, taken_(static_cast<std::size_t>(chunk_.columns) * chunk_.rows) {}

    GameLevel build(Random& random) {
        for (const bool terrain : {true, false}) {
            while (addLikeliest(terrain, random)) {
            }
        }
        return chunk_;
    }

private:
    // Scenery lies behind all else, so it has its own layer of cells. Nothing may be hidden inside terrain.
    static constexpr int kFront = 1;
    static constexpr int kBack = 2;

    [[nodiscard]] int layersOf(NodeId node) const {
        const Role role = game_->nodes[node].role;
        if (isTerrain(role)) {
            return kFront | kBack;
        }
        return role == Role::Scenery ? kBack : kFront;
    }

    [[nodiscard]] bool fits(const Candidate& candidate, Cell corner) const {
        return std::ranges::all_of(candidate.shape->cells, [&](Cell cell) {
            const int column = corner.column + cell.column;
            const int row = corner.row + cell.row;
            return column >= 0 && row >= 0 && column < chunk_.columns && row < chunk_.rows &&
                   (taken_[row * chunk_.columns + column] & layersOf(candidate.node)) == 0;
        });
    }

    bool addLikeliest(bool terrain, Random& random) {
        const Candidate* best = nullptr;
        Cell bestCorner;
        double bestScore = 0;
        for (const Candidate& candidate : category_->shapes) {
            const auto size = static_cast<int>(candidate.shape->cells.size());
            const int wanted = wanted_[candidate.node];
            if (isTerrain(game_->nodes[candidate.node].role) != terrain || wanted <= 0 || 2 * size > 3 * wanted) {
                continue;
            }
            const auto consider = [&](Cell corner, double support) {
                const double score = support * std::sqrt(size) * random.uniform(0.3, 1);
                if (score > bestScore && fits(candidate, corner)) {
                    best = &candidate;
                    bestCorner = corner;
                    bestScore = score;
                }
            };
            // With no neighbour to go by, only terrain and large shapes are trusted to stand where they were filmed.
            if (terrain ? chunk_.placements.empty() || size >= 3 : size >= 6) {
                consider(candidate.shape->corner, 0.01);
            }
            for (const auto& [corner, support] : support_[candidate.shape->style]) {
                consider(corner, corner.row == candidate.shape->corner.row ? support : support / 4);
            }
        }
        if (best != nullptr) {
            place(*best, bestCorner);
        }
        return best != nullptr;
    }

    void place(const Candidate& candidate, Cell corner) {
        const Cell size = game_->footprint(candidate.node);
        for (const Cell offset : candidate.shape->cells) {
            const Cell cell{corner.column + offset.column, corner.row + offset.row};
            chunk_.placements.push_back({candidate.node, cell});
            for (int row = cell.row; row < std::min(chunk_.rows, cell.row + size.row); ++row) {
                for (int column = cell.column; column < std::min(chunk_.columns, cell.column + size.column); ++column) {
                    taken_[row * chunk_.columns + column] |= layersOf(candidate.node);
                }
            }
        }
        wanted_[candidate.node] -= static_cast<int>(candidate.shape->cells.size());
        for (auto [entry, end] = sampler_->pulls_.equal_range(candidate.shape->style); entry != end; ++entry) {
            const Pull& pull = entry->second;
            support_[pull.style][{corner.column + pull.step.column, corner.row + pull.step.row}] += pull.probability;
        }
    }

    const ChunkSampler* sampler_;
    const GameGraph* game_;
    const Category* category_;
    std::map<NodeId, int> wanted_;
    GameLevel chunk_;
    std::vector<int> taken_;
    std::map<int, std::map<Cell, double>> support_; ///< by style, where placed shapes expect it
};

ChunkSampler::ChunkSampler(const GameGraph& game) : game_(&game) {
    for (NodeId id = 0; id < game.nodeCount(); ++id) {
        const Node& node = game.nodes[id];
        if (node.role == Role::Player) {
            continue;
        }
        for (const Shape& shape : node.shapes) {
            Category& category = categories_[shape.category];
            category.shapes.push_back({id, &shape});
            for (const Cell cell : shape.cells) {
                category.columns =
                    std::clamp(shape.corner.column + cell.column + 1, category.columns, game.chunkColumns());
            }
        }
        for (const Count& count : node.counts) {
            categories_[count.category].counts[count.chunk][id] += count.count;
        }
        for (const Offset& offset : node.offsets) {
            pulls_.insert({offset.style, {offset.toStyle, offset.step, offset.probability}});
            pulls_.insert(
                {offset.toStyle, {offset.style, {-offset.step.column, -offset.step.row}, offset.probability}});
        }
    }
    std::erase_if(categories_,
                  [](const auto& entry) { return entry.second.shapes.empty() || entry.second.counts.empty(); });
}

int ChunkSampler::nextCategory(int previous, Random& random, double smoothing) const {
    std::vector<int> ids;
    std::vector<double> weights;
    for (const auto& [id, category] : categories_) {
        ids.push_back(id);
        weights.push_back(smoothing * static_cast<double>(category.counts.size()));
        for (const Succession& step : game_->order) {
            weights.back() += step.from == previous && step.to == id ? step.count : 0;
        }
    }
    return ids[random.weighted(weights)];
}

GameLevel ChunkSampler::sample(int category, Random& random) const {
    const Category& chosen = categories_.at(category);
    const auto counts = std::next(chosen.counts.begin(), static_cast<int>(random.below(chosen.counts.size())));
    return Assembly(*this, chosen, counts->second).build(random);
}

} // namespace triptych::games
