#include "core/levels/suggest/taste.h"

#include <fmt/format.h>

#include <cmath>
#include <numeric>

namespace triptych::levels {
namespace {

constexpr float kLearningRate = 0.7F;
/// What is left of the weights after a reaction, so that a taste can change.
constexpr float kMemory = 0.99F;
constexpr float kClearLeaning = 0.3F;

std::optional<Ingredient> ingredientOf(Tile role) {
    if (isPipe(role)) {
        return Ingredient::Pipes;
    }
    if (isCannon(role) || role == Tile::Spikes) {
        return Ingredient::Hazards;
    }
    if (isBrickOrBox(role)) {
        return Ingredient::Blocks;
    }
    switch (role) {
    case Tile::Coin:
        return Ingredient::Pickups;
    case Tile::Platform:
        return Ingredient::Platforms;
    case Tile::Ladder:
        return Ingredient::Ladders;
    default:
        return std::nullopt;
    }
}

} // namespace

void Mix::add(const Mix& other, float times) {
    std::ranges::transform(values, other.values, values.begin(),
                           [&](float own, float more) { return own + (times * more); });
}

float Mix::dot(const Mix& other) const {
    return std::inner_product(values.begin(), values.end(), other.values.begin(), 0.0F);
}

Mix mixOf(const TileGrid& roles, Area area) {
    area = area.intersected(roles.area());
    const auto isEarth = [&](Cell cell) { return roles.at(cell) == Tile::Ground || roles.at(cell) == Tile::Block; };
    Mix total;
    for (int x = area.x; x < area.right(); ++x) {
        Mix column;
        for (int y = area.y; y < area.bottom(); ++y) {
            column[Ingredient::Enemies] += isEnemy(roles[{x, y}]) ? 1 : 0;
            if (const auto ingredient = ingredientOf(roles[{x, y}])) {
                column[*ingredient] = 1;
            }
            if (isEarth({x, y}) && (isStandable(roles, {x - 1, y}) || isStandable(roles, {x + 1, y}))) {
                column[Ingredient::Steps] = 1;
            }
        }
        column[Ingredient::Gaps] = area.bottom() == roles.height() && isPit(roles, x) ? 1 : 0;
        total.add(column);
    }
    return total;
}

Mix impressionOf(const Mix& proposed, const Mix& usual) {
    Mix impression;
    // Counts scatter by about their square root.
    std::ranges::transform(proposed.values, usual.values, impression.values.begin(),
                           [](float own, float other) { return std::tanh((own - other) / 2 / std::sqrt(other + 1)); });
    return impression;
}

void Taste::learn(const Mix& impression, Reaction reaction) {
    // One accepted outweighs the three beside it, and an undo the acceptance before it.
    constexpr std::array kImportance{1.0F, 1.0F / 3, 1.0F, 2.0F};
    const float expected = 1 / (1 + std::exp(-liking(impression)));
    const float error = (reaction == Reaction::Accepted ? 1.0F : 0.0F) - expected;
    weights.add(weights, kMemory - 1);
    weights.add(impression, kLearningRate * kImportance[std::to_underlying(reaction)] * error);
    ++reactions;
}

std::string Taste::summary() const {
    std::array<std::size_t, kIngredientKeys.size()> order{};
    std::ranges::iota(order, 0);
    std::ranges::stable_sort(order, std::greater{}, [&](std::size_t index) { return std::abs(weights.values[index]); });
    std::string text;
    for (const std::size_t index : std::span(order).first(3)) {
        if (const float weight = weights.values[index]; std::abs(weight) >= kClearLeaning) {
            text +=
                fmt::format("{}{} {}", text.empty() ? "" : ", ", weight > 0 ? "more" : "fewer", kIngredientKeys[index]);
        }
    }
    return text;
}

} // namespace triptych::levels
