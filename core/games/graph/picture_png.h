#pragma once

#include "core/games/graph/picture.h"

#include <filesystem>
#include <string_view>

namespace triptych::games {

/// `file` names the picture in errors.
Picture decodePng(std::string_view bytes, const std::filesystem::path& file);
std::string encodePng(const Picture& picture);

/// Throws Error for a picture beyond the limit.
void checkPictureSize(const std::filesystem::path& file, std::int64_t width, std::int64_t height);

} // namespace triptych::games
