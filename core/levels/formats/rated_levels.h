#pragma once

#include "core/levels/level.h"
#include "core/levels/rating/level_rater.h"

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace triptych::levels {

/// A level with what people said of it, from 1 to 9. An aspect that nobody rated is empty.
struct RatedLevel {
    std::string name;
    Level level;
    PerAspect<std::optional<float>> ratings;
};

/// Reads a table of `file,difficulty,fun,aesthetics`, with files relative to it; a folder that holds such a
/// `ratings.csv`; or the `labeledlevels` folder of Reis, Lelis and Gal's data, as it is published. Throws Error.
std::vector<RatedLevel> readRatedLevels(const std::filesystem::path& source);

/// Adds a level to the `ratings.csv` of a folder, with a copy of it as it is now.
void addRatedLevel(const std::filesystem::path& folder, const RatedLevel& rated);

/// The levels in these files and, at any depth, in these folders, in order of name.
std::vector<Level> readLevels(const std::vector<std::filesystem::path>& sources);

} // namespace triptych::levels
