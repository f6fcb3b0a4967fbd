#include "core/games/learning/vision/footage.h"

#include "core/games/learning/vision/doubts.h"
#include "core/games/learning/vision/entities.h"
#include "core/games/learning/vision/player.h"
#include "core/games/learning/vision/timing.h"
#include "core/games/learning/vision/tracker.h"
#include "core/games/learning/vision/world_map.h"

#include <algorithm>

namespace triptych::games {

int Footage::playerEntity() const {
    const auto found = std::ranges::find(entities, Entity::Kind::Player, &Entity::kind);
    return found == entities.end() ? -1 : static_cast<int>(found - entities.begin());
}

std::string_view Footage::shortfall() const {
    if (std::ranges::all_of(clips, [](const Clip& clip) { return clip.film.isDoubtful; })) {
        return "the matches look like chance";
    }
    if (std::ranges::all_of(clips, [](const Clip& clip) {
            return std::ranges::all_of(clip.scenes, std::ranges::empty, &Scene::pieces);
        })) {
        return "no map of tiles was found";
    }
    if (playerEntity() < 0) {
        return "no player was found";
    }
    return sprites.wereFound && !couldBeSideView(*this)
               ? "nothing pulls the player down, so this is not a side-view game"
               : "";
}

Footage analyse(SpriteSet sprites, std::vector<Clip> clips, const Corrections& corrections, const Job& job) {
    Footage footage{std::move(sprites), std::move(clips)};
    for (const Sprite& sprite : footage.sprites.sprites) {
        footage.opaque.push_back(opaqueBounds(sprite.picture));
    }

    shareOneRate(footage.clips, footage.sprites);
    job.progress(0, "Following the camera");
    for (Clip& clip : footage.clips) {
        clip.camera = followCamera(clip.film, footage.sprites);
        removeStatusBar(clip.film, clip.camera);
        job.throwIfCancelled();
    }
    job.progress(0.4, "Tracking sprites");
    std::vector<bool> tiles = findTiles(footage);
    for (const auto& [sprite, kind] : corrections.kinds) {
        tiles[sprite] = kind == Entity::Kind::Tile;
    }
    const Resemblance resemblance(footage.sprites);
    for (Clip& clip : footage.clips) {
        clip.tracks = track(clip, footage.sprites, tiles, resemblance);
    }
    job.progress(0.7, "Finding the player");
    groupEntities(footage, tiles, resemblance, corrections.groups);
    for (const auto& [sprite, kind] : corrections.kinds) {
        if (const int entity = footage.entityOf[sprite]; entity >= 0) {
            footage.entities[entity].kind = kind;
            footage.entities[entity].isCertain = true;
        }
    }
    findPlayer(footage, corrections.playerSprites);
    job.progress(0.8, "Stitching the map");
    for (Clip& clip : footage.clips) {
        clip.scenes = stitchScenes(footage, clip);
    }
    return footage;
}

} // namespace triptych::games
