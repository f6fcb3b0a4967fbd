#pragma once

#include "core/games/learning/vision/matcher.h"

namespace triptych::games {

/// A sprite on screen. Small, since a clip keeps hundreds for each frame.
struct Detection {
    std::int16_t sprite = 0;
    std::int16_t x = 0; ///< the top left of its image, in game pixels
    std::int16_t y = 0;
    std::uint8_t percent = 0; ///< of its pixels that were seen
    bool plain = false;       ///< see Template::plain
    bool operator==(const Detection&) const = default;
};

/// Chooses, from all the places where sprites match, those that best explain a frame.
class Detector {
public:
    Detector(const SpriteSet& sprites, bool tolerant);

    std::vector<Detection> detect(const Picture& frame);
    /// How many pixels of the last frame textured sprites explained.
    [[nodiscard]] int explainedPixels() const { return explained_; }
    /// How well tiles on one grid matched the last frame, in pixels. Chance matches keep to no grid.
    [[nodiscard]] int tiledPixels() const { return tiled_; }
    /// The commonest colour that no sprite explained in the last frame.
    [[nodiscard]] Colour backdropOf(const Picture& frame) const;

private:
    struct Phase {
        int x = 0;
        int y = 0;
    };

    void findGrid(const std::vector<Match>& matches);
    void addPlainTiles(const Picture& frame, std::vector<Match>& matches) const;
    [[nodiscard]] bool isOnGrid(const Match& match) const;
    [[nodiscard]] int rankOf(const Match& match) const;
    bool claim(const Match& match);

    const SpriteSet* sprites_;
    std::unique_ptr<Matcher> matcher_;
    std::vector<bool> roams_; ///< by sprite
    std::optional<Phase> grid_;
    std::vector<std::uint8_t> claimed_;
    std::vector<int> pixels_;
    int explained_ = 0;
    int tiled_ = 0;
};

} // namespace triptych::games
