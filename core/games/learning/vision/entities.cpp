#include "core/games/learning/vision/entities.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <ranges>
#include <utility>

namespace triptych::games {
namespace {

using SpritePair = std::pair<int, int>;

/// Disjoint sets of sprites, some of which the user has closed to newcomers.
class Groups {
public:
    Groups(int count, const std::vector<std::vector<int>>& fixed) : parents_(count), closed_(count) {
        std::ranges::iota(parents_, 0);
        for (const auto& group : fixed) {
            for (const int sprite : group) {
                parents_[sprite] = group.front();
                closed_[sprite] = true;
            }
        }
    }
    [[nodiscard]] int leaderOf(int sprite) const {
        while (parents_[sprite] != sprite) {
            sprite = parents_[sprite];
        }
        return sprite;
    }
    void join(int first, int second) {
        if (!closed_[first] && !closed_[second]) {
            parents_[leaderOf(first)] = leaderOf(second);
        }
    }

private:
    std::vector<int> parents_;
    std::vector<bool> closed_;
};

std::vector<int> countSightings(const Footage& footage) {
    std::vector<int> counts(footage.sprites.size());
    for (const Clip& clip : footage.clips) {
        for (const auto& detections : clip.film.frames) {
            for (const Detection& found : detections) {
                ++counts[found.sprite];
            }
        }
    }
    return counts;
}

void joinPoses(const Footage& footage, const Resemblance& resemblance, Groups& groups) {
    std::map<SpritePair, int> changes;
    std::vector<int> changesOf(footage.sprites.size());
    for (const Clip& clip : footage.clips) {
        for (const Track& track : clip.tracks) {
            for (std::size_t i = 1; i < track.size(); ++i) {
                if (track[i].sprite == track[i - 1].sprite || track[i].frame != track[i - 1].frame + 1) {
                    continue;
                }
                ++changes[std::minmax(track[i].sprite, track[i - 1].sprite)];
                ++changesOf[track[i].sprite];
                ++changesOf[track[i - 1].sprite];
            }
        }
    }
    // Two things that cross may swap tracks once; a pose change is a good part of what the rarer pose ever does.
    for (const auto& [pair, count] : changes) {
        const float alike = resemblance(pair.first, pair.second);
        const bool habitual = 5 * count >= std::min(changesOf[pair.first], changesOf[pair.second]);
        if (habitual && (alike >= 0.85F || (count >= 3 && alike >= 0.55F))) {
            groups.join(pair.first, pair.second);
        }
    }
}

/// Joins tiles that replace one another in one place again and again, as a spinning coin's do.
void joinAnimatedTiles(const Clip& clip, const std::vector<bool>& tiles, const Resemblance& resemblance,
                       Groups& groups) {
    std::map<SpritePair, std::map<Point, int>> changes;
    const auto place = [&](int frame, const Detection& found) {
        return Point{clip.camera.positions[frame].x + found.x, clip.camera.positions[frame].y + found.y};
    };
    std::vector<std::pair<Point, int>> before;
    for (int frame = 0; frame < clip.film.frameCount(); ++frame) {
        std::vector<std::pair<Point, int>> now;
        for (const Detection& found : clip.film.frames[frame]) {
            if (tiles[found.sprite] && !found.plain && found.percent >= 97) {
                now.emplace_back(place(frame, found), found.sprite);
            }
        }
        std::ranges::sort(now);
        for (const auto& entry : now) {
            const auto then = std::ranges::equal_range(before, entry.first, {}, &std::pair<Point, int>::first);
            if (then.size() == 1 && then.front().second != entry.second &&
                !std::ranges::binary_search(now, then.front())) {
                ++changes[{then.front().second, entry.second}][entry.first];
            }
        }
        before = std::move(now);
    }
    for (const auto& [pair, places] : changes) {
        if (std::ranges::any_of(places, [](const auto& at) { return at.second >= 3; }) &&
            resemblance(pair.first, pair.second) > 0.15F) {
            groups.join(pair.first, pair.second);
        }
    }
}

struct Motion {
    int steps = 0;
    int moves = 0;
    int scrolls = 0;
    int movesWhileScrolling = 0;
    int drags = 0; ///< scrolls in which it went part of the way with the camera
    std::size_t longestTrack = 0;
    int travelSteps = 0; ///< of tracks that get somewhere, as opposed to flickering on the spot
};

Entity::Kind kindOf(const Motion& motion, bool wasFound) {
    if (motion.longestTrack < 6) {
        return Entity::Kind::Ignored;
    }
    // A block that was cut from the footage is now and then taken for the next one along.
    if (25 * motion.moves < motion.steps || 3 * motion.travelSteps <= (wasFound ? motion.steps : 0)) {
        return Entity::Kind::Fixture;
    }
    const int stillSteps = motion.steps - motion.scrolls;
    const bool movesOnlyWithCamera = 50 * (motion.moves - motion.movesWhileScrolling) <= stillSteps;
    // A cloud that was cut from the footage jitters, and may be in sight only briefly.
    const bool lags = motion.drags > 8 && 2 * motion.drags > motion.scrolls &&
                      5 * (motion.moves - motion.movesWhileScrolling) <= stillSteps;
    return lags || (motion.scrolls > 30 && stillSteps > 10 && movesOnlyWithCamera) ? Entity::Kind::Ignored
                                                                                   : Entity::Kind::Mover;
}

/// A track that turns into another entity is the end of one thing and the start of the next.
void splitAtChanges(Clip& clip, const std::vector<int>& entityOf) {
    const auto sameEntity = [&](const Sighting& a, const Sighting& b) {
        return entityOf[a.sprite] == entityOf[b.sprite];
    };
    for (const Track& track : std::exchange(clip.tracks, {})) {
        for (const auto part : track | std::views::chunk_by(sameEntity)) {
            clip.tracks.emplace_back(part.begin(), part.end());
        }
    }
}

void classify(Footage& footage, const std::vector<bool>& tiles) {
    std::vector<Motion> motions(footage.entities.size());
    for (const Clip& clip : footage.clips) {
        for (const Track& track : clip.tracks) {
            Motion& motion = motions[footage.entityIn(track)];
            motion.longestTrack = std::max(motion.longestTrack, track.size());
            bool travels = false;
            for (std::size_t i = 1; i < track.size(); ++i) {
                const bool moved = std::abs(track[i].x - track[i - 1].x) >= 1 || track[i].y != track[i - 1].y;
                const bool scrolled = clip.camera.movedAt(track[i].frame);
                travels |= std::hypot(track[i].x - track[0].x, track[i].y - track[0].y) >
                           0.7F * static_cast<float>(footage.sprites.tileSize);
                const int scroll =
                    clip.camera.positions[track[i].frame].x - clip.camera.positions[track[i - 1].frame].x;
                const float share = scroll != 0 ? (track[i].x - track[i - 1].x) / static_cast<float>(scroll) : 0;
                motion.drags +=
                    footage.sprites.wereFound && share > 0.15F && share < 0.85F && track[i].y == track[i - 1].y;
                ++motion.steps;
                motion.moves += moved;
                motion.scrolls += scrolled;
                motion.movesWhileScrolling += moved && scrolled;
            }
            motion.travelSteps += travels ? static_cast<int>(track.size()) : 0;
        }
    }
    for (int entity = 0; entity < footage.entityCount(); ++entity) {
        footage.entities[entity].kind = tiles[footage.entities[entity].sprites.front()]
                                            ? Entity::Kind::Tile
                                            : kindOf(motions[entity], footage.sprites.wereFound);
    }
}

} // namespace

void groupEntities(Footage& footage, const std::vector<bool>& tiles, const Resemblance& resemblance,
                   const std::vector<std::vector<int>>& fixedGroups) {
    const int spriteCount = footage.sprites.size();
    const std::vector<int> sightings = countSightings(footage);
    Groups groups(spriteCount, fixedGroups);
    joinPoses(footage, resemblance, groups);
    for (const auto& [first, second] : footage.sprites.twins) {
        groups.join(first, second);
    }
    for (const Clip& clip : footage.clips) {
        joinAnimatedTiles(clip, tiles, resemblance, groups);
    }
    for (int sprite = 0; sprite < spriteCount; ++sprite) {
        if (const int mirror = footage.sprites.mirrorOf[sprite]; !tiles[sprite] && !tiles[mirror]) {
            groups.join(sprite, mirror);
        }
    }

    std::vector<int> byFrequency(spriteCount);
    std::ranges::iota(byFrequency, 0);
    std::ranges::stable_sort(byFrequency, std::greater{}, [&](int sprite) { return sightings[sprite]; });
    std::map<int, int> entityOfLeader;
    footage.entityOf.assign(spriteCount, -1);
    for (const int sprite : byFrequency) {
        if (sightings[sprite] == 0) {
            break;
        }
        const auto [entry, isNew] = entityOfLeader.try_emplace(groups.leaderOf(sprite), footage.entityCount());
        if (isNew) {
            footage.entities.emplace_back();
        }
        footage.entityOf[sprite] = entry->second;
        footage.entities[entry->second].sprites.push_back(sprite);
        footage.entities[entry->second].sightings += sightings[sprite];
    }
    for (Clip& clip : footage.clips) {
        splitAtChanges(clip, footage.entityOf);
    }
    classify(footage, tiles);
}

} // namespace triptych::games
