#pragma once

#include "core/games/learning/lesson.h"

#include <QWidget>

class QLabel;
class QLineEdit;
class QListWidget;
class QPushButton;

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

    /// Replaces everything with an earlier lesson.
    void resume(Lesson lesson, const QString& name);
    /// Hides the offers of footage of the editor's platformer.
    void hideStarters();
    /// Takes over what the user has corrected since, so that it outlasts a step back.
    void keepCorrections(const Lesson& corrected) { lesson_ = corrected; }

    const Lesson& lesson() const { return lesson_; }
    bool hasVideos() const { return !lesson_.videos.empty(); }
    QString gameName() const;

Q_SIGNALS:
    void changed();
    void sampleRequested();
    void recordRequested();

protected:
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    QLayout* makeVideoRow();
    QLayout* makeSpriteRow();
    void describeSprites(const QString& source);

    Lesson lesson_;
    QListWidget* list_;
    QLabel* spriteNote_;
    QPushButton* noSprites_ = nullptr;
    QLineEdit* name_;
};

} // namespace triptych::games
