#include "core/games/level_model/one_screen.h"

#include "core/games/level_model/route.h"

#include <algorithm>
#include <optional>

namespace triptych::games {
namespace {

constexpr int kScreens = 3;
constexpr int kDrawsPerLevel = 70;
constexpr int kDrawsBeforeBacktracking = 8;
constexpr int kChunkPatience = 200;
constexpr int kSafeColumns = 5;

void append(GameLevel& level, const GameLevel& chunk, int drop) {
    for (const auto& [node, cell] : chunk.placements) {
        if (cell.row + drop < chunk.rows) {
            level.placements.push_back({node, {cell.column + level.columns, cell.row + drop}});
        }
    }
    level.columns += chunk.columns;
    level.rows = chunk.rows;
    level.goalColumn = level.columns - 2;
}

/// The lowest place near the left edge with a floor and head room.
std::optional<Cell> findStart(const GameGraph& game, const GameLevel& level) {
    const Stage stage(game, level);
    const Terrain& terrain = stage.terrain();
    for (int column = 1; column < std::min(4, level.columns); ++column) {
        for (int row = level.rows - 2; row >= 2; --row) {
            if ((terrain.contactAt(column, row + 1) & (kBlocks | kCarries)) != 0 &&
                terrain.contactAt(column, row) == kPassable && (terrain.contactAt(column, row - 1) & kBlocks) == 0) {
                return Cell{column, row};
            }
        }
    }
    return std::nullopt;
}

/// A level so far, with the player as it arrived at the end of it.
struct Draft {
    GameLevel level;
    std::optional<World> arrival; ///< its stage is gone, so it can only go on in another
    int category = -1;
};

class Builder {
public:
    Builder(const GameGraph& game, const ChunkSampler& sampler, Random& random)
        : game_(&game), sampler_(&sampler), random_(&random) {}

    GameLevel build(bool uneven, const Job& job) {
        std::vector<Draft> drafts(1);
        int failures = 0;
        for (int draw = 0; draw < kDrawsPerLevel && !isLongEnough(drafts.back().level); ++draw) {
            job.throwIfCancelled();
            if (auto longer = extend(drafts.back(), uneven && random_->chance(0.4) ? 1 : 0)) {
                drafts.push_back(std::move(*longer));
                failures = 0;
            } else if (++failures == kDrawsBeforeBacktracking && drafts.size() > 1) {
                drafts.pop_back();
                failures = 0;
            }
        }
        return finish(std::move(drafts.back()));
    }

private:
    [[nodiscard]] bool isLongEnough(const GameLevel& level) const {
        return level.columns >= kScreens * game_->screenColumns;
    }

    std::optional<Draft> extend(Draft draft, int drop) {
        if (game_->player() == kNoNode) {
            return std::nullopt;
        }
        const bool isFirst = draft.level.columns == 0;
        draft.category = sampler_->nextCategory(draft.category, *random_);
        append(draft.level, sampler_->sample(draft.category, *random_), drop);
        if (isFirst) {
            const auto start = findStart(*game_, draft.level);
            if (!start) {
                return std::nullopt;
            }
            draft.level.start = *start;
        }
        const Stage stage(*game_, draft.level);
        World world = isFirst ? deserted(stage) : World(stage, *draft.arrival);
        const play::SearchResult route = RouteFinder(*game_).from(world, kChunkPatience);
        if (route.end != play::SearchEnd::Won) {
            return std::nullopt;
        }
        world.replay(route.inputs);
        draft.arrival = std::move(world);
        return draft;
    }

    /// Where the rules could get no further, the level is still drawn to its full length, to be looked at.
    GameLevel finish(Draft draft) {
        GameLevel& level = draft.level;
        const bool hasStart = level.columns > 0;
        while (!isLongEnough(level)) {
            draft.category = sampler_->nextCategory(draft.category, *random_);
            append(level, sampler_->sample(draft.category, *random_), 0);
        }
        if (!hasStart && game_->player() != kNoNode) {
            level.start = findStart(*game_, level).value_or(Cell{1, 2});
        }
        std::erase_if(level.placements, [&](const Placement& placement) {
            const Role role = game_->nodes[placement.node].role;
            return (role == Role::Enemy || role == Role::Hazard) &&
                   placement.cell.column < level.start.column + kSafeColumns;
        });
        return level;
    }

    const GameGraph* game_;
    const ChunkSampler* sampler_;
    Random* random_;
};

} // namespace

GameLevel buildOneScreenHigh(const GameGraph& game, const ChunkSampler& sampler, bool uneven, Random& random,
                             const Job& job) {
    return Builder(game, sampler, random).build(uneven, job);
}

} // namespace triptych::games
