#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

namespace triptych::play {

/// What the simulated player sees. It is mirrored so that the way ahead is always to the right.
struct Observation {
    static constexpr int kChannels = 4; ///< Walls, platforms, things to stomp, things to avoid.
    static constexpr int kRows = 12;
    static constexpr int kColumns = 16;
    static constexpr int kViewSize = kChannels * kRows * kColumns;
    static constexpr int kSenseCount = 134;

    /// The surroundings, centred on the player to a fraction of a tile; 255 is a whole tile.
    std::array<std::uint8_t, kViewSize> view{};
    /// Its speed, its hands, its own clumsiness, the ground ahead, its foresight, the nearest enemies and
    /// what kind of hero it is. New senses go last, so that older weights can ignore them.
    std::array<float, kSenseCount> senses{};
    /// The move whose buttons it is holding.
    int heldMove = 0;
};

enum class Pace : std::uint8_t { Stand, Retreat, Walk, Run };

/// A move is a pace with or without the jump button. An action is a move, made casually or with focus.
inline constexpr int kMoveCount = 8;
inline constexpr int kActionCount = 2 * kMoveCount;

constexpr int moveOf(int action) {
    return action % kMoveCount;
}
constexpr Pace paceOf(int action) {
    return static_cast<Pace>(moveOf(action) / 2);
}
constexpr bool jumps(int action) {
    return action % 2 == 1;
}
constexpr bool isFocused(int action) {
    return action >= kMoveCount;
}

/// What an action costs in itself, in units of reward. Focus is dearer than a moment's delay and far cheaper
/// than a death; moving the fingers costs a little, so that the player does not hop about for nothing.
inline constexpr float kFocusCost = 0.02F;
inline constexpr float kEffortCost = 0.008F;

using ActionValues = std::array<float, kActionCount>;

/// A learned estimate of how good each action is. Safe to call from any thread.
class PlayerPolicy {
public:
    PlayerPolicy() = default;
    PlayerPolicy(const PlayerPolicy&) = delete;
    PlayerPolicy(PlayerPolicy&&) = delete;
    PlayerPolicy& operator=(const PlayerPolicy&) = delete;
    PlayerPolicy& operator=(PlayerPolicy&&) = delete;
    virtual ~PlayerPolicy() = default;

    virtual std::vector<ActionValues> evaluate(std::span<const Observation> observations) const = 0;
};

} // namespace triptych::play
