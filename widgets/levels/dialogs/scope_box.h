#pragma once

#include <QWidget>

#include <filesystem>

class QComboBox;
class QLabel;

namespace triptych::levels {

/// Chooses whether a setting holds for a whole project or for one level, and shows the file that will hold it.
class ScopeBox : public QWidget {
    Q_OBJECT

public:
    explicit ScopeBox(QWidget* parent = nullptr);

    /// `level` is empty if it has no file yet, and then there is no choice.
    void offer(const std::filesystem::path& level, const std::filesystem::path& project, bool choosesProject);
    /// Empty for the level alone.
    std::filesystem::path project() const;

private:
    void showFile();

    std::filesystem::path level_;
    std::filesystem::path project_;
    QComboBox* choice_;
    QLabel* file_;
};

} // namespace triptych::levels
