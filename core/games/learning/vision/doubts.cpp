#include "core/games/learning/vision/doubts.h"

#include "core/games/learning/vision/tracker.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <ranges>

namespace triptych::games {

float playerShare(const Footage& footage) {
    std::ptrdiff_t seen = 0;
    std::ptrdiff_t ticks = 1;
    for (const Clip& clip : footage.clips) {
        for (const Scene& scene : clip.scenes) {
            const auto count =
                std::ranges::count_if(std::span(clip.player).subspan(scene.begin, scene.end - scene.begin),
                                      &std::optional<Sighting>::has_value);
            seen += count;
            ticks += count > 0 ? scene.end - scene.begin : 0;
        }
    }
    return static_cast<float>(seen) / static_cast<float>(ticks);
}

bool couldBeSideView(const Footage& footage) {
    const auto tile = static_cast<float>(footage.sprites.tileSize);
    float risen = 0;  // in tiles
    float hopped = 0; // the part of that which was brief, and turned into a fall at once
    for (const Clip& clip : footage.clips) {
        const auto secondsFrom = [&](const Sighting& from, const Sighting& to) {
            return static_cast<float>(to.frame - from.frame) / clip.film.framesPerSecond;
        };
        std::optional<Sighting> foot;
        Sighting top;
        for (const Sighting& now : clip.player | std::views::filter(&std::optional<Sighting>::has_value) |
                                       std::views::transform([](const auto& seen) { return *seen; })) {
            const bool falls = now.y > top.y + tile / 8;
            if (!foot || clip.camera.cuts[now.frame] || (top.y > foot->y - 2 && now.y > foot->y - 2)) {
                foot = top = now;
            } else if (falls || secondsFrom(top, now) > 0.4F) {
                const float rise = (foot->y - top.y) / tile;
                risen += rise > 0.5F ? rise : 0;
                hopped += rise > 0.5F && falls && secondsFrom(*foot, top) < 1.2F ? rise : 0;
                foot = top = now;
            } else if (now.y < top.y) {
                top = now;
            }
        }
    }
    return risen < 20 || 7 * hopped > risen;
}

std::vector<std::string> doubtsAbout(const Footage& footage) {
    struct Record {
        std::size_t longestTrack = 0;
        int percent = 0;
    };
    std::vector<Record> records(footage.entities.size());
    for (const Clip& clip : footage.clips) {
        for (const Track& track : clip.tracks) {
            std::size_t& longest = records[footage.entityIn(track)].longestTrack;
            longest = std::max(longest, track.size());
        }
        for (const Detection& found : clip.film.frames | std::views::join) {
            records[footage.entityOf[found.sprite]].percent += found.percent;
        }
    }
    const Resemblance resemblance(footage.sprites);
    const int player = footage.playerEntity();
    std::vector<std::string> doubts;
    for (const auto& [entity, record] : std::views::zip(footage.entities, records)) {
        std::string& doubt = doubts.emplace_back();
        if (entity.kind == Entity::Kind::Player && playerShare(footage) < 0.8F) {
            doubt = fmt::format("seen only {:.0f}% of the time", 100 * playerShare(footage));
        } else if (entity.isCertain || (entity.kind != Entity::Kind::Mover && entity.kind != Entity::Kind::Fixture)) {
            continue;
        } else if (player >= 0 &&
                   resemblance(entity.sprites.front(), footage.entities[player].sprites.front()) > 0.7F) {
            doubt = "looks like the player";
        } else if (record.percent < 78 * entity.sightings) {
            doubt = "matches only roughly";
        } else if (static_cast<float>(record.longestTrack) < footage.clips.front().film.framesPerSecond / 2) {
            doubt = "never seen for long";
        }
    }
    return doubts;
}

} // namespace triptych::games
