#pragma once

#include "core/games/learning/vision/film.h"

#include <QDialog>

class QCheckBox;
class QDoubleSpinBox;
class QSpinBox;

namespace triptych::games {

class ClipView;

/// Corrects the guesses about the picture as a whole: where the game lies, its scale, its tiles and its status bar.
class PictureDialog : public QDialog {
    Q_OBJECT

public:
    /// `frame` is a whole frame of the video. `found` and `tileSize` are the guesses; empty and 0 where there are none.
    PictureDialog(const Picture& frame, WatchOptions options, const Framing& found, int tileSize,
                  QWidget* parent = nullptr);

    WatchOptions options() const;

private:
    void showArea();

    WatchOptions options_;
    Box foundArea_;
    ClipView* view_;
    QDoubleSpinBox* scale_;
    QSpinBox* tileSize_;
    QCheckBox* statusBar_;
};

} // namespace triptych::games
