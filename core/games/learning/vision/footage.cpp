#include "core/games/learning/vision/footage.h"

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
    return playerEntity() < 0 ? "no player was found" : "";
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
    const std::vector<bool> tiles = findTiles(footage);
    const Resemblance resemblance(footage.sprites);
    for (Clip& clip : footage.clips) {
        clip.tracks = track(clip, footage.sprites, tiles, resemblance);
    }
    job.progress(0.7, "Finding the player");
    groupEntities(footage, tiles, resemblance, corrections.groups);
    findPlayer(footage, corrections.playerSprites);
    job.progress(0.8, "Stitching the map");
    for (Clip& clip : footage.clips) {
        clip.scenes = stitchScenes(footage, clip);
    }
    return footage;
}

} // namespace triptych::games
