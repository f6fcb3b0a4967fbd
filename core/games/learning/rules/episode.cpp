#include "core/games/learning/rules/episode.h"

#include "core/common/mapped.h"
#include "core/games/learning/rules/inferred_buttons.h"
#include "core/games/learning/vision/statistics.h"

#include <algorithm>
#include <map>
#include <ranges>

namespace triptych::games {
namespace {

/// The transparent rows below an entity's commonest pose.
float marginBelow(const Footage& footage, int entity) {
    const int sprite = footage.entities[entity].sprites.front();
    return static_cast<float>(footage.sprites.picture(sprite).height - footage.opaque[sprite].bottom());
}

/// Poses that were cut from the footage share a canvas, on which one may sit a little low. Floors show by how much.
std::vector<float> dropsOnFloors(const Footage& footage) {
    const int size = footage.sprites.tileSize;
    std::vector heights(footage.sprites.givenCount, std::vector<int>(size)); // by pose, then height within a tile
    std::vector<int> all(size);
    for (const Clip& clip : footage.clips) {
        for (const Scene& scene : clip.scenes) {
            for (const auto& seen : std::span(clip.player).subspan(scene.begin, scene.end - scene.begin)) {
                if (seen) {
                    const int height = wrapped(static_cast<int>(seen->y) - scene.origin.y, size);
                    ++heights[footage.sprites.givenOf(seen->sprite)][height];
                    ++all[height];
                }
            }
        }
    }
    const auto floor = static_cast<int>(std::ranges::max_element(all) - all.begin());
    return mapped(std::views::iota(0, footage.sprites.size()), [&](int sprite) {
        const std::vector<int>& counts = heights[footage.sprites.givenOf(sprite)];
        const auto usual = std::ranges::max_element(counts);
        const int drop = wrapped(static_cast<int>(usual - counts.begin()) - floor + size / 2, size) - size / 2;
        const bool stands = *usual >= 5 && 3 * *usual > std::ranges::fold_left(counts, 0, std::plus{});
        return stands && 4 * std::abs(drop) <= size ? static_cast<float>(drop) : 0;
    });
}

/// Games draw images of one size from one anchor. Where the size changes, the picture leaps by the difference of the
/// anchors, on top of the motion that the frames on either side show.
std::vector<float> measureDrops(const Footage& footage) {
    std::vector<float> drops(footage.sprites.size());
    if (footage.playerEntity() < 0) {
        return drops;
    }
    const auto sizeOf = [&](int sprite) {
        return std::pair(footage.sprites.picture(sprite).width, footage.sprites.picture(sprite).height);
    };
    const auto usual = sizeOf(footage.entities[footage.playerEntity()].sprites.front());
    std::map<std::pair<int, int>, std::vector<float>> leaps;
    for (const Clip& clip : footage.clips) {
        for (const auto& [a, b, c, d] : clip.player | std::views::adjacent<4>) {
            // At a take-off or a landing the motion itself changes, and the leap cannot be told from it.
            const bool isSteady = a && b && c && d && std::abs(b->y - a->y - d->y + c->y) <= 1;
            if (isSteady && (sizeOf(b->sprite) == usual) != (sizeOf(c->sprite) == usual)) {
                const float leap = c->y - b->y - (b->y - a->y + d->y - c->y) / 2;
                const bool leavesUsual = sizeOf(b->sprite) == usual;
                leaps[sizeOf((leavesUsual ? c : b)->sprite)].push_back(leavesUsual ? leap : -leap);
            }
        }
    }
    for (int sprite = 0; sprite < footage.sprites.size(); ++sprite) {
        const std::vector<float>& seen = leaps[sizeOf(sprite)];
        const float drop = quantile(seen, 0.5F);
        const auto agreeing = std::ranges::count_if(seen, [drop](float leap) { return std::abs(leap - drop) <= 1; });
        drops[sprite] = agreeing >= 2 && 2 * agreeing > std::ssize(seen) && std::abs(drop) > 1 ? std::round(drop) : 0;
    }
    return drops;
}

void addOthers(Episode& episode, const Footage& footage) {
    const int first = episode.moments.front().frame;
    const auto reach = static_cast<float>(8 * footage.sprites.tileSize);
    for (const Track& track : episode.clip->tracks) {
        if (footage.entities[footage.entityIn(track)].kind != Entity::Kind::Mover) {
            continue;
        }
        for (std::size_t i = 0; i < track.size(); ++i) {
            const int index = track[i].frame - first;
            if (index < 0 || index >= std::ssize(episode.moments)) {
                continue;
            }
            Body body = bodyOf(footage, *episode.scene, track[i]);
            if (const Sighting& earlier = track[i - std::min<std::size_t>(i, 4)]; i > 0) {
                body.vx = (track[i].x - earlier.x) / static_cast<float>(track[i].frame - earlier.frame);
                body.vy = (track[i].y - earlier.y) / static_cast<float>(track[i].frame - earlier.frame);
            }
            if (std::abs(body.x - episode.moments[index].x) < reach) {
                episode.moments[index].others.push_back(body);
            }
        }
    }
}

Episode episodeIn(const Footage& footage, const Clip& clip, const Scene& scene, const Stance& stance) {
    const float lift = marginBelow(footage, footage.playerEntity()) + stance.sink;
    Episode episode{&clip, &scene};
    for (int frame = scene.begin; frame < scene.end; ++frame) {
        const auto& sighting = clip.player[frame];
        if (!sighting && episode.moments.empty()) {
            continue;
        }
        Moment moment = episode.moments.empty() ? Moment{} : episode.moments.back();
        moment.frame = frame;
        moment.seen = sighting.has_value();
        if (sighting) {
            const float y = sighting->y - static_cast<float>(scene.origin.y) - lift - stance.drops[sighting->sprite];
            moment.levelFor = y == moment.y ? moment.levelFor + 1 : 0;
            moment.x = sighting->x - static_cast<float>(scene.origin.x);
            moment.y = y;
            moment.poseWidth = static_cast<float>(footage.sprites.picture(sighting->sprite).width);
        }
        episode.moments.push_back(moment);
    }
    auto& moments = episode.moments;
    while (!moments.empty() && !moments.back().seen) {
        moments.pop_back();
    }
    const bool lostEarly = !moments.empty() && scene.end - moments.back().frame > clip.film.framesPerSecond / 3;
    episode.vanished = lostEarly || scene.end < clip.film.frameCount();
    // A player that freezes and fades is already dead.
    while (lostEarly && moments.size() > 1 && moments.back().x == moments.end()[-2].x &&
           moments.back().y == moments.end()[-2].y) {
        moments.pop_back();
    }
    return episode;
}

} // namespace

Body bodyOf(const Footage& footage, const Scene& scene, const Sighting& sighting) {
    const int entity = footage.entityOf[sighting.sprite];
    const Box& bounds = footage.opaque[sighting.sprite];
    return {.node = entity,
            .x = sighting.x - static_cast<float>(scene.origin.x),
            .y = sighting.y - static_cast<float>(scene.origin.y) - marginBelow(footage, entity),
            .halfWidth = static_cast<float>(bounds.width) / 2,
            .height = static_cast<float>(bounds.height)};
}

Stance measureStance(const Footage& footage) {
    Stance stance{0, footage.sprites.wereFound ? dropsOnFloors(footage) : measureDrops(footage)};
    const int size = footage.sprites.tileSize;
    std::map<int, int> votes{{0, 0}};
    for (const Episode& episode : episodesOf(footage, stance)) {
        for (const Moment& moment : episode.moments) {
            const auto isRidden = [&](const Body& other) {
                return std::abs(other.x - moment.x) <= other.halfWidth &&
                       std::abs(other.y - other.height - moment.y) <= 3;
            };
            if (moment.seen && moment.levelFor >= 4 && std::ranges::none_of(moment.others, isRidden)) {
                ++votes[(static_cast<int>(moment.y) + size / 2 + 64 * size) % size - size / 2];
            }
        }
    }
    stance.sink = static_cast<float>(std::ranges::max_element(votes, {}, &decltype(votes)::value_type::second)->first);
    return stance;
}

std::vector<Episode> episodesOf(const Footage& footage, const Stance& stance) {
    std::vector<Episode> episodes;
    if (footage.playerEntity() < 0) {
        return episodes;
    }

    for (const Clip& clip : footage.clips) {
        for (const Scene& scene : clip.scenes) {
            Episode episode = episodeIn(footage, clip, scene, stance);
            if (episode.moments.size() < 8) {
                continue;
            }
            addOthers(episode, footage);
            episodes.push_back(std::move(episode));
        }
    }
    inferButtons(episodes, footage);
    return episodes;
}

void dropRepeatedFrames(Episode& episode) {
    const std::vector<Moment> all = std::move(episode.moments);
    const auto stride = [&](std::size_t i) {
        return i == 0 || i >= all.size() ? 0 : std::hypot(all[i].x - all[i - 1].x, all[i].y - all[i - 1].y);
    };
    episode.moments.clear();
    for (std::size_t i = 0; i < all.size();) {
        std::size_t end = i;
        while (end < all.size() && episode.clip->film.repeats[all[end].frame]) {
            ++end;
        }
        const bool stutter = end > i && i > 0 && stride(i - 1) >= 2 && stride(end) >= 2;
        end = std::max(end, i + 1);
        if (!stutter) {
            episode.moments.insert(episode.moments.end(), all.begin() + static_cast<int>(i),
                                   all.begin() + static_cast<int>(end));
        }
        i = end;
    }
}

Terrain emptyTerrain(const Footage& footage, const Scene& scene) {
    // One more row, for an unseen floor along the bottom of the screen.
    return {scene.columns, scene.rows + 1, footage.sprites.tileSize, std::vector<Contact>(footage.entities.size() + 1)};
}

void placePiece(Terrain& terrain, const Footage& footage, const Piece& piece) {
    const int size = footage.sprites.tileSize;
    const Picture& picture = footage.pictureOf(piece.entity);
    for (int row = 0; row < std::max(1, (picture.height + size / 2) / size); ++row) {
        for (int column = 0; column < std::max(1, (picture.width + size / 2) / size); ++column) {
            terrain.place(piece.cell.column + column, piece.cell.row + row, piece.entity);
        }
    }
}

Terrain::Limits viewAt(const Episode& episode, int frame) {
    const Point camera = episode.clip->camera.positions[frame];
    const auto left = static_cast<float>(camera.x - episode.scene->origin.x);
    return {left, left + static_cast<float>(episode.clip->film.width()),
            static_cast<float>(camera.y - episode.scene->origin.y + episode.clip->film.height())};
}

void widen(Terrain::Limits& limits, const Terrain::Limits& view) {
    limits = {std::min(limits.left, view.left), std::max(limits.right, view.right),
              std::max(limits.bottom, view.bottom)};
}

} // namespace triptych::games
