#pragma once

#include "core/levels/physics/body.h"

/// Collisions of a body's whole box, pixel by pixel, for every course that is not plain.
namespace triptych::levels {

/// Like moveSideways(). A body on the ground follows it up and down slopes and small steps.
std::optional<Cell> slideBox(Body& body, float distance, const Terrain& terrain, bool careful);
std::optional<Cell> raiseBox(Body& body, float distance, const Terrain& terrain);
std::optional<Cell> lowerBox(Body& body, float distance, const Terrain& terrain, bool climbing);

/// Whether the body would overlap something solid if it were moved by so many pixels.
bool isBlocked(const Body& body, Cell shift, const Terrain& terrain);
bool touchesHarmfulFragment(const Body& body, const Terrain& terrain);
/// Moves a body that was placed partly inside a wall to the nearest room, if there is any nearby.
void unwedge(Body& body, const Terrain& terrain);

} // namespace triptych::levels
