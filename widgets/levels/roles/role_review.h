#pragma once

#include "core/levels/formats/settings/settings.h"
#include "core/levels/roles/guesses.h"

#include <QPointer>
#include <QWidget>

class QLabel;
class QListWidget;
class QPushButton;

namespace triptych::levels {

class GuessOverlay;
class LevelCanvas;
class LevelDocument;
class MapPainter;
class ScopeBox;

/// Lists what the things in a map are taken to be, shows the same on the canvas, and takes the designer's corrections.
class RoleReview : public QWidget {
    Q_OBJECT

public:
    /// The setting that lets a review begin by itself.
    static constexpr auto kUnaskedSetting = "levels/showsGuesses";

    RoleReview(LevelCanvas& canvas, MapPainter& painter, QWidget* parent = nullptr);

    /// Whether to review a level that has just been opened: one of a game that is new here, or one with new doubts.
    /// It says so once.
    static bool isDue(const LevelDocument& level);

    /// `project` is the folder whose levels the corrections may be stored for.
    void begin(LevelDocument& level, const std::filesystem::path& project);
    void end();
    bool isOn() const { return !level_.isNull(); }

Q_SIGNALS:
    void toggled();

private:
    void refresh();
    void showCurrent();
    void offerRolesAt(QPointF point, int label, QPoint onScreen);
    void offerRoles(std::span<const RoleGuess> guesses, const MapObject* object, QPoint onScreen);
    void confirm(std::span<const RoleGuess> guesses);
    void correct(const Roles& corrections);

    LevelCanvas* canvas_;
    MapPainter* painter_;
    QPointer<LevelDocument> level_;
    GuessOverlay* overlay_;
    QLabel* note_;
    QListWidget* list_;
    ScopeBox* scope_;
    QPushButton* confirmAll_;
};

} // namespace triptych::levels
