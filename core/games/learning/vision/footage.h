#pragma once

#include "core/games/graph/game_graph.h"
#include "core/games/learning/vision/camera.h"

namespace triptych::games {

/// A sprite in the world. Its position is the middle of its image's bottom edge, which holds still when poses change.
struct Sighting {
    int frame = 0;
    int sprite = 0;
    float x = 0;
    float y = 0;
};

/// One thing followed through frames, perhaps with short gaps.
using Track = std::vector<Sighting>;

/// Something that stayed in one cell of a scene's map.
struct Piece {
    int entity = 0;
    Cell cell;
    int firstSeen = 0;
    int lastSeen = 0;
    float clarity = 0; ///< the mean share of it that was visible; what is in front is clearest
};

/// The frames between two cuts, with the map stitched from them.
struct Scene {
    int begin = 0;
    int end = 0;
    Point origin; ///< the world position of cell (0, 0)
    int columns = 0;
    int rows = 0;
    std::vector<Piece> pieces; ///< rearmost first
};

/// A button log: named columns, and one row of bits for each frame.
struct ButtonLog {
    std::vector<std::string> columns;
    std::vector<std::uint64_t> rows;

    [[nodiscard]] bool isHeld(int frame, int column) const {
        return frame < std::ssize(rows) && ((rows[frame] >> static_cast<unsigned>(column)) & 1U) != 0;
    }
};

struct Clip {
    Film film;
    ButtonLog log; ///< empty without one
    CameraPath camera;

    std::vector<Track> tracks;                   ///< of all but tiles
    std::vector<std::optional<Sighting>> player; ///< by frame
    std::vector<Scene> scenes;
};

/// The slow part of looking at some videos: their sprites, and where those are in each frame.
struct Viewing {
    SpriteSet sprites;
    std::vector<Clip> clips;
};

/// Sprites that are frames of one thing.
struct Entity {
    enum class Kind : std::uint8_t {
        Tile,    ///< lies on the grid
        Fixture, ///< stays put, but is not a tile
        Mover,
        Player,
        Ignored, ///< parallax, things that the player wears, and flickers
    };
    Kind kind = Kind::Ignored;
    std::vector<int> sprites; ///< commonest first
    int sightings = 0;
    bool isCertain = false; ///< the user gave its kind
};

/// What vision made of some clips of one game.
struct Footage {
    SpriteSet sprites;
    std::vector<Clip> clips;
    std::vector<Entity> entities;
    std::vector<int> entityOf; ///< by sprite; -1 if never seen

    [[nodiscard]] int entityCount() const { return static_cast<int>(entities.size()); }
    [[nodiscard]] const Picture& pictureOf(int entity) const {
        return sprites.picture(entities[entity].sprites.front());
    }
    /// The entity that a track showed in its middle.
    [[nodiscard]] int entityIn(const Track& track) const { return entityOf[track[track.size() / 2].sprite]; }
    /// -1 if no player was found.
    [[nodiscard]] int playerEntity() const;
    /// Why this footage can teach next to nothing, as a clause; empty if it can.
    [[nodiscard]] std::string_view shortfall() const;

    std::vector<Box> opaque; ///< by sprite
};

/// What the user knows better than vision does. Sprites are named by their index in the SpriteSet.
struct Corrections {
    std::vector<int> playerSprites;
    std::vector<std::vector<int>> groups; ///< each is one entity, and its sprites join no other
    std::vector<std::pair<int, Entity::Kind>> kinds;
};

/// Brings the clips to one rate, follows the camera, tracks and groups sprites, finds the player and stitches the maps.
Footage analyse(SpriteSet sprites, std::vector<Clip> clips, const Corrections& corrections, const Job& job);

} // namespace triptych::games
