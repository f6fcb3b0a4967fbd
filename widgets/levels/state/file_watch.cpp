#include "widgets/levels/state/file_watch.h"

#include "widgets/common/strings.h"

#include <QFileInfo>
#include <QSet>

namespace triptych::levels {
namespace {

/// Editors save in several steps.
constexpr int kSettlingMs = 150;

std::filesystem::file_time_type writtenAt(const std::filesystem::path& path) {
    std::error_code missing;
    return last_write_time(path, missing);
}

} // namespace

Stamps stampsOf(std::span<const std::filesystem::path> paths) {
    Stamps stamps;
    for (const std::filesystem::path& path : paths) {
        stamps.emplace(path, writtenAt(path));
    }
    return stamps;
}

bool areCurrent(const Stamps& stamps) {
    return std::ranges::all_of(stamps, [](const auto& stamp) { return writtenAt(stamp.first) == stamp.second; });
}

FileWatch::FileWatch(QObject* parent) : QObject(parent) {
    settling_.setSingleShot(true);
    settling_.setInterval(kSettlingMs);
    connect(&watcher_, &QFileSystemWatcher::fileChanged, &settling_, qOverload<>(&QTimer::start));
    // A busy folder must not put the look off for ever.
    connect(&watcher_, &QFileSystemWatcher::directoryChanged, this, [this] {
        if (!settling_.isActive()) {
            settling_.start();
        }
    });
    settling_.callOnTimeout(this, [this] {
        follow();
        if (!areCurrent(stamps_)) {
            Q_EMIT changed();
        }
    });
}

void FileWatch::watch(Stamps stamps) {
    stamps_ = std::move(stamps);
    if (!settling_.isActive()) {
        settling_.start(); // The stamps may be out of date already.
    }
}

/// Replacing a file ends the watch on it. While it is gone, its folder tells when it is back.
void FileWatch::follow() {
    QSet<QString> wanted;
    for (const auto& [path, time] : stamps_) {
        const QFileInfo file(toQt(path.string()));
        if (const QString nearest = file.exists() ? file.filePath() : file.path(); QFileInfo::exists(nearest)) {
            wanted << nearest;
        }
    }
    for (const QString& watched : watcher_.files() + watcher_.directories()) {
        if (!wanted.remove(watched)) {
            watcher_.removePath(watched);
        }
    }
    if (!wanted.isEmpty()) {
        watcher_.addPaths(wanted.values());
    }
}

} // namespace triptych::levels
