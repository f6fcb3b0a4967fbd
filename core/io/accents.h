#pragma once

#include <filesystem>
#include <string_view>

namespace triptych {

/// The file of this name in the folder. An accent may be part of its letter, as it is typed, or follow it, as macOS
/// stores it: if only the other spelling exists, that is the one meant.
std::filesystem::path asSpeltOnDisk(const std::filesystem::path& folder, std::string_view name);

} // namespace triptych
