#pragma once

#include "core/common/random.h"
#include "core/games/learning/rules/interactions.h"

namespace triptych::games {

/// How the player moves. Rules name other things by entity.
struct Movement {
    std::vector<Rule> rules;
    float width = 0; ///< of the hit box
    float height = 0;
    std::vector<Contact> contacts; ///< by entity
    std::vector<bool> touched;     ///< by entity; the contacts of the rest are guesses
    std::vector<Terrain> maps;     ///< by episode, with those contacts
    float error = 0;               ///< in pixels, half a second ahead, on the episodes learned from
};

/// Searches for the fewest rules that predict the player's path. It greedily adds, generalises and removes rules and
/// changes tiles' contacts, fits numbers by CMA-ES, and scores each try by running the rules half a second ahead.
Movement learnMovement(const Footage& footage, std::span<const Episode> episodes, const Interactions& seen,
                       Random& random, const Job& job);

} // namespace triptych::games
