#include "widgets/render/games/level_painter.h"

#include <QPainter>

#include <ranges>

namespace triptych::games {
namespace {

/// A chequered strip, since the goal is a column and not a thing.
void paintGoal(QPainter& painter, int x, int height, int tileSize) {
    const int square = std::max(2, tileSize / 4);
    for (int row = 0; row * square < height; ++row) {
        for (int column = 0; column < 2; ++column) {
            painter.fillRect(x + column * square, row * square, square, square,
                             (row + column) % 2 == 0 ? QColor(255, 255, 255, 170) : QColor(0, 0, 0, 130));
        }
    }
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
    : map_(std::max(1, level.columns * game.tileSize), std::max(1, level.rows * game.tileSize), QImage::Format_RGB32) {
    for (const Node& node : game.nodes) {
        figures_.push_back({toImage(node.picture), node.sink});
    }
    if (game.player() != kNoNode) {
        const Stage stage(game, level);
        opening_.assign_range(World(stage).bodies());
    }

    map_.fill(game.backdrop);
    QPainter painter(&map_);
    for (const bool terrain : {false, true}) {
        if (terrain && level.goalColumn > 0) {
            paintGoal(painter, level.goalColumn * game.tileSize, map_.height(), game.tileSize);
        }
        for (const auto& [node, cell] : level.placements) {
            if (!isMapPiece(game.nodes[node].role) || isTerrain(game.nodes[node].role) != terrain) {
                continue;
            }
            const QImage& image = figures_[node].image;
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
    painter.scale(body.facing, 1);
    painter.drawImage(-figure.image.width() / 2, -figure.image.height(), figure.image);
    painter.restore();
}

QImage LevelPainter::still() const {
    QImage image(size(), QImage::Format_RGB32);
    QPainter painter(&image);
    paint(painter, opening_, 0);
    return image;
}

} // namespace triptych::games
