#include "widgets/render/levels/aseprite.h"

#include "core/io/archive.h"
#include <triptych/error.h>

#include <QPainter>
#include <QtEndian>

namespace triptych::levels {
namespace {

constexpr int kFileMark = 0xA5E0;
constexpr int kLayerChunk = 0x2004;
constexpr int kCelChunk = 0x2005;
constexpr int kPaletteChunk = 0x2019;
constexpr int kOldPaletteChunk = 0x0004;
constexpr qsizetype kFirstChunk = 128 + 16; // After the headers of the file and of its first frame.
constexpr qsizetype kChunkHeader = 6;
constexpr qsizetype kMostPixels = 8192 * 8192;

/// Little-endian numbers by their offsets. Beyond the end they are zero.
struct Fields {
    template <typename Number>
    Number at(qsizetype offset) const {
        return offset + qsizetype{sizeof(Number)} <= bytes.size() ? qFromLittleEndian<Number>(bytes.data() + offset)
                                                                  : 0;
    }
    int byte(qsizetype offset) const { return at<quint8>(offset); }
    int word(qsizetype offset) const { return at<quint16>(offset); }

    QByteArrayView bytes;
};

class Sprite {
public:
    explicit Sprite(Fields header)
        : bytesPerPixel_(header.word(12) / 8), clearIndex_(header.byte(28)),
          hasLayerOpacity_((header.byte(14) & 1) != 0),
          image_(header.word(8), header.word(10), QImage::Format_ARGB32_Premultiplied) {
        image_.fill(Qt::transparent);
    }

    const QImage& image() const { return image_; }

    void read(int type, Fields chunk) {
        if (type == kLayerChunk) {
            // A layer shows only if it and all the groups round it do, and is no mere reference.
            constexpr int kVisibleAndReference = 0b100'0001;
            groupsShown_.resize(chunk.word(4), true);
            groupsShown_.push_back((chunk.word(0) & kVisibleAndReference) == 1);
            const double opacity = hasLayerOpacity_ ? chunk.byte(12) / 255.0 : 1;
            opacities_.push_back(std::ranges::contains(groupsShown_, false) ? 0 : opacity);
        } else if (type == kPaletteChunk) {
            qsizetype at = 20;
            for (int index = chunk.word(4); index <= std::min(255, chunk.word(8)); ++index) {
                palette_[index] = qRgba(chunk.byte(at + 2), chunk.byte(at + 3), chunk.byte(at + 4), chunk.byte(at + 5));
                at += 6 + ((chunk.word(at) & 1) != 0 ? 2 + chunk.word(at + 6) : 0); // It may have a name.
            }
        } else if (type == kOldPaletteChunk && palette_ == decltype(palette_){}) {
            for (int index = 0; index < 256; ++index) {
                palette_[index] =
                    qRgb(chunk.byte(4 + (3 * index)), chunk.byte(5 + (3 * index)), chunk.byte(6 + (3 * index)));
            }
        } else if (type == kCelChunk) {
            drawCel(chunk);
        }
    }

private:
    QRgb colourAt(Fields pixels, qsizetype at) const {
        const int first = pixels.byte(at);
        if (bytesPerPixel_ == 1) {
            return first == clearIndex_ ? 0 : palette_[first];
        }
        return bytesPerPixel_ == 2 ? qRgba(first, first, first, pixels.byte(at + 1))
                                   : qRgba(first, pixels.byte(at + 1), pixels.byte(at + 2), pixels.byte(at + 3));
    }

    void drawCel(Fields chunk) {
        constexpr qsizetype kPixels = 20;
        const bool isPacked = chunk.word(7) == 2;
        const QSize size(chunk.word(16), chunk.word(18));
        const qsizetype count = qsizetype{size.width()} * size.height();
        if (chunk.word(0) >= std::ssize(opacities_) || (!isPacked && chunk.word(7) != 0) || count > kMostPixels ||
            chunk.bytes.size() < kPixels) {
            return;
        }
        const std::string_view stored(chunk.bytes.sliced(kPixels));
        const std::string pixels = isPacked ? inflateBytes(stored, {}, count * bytesPerPixel_) : std::string(stored);
        QImage cel(size, QImage::Format_ARGB32);
        auto* colours = reinterpret_cast<QRgb*>(cel.bits());
        for (qsizetype index = 0; colours != nullptr && index < count; ++index) {
            colours[index] = colourAt({pixels}, index * bytesPerPixel_);
        }
        QPainter painter(&image_);
        painter.setOpacity(opacities_[chunk.word(0)] * chunk.byte(6) / 255);
        painter.drawImage(chunk.at<qint16>(2), chunk.at<qint16>(4), cel);
    }

    int bytesPerPixel_;
    int clearIndex_;
    bool hasLayerOpacity_;
    QImage image_;
    std::array<QRgb, 256> palette_{};
    std::vector<bool> groupsShown_;
    std::vector<double> opacities_; ///< By layer.
};

} // namespace

QImage readAseprite(const QByteArray& bytes) {
    const Fields file{bytes};
    if (const qsizetype pixels = qsizetype{file.word(8)} * file.word(10);
        file.word(4) != kFileMark || pixels == 0 || pixels > kMostPixels) {
        return {};
    }
    Sprite sprite(file);
    const qsizetype end = std::min<qsizetype>(bytes.size(), 128 + qsizetype{file.at<quint32>(128)});
    try {
        for (qsizetype at = kFirstChunk, size = 0; at < end; at += size) {
            size = file.at<quint32>(at);
            if (size < kChunkHeader || at + size > end) {
                return {};
            }
            sprite.read(file.word(at + 4), {file.bytes.sliced(at + kChunkHeader, size - kChunkHeader)});
        }
    } catch (const Error&) {
        return {}; // Its tiles are then shown as placeholders, like those of any damaged image.
    }
    return sprite.image();
}

} // namespace triptych::levels
