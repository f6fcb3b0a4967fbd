#pragma once

#include "widgets/common/worker.h"
#include "widgets/play/play_view.h"
#include "widgets/render/games/editor_camera.h"

#include <QDialog>

class QLabel;
class QPushButton;

namespace triptych::games {

/// Plays a level of the editor's platformer from the keyboard, and saves the play as video, sprites and button log.
class RecordDialog : public QDialog {
    Q_OBJECT

public:
    /// Throws Error if the level cannot be played.
    explicit RecordDialog(const levels::Level& level, QWidget* parent = nullptr);

    play::PlayView& view() { return *view_; }
    /// Films what has been played, and accepts the dialog when that is done.
    void saveAs(const std::filesystem::path& video);
    const std::filesystem::path& video() const { return video_; }

private:
    void refresh();

    std::shared_ptr<const levels::Course> course_;
    int ticks_ = 0;
    std::filesystem::path video_;
    play::PlayView* view_;
    QLabel* status_;
    QPushButton* save_;
    Worker worker_;
};

} // namespace triptych::games
