#pragma once

#include <QFileSystemWatcher>
#include <QTimer>

#include <filesystem>
#include <set>
#include <span>

namespace triptych::levels {

/// When some files or folders were last written, or that they were missing.
using Stamps = std::set<std::pair<std::filesystem::path, std::filesystem::file_time_type>>;

Stamps stampsOf(std::span<const std::filesystem::path> paths);
bool areCurrent(const Stamps& stamps);

/// Tells when files are written, appear or vanish.
class FileWatch : public QObject {
    Q_OBJECT

public:
    explicit FileWatch(QObject* parent = nullptr);

    /// In place of those watched so far. Call it again after each change.
    void watch(Stamps stamps);

Q_SIGNALS:
    /// A stamp no longer holds, and the files have been quiet for a moment.
    void changed();

private:
    void follow();

    Stamps stamps_;
    QFileSystemWatcher watcher_;
    QTimer settling_;
};

} // namespace triptych::levels
