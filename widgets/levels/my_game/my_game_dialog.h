#pragma once

#include "core/levels/formats/settings/settings.h"

#include <QDialog>

class QComboBox;
class QLabel;

namespace triptych::play {
class PlayView;
} // namespace triptych::play

namespace triptych::levels {

class JumpView;
class LevelDocument;
class MapPainter;
class MovementForm;
class ScopeBox;

/// The page on which a designer says how their game plays, and feels the result at once.
class MyGameDialog : public QDialog {
    Q_OBJECT

public:
    /// `project` is the folder whose levels the settings may be stored for. They are at first, if `isOfProject`.
    MyGameDialog(const LevelDocument& level, const std::filesystem::path& project, bool isOfProject,
                 MapPainter& painter, QWidget* parent);

    /// Its roles are the level's, unchanged.
    const Settings& settings() const { return settings_; }
    /// Empty if the settings are for the level alone.
    std::filesystem::path project() const;

private:
    QWidget* createUnits(QSize tile);
    QWidget* createGames();
    QWidget* createPresets(const LevelDocument& level);
    void take(const SharedDefinition& game, const Movement& movement);
    void showSettings();

    Settings settings_;
    MapPainter* painter_;
    MovementForm* form_;
    QPushButton* game_;
    QComboBox* win_;
    JumpView* jump_;
    play::PlayView* room_;
    QLabel* problem_;
    ScopeBox* scope_;
    QPushButton* accept_ = nullptr;
};

} // namespace triptych::levels
