#pragma once

#include "core/games/learning/vision/footage.h"

namespace triptych::games {

/// What the user has given the learner, and told it. Sprites go by name, so that it stays true as sprites are added.
struct Lesson {
    std::vector<std::filesystem::path> videos;
    std::vector<Sprite> sprites;
    WatchOptions watching;
    std::vector<std::string> playerSprites;
    std::vector<std::vector<std::string>> groups;

    /// Makes these sprites one thing, apart from all others.
    void group(const std::vector<std::string>& names);
    /// Adds a sprite under a name of its own. False if it is blank or already there.
    bool addSprite(Sprite sprite);
};

/// The slow part of looking at a lesson's videos. It stays good until their sprites or scale change.
struct Viewing {
    SpriteSet sprites;
    std::vector<Clip> clips;
};
Viewing view(const Lesson& lesson, const Job& job);

/// The quick part: leaves out the ignored areas, and analyses the rest with the user's corrections.
Footage review(const Viewing& viewing, const Lesson& lesson, const Job& job);

} // namespace triptych::games
