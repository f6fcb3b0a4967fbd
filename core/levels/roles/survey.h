#pragma once

#include "core/levels/map/map.h"

namespace triptych::levels {

/// Fills in a map's guesses, from what only the map as a whole can tell. Says in `warnings` what it had to assume.
void surveyRoles(Map& map, std::vector<std::string>& warnings);

// Its parts, in the order in which they run. Each lives in the file of its name, and sees the guesses before it.
void surveyLayers(const Map& map, Guesses& guesses);
void surveyCollisionTiles(Map& map, Guesses& guesses);
void surveyObjects(const Map& map, Guesses& guesses);
void surveyMarkers(const Map& map, Guesses& guesses);

/// Warns of properties that name what the map or its game lacks, or that hold an impossible number, and doubts their
/// objects.
void checkProperties(const Map& map, Guesses& guesses, std::vector<std::string>& warnings);

/// Whether a layer's name says that it is there to be collided with, and not merely what it shows.
bool isCollisionLayer(const Layer& layer);
/// The share of some cells that have another of them right above or below.
double stackedShare(const std::set<Cell>& cells);
/// How a message names an object: by its class, its name or its picture.
std::string nameOf(const Map& map, const Layer& layer, const MapObject& object);

} // namespace triptych::levels
