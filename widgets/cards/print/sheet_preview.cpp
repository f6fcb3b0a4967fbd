#include "widgets/cards/print/sheet_preview.h"

#include "core/common/views.h"
#include "widgets/common/theme.h"

#include <QPainter>

namespace triptych::cards {

SheetPreview::SheetPreview(QWidget* parent) : QWidget(parent) {
    setAccessibleName(tr("Preview of the sheet"));
    setMinimumSize(300, 300);
}

void SheetPreview::setPages(std::vector<QImage> pages) {
    pages_ = std::move(pages);
    setAccessibleDescription({});
    update();
}

void SheetPreview::setProblem(const QString& problem) {
    setPages({});
    setAccessibleDescription(problem);
}

void SheetPreview::paintEvent(QPaintEvent* /*event*/) {
    constexpr double kGap = 14;
    const Theme theme = currentTheme();
    QPainter painter(this);
    painter.fillRect(rect(), theme.canvas);
    painter.setPen(theme.text);
    painter.drawText(rect().adjusted(60, 0, -60, 0), Qt::AlignCenter | Qt::TextWordWrap, accessibleDescription());
    painter.setPen(theme.border);
    const auto count = static_cast<double>(pages_.size());
    for (const auto& [index, page] : enumerated(pages_)) {
        const QSizeF room(((width() - kGap) / count) - kGap, height() - (2 * kGap));
        QRectF place(QPointF(), QSizeF(page.size()).scaled(room, Qt::KeepAspectRatio));
        place.moveCenter(QRectF(rect()).center() + QPointF((index - ((count - 1) / 2)) * (place.width() + kGap), 0));
        const QRect pixels = place.toRect();
        painter.drawImage(
            pixels, page.scaled(pixels.size() * devicePixelRatioF(), Qt::IgnoreAspectRatio, Qt::SmoothTransformation));
        painter.drawRect(pixels);
    }
}

} // namespace triptych::cards
