#pragma once

#include <filesystem>

namespace triptych {

/// A file that ships with Triptych, such as "weights/card-magic.safetensors". It lies in resources/ beside the
/// program, or in the folder that TRIPTYCH_RESOURCES names.
std::filesystem::path resourcePath(const std::filesystem::path& relative);

/// A file or folder among those that Triptych keeps for the user.
std::filesystem::path userDataPath(const std::filesystem::path& relative);

} // namespace triptych
