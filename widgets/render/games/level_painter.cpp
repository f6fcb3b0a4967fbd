#include "widgets/render/games/level_painter.h"

#include "core/games/level_model/faces.h"

#include <QBuffer>
#include <QPainter>

#include <ranges>

namespace triptych::games {
namespace {

constexpr int kStripGap = 10;
constexpr int kBlinkTicks = 4;

/// The goal is a place and not a thing. It is chequered along the side that one crosses or, if it is flat, its floor.
void paintGoal(QPainter& painter, const GameLevel& level, int tileSize) {
    const play::Area goal = level.goalArea();
    const QRect area(goal.x * tileSize, goal.y * tileSize, goal.width * tileSize, goal.height * tileSize);
    const int square = std::max(2, tileSize / 4);
    QRect strip(goal.x < level.start.column ? area.right() + 1 - 2 * square : area.left(), area.top(), 2 * square,
                area.height());
    if (goal.height < level.rows) {
        painter.fillRect(area, QColor(255, 240, 160, 50));
    }
    if (goal.height < level.rows && goal.width >= goal.height) {
        strip = {area.left(), area.bottom() + 1 - 2 * square, area.width(), 2 * square};
    }
    for (int row = 0; row * square < strip.height(); ++row) {
        for (int column = 0; column * square < strip.width(); ++column) {
            painter.fillRect(strip.left() + column * square, strip.top() + row * square, square, square,
                             (row + column) % 2 == 0 ? QColor(255, 255, 255, 190) : QColor(0, 0, 0, 150));
        }
    }
}

/// A slope that was drawn as a whole square is cut to what the player walks on.
Picture shaped(Picture picture, Contact contact) {
    if ((contact & kSloped) == 0 || !std::ranges::all_of(picture.pixels, isOpaque)) {
        return picture;
    }
    for (int y = 0; y < picture.height; ++y) {
        for (int x = 0; x < picture.width; ++x) {
            const int along = (contact & kRisesRight) != 0 ? x + 1 : picture.width - x;
            if (along * picture.height < (picture.height - y) * picture.width) {
                picture.at(x, y) = 0;
            }
        }
    }
    return picture;
}

} // namespace

QImage toImage(const Picture& picture) {
    if (picture.empty()) {
        return {};
    }
    return QImage(reinterpret_cast<const uchar*>(picture.pixels.data()), picture.width, picture.height,
                  QImage::Format_ARGB32)
        .convertToFormat(QImage::Format_ARGB32_Premultiplied);
}

std::string pngOf(const QImage& image) {
    QBuffer buffer;
    image.save(&buffer, "PNG");
    return buffer.data().toStdString();
}

void drawFitted(QPainter& painter, const QRectF& box, const QImage& image) {
    if (image.isNull()) {
        return;
    }
    QRectF target({}, QSizeF(image.size()).scaled(box.size(), Qt::KeepAspectRatio));
    target.moveCenter(box.center());
    painter.save();
    painter.setRenderHint(QPainter::SmoothPixmapTransform,
                          painter.deviceTransform().mapRect(target).width() < image.width());
    painter.drawImage(target, image);
    painter.restore();
}

LevelPainter::LevelPainter(const GameGraph& game, const GameLevel& level)
    : tileSize_(game.tileSize), start_(QPoint(level.start.column, level.start.row) * game.tileSize),
      map_(std::max(1, level.columns * game.tileSize), std::max(1, level.rows * game.tileSize), QImage::Format_RGB32) {
    for (const Node& node : game.nodes) {
        figures_.push_back(
            {toImage(node.picture), node.sink, node.role == Role::Player ? 1 : Behaviour(node.rules).hitPoints()});
    }
    if (game.player() != kNoNode) {
        const Stage stage(game, level);
        opening_.assign_range(World(stage).bodies());
    }

    map_.fill(game.backdrop);
    QPainter painter(&map_);
    const std::vector<Face> faces = facesIn(game, level);
    for (const bool terrain : {false, true}) {
        if (terrain && (level.goalColumn > 0 || !level.goal.empty())) {
            paintGoal(painter, level, game.tileSize);
        }
        for (const auto& [placement, face] : std::views::zip(level.placements, faces)) {
            const auto& [node, cell] = placement;
            const Node& piece = game.nodes[node];
            if (!isMapPiece(piece.role) || isTerrain(piece.role) != terrain) {
                continue;
            }
            const QImage image = toImage(shaped(pictureOf(piece, face), contactOf(piece.rules)));
            const Cell size = game.footprint(node);
            painter.drawImage(cell.column * game.tileSize + (size.column * game.tileSize - image.width()) / 2,
                              (cell.row + size.row) * game.tileSize - image.height(), image);
        }
    }
}

void LevelPainter::paint(QPainter& painter, std::span<const Body> bodies, int tick) const {
    painter.drawImage(0, 0, map_);
    for (const Body& body : bodies | std::views::reverse) {
        if (!body.gone) {
            paintBody(painter, body, tick);
        }
    }
}

void LevelPainter::paintBody(QPainter& painter, const Body& body, int tick) const {
    const Figure& figure = figures_[body.node];
    const bool isMidStride = body.standing && body.vx != 0 && tick / 6 % 2 == 1;
    painter.save();
    painter.translate(std::round(body.x), std::round(body.y + figure.sink) - (isMidStride ? 1 : 0));
    if (body.wounds > 0 && figure.hitPoints > 1) {
        const QRectF bar(-tileSize_ / 2.0, -figure.image.height() - tileSize_ / 4.0, tileSize_, tileSize_ / 8.0);
        painter.fillRect(bar, QColor(0, 0, 0, 170));
        painter.fillRect(bar.adjusted(0, 0, -bar.width() * body.wounds / figure.hitPoints, 0),
                         QColor(0xFF, 0x5A, 0x64));
    }
    painter.scale(body.facing * body.stature(), body.stature());
    const QPoint corner(-figure.image.width() / 2, -figure.image.height());
    if (body.form > 0) { // A form need not make it larger, so it also shines.
        QRadialGradient aura(0, corner.y() / 2.0, 0.8 * figure.image.height());
        aura.setStops({{0, QColor(255, 220, 90, 150)}, {1, QColor(255, 220, 90, 0)}});
        painter.fillRect(QRect(corner, figure.image.size()).marginsAdded(QMargins() + figure.image.height()), aura);
    }
    painter.setOpacity(body.shield > 0 && body.shield / kBlinkTicks % 2 == 0 ? 0.25 : 1);
    painter.drawImage(corner, figure.image);
    painter.restore();
}

void LevelPainter::markDeadEnd(Cell cell) {
    QPainter painter(&map_);
    painter.setRenderHint(QPainter::Antialiasing);
    for (const auto& [colour, width] : {std::pair(QColor(Qt::white), 0.5), std::pair(QColor(0xE5, 0x39, 0x35), 0.3)}) {
        painter.setPen(QPen(colour, width * tileSize_));
        painter.drawEllipse(QPointF(cell.column + 0.5, cell.row + 0.5) * tileSize_, 1.5 * tileSize_, 1.5 * tileSize_);
    }
}

QImage LevelPainter::opening(QSize screen) const {
    QRect view({}, screen.boundedTo(size()));
    view.moveTo(std::clamp(start_.x() - view.width() / 2, 0, size().width() - view.width()),
                std::clamp(start_.y() - 2 * view.height() / 3, 0, size().height() - view.height()));
    QImage image(view.size(), QImage::Format_RGB32);
    QPainter painter(&image);
    painter.translate(-view.topLeft());
    paint(painter, opening_, 0);
    return image;
}

QImage LevelPainter::overview(QSize room) const {
    const int rows = std::max(1, size().height() / tileSize_);
    const auto sizeFor = [&](int strips) {
        return QSize(strips * (size().width() + kStripGap) - kStripGap, (rows + strips - 1) / strips * tileSize_);
    };
    const auto scaleFor = [&](int strips) {
        return 1.0 * sizeFor(strips).scaled(room, Qt::KeepAspectRatio).width() / sizeFor(strips).width();
    };
    int strips = 1;
    while (rows / (strips + 1) >= 10 && scaleFor(strips + 1) > 1.15 * scaleFor(strips)) {
        ++strips;
    }
    QImage whole = still();
    if (strips == 1) {
        return whole;
    }
    QImage image(sizeFor(strips), QImage::Format_ARGB32_Premultiplied);
    image.fill(Qt::transparent);
    QPainter painter(&image);
    QFont font = painter.font();
    font.setPixelSize(static_cast<int>(11 / std::clamp(scaleFor(strips), 0.05, 1.0)));
    painter.setFont(font);
    painter.setPen(Qt::white);
    const bool climbs = start_.y() > size().height() / 2;
    for (int strip = 0; strip < strips; ++strip) {
        const QPoint corner(strip * (size().width() + kStripGap), 0);
        const int top = climbs ? size().height() - (strip + 1) * image.height() : strip * image.height();
        const QRect part = QRect(0, top, size().width(), image.height()) & whole.rect();
        painter.drawImage(corner + QPoint(0, part.top() - top), whole, part);
        const QRect label(corner + QPoint(0, part.top() - top), QSize(9, 5) * font.pixelSize() / 4);
        painter.fillRect(label, QColor(0, 0, 0, 160));
        painter.drawText(label, Qt::AlignCenter, QString::number(strip + 1) + (climbs ? "↑" : "↓"));
    }
    return image;
}

QImage LevelPainter::still() const {
    QImage image(size(), QImage::Format_RGB32);
    QPainter painter(&image);
    paint(painter, opening_, 0);
    return image;
}

} // namespace triptych::games
