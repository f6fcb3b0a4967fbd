#pragma once

#include "core/levels/level.h"

#include <array>
#include <string>
#include <string_view>

namespace triptych::levels {

/// What a designer may want more or less of, in any game.
enum class Ingredient : std::uint8_t { Enemies, Gaps, Hazards, Pipes, Blocks, Pickups, Platforms, Ladders, Steps };
inline constexpr auto kIngredientKeys = std::to_array<std::string_view>(
    {"enemies", "gaps", "hazards", "pipes", "blocks", "pickups", "platforms", "ladders", "steps"});

/// A number for each ingredient.
struct Mix {
    std::array<float, kIngredientKeys.size()> values{};

    bool operator==(const Mix&) const = default;
    float& operator[](Ingredient each) { return values[std::to_underlying(each)]; }
    float operator[](Ingredient each) const { return values[std::to_underlying(each)]; }
    void add(const Mix& other, float times = 1);
    float dot(const Mix& other) const;
};

/// How much of each an area of standard roles holds. Enemies count singly, and the rest by the columns that have any.
Mix mixOf(const TileGrid& roles, Area area);

/// How a proposal stands out from what is usual: from -1 for far less of something to 1 for far more.
Mix impressionOf(const Mix& proposed, const Mix& usual);

/// What a designer did with a proposal.
enum class Reaction : std::uint8_t { Accepted, PassedOver, Rejected, Undone };

/// A logistic model of which proposals a designer keeps. It learns from one reaction at a time.
struct Taste {
    Mix weights;
    int reactions = 0;

    bool operator==(const Taste&) const = default;
    void learn(const Mix& impression, Reaction reaction);
    /// The log-odds that such a proposal is kept.
    float liking(const Mix& impression) const { return weights.dot(impression); }
    /// Such as "more gaps, fewer enemies"; empty if it has no clear leaning.
    std::string summary() const;
};

} // namespace triptych::levels
