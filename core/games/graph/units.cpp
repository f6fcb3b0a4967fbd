#include "core/games/graph/units.h"

#include <algorithm>
#include <cmath>

namespace triptych::games {

float converted(float value, Unit unit, float zoom, float pace) {
    switch (unit) {
    case Unit::Pixels:
        return value * zoom;
    case Unit::Speed:
        return value * zoom * pace;
    case Unit::Acceleration:
        return value * zoom * pace * pace;
    case Unit::Factor:
        return std::pow(std::max(value, 0.0F), pace);
    case Unit::Ticks:
        return value / pace;
    case Unit::Chance:
        return value * pace;
    case Unit::Hits:
    case Unit::Points:
    case Unit::Form:
    case Unit::None:
        break;
    }
    return value;
}

GameGraph inStandardUnits(GameGraph graph) {
    if (graph.tileSize == kStandardTileSize && graph.ticksPerSecond == kStandardTicksPerSecond) {
        return graph;
    }
    const float zoom = static_cast<float>(kStandardTileSize) / static_cast<float>(graph.tileSize);
    const float pace = graph.ticksPerSecond / kStandardTicksPerSecond;
    const auto pixels = [zoom](int length) {
        return std::max(1, static_cast<int>(std::lround(static_cast<float>(length) * zoom)));
    };
    for (Node& node : graph.nodes) {
        node.sink *= zoom;
        node.width *= zoom;
        node.height *= zoom;
        node.picture = resized(node.picture, pixels(node.picture.width), pixels(node.picture.height));
        for (Picture& face : node.faces) {
            face = face.empty() ? face : resized(face, node.picture.width, node.picture.height);
        }
        for (Rule& rule : node.rules) {
            for (const RuleNumber& number : numbersOf(rule)) {
                *number.value = converted(*number.value, number.word->unit, zoom, pace);
            }
        }
    }
    graph.tileSize = kStandardTileSize;
    graph.ticksPerSecond = kStandardTicksPerSecond;
    return graph;
}

float typicalSize(Unit unit) {
    switch (unit) {
    case Unit::Pixels:
        return 64;
    case Unit::Speed:
        return 4;
    case Unit::Acceleration:
        return 0.4F;
    case Unit::Factor:
        return 0.25F;
    case Unit::Ticks:
        return 30;
    case Unit::Chance:
        return 0.05F;
    case Unit::Hits:
        return 4;
    case Unit::Points:
        return 200;
    case Unit::Form:
        return 2;
    case Unit::None:
        break;
    }
    return 1;
}

float withinBounds(float value, Unit unit) {
    constexpr float kLargest = 1000;
    if (unit == Unit::Hits || unit == Unit::Form) {
        return std::clamp(std::round(value), 1.0F, kMostHits);
    }
    if (unit == Unit::Points) {
        return std::clamp(std::round(value), 0.0F, 100 * kLargest);
    }
    const bool isSigned = unit == Unit::Speed || unit == Unit::Acceleration;
    const bool isShare = unit == Unit::Factor || unit == Unit::Chance;
    return std::clamp(value, isSigned ? -kLargest : 0.0F, isShare ? 1.0F : kLargest);
}

} // namespace triptych::games
