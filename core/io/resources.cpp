#include "core/io/resources.h"

#include "core/common/system.h"

#include <QStandardPaths>

#include <cstdlib>

namespace triptych {

std::filesystem::path resourcePath(const std::filesystem::path& relative) {
    if (const char* chosen = std::getenv("TRIPTYCH_RESOURCES"); chosen != nullptr && *chosen != '\0') {
        return chosen / relative;
    }
    static const std::filesystem::path beside = os::ownBinary().parent_path() / "resources";
    return beside / relative;
}

std::filesystem::path userDataPath(const std::filesystem::path& relative) {
    // Qt heeds this variable only on Linux, and tests and benchmarks keep out of the user's folder by it.
    const std::filesystem::path chosen = qEnvironmentVariable("XDG_DATA_HOME").toStdString();
    const std::filesystem::path usual =
        QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation).toStdString();
    return (chosen.is_absolute() ? chosen : usual) / "triptych" / relative;
}

} // namespace triptych
