#include "app/recent_files.h"

#include "widgets/common/strings.h"

#include <QSettings>

namespace triptych {
namespace {

constexpr const char* kSetting = "recentFiles";
constexpr int kMost = 12;

} // namespace

RecentFiles::RecentFiles(QWidget* parent) : QMenu(tr("Open &Recent"), parent) {
    refill();
}

void RecentFiles::remember(const std::filesystem::path& file) {
    QStringList files = QSettings().value(kSetting).toStringList();
    const QString name = file.empty() ? QString() : toQt(absolute(file).string());
    if (!name.isEmpty() && files.value(0) != name) {
        files.removeAll(name);
        files.prepend(name);
        QSettings().setValue(kSetting, files.mid(0, kMost));
        refill();
    }
}

void RecentFiles::forget(const std::filesystem::path& file) {
    QStringList files = QSettings().value(kSetting).toStringList();
    files.removeAll(toQt(file.string()));
    QSettings().setValue(kSetting, files);
    refill();
}

void RecentFiles::refill() {
    clear();
    for (const QString& file : QSettings().value(kSetting).toStringList()) {
        const QFileInfo info(file);
        const QString title = QString("%1  —  %2").arg(info.fileName(), info.dir().dirName()).replace('&', "&&");
        // Queued, because opening refills this menu and so deletes the action.
        addAction(title, QKeySequence(), this, [this, file] { Q_EMIT chosen(toPath(file)); }, Qt::QueuedConnection);
    }
    menuAction()->setEnabled(!isEmpty());
    addSeparator();
    const auto forgetAll = [this] {
        QSettings().remove(kSetting);
        refill();
    };
    addAction(tr("&Clear the List"), QKeySequence(), this, forgetAll, Qt::QueuedConnection);
}

} // namespace triptych
