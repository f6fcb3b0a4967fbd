#include "widgets/render/cards/pictures.h"

#include "core/io/files.h"
#include "core/io/resources.h"
#include "widgets/render/image_reading.h"

#include <QBuffer>
#include <QCache>
#include <QCoreApplication>
#include <QImageReader>
#include <QPaintEngine>
#include <QPainter>

#include <numbers>

namespace triptych::cards {
namespace {

/// Twice what printing needs, and small enough that a set of photographs still saves quickly.
constexpr int kLargestKept = 1400;
constexpr int kLargestDrawn = 4096;

/// A picture that is drawn again is the same QImage, which a PDF then holds only once.
template <typename Make>
QImage remembered(std::size_t key, const Make& make) {
    constexpr qsizetype kMostBytes = 16 << 20;
    thread_local QCache<std::size_t, QImage> images(kMostBytes);
    if (const QImage* known = images.object(key)) {
        return *known;
    }
    QImage image = make();
    images.insert(key, new QImage(image), image.sizeInBytes());
    return image;
}

QRectF fitted(const QRectF& area, const QSizeF& size) {
    QRectF box(QPointF(), size.scaled(area.size(), Qt::KeepAspectRatio));
    box.moveCenter(area.center());
    return box;
}

/// An opaque picture is taken for ink on paper.
QImage silhouetteOf(const QImage& picture) {
    QImage mask = picture.convertToFormat(QImage::Format_ARGB32_Premultiplied);
    const std::span pixels(reinterpret_cast<QRgb*>(mask.bits()), mask.sizeInBytes() / sizeof(QRgb));
    if (!pixels.empty() && std::ranges::all_of(pixels, [](QRgb pixel) { return qAlpha(pixel) == 255; })) {
        const int paper = qGray(pixels.front());
        for (QRgb& pixel : pixels) {
            pixel = qRgba(0, 0, 0, std::min(255, 2 * std::abs(qGray(pixel) - paper)));
        }
    }
    return mask;
}

QImage coated(QImage mask, const QBrush& brush) {
    QPainter painter(&mask);
    painter.setCompositionMode(QPainter::CompositionMode_SourceIn);
    painter.fillRect(mask.rect(), brush);
    painter.end();
    return mask;
}

QImage metalSymbol(const std::string& bytes, QSize pixels, const QColor& color) {
    const double edge = std::max(pixels.width(), pixels.height()) * 0.05;
    const QRectF inner = fitted(QRectF(QPointF(), pixels).adjusted(edge, edge, -edge, -edge), pictureSize(bytes));
    const QImage mask = silhouetteOf(pictureAt(bytes, inner.size().toSize()));
    QLinearGradient metal(0, 0, mask.width(), mask.height());
    metal.setStops({{0.1, color.darker(115)}, {0.45, color.lighter(122)}, {0.95, color.darker(135)}});

    QImage symbol(pixels, QImage::Format_ARGB32_Premultiplied);
    symbol.fill(Qt::transparent);
    QPainter painter(&symbol);
    painter.setRenderHint(QPainter::SmoothPixmapTransform);
    const QImage outline = coated(mask, QColor(0x17131c));
    constexpr int kDirections = 12;
    for (int direction = 0; direction < kDirections; ++direction) {
        const double angle = 2 * std::numbers::pi * direction / kDirections;
        painter.drawImage(inner.translated(edge * std::cos(angle), edge * std::sin(angle)), outline);
    }
    painter.drawImage(inner, coated(mask, metal));
    painter.end();
    return symbol;
}

} // namespace

std::string readPictureFile(const std::filesystem::path& file) {
    std::string bytes = readFile(file);
    QBuffer source;
    source.setData(bytes.data(), std::ssize(bytes));
    QImageReader reader(&source);
    reader.setAutoTransform(true);
    const bool isPlain = (reader.format() == "png" || reader.format() == "jpeg") &&
                         reader.transformation() == QImageIOHandler::TransformationNone;
    if (reader.format() == "svg") {
        reader.setScaledSize(reader.size().scaled(kLargestKept, kLargestKept, Qt::KeepAspectRatio));
    }
    const bool isKept = isPlain && reader.size().boundedTo({kLargestKept, kLargestKept}) == reader.size();
    if (isKept) { // It is read only to see that it can be, which is quicker when small.
        reader.setScaledSize((reader.size() / 16).expandedTo({1, 1}));
    }
    QImage image = readImage(reader, file);
    if (isKept) {
        return bytes;
    }
    if (std::max(image.width(), image.height()) > kLargestKept) {
        image = image.scaled(kLargestKept, kLargestKept, Qt::KeepAspectRatio, Qt::SmoothTransformation);
    }
    QBuffer kept;
    image.save(&kept, image.hasAlphaChannel() ? "png" : "jpeg", 92);
    return kept.data().toStdString();
}

std::string readSymbolFile(const std::filesystem::path& file) {
    std::string drawing = suffixOf(file) == ".svg" ? readFile(file) : "";
    return pictureSize(drawing).isEmpty() ? readPictureFile(file) : drawing;
}

std::vector<std::filesystem::path> stockSymbols() {
    std::vector<std::filesystem::path> files(std::filesystem::directory_iterator(resourcePath("cards/symbols")), {});
    std::ranges::sort(files);
    return files;
}

const std::string* stockSymbol(const std::string& name) {
    static const auto symbols = [] {
        std::map<std::string, std::string> read;
        for (const auto& file : stockSymbols()) {
            read[file.stem().string()] = readFile(file);
        }
        return read;
    }();
    const auto found = symbols.find(name);
    return found == symbols.end() ? nullptr : &found->second;
}

QString pictureFilter() {
    return QCoreApplication::translate("Cards", "Pictures (*.png *.jpg *.jpeg *.webp *.bmp *.gif *.svg)");
}

QSize pictureSize(const std::string& bytes) {
    QBuffer source;
    source.setData(QByteArray::fromRawData(bytes.data(), std::ssize(bytes)));
    return bytes.empty() ? QSize() : QImageReader(&source).size();
}

QImage pictureAt(const std::string& bytes, QSize pixels, const QColor& color) {
    return remembered(qHashMulti(0, QByteArrayView(bytes), pixels.width(), pixels.height(), color.rgb()), [&] {
        QByteArray data = QByteArray::fromRawData(bytes.data(), std::ssize(bytes));
        const bool isDrawing = data.left(2048).contains("<svg");
        QBuffer source;
        source.setData(isDrawing ? data.replace("currentColor", color.name().toLatin1()) : data);
        QImageReader reader(&source);
        const QSize largest = isDrawing ? QSize(kLargestDrawn, kLargestDrawn) : reader.size();
        reader.setScaledSize(pixels.boundedTo(largest).expandedTo({1, 1}));
        return reader.read();
    });
}

QSize pixelsFor(const QPainter& painter, const QSizeF& area) {
    const QPaintDevice& device = *painter.device();
    const bool isPaper = painter.paintEngine()->type() == QPaintEngine::Pdf;
    // Small symbols have fine lines, and cost little.
    const double sharpness = isPaper ? (area.width() < 100 ? 800.0 : 300.0) / device.logicalDpiX() : 1;
    const double scale = std::sqrt(std::abs(painter.deviceTransform().determinant())) * sharpness;
    return (area * scale).toSize().expandedTo({1, 1});
}

void paintPicture(QPainter& painter, const QRectF& area, const std::string& bytes, const QColor& color) {
    if (const QSize size = pictureSize(bytes); !size.isEmpty()) {
        const QRectF box = fitted(area, size);
        painter.drawImage(box, pictureAt(bytes, pixelsFor(painter, box.size()), color));
    }
}

void paintSetSymbol(QPainter& painter, const QRectF& area, const std::string& bytes, const QColor& color) {
    const QSize pixels = pixelsFor(painter, area.size()).boundedTo({kLargestDrawn, kLargestDrawn});
    const auto key = qHashMulti(1, QByteArrayView(bytes), pixels.width(), pixels.height(), color.rgb());
    painter.drawImage(area, remembered(key, [&] {
                          return metalSymbol(pictureSize(bytes).isEmpty() ? *stockSymbol("triptych") : bytes, pixels,
                                             color);
                      }));
}

} // namespace triptych::cards
