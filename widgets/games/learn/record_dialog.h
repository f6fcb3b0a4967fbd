#pragma once

#include "widgets/common/worker.h"
#include "widgets/games/play/keyboard_pad.h"
#include "widgets/render/games/editor_camera.h"

#include <QDialog>
#include <QTimer>

class QLabel;
class QPushButton;

namespace triptych::games {

/// Plays a level of the editor's platformer from the keyboard, and saves the play as video, sprites and button log.
class RecordDialog : public QDialog {
    Q_OBJECT

public:
    /// Throws Error if the level cannot be played.
    explicit RecordDialog(const levels::Level& level, QWidget* parent = nullptr);

    /// Runs and records one tick. The dialog's own clock calls this from the first key press on.
    void advance();
    /// Films what has been played, and accepts the dialog when that is done.
    void saveAs(const std::filesystem::path& video);
    const std::filesystem::path& video() const { return video_; }

protected:
    void keyPressEvent(QKeyEvent* event) override;
    void keyReleaseEvent(QKeyEvent* event) override;
    void focusOutEvent(QFocusEvent* event) override;

private:
    void refresh();

    levels::Course course_;
    levels::World world_;
    std::vector<Life> lives_{1};
    int ticks_ = 0;
    std::filesystem::path video_;
    EditorCamera camera_;
    KeyboardPad pad_;
    QTimer clock_;
    QLabel* screen_;
    QLabel* status_;
    QPushButton* save_;
    Worker worker_;
};

} // namespace triptych::games
