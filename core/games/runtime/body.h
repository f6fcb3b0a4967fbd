#pragma once

#include "core/games/runtime/terrain.h"

namespace triptych::games {

/// One instance of a node in a running game. Its position is the middle of its feet.
struct Body {
    NodeId node = kNoNode;
    float x = 0;
    float y = 0;
    float vx = 0;
    float vy = 0;
    float halfWidth = 0;
    float height = 0;
    float poseWidth = 0;
    float timer = 1e6F; ///< ticks since a rule restarted it
    float facing = 1;   ///< 1 is right, -1 is left
    bool standing = false;
    bool againstWall = false;
    bool climbing = false;
    bool gone = false;
    std::int8_t wounds = 0; ///< hit points lost
    std::int8_t form = 0;
    std::int8_t blow = 0;    ///< the way in which it has just been hit, as `facing`; 0 if it has not
    std::int8_t ghost = 0;   ///< ticks until other things notice it
    std::int16_t shield = 0; ///< ticks for which it cannot be hurt
    std::int16_t stun = 0;   ///< ticks for which it ignores the buttons
    float sinceSpawn = 1e6F; ///< ticks since it sent something out
    float growth = 0;        ///< the part of its height that a form has added

    /// How much larger than its node it is.
    [[nodiscard]] float stature() const { return height / (height - growth); }
    [[nodiscard]] bool overlaps(const Body& other) const {
        return std::abs(x - other.x) < halfWidth + other.halfWidth && y > other.y - other.height &&
               other.y > y - height;
    }
    /// True if it came down on the upper part of the other body.
    [[nodiscard]] bool isLandingOn(const Body& other) const { return vy > 0 && y - vy <= other.y - other.height / 2; }
};

/// Which of the level's limits stop a body.
struct Fences {
    bool sides = false;
    bool bottom = false;
};

/// Moves a body by its velocity until tiles or fences stop it. A climbing body passes through floors.
void moveThrough(const Terrain& terrain, Fences fences, Body& body);

/// Stands a body that has just moved from `before` on top of `mount`, if it came down on it, and takes it along.
bool alight(const Terrain& terrain, const Body& before, const Body& mount, Body& body);

/// Takes a form from a body, or failing that `hits` of its `hitPoints`, unless it is shielded. `from` is the x of what
/// hit it.
void wound(Body& body, int hits, int hitPoints, float from);

/// The column of a climbable tile at the body's middle or under its feet, or Terrain::kEmpty.
int ladderColumn(const Terrain& terrain, const Body& body);
bool facesLedge(const Terrain& terrain, const Body& body);

} // namespace triptych::games
