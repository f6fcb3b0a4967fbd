#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace triptych {

/// Throws Error, with the line and the encoding's name, rather than replace or garble a character.
std::string toUtf8(std::string_view bytes, const std::filesystem::path& file);

} // namespace triptych
