#include "widgets/games/learn/record_dialog.h"

#include "widgets/common/dialogs.h"
#include "widgets/common/layout.h"
#include "widgets/common/theme.h"
#include "widgets/render/games/level_painter.h"

#include <QLabel>
#include <QPainter>
#include <QPushButton>

namespace triptych::games {
namespace {

/// What the recording will show.
class Viewfinder final : public play::Scene {
public:
    void paint(QPainter& painter, const play::Simulation& world, const QRectF& box) override {
        drawFitted(painter, box, toImage(camera_.shoot(dynamic_cast<const levels::World&>(world))));
    }

private:
    EditorCamera camera_;
};

} // namespace

RecordDialog::RecordDialog(const levels::Level& level, QWidget* parent)
    : QDialog(parent), course_(std::make_shared<levels::Course>(courseOf(level))), view_(new play::PlayView),
      status_(mutedLabel()), save_(primaryButton(tr("Save and learn…"))) {
    setWindowTitle(tr("Record My Own Play"));
    view_->setFixedSize(2 * EditorCamera::kScreenSide, 2 * EditorCamera::kScreenSide + play::PlayView::kCaptionHeight);
    auto* cancel = new QPushButton(tr("Cancel"));

    for (QPushButton* button : {cancel, save_}) {
        button->setFocusPolicy(Qt::NoFocus); // Space is for jumping
    }
    QLabel* hint = mutedLabel(
        tr("Half a minute is enough: walk, run, stop, jump high and low, stomp an enemy, and lose a life or two."));
    setLayout(stacked({hint, view_, sideBySide({{status_, 1}, cancel, save_})}));
    layout()->setSizeConstraint(QLayout::SetFixedSize);

    connect(view_, &play::PlayView::advanced, this, [this] {
        ++ticks_;
        refresh();
    });
    connect(cancel, &QPushButton::clicked, this, &QDialog::reject);
    connect(save_, &QPushButton::clicked, this, [this] {
        if (const auto video =
                askSavePath(this, tr("Save the Recording"), tr("My play.mkv"), tr("Lossless video (*.mkv)"))) {
            saveAs(*video);
        }
    });
    connect(&worker_, &Worker::failed, this, [this](const QString& why) {
        showProblem(this, tr("The recording could not be saved."), why);
        view_->setEnabled(true);
        refresh();
    });
    view_->record({course_, std::make_unique<Viewfinder>()});
    refresh();
}

void RecordDialog::refresh() {
    status_->setText(ticks_ == 0 ? tr("Recording starts with your first key.")
                                 : tr("Recorded %1 s").arg(ticks_ / play::kBeatsPerSecond));
    save_->setEnabled(ticks_ >= play::kBeatsPerSecond);
}

void RecordDialog::saveAs(const std::filesystem::path& video) {
    view_->setEnabled(false);
    save_->setEnabled(false);
    status_->setText(tr("Saving…"));
    video_ = video;
    worker_.run([course = course_, lives = view_->lives(),
                 video](const Job& job) { return filmLives(*course, lives, video, job); },
                [this](int) { accept(); });
}

} // namespace triptych::games
