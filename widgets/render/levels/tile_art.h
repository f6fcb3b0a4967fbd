#pragma once

#include "core/levels/definition.h"
#include "core/levels/map/looks.h"

#include <QImage>

#include <map>
#include <memory>
#include <vector>

class QSvgRenderer;

namespace triptych::levels {

/// Cells of the sheet that are drawn only in play.
enum class Sprite : std::uint8_t { HeroStanding = 64, HeroStriding, HeroJumping };

/// Triptych's own tiles and creatures, drawn from vectors at whatever size is asked for.
/// A returned image is valid until the next call.
class TileArt {
public:
    TileArt();

    const QImage& image(Look look, int pixels);
    const QImage& image(Sprite sprite, int pixels);

    /// A kind's own picture if it has one, and otherwise the nearest in Triptych's art.
    QImage image(const Definition& game, Look look, int pixels);
    QImage image(const Art& own, int pixels);
    /// Makes it read pictures' files again.
    void forgetFiles() { files_.clear(); }

    /// The tileset that Tiled maps in this art refer to.
    QImage tileset();

private:
    const QImage& cell(std::ptrdiff_t index, int pixels);
    QImage sheet(int pixels);

    std::shared_ptr<QSvgRenderer> drawing_;
    std::map<int, std::vector<QImage>> cellsBySize_;
    std::map<std::pair<std::filesystem::path, int>, QImage> files_;
};

} // namespace triptych::levels
