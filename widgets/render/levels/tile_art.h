#pragma once

#include "core/levels/map/looks.h"

#include <QImage>

#include <map>
#include <memory>
#include <vector>

class QSvgRenderer;

namespace triptych::levels {

/// What is drawn only in play.
enum class Sprite : std::uint8_t {
    HeroStanding,
    HeroStriding,
    HeroJumping,
    Flower,
    Bullet,
    Shell,
    Fireball,
    GrowthPickup,
    FirePickup,
    LifePickup,
};

/// Triptych's own tiles and creatures, drawn from vectors at whatever size is asked for.
/// A returned image is valid until the next call.
class TileArt {
public:
    TileArt();

    const QImage& image(Look look, int pixels);
    const QImage& image(Sprite sprite, int pixels);

    /// The tileset that Tiled maps in this art refer to.
    QImage tileset();

private:
    const QImage& cell(std::ptrdiff_t index, int pixels);
    QImage sheet(int pixels);

    std::shared_ptr<QSvgRenderer> drawing_;
    std::map<int, std::vector<QImage>> cellsBySize_;
};

} // namespace triptych::levels
