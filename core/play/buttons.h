#pragma once

#include <cstdint>
#include <vector>

namespace triptych::play {

enum class Button : std::uint8_t { Left, Right, Up, Down, Jump, Run, Shoot, Action };
inline constexpr int kButtonCount = 8;

/// A set of buttons, one bit each.
using Buttons = std::uint8_t;

/// The buttons of one life, one entry a tick.
using Life = std::vector<Buttons>;

constexpr Buttons bit(Button button, bool isHeld = true) {
    return static_cast<Buttons>(static_cast<unsigned>(isHeld) << static_cast<unsigned>(button));
}
constexpr bool holds(Buttons buttons, Button button) {
    return (buttons & bit(button)) != 0;
}

inline constexpr Buttons kLeft = bit(Button::Left);
inline constexpr Buttons kRight = bit(Button::Right);
inline constexpr Buttons kUp = bit(Button::Up);
inline constexpr Buttons kDown = bit(Button::Down);
inline constexpr Buttons kJump = bit(Button::Jump);
inline constexpr Buttons kRun = bit(Button::Run);
inline constexpr Buttons kShoot = bit(Button::Shoot);
inline constexpr Buttons kAction = bit(Button::Action);
inline constexpr Buttons kAllButtons = 0xFF;

/// Left for a negative direction, Right for a positive one.
constexpr Buttons toward(int direction) {
    return bit(Button::Left, direction < 0) | bit(Button::Right, direction > 0);
}

} // namespace triptych::play
