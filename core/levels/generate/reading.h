#pragma once

#include "core/levels/generate/style.h"

/// What an example says of each of its slices.
namespace triptych::levels::generate {

/// An example's symbols on each plane, turned to lie along the axis.
std::vector<Grid<Symbol>> symbolsOf(const Example& example, const Map& canvas, Axis axis, std::vector<Plane>& planes);

/// The part of it between its first and last slice that hold anything.
Area extentOf(const std::vector<Grid<Symbol>>& symbols);

/// Works out where the slices of an example may be parted and used, and where its hero passes them.
void describeSlices(const Example& example, Axis axis, Area extent, int drop, std::span<Slice> slices, const Job& job);

/// Whether a cell is part of a pipe that has only one half, or halves that do not match.
bool isBrokenPipe(const TileGrid& roles, const Grid<TileId>& symbols, Cell cell);

} // namespace triptych::levels::generate
