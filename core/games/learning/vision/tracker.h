#pragma once

#include "core/games/learning/vision/footage.h"

#include <unordered_map>

namespace triptych::games {

/// How likely two sprites are to be one thing, from 0 to 1, by their colours and bulk.
class Resemblance {
public:
    explicit Resemblance(const SpriteSet& sprites);
    float operator()(int first, int second) const;

private:
    std::vector<Palette> palettes_;
    std::vector<float> areas_;
    mutable std::unordered_map<int, float> known_;
};

/// Links the detections of all but `tiles` from frame to frame.
std::vector<Track> track(const Clip& clip, const SpriteSet& sprites, const std::vector<bool>& tiles,
                         const Resemblance& resemblance);

} // namespace triptych::games
