#include "widgets/games/learn/record_dialog.h"

#include "widgets/common/dialogs.h"
#include "widgets/common/theme.h"
#include "widgets/render/games/level_painter.h"

#include <QBoxLayout>
#include <QKeyEvent>
#include <QLabel>
#include <QPushButton>

namespace triptych::games {

RecordDialog::RecordDialog(const levels::Level& level, QWidget* parent)
    : QDialog(parent), course_(courseOf(level)), world_(course_), screen_(new QLabel), status_(mutedLabel()),
      save_(primaryButton(tr("Save and learn…"))) {
    setWindowTitle(tr("Record My Own Play"));
    setFocusPolicy(Qt::StrongFocus);
    auto* cancel = new QPushButton(tr("Cancel"));
    auto* row = new QHBoxLayout;
    row->addWidget(status_, 1);
    for (QPushButton* button : {cancel, save_}) {
        button->setFocusPolicy(Qt::NoFocus); // Space is for jumping
        row->addWidget(button);
    }
    auto* layout = new QVBoxLayout(this);
    layout->setSizeConstraint(QLayout::SetFixedSize);
    layout->addWidget(
        mutedLabel(tr("← → move  ·  Space jump  ·  Shift run. Half a minute is enough: walk, run, stop, jump "
                      "high and low, stomp an enemy, and lose a life or two.")));
    layout->addWidget(screen_);
    layout->addLayout(row);

    clock_.setTimerType(Qt::PreciseTimer);
    clock_.setInterval(1000 / levels::kTicksPerSecond);
    connect(&clock_, &QTimer::timeout, this, &RecordDialog::advance);
    connect(cancel, &QPushButton::clicked, this, &QDialog::reject);
    connect(save_, &QPushButton::clicked, this, [this] {
        clock_.stop();
        if (const auto video =
                askSavePath(this, tr("Save the Recording"), tr("My play.mkv"), tr("Lossless video (*.mkv)"))) {
            saveAs(*video);
        }
    });
    connect(&worker_, &Worker::failed, this, [this](const QString& why) {
        showProblem(this, tr("The recording could not be saved."), why);
        refresh();
    });
    refresh();
}

void RecordDialog::advance() {
    if (!world_.running()) {
        world_ = levels::World(course_);
        lives_.emplace_back();
    }
    const Buttons held = pad_.take();
    lives_.back().push_back({.left = holds(held, Button::Left),
                             .right = holds(held, Button::Right),
                             .run = holds(held, Button::Run),
                             .jump = holds(held, Button::Jump),
                             .up = holds(held, Button::Up),
                             .down = holds(held, Button::Down)});
    world_.step(lives_.back().back());
    ++ticks_;
    refresh();
}

void RecordDialog::refresh() {
    const QImage screen = toImage(camera_.shoot(world_));
    screen_->setPixmap(QPixmap::fromImage(screen.scaled(2 * screen.size())));
    status_->setText(ticks_ == 0 ? tr("Recording starts with your first key.")
                                 : tr("Recorded %1 s").arg(ticks_ / levels::kTicksPerSecond));
    save_->setEnabled(ticks_ >= levels::kTicksPerSecond);
}

void RecordDialog::saveAs(const std::filesystem::path& video) {
    clock_.stop();
    save_->setEnabled(false);
    status_->setText(tr("Saving…"));
    video_ = video;
    worker_.run(
        [course = course_, lives = lives_, video](const Job& job) { return filmLives(course, lives, video, job); },
        [this](int) { accept(); });
}

void RecordDialog::keyPressEvent(QKeyEvent* event) {
    if (!pad_.press(*event)) {
        QDialog::keyPressEvent(event);
    } else if (!clock_.isActive() && !worker_.isBusy()) {
        clock_.start();
    }
}

void RecordDialog::keyReleaseEvent(QKeyEvent* event) {
    pad_.release(*event);
}

void RecordDialog::focusOutEvent(QFocusEvent*) {
    pad_ = {};
    clock_.stop();
}

} // namespace triptych::games
