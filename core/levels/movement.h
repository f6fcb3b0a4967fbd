#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

namespace triptych::levels {

/// How a game's hero moves, in tiles and seconds. The defaults are those of the Mario AI Framework.
struct Movement {
    using Moves = std::uint16_t;
    enum Move : Moves {
        Run = 1U << 0U,
        Jump = 1U << 1U,
        Climb = 1U << 2U,
        FixedJump = 1U << 3U, ///< Letting go does not cut a jump short.
        DoubleJump = 1U << 4U,
        WallJump = 1U << 5U,
        WallSlide = 1U << 6U,
        Dash = 1U << 7U,
        DropThrough = 1U << 8U,
    };

    double playerWidth = 0.5;
    double playerHeight = 0.75;
    double jumpHeight = 4.15;   ///< With the button held.
    double jumpDistance = 10.9; ///< At top speed, on flat ground.

    /// With neither of these two the hero has the classic momentum, scaled to its jump. With one, the jump's distance
    /// gives the other. With both, they give the distance.
    double runSpeed = 0;
    double gravity = 0;
    double runUp = 0;     ///< Seconds to top speed, where that is given.
    double fallSpeed = 0; ///< At most; zero for no limit of its own.

    double climbSpeed = 5.625;
    double coyoteTime = 0; ///< For how long after leaving the ground a jump still works.
    double dashDistance = 5;
    double slideSpeed = 4;     ///< Down a wall.
    double wallJumpLock = 0.1; ///< For how long after a wall jump it cannot steer.
    Moves moves = Run | Jump | Climb;

    bool operator==(const Movement&) const = default;
    bool can(Moves any) const { return (moves & any) != 0; }
    bool isClassic() const { return runSpeed == 0 && gravity == 0; }
    /// With speed and gravity both filled in, and the distance that follows. A classic hero stays one.
    Movement completed() const;
    /// The same size, jump and moves, for a hero who answers the keys at once and can drop through platforms.
    Movement withoutMomentum() const;
    /// Why values that are each within their limits cannot go together, in plain words.
    std::optional<std::string> problem() const;
};

inline constexpr Movement kLeastMovement{.playerWidth = 0.125,
                                         .playerHeight = 0.125,
                                         .jumpHeight = 0.5,
                                         .jumpDistance = 1,
                                         .climbSpeed = 0.5,
                                         .dashDistance = 1,
                                         .slideSpeed = 0,
                                         .wallJumpLock = 0};
inline constexpr Movement kMostMovement{.playerWidth = 6,
                                        .playerHeight = 8,
                                        .jumpHeight = 16,
                                        .jumpDistance = 30,
                                        .runSpeed = 40,
                                        .gravity = 500,
                                        .runUp = 3,
                                        .fallSpeed = 60,
                                        .climbSpeed = 15,
                                        .coyoteTime = 0.5,
                                        .dashDistance = 16,
                                        .slideSpeed = 30,
                                        .wallJumpLock = 1};
inline constexpr auto kMovementKeys = std::to_array<std::pair<const char*, double Movement::*>>({
    {"player_width", &Movement::playerWidth},
    {"player_height", &Movement::playerHeight},
    {"jump_height", &Movement::jumpHeight},
    {"jump_distance", &Movement::jumpDistance},
    {"run_speed", &Movement::runSpeed},
    {"gravity", &Movement::gravity},
    {"run_up", &Movement::runUp},
    {"fall_speed", &Movement::fallSpeed},
    {"climb_speed", &Movement::climbSpeed},
    {"coyote_time", &Movement::coyoteTime},
    {"dash_distance", &Movement::dashDistance},
    {"slide_speed", &Movement::slideSpeed},
    {"wall_jump_lock", &Movement::wallJumpLock},
});

/// In the order of their bits.
inline constexpr auto kMoveKeys = std::to_array<std::string_view>(
    {"run", "jump", "climb", "fixed-jump", "double-jump", "wall-jump", "wall-slide", "dash", "drop-through"});

} // namespace triptych::levels
