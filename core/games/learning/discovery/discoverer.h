#pragma once

#include "core/games/learning/vision/footage.h"

#include <memory>

namespace triptych::games {

/// Finds a game's sprites in its videos: the tiles from the stitched world, and the figures from what differs from it.
class Discoverer {
public:
    /// Of each video, only so much play is watched, which bounds time and memory.
    static constexpr int kMostSeconds = 300;

    explicit Discoverer(WatchOptions options);
    ~Discoverer();

    /// Throws Error if the video cannot be read, or shows no game made of tiles.
    void watch(const std::filesystem::path& video, const Job& job);
    /// The sprites found, and a film of each video that was watched. Sprites keep their names when more are added.
    Viewing conclude(const Job& job) const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace triptych::games
