#include "core/io/resources.h"

#include <QStandardPaths>
#include <dlfcn.h>
#include <link.h>

#include <cstdlib>

namespace triptych {
namespace {

/// The file that holds this code: the program, or the library that another program has loaded.
std::filesystem::path ownBinary() {
    static const char anchor = 0;
    Dl_info symbol{};
    void* module = nullptr;
    dladdr1(&anchor, &symbol, &module, RTLD_DL_LINKMAP);
    const char* library = module == nullptr ? "" : static_cast<const link_map*>(module)->l_name;
    return std::filesystem::canonical(*library == '\0' ? "/proc/self/exe" : library);
}

} // namespace

std::filesystem::path resourcePath(const std::filesystem::path& relative) {
    if (const char* chosen = std::getenv("TRIPTYCH_RESOURCES"); chosen != nullptr && *chosen != '\0') {
        return chosen / relative;
    }
    static const std::filesystem::path beside = ownBinary().parent_path() / "resources";
    return beside / relative;
}

std::filesystem::path userDataPath(const std::filesystem::path& relative) {
    return QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation).toStdString() /
           ("triptych" / relative);
}

} // namespace triptych
