#include "widgets/render/levels/tile_art.h"

#include "core/io/resources.h"

#include <QImageReader>
#include <QPainter>
#include <QSvgRenderer>

namespace triptych::levels {
namespace {

constexpr int kSheetRows = 11;
constexpr int kLargestPixels = 256;
constexpr std::size_t kSizesKept = 8;

} // namespace

TileArt::TileArt()
    : drawing_(std::make_shared<QSvgRenderer>(QString::fromStdString(resourcePath("art/levels/tiles.svg").string()))) {}

const QImage& TileArt::image(Look look, int pixels) {
    // Air is not in the list, and so gets the empty cell that follows it.
    return cell(std::ranges::find(tilesetLooks(), look) - tilesetLooks().begin(), pixels);
}

const QImage& TileArt::image(Sprite sprite, int pixels) {
    return cell(std::to_underlying(sprite), pixels);
}

QImage TileArt::image(const Definition& game, Look look, int pixels) {
    const Kind& kind = game.kind(look.tile);
    if (const QImage own = image(kind.art, pixels); !own.isNull()) {
        return own;
    }
    return kind.art.sheetCell >= 0 ? cell(kind.art.sheetCell, pixels) : image(Look{kind.role, look.joints}, pixels);
}

QImage TileArt::image(const Art& own, int pixels) {
    if (own.file.empty()) {
        return {reinterpret_cast<const uchar*>(own.pixels.values().data()), own.pixels.width(), own.pixels.height(),
                QImage::Format_ARGB32};
    }
    // Vectors are drawn at a few sizes. Pixel art is left for the painter to enlarge, which keeps it crisp.
    const auto side = static_cast<int>(std::bit_ceil<unsigned>(std::clamp(pixels, 1, kLargestPixels)));
    const auto [entry, isNew] = files_.try_emplace({own.file, side});
    if (isNew) {
        QImageReader reader(QString::fromStdString(own.file.string()));
        if (reader.format() == "svg") {
            reader.setScaledSize(reader.size().scaled(side, 8 * side, Qt::KeepAspectRatio));
        }
        entry->second = reader.read();
    }
    return entry->second;
}

QImage TileArt::tileset() {
    const auto rows = static_cast<int>((tilesetLooks().size() + kTilesetColumns - 1) / kTilesetColumns);
    return sheet(kTilesetTilePixels).copy(0, 0, kTilesetColumns * kTilesetTilePixels, rows * kTilesetTilePixels);
}

const QImage& TileArt::cell(std::ptrdiff_t index, int pixels) {
    pixels = std::clamp(pixels, 1, kLargestPixels);
    if (!cellsBySize_.contains(pixels)) {
        if (cellsBySize_.size() >= kSizesKept) {
            cellsBySize_.clear();
        }
        const QImage whole = sheet(pixels);
        Area{0, 0, kTilesetColumns, kSheetRows}.forEach(
            [&](Cell at) { cellsBySize_[pixels].push_back(whole.copy(at.x * pixels, at.y * pixels, pixels, pixels)); });
    }
    return cellsBySize_[pixels].at(index);
}

QImage TileArt::sheet(int pixels) {
    QImage whole(kTilesetColumns * pixels, kSheetRows * pixels, QImage::Format_ARGB32_Premultiplied);
    whole.fill(Qt::transparent);
    QPainter painter(&whole);
    drawing_->render(&painter);
    return whole;
}

} // namespace triptych::levels
