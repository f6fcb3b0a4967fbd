#pragma once

#include <QMenu>

#include <filesystem>

namespace triptych {

/// The files last opened or saved, in any pane.
class RecentFiles : public QMenu {
    Q_OBJECT

public:
    explicit RecentFiles(QWidget* parent);

    void remember(const std::filesystem::path& file);
    void forget(const std::filesystem::path& file);

Q_SIGNALS:
    void chosen(const std::filesystem::path& file);

private:
    void refill();
};

} // namespace triptych
