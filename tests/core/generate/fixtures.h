#pragma once

#include "core/io/resources.h"
#include "core/levels/generate/generator.h"
#include "tests/core/levels/samples.h"

namespace triptych::test {

/// Finds a window the harder the more enemies it has.
struct EnemyCounter : levels::LevelRater {
    std::vector<levels::Scores> predict(std::span<const levels::TileGrid> windows) const override {
        std::vector<levels::Scores> scores;
        for (const levels::TileGrid& window : windows) {
            scores.push_back(
                {{2 + (0.6F * static_cast<float>(std::ranges::count_if(window.values(), levels::isEnemy))), 5, 5}});
        }
        return scores;
    }
    levels::Scores margins() const override { return {{1, 1, 1}}; }
    std::vector<levels::Grid<float>> filterResponses(const levels::TileGrid& /*window*/) const override { return {}; }
};

inline levels::Map meadow() {
    return levels::openMap(resourcePath("examples/levels/meadow.txt")).map;
}

inline std::vector<levels::Suggestion> proposals(const std::vector<levels::Map>& examples, const levels::Task& task,
                                                 const levels::Wish& wish = {.count = 3}) {
    return levels::Generator(examples, task).propose(wish, EnemyCounter());
}

inline bool isBeatable(const levels::Map& map) {
    return solve(flatten(map)).beatable == levels::Beatable::Yes;
}

inline levels::TileGrid tilesIn(const levels::Map& map, levels::Area area) {
    return flatten(map).tiles.cropped(area);
}

inline float amountIn(const levels::Map& map, levels::Ingredient ingredient, levels::Area area) {
    return levels::mixOf(flatten(map).roles(), area)[ingredient];
}

} // namespace triptych::test
