#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace triptych::levels {

/// The file that a map in `folder` means by a path. An address on a network is never fetched: it is a missing file.
std::filesystem::path resolveReference(std::string_view reference, const std::filesystem::path& folder);

/// The same reference, for a map that moves to another folder. A URL, an absolute path and one with a Windows drive
/// stay as they were written.
std::string rebaseReference(std::string_view reference, const std::filesystem::path& from,
                            const std::filesystem::path& to);

/// A file's folder, in a form that can be compared with another's.
std::filesystem::path folderOf(const std::filesystem::path& file);

} // namespace triptych::levels
