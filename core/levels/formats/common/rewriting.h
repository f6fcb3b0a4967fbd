#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace triptych::levels {

/// The bytes of a new version of a text file, with the encoding, the byte-order mark and the line ends of the
/// `original` bytes. `text` is in the form that decodeText gives.
std::string encodedLike(std::string_view text, std::string_view original);

/// Leaves a file that already holds these bytes untouched, so that nothing that watches it wakes.
void writeIfChanged(const std::filesystem::path& file, std::string_view bytes);

} // namespace triptych::levels
