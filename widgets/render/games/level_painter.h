#pragma once

#include "core/games/runtime/world.h"

#include <QImage>

class QPainter;

namespace triptych::games {

QImage toImage(const Picture& picture);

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

private:
    struct Figure {
        QImage image;
        float sink = 0;
    };
    void paintBody(QPainter& painter, const Body& body, int tick) const;

    QImage map_;
    std::vector<Figure> figures_;
    std::vector<Body> opening_;
};

} // namespace triptych::games
