#include "widgets/common/disk_watch.h"

#include "widgets/common/document.h"
#include "widgets/common/strings.h"

#include <QFileInfo>
#include <QFileSystemWatcher>
#include <QTimer>

namespace triptych {

void watchDisk(Document& document, std::function<void()> changed) {
    constexpr int kSettlingMs = 150; // Editors save in several steps.
    auto* watcher = new QFileSystemWatcher(&document);
    auto* settling = new QTimer(watcher);
    settling->setSingleShot(true);
    settling->setInterval(kSettlingMs);
    // Replacing a file ends the watch on it. While it is gone, its folder tells when it is back.
    const auto follow = [watcher, &document] {
        const QFileInfo file(toQt(document.path().string()));
        const QStringList wanted =
            document.path().empty() ? QStringList() : QStringList{file.exists() ? file.filePath() : file.path()};
        if (const QStringList watched = watcher->files() + watcher->directories(); watched != wanted) {
            std::ranges::for_each(watched, [&](const QString& path) { watcher->removePath(path); });
            std::ranges::for_each(wanted, [&](const QString& path) { watcher->addPath(path); });
        }
    };
    QObject::connect(watcher, &QFileSystemWatcher::fileChanged, settling, qOverload<>(&QTimer::start));
    QObject::connect(watcher, &QFileSystemWatcher::directoryChanged, settling, qOverload<>(&QTimer::start));
    QObject::connect(&document, &Document::stateChanged, watcher, follow);
    settling->callOnTimeout([follow, &document, changed = std::move(changed)] {
        follow();
        if (document.changedOnDisk()) {
            changed();
        }
    });
    follow();
}

} // namespace triptych
