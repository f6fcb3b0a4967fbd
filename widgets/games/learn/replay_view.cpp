#include "widgets/games/learn/replay_view.h"

#include "widgets/common/layout.h"
#include "widgets/common/strings.h"
#include "widgets/common/theme.h"
#include "widgets/games/learn/clip_view.h"

#include <QLabel>
#include <QPushButton>
#include <QSlider>

namespace triptych::games {
namespace {

QString namesOf(Buttons buttons) {
    QStringList names;
    for (int index = 0; index < kButtonCount; ++index) {
        if (holds(buttons, static_cast<Button>(index))) {
            names << toQt(std::string(buttonName(static_cast<Button>(index))));
        }
    }
    return names.join(" + ");
}

} // namespace

ReplayView::ReplayView(QWidget* parent)
    : QWidget(parent), filmed_(new ClipView), ruled_(new ClipView), play_(new QPushButton),
      time_(new QSlider(Qt::Horizontal)), buttons_(mutedLabel()), summary_(new QLabel) {
    for (ClipView* view : {filmed_, ruled_}) {
        view->setMinimumSize(240, 200);
        view->setAttribute(Qt::WA_TransparentForMouseEvents);
    }
    ruled_->setObjectName("ruled");
    summary_->setObjectName("replaySummary");
    summary_->setWordWrap(true);
    play_->setAutoDefault(false);
    play_->setMinimumWidth(72);
    time_->setAccessibleName(tr("Time"));
    buttons_->setWordWrap(false);
    buttons_->setFixedWidth(170);
    setLayout(stacked({summary_,
                       {sideBySide({{stacked({headingLabel(tr("The footage")), {filmed_, 1}}), 1},
                                    {stacked({headingLabel(tr("The learned rules")), {ruled_, 1}}), 1}}),
                        1},
                       sideBySide({play_, {time_, 1}, buttons_})},
                      {.margins = QMargins(0, 10, 0, 0)}));

    clock_.setInterval(16);
    connect(&clock_, &QTimer::timeout, this, &ReplayView::advance);
    connect(play_, &QPushButton::clicked, this, [this] { setPlaying(!clock_.isActive()); });
    connect(time_, &QSlider::actionTriggered, this, [this] { setPlaying(false); });
    connect(time_, &QSlider::valueChanged, this, &ReplayView::fetch);
    connect(&frames_, &Worker::failed, this, [this](const QString& why) {
        setPlaying(false);
        summary_->setText(why);
    });
}

void ReplayView::setReplay(std::shared_ptr<const Footage> footage, std::shared_ptr<const Replay> replay) {
    footage_ = std::move(footage);
    replay_ = std::move(replay);
    const auto steps = static_cast<int>(replay_->steps().size());
    summary_->setText(
        steps == 0
            ? tr("There is no player to replay.")
            : tr("The rules get the same buttons, and are put back on track once a second; the yellow box is where "
                 "the player really was. They stay within a tile of it %1% of the time, where just keeping its "
                 "speed would %2%.")
                  .arg(qRound(100 * replay_->faithfulShare()))
                  .arg(qRound(100 * replay_->coastingShare())));
    time_->setValue(0);
    time_->setRange(0, std::max(0, steps - 1));
    play_->setEnabled(steps > 0);
    setPlaying(false);
}

void ReplayView::showEvent(QShowEvent*) {
    setPlaying(play_->isEnabled() && replay_);
    fetch();
}

void ReplayView::hideEvent(QHideEvent*) {
    setPlaying(false);
}

void ReplayView::setPlaying(bool plays) {
    play_->setText(plays ? tr("Pause") : tr("Play"));
    startStep_ = time_->value() == time_->maximum() ? 0 : time_->value();
    sinceStart_.start();
    plays ? clock_.start() : clock_.stop();
}

void ReplayView::advance() {
    if (frames_.isBusy()) { // a new job would cancel it, and a slow video would then never show
        return;
    }
    const double ticks =
        static_cast<double>(sinceStart_.elapsed()) / 1000 * footage_->clips.front().film.framesPerSecond;
    time_->setValue(startStep_ + static_cast<int>(ticks));
    if (time_->value() == time_->maximum()) {
        setPlaying(false);
    }
}

void ReplayView::fetch() {
    if (!replay_ || time_->value() >= std::ssize(replay_->steps())) {
        return;
    }
    const Replay::Step step = replay_->steps()[time_->value()];
    frames_.run(
        [this, step, footage = footage_, replay = replay_](const Job& job) {
            const Film& film = footage->clips[step.clip].film;
            return std::pair(
                film.calibration.framing.apply(picker_.pick(film.path, film.videoFrames[step.tick], job).picture),
                replay->draw(step));
        },
        [this, step](const auto& pictures) {
            filmed_->setFrame(pictures.first);
            ruled_->setFrame(pictures.second);
            buttons_->setText(namesOf(step.buttons));
        });
}

} // namespace triptych::games
