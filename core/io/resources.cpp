#include "core/io/resources.h"

#include <cstdlib>

namespace triptych {

std::filesystem::path resourcePath(const std::filesystem::path& relative) {
    if (const char* chosen = std::getenv("TRIPTYCH_RESOURCES"); chosen != nullptr && *chosen != '\0') {
        return chosen / relative;
    }
    return std::filesystem::read_symlink("/proc/self/exe").parent_path() / "resources" / relative;
}

} // namespace triptych
