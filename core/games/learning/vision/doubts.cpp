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
            const auto count = std::ranges::count_if(std::span(clip.player).subspan(scene.begin, scene.end - scene.begin), &std::optional<Sighting>::has_value);
            seen += count;
            ticks += count > 0 ? scene.end - scene.begin : 0;
        }
    }
    return static_cast<float>(seen) / static_cast<float>(ticks);
}

bool couldBeSideView(const Footage& footage) {
    const auto tile = static_cast<float>(footage.sprites.tileSize);
    float travel = 0; // up and down, in tiles
    int pulls = 0;    // stretches in which its pace downwards grows three times running, as no mere turn makes it
    int lifts = 0;
    for (const Clip& clip : footage.clips) {
        const int span = std::max(2, static_cast<int>(clip.film.framesPerSecond / 12));
        for (const auto& [a, b, c, d, e] : clip.player | std::views::stride(span) | std::views::adjacent<5>) {
            if (a && b && c && d && e && std::abs(e->y - a->y) < 12 * tile) {
                const auto [least, most] = std::minmax({c->y - 2 * b->y + a->y, d->y - 2 * c->y + b->y, e->y - 2 * d->y + c->y});
                travel += std::abs(b->y - a->y) / tile;
                pulls += least > tile / 24 && 5 * least > most;
                lifts += most < -tile / 24 && 5 * most < least;
            }
        }
    }
    return travel < 25 || (pulls > 2 + 3 * lifts / 2 && 12.0F * static_cast<float>(pulls) > travel);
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
        } else if (player >= 0 && resemblance(entity.sprites.front(), footage.entities[player].sprites.front()) > 0.7F) {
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
