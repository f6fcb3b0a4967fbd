#pragma once

#include "core/games/graph/picture_png.h"

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace triptych::games {

/// Reads any still image that OpenCV does.
Picture readPicture(const std::filesystem::path& file);

/// The images in a folder, in natural order: "2.png" comes before "10.png".
std::vector<std::filesystem::path> picturesIn(const std::filesystem::path& folder);

} // namespace triptych::games
