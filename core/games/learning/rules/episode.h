#pragma once

#include "core/games/learning/vision/footage.h"
#include "core/games/runtime/body.h"

namespace triptych::games {

/// What was seen of the player in one frame. Nothing in it depends on later frames, except inferred buttons.
struct Moment {
    int frame = 0;
    bool seen = false;
    float x = 0; ///< its feet, from the scene's origin
    float y = 0;
    float poseWidth = 0;
    int levelFor = 0; ///< for how many frames its height has not changed
    Buttons buttons = 0;
    std::vector<Body> others; ///< movers nearby; `node` holds their entity
};

/// One life of the player in one scene.
struct Episode {
    const Clip* clip = nullptr;
    const Scene* scene = nullptr;
    std::vector<Moment> moments; ///< from its first sighting to its last
    bool vanished = false;       ///< the film went on, without this player
};

/// A mover's sighting as a body in a scene.
Body bodyOf(const Footage& footage, const Scene& scene, const Sighting& sighting);

/// Where the player's feet are in its pictures.
struct Stance {
    float sink = 0;           ///< how far its commonest pose hangs below the floor that it stands on
    std::vector<float> drops; ///< by sprite; see Pose::drop
};
Stance measureStance(const Footage& footage);

/// The episodes of every clip, with inferred buttons where it has no log, and otherwise as yet without any.
std::vector<Episode> episodesOf(const Footage& footage, const Stance& stance);

/// Drops frames in which the picture froze in mid-motion: the recording's stutter, not the game's.
void dropRepeatedFrames(Episode& episode);

/// A scene's map. Its kinds are entities, with one more at the end for floors that cannot be seen.
Terrain emptyTerrain(const Footage& footage, const Scene& scene);
void placePiece(Terrain& terrain, const Footage& footage, const Piece& piece);
/// The part of a scene that the camera showed in one frame.
Terrain::Limits viewAt(const Episode& episode, int frame);
void widen(Terrain::Limits& limits, const Terrain::Limits& view);

} // namespace triptych::games
