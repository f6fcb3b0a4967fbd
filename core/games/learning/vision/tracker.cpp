#include "core/games/learning/vision/tracker.h"

#include <algorithm>
#include <cmath>

namespace triptych::games {
namespace {

constexpr int kLongestGap = 8;
constexpr float kLeastResemblance = 0.4F;

std::vector<Sighting> sightingsIn(const Clip& clip, int frame, const SpriteSet& sprites,
                                  const std::vector<bool>& tiles) {
    std::vector<Sighting> sightings;
    const Point camera = clip.camera.positions[frame];
    for (const Detection& found : clip.film.frames[frame]) {
        if (tiles[found.sprite]) {
            continue;
        }
        const Picture& picture = sprites.picture(found.sprite);
        sightings.push_back({frame, found.sprite,
                             static_cast<float>(camera.x + found.x) + static_cast<float>(picture.width) / 2,
                             static_cast<float>(camera.y + found.y + picture.height)});
    }
    return sightings;
}

/// How far a sighting is from where the track was heading, or from where it stopped.
float missBy(const Track& track, const Sighting& seen) {
    const Sighting& last = track.back();
    const float still = std::hypot(seen.x - last.x, seen.y - last.y);
    if (track.size() < 2) {
        return still;
    }
    const Sighting& before = track[track.size() - 2];
    const float ahead = static_cast<float>(seen.frame - last.frame) / static_cast<float>(last.frame - before.frame);
    return std::min(still, std::hypot(seen.x - last.x - ahead * (last.x - before.x),
                                      seen.y - last.y - ahead * (last.y - before.y)));
}

struct Link {
    float cost = 0;
    int track = 0;
    int sighting = 0;
    auto operator<=>(const Link&) const = default;
};

} // namespace

Resemblance::Resemblance(const SpriteSet& sprites) {
    for (const Sprite& sprite : sprites.sprites) {
        palettes_.push_back(paletteOf(sprite.picture));
        areas_.push_back(static_cast<float>(std::ranges::count_if(sprite.picture.pixels, isOpaque)));
    }
}

float Resemblance::operator()(int first, int second) const {
    const auto [entry, isNew] = known_.try_emplace(first * static_cast<int>(areas_.size()) + second);
    if (isNew) {
        const auto [small, large] = std::minmax(areas_[first], areas_[second]);
        entry->second = likeness(palettes_[first], palettes_[second]) * std::min(1.0F, 1.4F * small / large);
    }
    return entry->second;
}

std::vector<Track> track(const Clip& clip, const SpriteSet& sprites, const std::vector<bool>& tiles,
                         const Resemblance& resemblance) {
    const auto gate = static_cast<float>(sprites.tileSize);
    std::vector<Track> tracks;
    std::vector<int> open;
    for (int frame = 0; frame < clip.film.frameCount(); ++frame) {
        std::erase_if(open,
                      [&](int t) { return clip.camera.cuts[frame] || frame - tracks[t].back().frame > kLongestGap; });
        const std::vector<Sighting> seen = sightingsIn(clip, frame, sprites, tiles);
        std::vector<Link> links;
        for (const int t : open) {
            for (int s = 0; s < std::ssize(seen); ++s) {
                const float miss = missBy(tracks[t], seen[s]);
                const float alike = miss <= gate ? resemblance(tracks[t].back().sprite, seen[s].sprite) : 0;
                if (alike >= kLeastResemblance) {
                    links.push_back(
                        {miss + gate * (1 - alike) + static_cast<float>(frame - tracks[t].back().frame), t, s});
                }
            }
        }
        std::ranges::sort(links);
        std::vector<bool> linked(seen.size());
        for (const Link& link : links) {
            if (linked[link.sighting] || tracks[link.track].back().frame == frame) {
                continue;
            }
            linked[link.sighting] = true;
            tracks[link.track].push_back(seen[link.sighting]);
        }
        for (std::size_t s = 0; s < seen.size(); ++s) {
            if (!linked[s]) {
                open.push_back(static_cast<int>(tracks.size()));
                tracks.push_back({seen[s]});
            }
        }
    }
    return tracks;
}

} // namespace triptych::games
