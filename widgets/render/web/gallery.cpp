#include "widgets/render/web/gallery.h"

#include <triptych/error.h>

#include <QBuffer>
#include <QPainter>

#include <numeric>
#include <ranges>

namespace triptych::web {
namespace {

constexpr QImage::Format kFormat = QImage::Format_ARGB32_Premultiplied;
/// Phones decode no larger image.
constexpr std::int64_t kMostPixels = 4096 * 4096;
constexpr int kShelfWidth = 2048;
constexpr int kBlockCells = 32;

} // namespace

PictureId Gallery::add(const QImage& image, bool isSmooth) {
    const QImage plain = image.convertToFormat(kFormat);
    const std::span pixels(reinterpret_cast<const QRgb*>(plain.constBits()), plain.sizeInBytes() / sizeof(QRgb));
    if (std::all_of(pixels.data(), pixels.data() + pixels.size(), [](QRgb pixel) { return pixel == 0; })) {
        return kNoPicture;
    }
    const std::size_t hash = qHashBits(pixels.data(), pixels.size_bytes());
    for (const PictureId id : idsByHash_.values(hash)) {
        if (pictures_[id].image == plain && pictures_[id].isSmooth == isSmooth) {
            return id;
        }
    }
    pixels_ += std::ssize(pixels);
    if (pixels_ > kMostPixels || pictures_.size() > std::numeric_limits<PictureId>::max()) {
        throw Error("the page would be too large: its art has too many tiles that differ, as a painted background "
                    "does. Export it with stand-in art, or with fewer levels.");
    }
    pictures_.push_back({plain.copy(), isSmooth});
    return *idsByHash_.insert(hash, static_cast<PictureId>(pictures_.size() - 1));
}

play::Grid<PictureId> Gallery::addCells(play::Area area, QSize cell, bool isSmooth, const Painting& paint,
                                        const Job& job) {
    play::Grid<PictureId> ids(area.width, area.height);
    for (int top = area.y; top < area.bottom(); top += kBlockCells) {
        for (int left = area.x; left < area.right(); left += kBlockCells) {
            job.throwIfCancelled();
            const play::Area block = area.intersected({left, top, kBlockCells, kBlockCells});
            QImage image(block.width * cell.width(), block.height * cell.height(), kFormat);
            image.fill(Qt::transparent);
            {
                QPainter painter(&image);
                painter.translate(-left * cell.width(), -top * cell.height());
                paint(painter, block);
            }
            block.forEach([&](play::Cell at) {
                const QPoint corner((at.x - left) * cell.width(), (at.y - top) * cell.height());
                ids[at - area.corner()] = add(image.copy({corner, cell}), isSmooth);
            });
        }
    }
    return ids;
}

Atlas Gallery::atlas() const {
    std::vector<std::size_t> tallestFirst(pictures_.size());
    std::ranges::iota(tallestFirst, 0);
    std::ranges::stable_sort(tallestFirst, std::greater{},
                             [&](std::size_t id) { return pictures_[id].image.height(); });

    Atlas atlas{.patches = std::vector<Atlas::Patch>(pictures_.size())};
    QPoint next;
    QSize size(1, 1);
    for (const std::size_t id : tallestFirst) {
        const auto& [image, isSmooth] = pictures_[id];
        if (next.x() > 0 && next.x() + image.width() > kShelfWidth) {
            next = {0, size.height()};
        }
        atlas.patches[id] = {{next.x(), next.y(), image.width(), image.height()}, isSmooth};
        next.rx() += image.width();
        size = size.expandedTo({next.x(), next.y() + image.height()});
    }

    QImage sheet(size, kFormat);
    sheet.fill(Qt::transparent);
    {
        QPainter painter(&sheet);
        for (const auto& [picture, patch] : std::views::zip(pictures_, atlas.patches)) {
            painter.drawImage(patch.pixels.x, patch.pixels.y, picture.image);
        }
    }
    QBuffer png;
    sheet.save(&png, "png");
    atlas.png = png.data().toStdString();
    return atlas;
}

} // namespace triptych::web
