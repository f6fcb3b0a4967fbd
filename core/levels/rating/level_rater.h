#pragma once

#include "core/levels/rating/whole_level_model.h"
#include "core/levels/tile.h"

#include <array>
#include <span>
#include <string_view>
#include <vector>

namespace triptych::levels {

/// The three things that people rated, each from 1 to 9.
enum class Aspect : std::uint8_t { Difficulty, Fun, Aesthetics };

inline constexpr std::array kAspects{Aspect::Difficulty, Aspect::Fun, Aspect::Aesthetics};
inline constexpr float kLowestScore = 1;
inline constexpr float kHighestScore = 9;

constexpr std::string_view keyOf(Aspect aspect) {
    constexpr std::array<std::string_view, 3> kKeys{"difficulty", "fun", "aesthetics"};
    return kKeys[std::to_underlying(aspect)];
}

/// One value for each aspect.
template <typename T>
struct PerAspect {
    std::array<T, kAspects.size()> values{};

    bool operator==(const PerAspect&) const = default;
    T& operator[](Aspect aspect) { return values[std::to_underlying(aspect)]; }
    const T& operator[](Aspect aspect) const { return values[std::to_underlying(aspect)]; }
};

using Scores = PerAspect<float>;

/// A learned model of how people rate one window of a level (see windows.h). Safe to call from any thread.
class LevelRater {
public:
    LevelRater() = default;
    LevelRater(const LevelRater&) = delete;
    LevelRater(LevelRater&&) = delete;
    LevelRater& operator=(const LevelRater&) = delete;
    LevelRater& operator=(LevelRater&&) = delete;
    virtual ~LevelRater() = default;

    /// The expected ratings of each window. They may overshoot the scale.
    virtual std::vector<Scores> predict(std::span<const TileGrid> windows) const = 0;

    /// How far from the prediction 80% of unseen ratings lie.
    virtual Scores margins() const = 0;

    /// Without one, a long level is the mean of its windows.
    virtual const WholeLevelModel* wholeLevel() const { return nullptr; }

    /// How strongly each of the network's second-layer filters answers at each cell of a window.
    virtual std::vector<Grid<float>> filterResponses(const TileGrid& window) const = 0;
};

} // namespace triptych::levels
