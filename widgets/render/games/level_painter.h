#pragma once

#include "core/games/runtime/world.h"

#include <QImage>

class QPainter;

namespace triptych::games {

QImage toImage(const Picture& picture);
std::string pngOf(const QImage& image);

/// Draws an image as large as fits a box, centred, with its pixels crisp.
void drawFitted(QPainter& painter, const QRectF& box, const QImage& image);

/// Draws one level of a game, in game pixels.
class LevelPainter {
public:
    LevelPainter(const GameGraph& game, const GameLevel& level);

    QSize size() const { return map_.size(); }
    /// The map, the goal's flag and some bodies.
    void paint(QPainter& painter, std::span<const Body> bodies, int tick) const;
    /// The whole level as it starts.
    QImage still() const;
    /// The same, to be shown in `room`. A tall level is cut into numbered strips, side by side in the order of play.
    QImage overview(QSize room) const;
    /// A screen's worth around the start.
    QImage opening(QSize screen) const;
    /// Rings the place where a search for a way through gave up.
    void markDeadEnd(Cell cell);

private:
    struct Figure {
        QImage image;
        float sink = 0;
        int hitPoints = 1;
    };
    void paintBody(QPainter& painter, const Body& body, int tick) const;

    int tileSize_;
    QPoint start_;
    QImage map_;
    std::vector<Figure> figures_;
    std::vector<Body> opening_;
};

} // namespace triptych::games
