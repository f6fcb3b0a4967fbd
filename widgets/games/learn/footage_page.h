#pragma once

#include "core/games/learning/lesson.h"

#include <QWidget>

class QDoubleSpinBox;
class QLabel;
class QLineEdit;
class QListWidget;

namespace triptych::games {

/// The first step of learning: which videos, and which sprites.
class FootagePage : public QWidget {
    Q_OBJECT

public:
    explicit FootagePage(QWidget* parent = nullptr);

    void addVideo(const std::filesystem::path& video);
    /// Throws Error.
    void setSprites(const std::filesystem::path& folderOrSheet);
    /// Replaces everything with a film of the editor's platformer, whose sprites lie beside it. Throws Error.
    void useFilm(const std::filesystem::path& video, const QString& name);

    Lesson lesson() const;
    bool hasVideos() const { return !videos_.empty(); }
    QString gameName() const;

Q_SIGNALS:
    void changed();
    void sampleRequested();
    void recordRequested();

private:
    QLayout* makeVideoRow();
    QLayout* makeSpriteRow();

    std::vector<std::filesystem::path> videos_;
    std::vector<Sprite> sprites_;
    QListWidget* list_;
    QLabel* spriteNote_;
    QLineEdit* name_;
    QDoubleSpinBox* scale_;
};

} // namespace triptych::games
