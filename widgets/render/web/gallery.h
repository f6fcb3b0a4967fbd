#pragma once

#include "core/common/job.h"
#include "core/web/page.h"

#include <QHash>
#include <QImage>

class QPainter;

namespace triptych::web {

/// Collects a page's pictures, and keeps each only once.
class Gallery {
public:
    /// Draws some cells of a level, whose top left corner is at the painter's origin.
    using Painting = std::function<void(QPainter& painter, play::Area cells)>;

    /// Throws Error once there are more pictures than a page could hold.
    PictureId add(const QImage& image, bool isSmooth);
    /// Paints part of a level, and adds the picture of each cell.
    play::Grid<PictureId> addCells(play::Area area, QSize cell, bool isSmooth, const Painting& paint, const Job& job);

    Atlas atlas() const;

private:
    struct Picture {
        QImage image;
        bool isSmooth = false;
    };

    std::vector<Picture> pictures_{1}; // The first is kNoPicture.
    QMultiHash<std::size_t, PictureId> idsByHash_;
    std::int64_t pixels_ = 0;
};

} // namespace triptych::web
