#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace triptych {

/// The file's bytes. Throws Error with the system's reason.
std::string readFile(const std::filesystem::path& file);

/// Replaces the file in one step: after any failure or crash it holds either the old bytes or all the new ones.
/// Missing folders are created. Throws Error with the system's reason.
void writeFileAtomically(const std::filesystem::path& file, std::string_view bytes);

/// The extension in lower case, with its dot: ".txt".
std::string suffixOf(const std::filesystem::path& file);

} // namespace triptych
