#include "widgets/render/levels/tile_art.h"

#include "core/io/resources.h"

#include <QPainter>
#include <QSvgRenderer>

namespace triptych::levels {
namespace {

constexpr int kSheetRows = 10;
constexpr int kFirstSprite = 8 * kTilesetColumns;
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
    return cell(kFirstSprite + std::to_underlying(sprite), pixels);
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
