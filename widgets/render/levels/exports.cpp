#include "widgets/render/levels/exports.h"

#include "core/io/files.h"
#include <triptych/error.h>

#include <QBuffer>
#include <QPainter>
#include <fmt/format.h>

namespace triptych::levels {

void saveImage(const QImage& image, const std::filesystem::path& file) {
    QBuffer bytes;
    const std::string suffix = suffixOf(file);
    if (suffix.empty() || !image.save(&bytes, suffix.substr(1).c_str())) {
        throw Error({file}, "a picture's name must end in .png or .jpg");
    }
    writeFileAtomically(file, bytes.data().toStdString());
}

QImage renderWholeMap(MapPainter& painter, const Map& map, int tilePixels) {
    constexpr double kLongestSide = 32'000;
    constexpr double kMostPixels = 2.5e8;
    const auto fits = [&](int pixels) {
        const QSizeF size = MapPainter::boxOf(map.area(), MapPainter::cellSize(map, pixels)).size();
        return std::max(size.width(), size.height()) <= kLongestSide && size.width() * size.height() <= kMostPixels;
    };
    int pixels = tilePixels > 0 ? tilePixels : map.tileWidth;
    while (pixels > 1 && !fits(pixels)) {
        --pixels;
    }
    if (pixels < tilePixels || !fits(pixels)) {
        throw Error(fmt::format("the picture would be too large; at most {} pixels a tile fit", pixels));
    }
    return painter.render(map, map.area(), pixels);
}

QImage renderPatches(MapPainter& painter, const std::vector<std::vector<Patch>>& patches, int tilePixels) {
    constexpr int kFiltersInRow = 8;
    constexpr int kStep = 6; // A patch and a gap, in tiles.
    const auto depth = static_cast<int>(std::ranges::max(patches, {}, &std::vector<Patch>::size).size());
    const int band = (std::max(1, depth) * kStep) + 1;
    const auto bands = static_cast<int>((patches.size() + kFiltersInRow - 1) / kFiltersInRow);
    QImage image(((kFiltersInRow * kStep) + 1) * tilePixels, ((bands * band) + 1) * tilePixels, QImage::Format_RGB32);
    image.fill(Qt::white);
    QPainter canvas(&image);
    QFont font = canvas.font();
    font.setPixelSize(tilePixels * 2 / 3);
    canvas.setFont(font);
    const QSizeF cell(tilePixels, tilePixels);
    for (int filter = 0; filter < std::ssize(patches); ++filter) {
        Area place{1 + (filter % kFiltersInRow * kStep), 1 + (filter / kFiltersInRow * band), kStep - 1, 1};
        canvas.setPen(QColor(0x555b6e));
        canvas.drawText(MapPainter::boxOf(place, cell), QObject::tr("Filter %1").arg(filter + 1));
        place = {place.x, place.y + 1, kStep - 1, kStep - 1};
        for (const Patch& patch : patches[filter]) {
            canvas.fillRect(MapPainter::boxOf(place, cell), QColor(0xd5ecf9));
            painter.paintRoles(canvas, *standardGame(), patch.tiles, place, cell, place.corner());
            place.y += kStep;
        }
    }
    return image;
}

} // namespace triptych::levels
