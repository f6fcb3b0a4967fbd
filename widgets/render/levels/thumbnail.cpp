#include "widgets/render/levels/thumbnail.h"

#include "widgets/render/levels/map_painter.h"

#include <QBuffer>

namespace triptych::levels {

std::string renderThumbnail(const Map& map, Cell focus) {
    const QSizeF unit = MapPainter::cellSize(map, 1);
    const QSizeF whole = MapPainter::boxOf(map.area(), unit).size();
    const double leastWidth = std::clamp(kThumbnailSize.height() / whole.height(), 4.0, 7.0); // More, if it is flat.
    const double width = std::max(leastWidth, whole.scaled(kThumbnailSize, Qt::KeepAspectRatio).width() / map.width);
    const int columns = std::clamp(qRound(kThumbnailSize.width() / width), 1, map.width);
    const int rows = std::clamp(qRound(kThumbnailSize.height() / width / unit.height()), 1, map.height);
    const Area shown{std::clamp(focus.x - (columns / 2), 0, map.width - columns),
                     std::clamp(focus.y - (rows / 2), 0, map.height - rows), columns, rows};
    // Drawn larger, and in whole pixels, so that no seams show between tiles.
    const QImage large = MapPainter().render(map, shown, std::ceil(2 * width));
    QBuffer bytes;
    large.scaled(kThumbnailSize, Qt::KeepAspectRatio, Qt::SmoothTransformation).save(&bytes, "png");
    return bytes.data().toStdString();
}

} // namespace triptych::levels
