#pragma once

#include "core/games/learning/replay.h"
#include "core/games/learning/vision/frame_picker.h"
#include "widgets/common/worker.h"

#include <QElapsedTimer>
#include <QTimer>
#include <QWidget>

class QLabel;
class QPushButton;
class QSlider;

namespace triptych::games {

class ClipView;

/// Plays the footage beside the learned rules' replay of it.
class ReplayView : public QWidget {
    Q_OBJECT

public:
    explicit ReplayView(QWidget* parent = nullptr);

    void setReplay(std::shared_ptr<const Footage> footage, std::shared_ptr<const Replay> replay);

protected:
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    void setPlaying(bool plays);
    void advance();
    void fetch();

    std::shared_ptr<const Footage> footage_;
    std::shared_ptr<const Replay> replay_;
    ClipView* filmed_;
    ClipView* ruled_;
    QPushButton* play_;
    QSlider* time_;
    QLabel* buttons_;
    QLabel* summary_;
    QTimer clock_;
    QElapsedTimer sinceStart_;
    int startStep_ = 0;
    FramePicker picker_; ///< the worker's alone
    Worker frames_;
};

} // namespace triptych::games
