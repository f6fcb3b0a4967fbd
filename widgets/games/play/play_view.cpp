#include "widgets/games/play/play_view.h"

#include "core/games/graph/sentences.h"
#include "widgets/common/strings.h"
#include "widgets/common/theme.h"

#include <QKeyEvent>
#include <QPainter>

#include <ranges>

namespace triptych::games {
namespace {

constexpr double kGlowSeconds = 0.5;
constexpr double kPauseSeconds = 1.2;
constexpr double kMostTicksOwed = 6; // after a stall, the game slows down rather than leaps

} // namespace

PlayView::PlayView(QWidget* parent) : QWidget(parent) {
    setFocusPolicy(Qt::ClickFocus);
    setMinimumHeight(70);
    setAccessibleName(tr("Sampled level"));
    timer_.setTimerType(Qt::PreciseTimer);
    timer_.setInterval(16);
    connect(&timer_, &QTimer::timeout, this, &PlayView::catchUp);
}

void PlayView::setLevel(SharedGraph game, const GameLevel& level) {
    game_ = std::move(game);
    painter_.emplace(*game_, level);
    still_ = painter_->still();
    stage_.reset();
    if (game_->player() != kNoNode) {
        stage_.emplace(*game_, level);
    }
    if (!stage_ || !route_.empty()) {
        stop();
    }
    restart();
}

void PlayView::clear(const QString& notice) {
    stop();
    stage_.reset();
    still_ = {};
    notice_ = notice;
    update();
}

void PlayView::restart() {
    world_ = stage_ ? stage_->opening() : World{};
    ticksSinceEnd_ = 0;
    glow_.clear();
    for (const Node& node : game_->nodes) {
        glow_.emplace_back(node.rules.size());
    }
    update();
}

void PlayView::play(std::vector<Buttons> route) {
    if (!stage_) {
        return;
    }
    route_ = std::move(route);
    restart();
    clock_.start();
    timer_.start();
    setFocus();
    Q_EMIT playingChanged(true);
}

void PlayView::stop() {
    if (!isPlaying()) {
        return;
    }
    timer_.stop();
    route_.clear();
    update();
    Q_EMIT glowChanged({});
    Q_EMIT playingChanged(false);
}

void PlayView::catchUp() {
    ticksOwed_ =
        std::min(kMostTicksOwed, ticksOwed_ + static_cast<double>(clock_.restart()) / 1000 * game_->ticksPerSecond);
    while (ticksOwed_ >= 1 && isPlaying()) {
        advance();
        --ticksOwed_;
    }
    if (isPlaying()) {
        Q_EMIT glowChanged(glow_);
    }
}

void PlayView::advance() {
    const auto fade = static_cast<float>(1 / (kGlowSeconds * game_->ticksPerSecond));
    for (float& glow : glow_ | std::views::join) {
        glow = std::max(0.0F, glow - fade);
    }
    update();
    if (stage_->outcome(world_) == Outcome::Playing) {
        const Buttons recorded = world_.tick < std::ssize(route_) ? route_[world_.tick] : 0;
        std::vector<Firing> firings;
        stage_->step(world_, route_.empty() ? pad_.take() : recorded, &firings);
        for (const Firing firing : firings) {
            glow_[firing.node][firing.rule] = 1;
        }
    } else if (++ticksSinceEnd_ > kPauseSeconds * game_->ticksPerSecond) {
        if (stage_->outcome(world_) == Outcome::Won) {
            stop();
        }
        restart();
    }
}

QString PlayView::keyHelp() const {
    if (!route_.empty()) {
        return tr("The way through that the search found  ·  R restart  ·  Esc stop");
    }
    const Buttons used = stage_ ? stage_->buttonsUsed() : 0;
    QStringList parts;
    for (const auto& [button, help] :
         {std::pair(Button::Right, tr("← → move")), std::pair(Button::Jump, tr("Space jump")),
          std::pair(Button::Up, tr("↑ ↓ climb")), std::pair(Button::Run, tr("Shift run")),
          std::pair(Button::Shoot, tr("X shoot")), std::pair(Button::Action, tr("C action"))}) {
        if (holds(used, button)) {
            parts << help;
        }
    }
    return (parts << tr("R restart") << tr("Esc stop")).join("  ·  ");
}

void PlayView::paintEvent(QPaintEvent*) {
    QPainter painter(this);
    painter.fillRect(rect(), currentTheme().canvas);
    const QRectF room = QRectF(rect()).adjusted(8, 6, -8, -6);
    if (still_.isNull()) {
        painter.setPen(currentTheme().muted);
        painter.drawText(room, Qt::AlignCenter, notice_);
    } else if (!isPlaying()) {
        drawFitted(painter, room, still_);
    } else {
        QRectF screen(room.topLeft(), QSizeF(game_->screenColumns, game_->screenRows)
                                          .scaled(0.7 * room.width(), room.height(), Qt::KeepAspectRatio));
        screen.translate(0, std::floor((room.height() - screen.height()) / 2));
        paintScreen(painter, screen);
        paintFiring(painter, QRectF(screen.topRight() + QPointF(10, 0), room.bottomRight()));
    }
}

void PlayView::paintScreen(QPainter& painter, const QRectF& box) const {
    const double scale = box.height() / (game_->screenRows * game_->tileSize);
    painter.save();
    painter.setClipRect(box);
    painter.fillRect(box, QColor(game_->backdrop));
    painter.translate(box.topLeft());
    painter.scale(scale, scale);
    painter.translate(-std::round(world_.cameraX), -std::round(world_.cameraY));
    painter_->paint(painter, world_);
    painter.restore();

    const Outcome outcome = stage_->outcome(world_);
    QString banner = outcome == Outcome::Won ? tr("Goal!") : tr("Try again");
    if (outcome == Outcome::Playing) {
        banner = hasFocus() || !route_.empty() ? QString() : tr("Click here to take the keys");
    }
    if (banner.isEmpty()) {
        return;
    }
    const QRectF band(box.left(), box.center().y() - 22, box.width(), 44);
    QFont bold = font();
    bold.setPixelSize(18);
    bold.setWeight(QFont::DemiBold);
    painter.fillRect(band, QColor(0, 0, 0, 170));
    painter.setFont(bold);
    painter.setPen(Qt::white);
    painter.drawText(band, Qt::AlignCenter, banner);
}

/// Lists the rules that have just fired. Those that fire in every tick would drown the rest, so they are left out.
void PlayView::paintFiring(QPainter& painter, QRectF box) const {
    const Theme theme = currentTheme();
    QFont small = font();
    small.setPixelSize(12);
    painter.setFont(small);
    const auto write = [&](const QString& text, const QColor& colour) {
        QRectF used;
        painter.setPen(colour);
        painter.drawText(box, Qt::TextWordWrap, text, &used);
        box.setTop(used.bottom() + 6);
    };
    write(tr("Firing now"), theme.muted);
    for (NodeId node = 0; node < std::ssize(glow_); ++node) {
        for (std::size_t index = 0; index < glow_[node].size() && box.height() > 30; ++index) {
            if (const Rule& rule = game_->nodes[node].rules[index];
                glow_[node][index] > 0 && !rule.conditions.empty()) {
                write(toQt(sentence(*game_, node, rule)), withAlpha(theme.text, std::sqrt(glow_[node][index])));
            }
        }
    }
}

void PlayView::keyPressEvent(QKeyEvent* event) {
    if (!isPlaying()) {
        QWidget::keyPressEvent(event);
    } else if (event->key() == Qt::Key_Escape) {
        stop();
    } else if (event->key() == Qt::Key_R) {
        restart();
    } else {
        pad_.press(*event);
    }
}

void PlayView::keyReleaseEvent(QKeyEvent* event) {
    pad_.release(*event);
}

void PlayView::focusOutEvent(QFocusEvent*) {
    pad_ = {};
}

} // namespace triptych::games
