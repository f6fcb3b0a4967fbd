#include "widgets/play/play_view.h"

#include "widgets/common/theme.h"

#include <QBoxLayout>
#include <QKeyEvent>
#include <QLabel>
#include <QPainter>
#include <QPainterStateGuard>
#include <QPushButton>

namespace triptych::play {
namespace {

constexpr int kFrameMs = 16;
constexpr int kCauseWidth = 330;
constexpr double kMostSecondsOwed = 0.1; // After a stall, the game slows down rather than leaps.

QString keyHelp(Buttons used) {
    QStringList parts;
    for (const auto& [button, help] : {std::pair(Button::Right, QT_TR_NOOP("← → move")),
                                       {Button::Jump, QT_TR_NOOP("Space jump")},
                                       {Button::Up, QT_TR_NOOP("↑ ↓ climb")},
                                       {Button::Run, QT_TR_NOOP("Shift run")},
                                       {Button::Shoot, QT_TR_NOOP("X shoot")},
                                       {Button::Action, QT_TR_NOOP("C dash or act")}}) {
        if (holds(used, button)) {
            parts << PlayView::tr(help);
        }
    }
    return parts.join(" · ");
}

} // namespace

PlayView::PlayView(QWidget* parent)
    : QWidget(parent), ending_(new QWidget), endingRow_(new QHBoxLayout), outcome_(new QLabel), cause_(new QLabel),
      again_(primaryButton(tr("Again"))) {
    setObjectName("playView");
    setAccessibleName(tr("Game"));
    setFocusPolicy(Qt::StrongFocus);
    timer_.setTimerType(Qt::PreciseTimer);
    timer_.setInterval(kFrameMs);
    connect(&timer_, &QTimer::timeout, this, &PlayView::catchUp);

    auto* back = new QPushButton(tr("Back"));
    outcome_->setObjectName("outcome");
    connect(again_, &QPushButton::clicked, this, &PlayView::restart);
    connect(back, &QPushButton::clicked, this, &PlayView::stop);
    cause_->setObjectName("cause");
    cause_->setTextFormat(Qt::PlainText);
    cause_->setWordWrap(true);
    cause_->setFixedWidth(kCauseWidth);
    auto* endingColumn = new QVBoxLayout(ending_);
    endingColumn->setContentsMargins(16, 10, 10, 10);
    endingColumn->addLayout(endingRow_);
    endingColumn->addWidget(cause_);
    endingRow_->addWidget(outcome_, 1);
    endingRow_->addSpacing(12);
    for (QPushButton* button : {again_, back}) {
        button->setFocusPolicy(Qt::TabFocus);
        endingRow_->addWidget(button);
    }
    auto* layout = new QVBoxLayout(this);
    layout->setSizeConstraint(QLayout::SetNoConstraint);
    layout->setContentsMargins(0, 2 * kCaptionHeight, 0, 0);
    layout->addWidget(ending_, 0, Qt::AlignHCenter | Qt::AlignTop);
    ending_->hide();
}

void PlayView::offerAfterPlay(QPushButton* button) {
    offer_ = button;
    button->setFocusPolicy(Qt::TabFocus);
    endingRow_->insertWidget(endingRow_->count() - 1, button);
}

void PlayView::play(Show show) {
    const QString help = show.keys.isEmpty() ? keyHelp(show.arena->buttons()) : show.keys;
    begin(std::move(show), Mode::Playing, help, {});
}

void PlayView::watch(Show show, const QString& title, std::vector<Life> runs) {
    begin(std::move(show), Mode::Watching, title, std::move(runs));
}

void PlayView::record(Show show) {
    const QString help = keyHelp(show.arena->buttons());
    begin(std::move(show), Mode::Recording, help, {});
}

void PlayView::begin(Show show, Mode mode, const QString& title, std::vector<Life> lives) {
    const bool wasPlaying = std::exchange(world_, nullptr) != nullptr;
    show_ = std::move(show);
    mode_ = mode;
    title_ = mode == Mode::Recording ? title : title + tr(" · Enter restarts · Esc stops");
    lives_ = std::move(lives);
    restart();
    if (!wasPlaying) {
        Q_EMIT playingChanged(true);
        setFocus();
    }
}

void PlayView::restart() {
    if (mode_ == Mode::Watching) {
        std::ranges::rotate(lives_, lives_.begin() + 1);
    } else if (mode_ == Mode::Recording) {
        lives_.emplace_back();
    }
    world_ = show_.arena->begin();
    show_.scene->restart(*world_);
    tapped_ = 0;
    if (ending_->isAncestorOf(window()->focusWidget())) {
        setFocus();
    }
    ending_->hide();
    if (mode_ != Mode::Recording) {
        runClock();
    }
    update();
}

void PlayView::stop() {
    timer_.stop();
    if (std::exchange(world_, nullptr)) {
        Q_EMIT playingChanged(false);
    }
}

void PlayView::runClock() {
    ticksOwed_ = 0;
    clock_.start();
    timer_.start();
}

void PlayView::catchUp() {
    const double seconds = std::min(kMostSecondsOwed, static_cast<double>(clock_.restart()) / 1000);
    for (ticksOwed_ += seconds * show_.arena->ticksPerSecond(); ticksOwed_ >= 1 && timer_.isActive(); --ticksOwed_) {
        advance();
    }
}

void PlayView::advance() {
    if (mode_ == Mode::Recording && !world_->running()) {
        restart();
    }
    const auto runEnded = [this] { return mode_ == Mode::Watching && world_->tick() >= std::ssize(lives_.back()); };
    if (!runEnded()) {
        const Buttons buttons = isWatching() ? lives_.back()[world_->tick()] : held_ | std::exchange(tapped_, 0);
        show_.scene->step(*world_, buttons);
        if (mode_ == Mode::Recording) {
            lives_.back().push_back(buttons);
        }
    }
    if (mode_ != Mode::Recording && (!world_->running() || runEnded())) {
        finish();
    }
    update();
    Q_EMIT advanced();
}

void PlayView::finish() {
    timer_.stop();
    const double seconds = static_cast<double>(world_->tick()) / show_.arena->ticksPerSecond();
    const std::array outcomes{tr("Got no further"), tr("Cleared in %1 s").arg(seconds, 0, 'f', 1), tr("Fell"),
                              tr("Killed")};
    outcome_->setText(outcomes[std::to_underlying(world_->outcome())]);
    cause_->setText(QString::fromStdString(show_.scene->causeOfEnd(*world_)));
    cause_->setFixedHeight(
        cause_->fontMetrics().boundingRect({0, 0, kCauseWidth, 0}, Qt::TextWordWrap, cause_->text()).height());
    cause_->setVisible(!cause_->text().isEmpty());
    again_->setText(lives_.size() > 1 ? tr("Next Run") : tr("Again"));
    if (offer_ != nullptr) {
        offer_->setVisible(mode_ == Mode::Playing);
    }
    ending_->show();
}

/// A key that the game has no use for does the next best thing.
Buttons PlayView::buttonFor(int key) const {
    static const std::map<int, std::pair<Buttons, Buttons>> kKeys{
        {Qt::Key_Left, {kLeft, 0}},           {Qt::Key_A, {kLeft, 0}},
        {Qt::Key_Right, {kRight, 0}},         {Qt::Key_D, {kRight, 0}},
        {Qt::Key_Up, {kUp, kJump}},           {Qt::Key_W, {kUp, kJump}},
        {Qt::Key_Down, {kDown, 0}},           {Qt::Key_S, {kDown, 0}},
        {Qt::Key_Space, {kJump, 0}},          {Qt::Key_Z, {kJump, 0}},
        {Qt::Key_Shift, {kRun, 0}},           {Qt::Key_X, {kShoot, kRun}},
        {Qt::Key_C, {bit(Button::Action), 0}}};
    const auto found = kKeys.find(key);
    if (found == kKeys.end() || !world_) {
        return 0;
    }
    const auto [first, second] = found->second;
    return (show_.arena->buttons() & first) != 0 ? first : second;
}

bool PlayView::event(QEvent* event) {
    // In play, letters are buttons and not tools.
    if (event->type() == QEvent::ShortcutOverride) {
        const auto* key = static_cast<QKeyEvent*>(event);
        const bool isFunctionKey = key->key() >= Qt::Key_F1 && key->key() <= Qt::Key_F35;
        event->setAccepted(!isFunctionKey && !key->modifiers().testAnyFlags(Qt::ControlModifier | Qt::AltModifier));
        return true;
    }
    return QWidget::event(event);
}

void PlayView::keyPressEvent(QKeyEvent* event) {
    const bool takesCommands = world_ && mode_ != Mode::Recording;
    if (const Buttons button = buttonFor(event->key()); button != 0) {
        held_ |= button;
        tapped_ |= event->isAutoRepeat() ? 0 : button;
        if (mode_ == Mode::Recording && !timer_.isActive()) {
            runClock();
        }
    } else if (takesCommands && event->key() == Qt::Key_Escape) {
        stop();
    } else if (takesCommands &&
               std::ranges::contains(std::array{Qt::Key_Return, Qt::Key_Enter, Qt::Key_R}, event->key())) {
        restart();
    } else {
        QWidget::keyPressEvent(event);
    }
}

void PlayView::keyReleaseEvent(QKeyEvent* event) {
    held_ &= event->isAutoRepeat() ? kAllButtons : ~buttonFor(event->key());
}

void PlayView::focusOutEvent(QFocusEvent* /*event*/) {
    held_ = 0;
    if (mode_ == Mode::Recording) {
        timer_.stop();
    }
}

void PlayView::paintEvent(QPaintEvent* /*event*/) {
    const Theme theme = currentTheme();
    QPainter painter(this);
    painter.fillRect(rect(), theme.canvas);
    if (!world_) {
        return;
    }
    {
        const QPainterStateGuard guard(&painter);
        show_.scene->paint(painter, *world_, rect().adjusted(0, kCaptionHeight, 0, 0));
    }
    const QRect caption(0, 0, width(), kCaptionHeight);
    painter.fillRect(caption, theme.accent);
    painter.setPen(theme.onAccent);
    const auto seconds = static_cast<int>(static_cast<float>(world_->tick()) / show_.arena->ticksPerSecond());
    QRect tally;
    painter.drawText(caption.adjusted(10, 0, -10, 0), Qt::AlignVCenter | Qt::AlignRight,
                     (world_->coins() > 0 ? tr("Collected %1   ").arg(world_->coins()) : "") + tr("%1 s").arg(seconds),
                     &tally);
    const QString title = hasFocus() || isWatching() ? title_ : tr("Click here to take the keys");
    painter.drawText(caption.adjusted(10, 0, 0, 0), Qt::AlignVCenter,
                     fontMetrics().elidedText(title, Qt::ElideRight, tally.left() - 20));
    if (ending_->isVisible()) {
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(theme.border);
        painter.setBrush(theme.window);
        painter.drawRoundedRect(ending_->geometry(), 10, 10);
    }
}

} // namespace triptych::play
