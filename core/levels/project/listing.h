#pragma once

#include "core/levels/map/map.h"

#include <filesystem>
#include <string>
#include <vector>

namespace triptych::levels {

/// One level of a game.
struct ListedLevel {
    std::filesystem::path file;
    std::string part; ///< Which level of the file, if it can hold several.
    std::string title;

    bool operator==(const ListedLevel&) const = default;
    bool isSame(const ListedLevel& other) const { return file == other.file && part == other.part; }
};

/// The levels of a game, in its own order if it has one, and else in that of their names: 2 comes before 10.
struct Listing {
    std::string name;
    std::vector<ListedLevel> levels;
    /// The files and folders in which a change can change the list.
    std::vector<std::filesystem::path> sources;
    std::vector<std::string> warnings;
};

/// Whether it holds levels and is none itself: a folder, or a Tiled project or world.
bool isCollection(const std::filesystem::path& path);

/// Lists a folder with its subfolders, a Tiled project or world, an LDtk project, or one map. A level that is missing
/// or damaged is listed too, and opening it says what is wrong. Throws Error if `path` itself cannot be understood.
Listing listLevels(const std::filesystem::path& path);

/// The files, besides its own and its settings, that a map was read from or is drawn with.
std::vector<std::filesystem::path> filesBehind(const Map& map);

} // namespace triptych::levels
