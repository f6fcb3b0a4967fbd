#pragma once

#include <string_view>

namespace triptych::cards {

/// Something that cards of a game do, which a designer can ask for.
struct Effect {
    std::string_view name;
    /// Whether it is one of the jobs that a slot of a set can have.
    bool isRole = false;
    /// Ways to set a model going toward it, parted by "|". Each has items parted by ";": "KEY=VALUE" for a field, where
    /// the rules text is only begun, or one or two words that the text is to have. "$1" and "$2" are the
    /// colours of a card that is given two, for which only such a way is taken. A way for a given colour comes first.
    std::string_view prompts;
    /// Templates of how a brief asks for it, which the game's WordSense learns from.
    std::string_view cues;
};

} // namespace triptych::cards
