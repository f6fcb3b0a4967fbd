#pragma once

#include "core/io/archive.h"

#include <filesystem>

namespace triptych::cards::mse {

/// The file of a package that names all the others.
inline const std::string kSetFile = "set";

/// Whether the path is a set that is saved as a folder, or the "set" file in one.
bool isFolderPackage(const std::filesystem::path& path);

/// The files of a ZIP or a folder, or a bare set file by itself.
Archive readPackage(const std::filesystem::path& path);

/// Writes a folder if the path is one, ends in a slash or names the "set" in one, and otherwise a ZIP. Card files that
/// the folder's set no longer includes are removed.
void writePackage(const std::filesystem::path& path, const Archive& files);
bool isWrittenAsFolder(const std::filesystem::path& path);

} // namespace triptych::cards::mse
