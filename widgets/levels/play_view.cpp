#include "widgets/levels/play_view.h"

#include "core/levels/map/roles.h"
#include "widgets/common/theme.h"
#include <triptych/error.h>

#include <QEvent>
#include <QFrame>
#include <QKeyEvent>
#include <QLabel>
#include <QPainter>
#include <QPushButton>
#include <QVBoxLayout>

#include <cmath>

namespace triptych::levels {
namespace {

constexpr int kRowsInView = 16;
constexpr int kCaptionHeight = 26;

/// Where a view of this length begins, if it is centred on a point but keeps within the level.
double viewStart(double centre, double view, double level) {
    return view >= level ? (level - view) / 2 : std::clamp(centre - (view / 2), 0.0, level - view);
}

} // namespace

PlayView::PlayView(MapPainter& painter, QWidget* parent)
    : QWidget(parent), painter_(&painter), ending_(new QWidget), outcome_(new QLabel),
      again_(primaryButton(tr("Again"))), rate_(new QPushButton(tr("Rate This Level…"))) {
    setObjectName("playView");
    setAccessibleName(tr("Game"));
    setFocusPolicy(Qt::StrongFocus);
    clock_.setTimerType(Qt::PreciseTimer);
    clock_.setInterval(1000 / kTicksPerSecond);
    connect(&clock_, &QTimer::timeout, this, &PlayView::tick);

    auto* back = new QPushButton(tr("Back to Editing"));
    outcome_->setObjectName("outcome");
    rate_->setObjectName("rateAfterPlay");
    connect(again_, &QPushButton::clicked, this, &PlayView::restart);
    connect(rate_, &QPushButton::clicked, this, &PlayView::ratingWanted);
    connect(back, &QPushButton::clicked, this, &PlayView::stop);
    auto* row = new QHBoxLayout(ending_);
    row->setContentsMargins(16, 10, 10, 10);
    row->addWidget(outcome_);
    row->addSpacing(12);
    for (QPushButton* button : {again_, rate_, back}) {
        button->setFocusPolicy(Qt::TabFocus);
        row->addWidget(button);
    }
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, 2 * kCaptionHeight, 0, 0);
    layout->addWidget(ending_, 0, Qt::AlignHCenter | Qt::AlignTop);
}

void PlayView::play(const Map& map, std::optional<Cell> from) {
    load(map, from);
    title_ = tr("Arrows move · Space jumps · Shift runs and throws");
    runs_.clear();
    restart();
}

void PlayView::watch(const Map& map, const QString& title, std::vector<std::vector<Buttons>> runs) {
    load(map, std::nullopt);
    title_ = title;
    runs_ = std::move(runs);
    restart();
}

void PlayView::load(const Map& map, std::optional<Cell> from) {
    Level level = flatten(map);
    if (from) {
        level.tiles.area().forEach(
            [&](Cell cell) { level.tiles[cell] = level.tiles[cell] == Tile::Start ? Tile::Air : level.tiles[cell]; });
        while (from->y > 0 && isSolid(level.tiles.at(*from))) {
            --from->y;
        }
        level.tiles.set(*from, Tile::Start);
    }
    const auto ends = findEnds(level);
    if (!ends) {
        throw Error(ends.error());
    }
    world_.reset();
    course_.emplace(level, *ends);
    map_ = map;
}

void PlayView::restart() {
    if (watching()) {
        std::ranges::rotate(runs_, runs_.begin() + 1);
    }
    world_.emplace(*course_);
    scene_.emplace(*painter_, map_);
    cameraRow_ = world_->player().y / kTileSize;
    tapped_.clear();
    ending_->hide();
    clock_.start();
    setFocus();
    update();
}

void PlayView::stop() {
    clock_.stop();
    if (std::exchange(world_, std::nullopt)) {
        Q_EMIT stopped();
    }
}

void PlayView::tick() {
    const auto recordingEnded = [this] { return watching() && world_->tick() >= std::ssize(runs_.front()); };
    if (!recordingEnded()) {
        world_->step(watching() ? runs_.front()[world_->tick()] : heldButtons());
    }
    cameraRow_ = std::lerp<double>(cameraRow_, world_->player().y / kTileSize, 0.2);
    if (!world_->running() || recordingEnded()) {
        finish();
    }
    update();
}

void PlayView::finish() {
    clock_.stop();
    const double seconds = static_cast<double>(world_->tick()) / kTicksPerSecond;
    const std::array outcomes{tr("Got no further"), tr("Cleared in %1 s").arg(seconds, 0, 'f', 1), tr("Fell"),
                              tr("Killed")};
    outcome_->setText(outcomes[std::to_underlying(world_->outcome())]);
    again_->setText(runs_.size() > 1 ? tr("Next Run") : tr("Again"));
    rate_->setVisible(!watching());
    ending_->show();
}

Buttons PlayView::heldButtons() {
    const std::set<int> tapped = std::exchange(tapped_, {});
    const auto any = [&](std::initializer_list<int> keys) {
        return std::ranges::any_of(keys, [&](int key) { return held_.contains(key) || tapped.contains(key); });
    };
    const bool up = any({Qt::Key_Up, Qt::Key_W});
    return {.left = any({Qt::Key_Left, Qt::Key_A}),
            .right = any({Qt::Key_Right, Qt::Key_D}),
            .run = any({Qt::Key_Shift, Qt::Key_X}),
            .jump = any({Qt::Key_Space, Qt::Key_Z}) || (up && !course_->hasLadders()),
            .up = up,
            .down = any({Qt::Key_Down, Qt::Key_S})};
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
    if (event->key() == Qt::Key_Escape) {
        stop();
    } else if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) {
        restart();
    } else if (!event->isAutoRepeat()) {
        held_.insert(event->key());
        tapped_.insert(event->key());
    }
}

void PlayView::keyReleaseEvent(QKeyEvent* event) {
    if (!event->isAutoRepeat()) {
        held_.erase(event->key());
    }
}

void PlayView::focusOutEvent(QFocusEvent* /*event*/) {
    held_.clear();
}

void PlayView::paintEvent(QPaintEvent* /*event*/) {
    const Theme theme = currentTheme();
    QPainter painter(this);
    painter.fillRect(rect(), theme.canvas);
    if (!world_) {
        return;
    }
    const QSizeF view(width(), height() - kCaptionHeight);
    const QSizeF cell = MapPainter::cellSize(
        map_, std::max(4.0, std::floor(view.height() / kRowsInView * map_.tileWidth / map_.tileHeight)));
    const QSizeF level = MapPainter::boxOf(map_.area(), cell).size();
    const QPoint corner = QPointF(viewStart(world_->player().x / kTileSize * cell.width(), view.width(), level.width()),
                                  viewStart(cameraRow_ * cell.height(), view.height(), level.height()))
                              .toPoint();
    painter.translate(QPoint(0, kCaptionHeight) - corner);
    MapPainter::paintSky(painter, map_, cell, theme.isDark);
    const Area visible{qFloor(corner.x() / cell.width()), qFloor(corner.y() / cell.height()),
                       qCeil(view.width() / cell.width()) + 1, qCeil(view.height() / cell.height()) + 1};
    scene_->paint(painter, *world_, visible, cell);

    painter.resetTransform();
    const QRect caption(0, 0, width(), kCaptionHeight);
    painter.fillRect(caption, theme.accent);
    painter.setPen(theme.onAccent);
    painter.drawText(caption.adjusted(10, 0, -10, 0), Qt::AlignVCenter, title_ + tr(" · Enter restarts · Esc stops"));
    painter.drawText(caption.adjusted(10, 0, -10, 0), Qt::AlignVCenter | Qt::AlignRight,
                     tr("Coins %1   %2 s").arg(world_->coins()).arg(world_->tick() / kTicksPerSecond));
    if (ending_->isVisible()) {
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(theme.border);
        painter.setBrush(theme.window);
        painter.drawRoundedRect(ending_->geometry(), 10, 10);
    }
}

} // namespace triptych::levels
