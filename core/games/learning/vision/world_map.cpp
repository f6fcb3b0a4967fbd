#include "core/games/learning/vision/world_map.h"

#include "core/common/mapped.h"
#include "core/games/learning/vision/statistics.h"

#include <algorithm>
#include <cmath>
#include <map>

namespace triptych::games {
namespace {

std::vector<Scene> splitAtCuts(const Clip& clip) {
    std::vector<Scene> scenes;
    for (int frame = 0; frame < clip.film.frameCount(); ++frame) {
        if (clip.camera.cuts[frame]) {
            scenes.push_back({.begin = frame});
        }
        scenes.back().end = frame + 1;
    }
    return scenes;
}

Point phaseOf(const Clip& clip, int frame, const Detection& found, int tileSize) {
    const Point camera = clip.camera.positions[frame];
    return {wrapped(camera.x + found.x, tileSize), wrapped(camera.y + found.y, tileSize)};
}

/// A camera that was followed from pixels may drift by a few in a long scene.
bool isOnGrid(Point corner, Point gridCorner, const SpriteSet& sprites) {
    const int slack = sprites.wereFound ? std::min(3, sprites.tileSize / 8) : 0;
    return wrapped(corner.x - gridCorner.x + slack, sprites.tileSize) <= 2 * slack &&
           wrapped(corner.y - gridCorner.y + slack, sprites.tileSize) <= 2 * slack;
}

/// Where the grid's lines fall in a scene: the commonest position of a tile-sized sprite, modulo the tile size.
Point gridPhase(const Clip& clip, const Scene& scene, const SpriteSet& sprites) {
    std::map<Point, int> votes{{Point{}, 0}};
    for (int frame = scene.begin; frame < scene.end; frame += 4) {
        for (const Detection& found : clip.film.frames[frame]) {
            if (sprites.isTileSized(found.sprite)) {
                ++votes[phaseOf(clip, frame, found, sprites.tileSize)];
            }
        }
    }
    return std::ranges::max_element(votes, {}, &decltype(votes)::value_type::second)->first;
}

void measure(Scene& scene, const Clip& clip, const SpriteSet& sprites) {
    const int size = sprites.tileSize;
    const auto cameras = std::span(clip.camera.positions).subspan(scene.begin, scene.end - scene.begin);
    const auto [left, right] = std::ranges::minmax(cameras, {}, &Point::x);
    const auto [top, bottom] = std::ranges::minmax(cameras, {}, &Point::y);
    const Point phase = gridPhase(clip, scene, sprites);
    scene.origin = {left.x - wrapped(left.x - phase.x, size), top.y - wrapped(top.y - phase.y, size)};
    scene.columns = (right.x + clip.film.width() - scene.origin.x + size - 1) / size;
    scene.rows = (bottom.y + clip.film.height() - scene.origin.y + size - 1) / size;
}

/// The cell that a still sprite stands in. Its foot decides, since spikes and plants are shorter than a tile.
Cell cellOf(Point corner, const Picture& picture, const Scene& scene, int size) {
    const auto nearest = [size](int pixels) { return (pixels + size / 2 + 64 * size) / size - 64; };
    return {nearest(corner.x - scene.origin.x + std::min(0, picture.width - size) / 2),
            nearest(corner.y + picture.height - scene.origin.y) - std::max(1, (picture.height + size / 2) / size)};
}

void gatherPieces(Scene& scene, const Footage& footage, const Clip& clip) {
    struct Tally {
        Piece piece;
        int frames = 0;
    };
    const int size = footage.sprites.tileSize;
    std::vector<std::vector<Tally>> cells(static_cast<std::size_t>(scene.columns) * scene.rows);
    for (int frame = scene.begin; frame < scene.end; ++frame) {
        for (const Detection& found : clip.film.frames[frame]) {
            const int entity = footage.entityOf[found.sprite];
            const Entity::Kind kind = footage.entities[entity].kind;
            const Point corner{clip.camera.positions[frame].x + found.x, clip.camera.positions[frame].y + found.y};
            const bool onGrid = isOnGrid(corner, scene.origin, footage.sprites);
            if (kind != Entity::Kind::Fixture &&
                (kind != Entity::Kind::Tile || (!onGrid && !footage.entities[entity].isCertain))) {
                continue;
            }
            const Cell cell = cellOf(corner, footage.sprites.picture(found.sprite), scene, size);
            if (cell.column < 0 || cell.row < 0 || cell.column >= scene.columns || cell.row >= scene.rows) {
                continue;
            }
            auto& tallies = cells[cell.row * scene.columns + cell.column];
            auto tally = std::ranges::find(tallies, entity, [](const Tally& t) { return t.piece.entity; });
            if (tally == tallies.end()) {
                tally = tallies.insert(tally, Tally{{entity, cell, frame}});
            }
            tally->piece.lastSeen = frame;
            tally->piece.clarity +=
                (static_cast<float>(found.percent) / 100 - tally->piece.clarity) / static_cast<float>(++tally->frames);
        }
    }
    for (const auto& tallies : cells) {
        const int most = tallies.empty() ? 0 : std::ranges::max(tallies, {}, &Tally::frames).frames;
        for (const Tally& tally : tallies) { // a tile half off the screen is easily taken for another, but only briefly
            if (tally.frames == most || (6 * tally.frames > most && tally.frames >= 8)) {
                scene.pieces.push_back(tally.piece);
            }
        }
    }
    std::ranges::stable_sort(scene.pieces, {}, [&](const Piece& piece) {
        return std::tuple(footage.entities[piece.entity].kind == Entity::Kind::Tile, std::lround(piece.clarity * 10),
                          piece.lastSeen - piece.firstSeen);
    });
}

} // namespace

std::vector<bool> findTiles(const Footage& footage) {
    const SpriteSet& sprites = footage.sprites;
    std::vector<int> balance(sprites.size());
    for (const Clip& clip : footage.clips) {
        for (const Scene& scene : splitAtCuts(clip)) {
            const Point phase = gridPhase(clip, scene, sprites);
            for (int frame = scene.begin; frame < scene.end; ++frame) {
                for (const Detection& found : clip.film.frames[frame]) {
                    if (sprites.isTileSized(found.sprite)) {
                        balance[found.sprite] +=
                            isOnGrid(phaseOf(clip, frame, found, sprites.tileSize), phase, sprites) ? 1 : -3;
                    }
                }
            }
        }
    }
    return mapped(balance, [](int votes) { return votes > 0; });
}

std::vector<Scene> stitchScenes(const Footage& footage, const Clip& clip) {
    std::vector<Scene> scenes = splitAtCuts(clip);
    for (Scene& scene : scenes) {
        measure(scene, clip, footage.sprites);
        gatherPieces(scene, footage, clip);
    }
    return scenes;
}

} // namespace triptych::games
