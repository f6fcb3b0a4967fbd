#pragma once

#include "core/games/learning/vision/footage.h"

#include <map>

namespace triptych::games {

/// What the user has given the learner, and told it. Sprites go by name, so that it stays true as sprites are added.
struct Lesson {
    std::vector<std::filesystem::path> videos;
    std::vector<Sprite> sprites; ///< with none, they are found in the videos
    WatchOptions watching;
    std::vector<std::string> playerSprites;
    std::vector<std::vector<std::string>> groups;
    std::map<std::string, Entity::Kind> kinds; ///< by sprite, where the user knew better

    /// Makes these sprites one thing, apart from all others.
    void group(const std::vector<std::string>& names);
    /// Says what these sprites are.
    void classify(const std::vector<std::string>& names, Entity::Kind kind);
    /// Adds a sprite under a name of its own. False if it is blank or already there.
    bool addSprite(Sprite sprite);
    /// True if one viewing serves both lessons.
    [[nodiscard]] bool looksAlike(const Lesson& other) const;
};

/// By its suffix.
bool isVideoFile(const std::filesystem::path& file);

/// Runs the watching of one video. It may catch the Error of one that is refused, and the rest go on without it.
using VideoAttempt = std::function<void(const std::filesystem::path& video, const std::function<void()>& watch)>;

/// The slow part of looking at a lesson's videos.
Viewing view(const Lesson& lesson, const Job& job, const VideoAttempt& attempt = {});

/// The quick part: leaves out the ignored areas, and analyses the rest with the user's corrections.
Footage review(Viewing viewing, const Lesson& lesson, const Job& job);

} // namespace triptych::games
