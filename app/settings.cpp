#include "app/settings.h"

#include <QFileInfo>
#include <QSettings>

namespace triptych {

QString openSettings() {
    constexpr int kVersion = 1;
    QString refusal;
    if (const QSettings found; found.value("version").toInt() > kVersion) {
        refusal =
            QObject::tr("The settings in %1 are those of a newer Triptych, and are left alone.").arg(found.fileName());
        QSettings::setPath(QSettings::defaultFormat(), QSettings::UserScope,
                           QFileInfo(found.fileName()).path() + QString("/version-%1").arg(kVersion));
    }
    QSettings().setValue("version", kVersion);
    return refusal;
}

} // namespace triptych
