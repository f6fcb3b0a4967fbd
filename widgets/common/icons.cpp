#include "widgets/common/icons.h"

#include "core/io/files.h"
#include "core/io/resources.h"
#include "widgets/common/theme.h"

#include <QIconEngine>
#include <QPainter>
#include <QPixmapCache>
#include <QSvgRenderer>
#include <fmt/format.h>

namespace triptych {
namespace {

class TintedSvgEngine : public QIconEngine {
public:
    TintedSvgEngine(QByteArray svg, const QColor& color) : svg_(std::move(svg)), color_(color) {}

    void paint(QPainter* painter, const QRect& rect, QIcon::Mode mode, QIcon::State state) override {
        painter->drawPixmap(rect, pixmap(rect.size() * painter->device()->devicePixelRatio(), mode, state));
    }

    QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State state) override {
        const Theme theme = currentTheme();
        const QColor themed = state == QIcon::On ? theme.accent : theme.text;
        const QColor tint = color_.isValid() ? color_ : themed;
        const QString key = QString("icon %1").arg(qHashMulti(0, svg_, size, tint.rgb(), mode == QIcon::Disabled));
        QPixmap result;
        if (!QPixmapCache::find(key, &result) && !size.isEmpty()) {
            result = QPixmap(size);
            result.fill(Qt::transparent);
            QSvgRenderer renderer(QByteArray(svg_).replace("currentColor", tint.name().toLatin1()));
            renderer.setAspectRatioMode(Qt::KeepAspectRatio);
            QPainter painter(&result);
            painter.setOpacity(mode == QIcon::Disabled ? 0.3 : 1);
            renderer.render(&painter, result.rect());
            painter.end();
            QPixmapCache::insert(key, result);
        }
        return result;
    }

    QIconEngine* clone() const override { return new TintedSvgEngine(svg_, color_); }

private:
    QByteArray svg_;
    QColor color_;
};

} // namespace

QIcon icon(std::string_view name, const QColor& color) {
    const std::string svg = readFile(resourcePath(fmt::format("icons/{}.svg", name)));
    return QIcon(new TintedSvgEngine(QByteArray::fromStdString(svg), color));
}

} // namespace triptych
