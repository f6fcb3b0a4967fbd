#pragma once

#include "core/levels/formats/common/opened_map.h"

#include <filesystem>
#include <string>
#include <vector>

namespace triptych::levels {

struct OpenOptions {
    /// A VGLC legend for a text level. Without one, a legend in the level's folder or the one above is used if it fits.
    std::filesystem::path legend;
    /// Which level of an LDtk project; the first if empty.
    std::string part;
    /// The game to play it under, in place of the one remembered beside it.
    SharedDefinition game;
};

/// Reads a level in the format that its suffix names, with the game, roles and movement remembered beside it.
/// Throws Error.
OpenedMap openMap(const std::filesystem::path& file, const OpenOptions& options = {});

struct SaveOptions {
    /// For text: use only the symbols of the Video Game Level Corpus.
    bool vglc = false;
    /// For LDtk: the project that the level belongs to by now, if that is not the one it was read from.
    std::filesystem::path project;
};

/// Writes a level in the format that the suffix names. Returns what that format could not hold, in plain words.
/// Throws Error, leaving the file as it was.
std::vector<std::string> saveMap(const Map& map, const std::filesystem::path& file, const SaveOptions& options = {});

/// Whether the file looks like a level. For a suffix that other kinds of file share, it looks inside.
bool isMapFile(const std::filesystem::path& file);

/// A Tiled map of the level, in Triptych's own tiles.
Map mapFromLevel(const Level& level);

} // namespace triptych::levels
