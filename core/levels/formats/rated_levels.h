#pragma once

#include "core/levels/rating/played_level.h"
#include "core/levels/rating/rated_level.h"

#include <filesystem>
#include <vector>

namespace triptych::levels {

/// Reads a table of `file,difficulty,fun,aesthetics`, with files relative to it; a folder that holds such a
/// `ratings.csv`; or the `labeledlevels` folder of Reis, Lelis and Gal's data, as it is published. Throws Error.
std::vector<RatedLevel> readRatedLevels(const std::filesystem::path& source);

/// Reads a table of `file,completed,deaths,won,lost`, or a folder that holds such a `plays.csv`. With a `generator`
/// column, each file lies in the folder of that name. Throws Error.
std::vector<PlayedLevel> readPlayedLevels(const std::filesystem::path& source);

/// Adds a level to the `ratings.csv` of a folder, with a copy of it as it is now.
void addRatedLevel(const std::filesystem::path& folder, const RatedLevel& rated);

/// The levels in these files and, at any depth, in these folders, in order of name.
std::vector<Level> readLevels(const std::vector<std::filesystem::path>& sources);

} // namespace triptych::levels
