#include "widgets/common/identity.h"

#include <QCoreApplication>
#include <QSettings>

namespace triptych {

void nameApplication() {
    QCoreApplication::setOrganizationName("triptych");
    QCoreApplication::setApplicationName("triptych");
#if defined(Q_OS_WIN) || defined(Q_OS_MACOS)
    // A file as on Linux, since the system's own store cannot be set aside for a benchmark or a newer version.
    QSettings::setDefaultFormat(QSettings::IniFormat);
    if (const QString folder = qEnvironmentVariable("XDG_CONFIG_HOME"); !folder.isEmpty()) {
        QSettings::setPath(QSettings::IniFormat, QSettings::UserScope, folder);
    }
#endif
}

} // namespace triptych
