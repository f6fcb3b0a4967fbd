#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace triptych {

/// Throws Error, with the line and the encoding's name, rather than replace or garble a character.
std::string toUtf8(std::string_view bytes, const std::filesystem::path& file);

/// Text in the encoding of `original`, and with a byte-order mark if that has one. Throws Error if it cannot be.
std::string fromUtf8Like(std::string_view text, std::string_view original);

} // namespace triptych
