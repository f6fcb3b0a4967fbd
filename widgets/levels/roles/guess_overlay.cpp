#include "widgets/levels/roles/guess_overlay.h"

#include "core/common/views.h"
#include "core/levels/map/roles.h"
#include "widgets/common/theme.h"
#include "widgets/levels/canvas/level_canvas.h"
#include "widgets/levels/common/drawing.h"
#include "widgets/levels/roles/role_look.h"

#include <QMouseEvent>
#include <QPainter>

namespace triptych::levels {
namespace {

constexpr double kTintAlpha = 0.6;

QImage imageOf(const Mask& mask, const QColor& colour) {
    QImage image(kTilePixels, kTilePixels, QImage::Format_ARGB32);
    Area{0, 0, kTilePixels, kTilePixels}.forEach([&](Cell pixel) {
        image.setPixel(pixel.x, pixel.y, (mask.columns[pixel.x] >> pixel.y & 1U) != 0 ? colour.rgba() : 0);
    });
    return image;
}

QRectF boxOf(Cell at, QSizeF cell) {
    return MapPainter::boxOf({at.x, at.y, 1, 1}, cell);
}

} // namespace

GuessOverlay::GuessOverlay(LevelCanvas& canvas) : QWidget(canvas.viewport()), canvas_(&canvas) {
    setObjectName("guessOverlay");
    setMouseTracking(true);
    setCursor(Qt::PointingHandCursor);
    canvas.viewport()->installEventFilter(this);
    resize(canvas.viewport()->size());
    hide();
}

void GuessOverlay::setGuesses(const Map& map, std::vector<RoleGuess> guesses) {
    level_ = flatten(map);
    guesses_ = std::move(guesses);
    labels_.clear();
    setCurrent(-1);
}

void GuessOverlay::setCurrent(int guess) {
    current_ = guess;
    update();
}

bool GuessOverlay::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() == QEvent::Resize) {
        resize(parentWidget()->size());
    }
    return false;
}

QPointF GuessOverlay::origin() const {
    const QPointF corner = canvas_->visibleCells().topLeft();
    return {-corner.x() * canvas_->cellSize().width(), -corner.y() * canvas_->cellSize().height()};
}

void GuessOverlay::mousePressEvent(QMouseEvent* event) {
    if (event->button() == Qt::MiddleButton) {
        event->ignore();
        return;
    }
    const QPointF inMap = event->position() - origin();
    const QSizeF cell = canvas_->cellSize();
    const auto hit = std::ranges::find_if(labels_, [&](const Label& label) { return label.box.contains(inMap); });
    const QPointF point = hit == labels_.end() ? inMap : boxOf(hit->cell, cell).center();
    Q_EMIT clicked({point.x() / cell.width(), point.y() / cell.height()}, hit == labels_.end() ? -1 : hit->guess,
                   event->globalPosition().toPoint());
}

void GuessOverlay::mouseMoveEvent(QMouseEvent* event) {
    event->setAccepted(!event->buttons().testFlag(Qt::MiddleButton));
}

void GuessOverlay::paintEvent(QPaintEvent* /*event*/) {
    const QSizeF cell = canvas_->cellSize();
    const QRect cells = canvas_->visibleCells().toAlignedRect();
    const Area visible = Area{cells.x(), cells.y(), cells.width(), cells.height()}.intersected(level_.tiles.area());
    QPainter painter(this);
    painter.translate(origin());
    painter.fillRect(MapPainter::boxOf(visible, cell), withAlpha(currentTheme().canvas, 0.52));
    paintTints(painter, visible, cell);
    if (current_ >= 0) {
        std::vector<Cell> shown;
        std::ranges::copy_if(guesses_.at(current_).cells, std::back_inserter(shown),
                             [&](Cell at) { return cells.adjusted(-1, -1, 1, 1).contains(at.x, at.y); });
        paintProposed(painter, shown, cell);
    }
    painter.setRenderHint(QPainter::Antialiasing);
    paintMovers(painter, cell);
    paintLabels(painter, visible, cell);
}

void GuessOverlay::paintTints(QPainter& painter, Area visible, QSizeF cell) const {
    const Definition& game = *level_.game;
    const auto tint = [&](Tile role) { return withAlpha(tintOf(game, role), kTintAlpha); };
    visible.forEach([&](Cell at) {
        Tile role = level_.tiles[at];
        const QRectF box = boxOf(at, cell);
        if (const auto found = level_.fixtures.fragments.find(at);
            found != level_.fixtures.fragments.end() && found->second.under == role) {
            painter.drawImage(box, imageOf(found->second.mask, tint(found->second.kind)));
            role = found->second.kind == role ? Tile::Air : role;
        }
        if (const Kind& kind = game.kind(role); kind.has(Sloped)) {
            painter.drawImage(box, imageOf(Mask::ramp(kind.rise[0], kind.rise[1]), tint(role)));
        } else if (role != Tile::Air && role != Tile::Backdrop) {
            painter.fillRect(QRectF(box.topLeft(), QSizeF(cell.width(), cell.height() / (kind.has(OneWay) ? 2 : 1))),
                             tint(role));
        }
    });
}

void GuessOverlay::paintMovers(QPainter& painter, QSizeF cell) const {
    const QTransform toCanvas = QTransform::fromScale(cell.width() / kTileSize, cell.height() / kTileSize);
    for (const Mover& mover : level_.fixtures.movers) {
        const QColor colour = tintOf(*level_.game, mover.kind);
        QPolygonF track;
        for (const auto [x, y] : mover.track) {
            track.append(toCanvas.map(QPointF(x, y)));
        }
        for (const QPen& pen : {QPen(QColor(255, 255, 255, 200), 4), QPen(colour, 2, Qt::DashLine)}) {
            painter.setPen(pen);
            painter.drawPolyline(track);
        }
        painter.setPen(QPen(colour, 1.5));
        for (const double time : {0.0, 1.0 * mover.seconds}) {
            const auto [x, y] = mover.at(time);
            painter.setBrush(withAlpha(colour, time == 0 ? kTintAlpha : 0.15));
            painter.drawRect(toCanvas.mapRect(QRectF(x - (mover.width / 2), y, mover.width, mover.height)));
        }
    }
}

/// Each guess is labelled once, at the first of its cells that has room. The doubtful come first, and so find room.
void GuessOverlay::paintLabels(QPainter& painter, Area visible, QSizeF cell) {
    constexpr int kMostTries = 60;
    const QRectF view = QRectF(rect()).translated(-origin()).adjusted(2, 2, -2, -2);
    labels_.clear();
    for (const auto& [index, guess] : enumerated(guesses_)) {
        const QString text = nameOfRole(*level_.game, guess.role) + (guess.doubtful ? "?" : "");
        const auto isLabelled = [&](const Label& label) { return guesses_[label.guess].role == guess.role; };
        if (!guess.doubtful && index != current_ &&
            (guess.role == Tile::Air || std::ranges::any_of(labels_, isLabelled))) {
            continue;
        }
        QRectF box({}, sizeOfPill(font(), text));
        for (const Cell at : guess.cells | std::views::filter([&](Cell each) { return visible.contains(each); }) |
                                 std::views::take(kMostTries)) {
            box.moveCenter(boxOf(at, cell).center() - QPointF(0, (cell.height() + box.height()) / 2 + 2));
            box.moveTo(std::max(view.left(), std::min(box.left(), view.right() - box.width())),
                       std::max(view.top(), box.top()));
            if (std::ranges::none_of(labels_, [&](const Label& other) { return other.box.intersects(box); })) {
                painter.setPen(Qt::NoPen);
                painter.setBrush(guess.doubtful ? Qt::black : Qt::white);
                painter.drawRoundedRect(box.adjusted(-1, -1, 1, 1), 10, 10);
                drawPill(painter, box.topLeft(), text, guess.doubtful ? Qt::black : Qt::white,
                         guess.doubtful ? kDoubtColour : tintOf(*level_.game, guess.role));
                labels_.push_back({box, static_cast<int>(index), at});
                break;
            }
        }
    }
}

} // namespace triptych::levels
