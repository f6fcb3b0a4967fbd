#pragma once

#include <triptych/error.h>

#include <QImageReader>
#include <fmt/format.h>

namespace triptych {

/// Of a picture that is too large, Qt says only that it is "unable to read image data".
inline QImage readImage(QImageReader& reader, const std::filesystem::path& file) {
    const QSize size = reader.size();
    QImage image = reader.read();
    const qint64 mostPixels = qint64{QImageReader::allocationLimit()} << 18U; // Four bytes each.
    if (image.isNull() && qint64{size.width()} * size.height() > mostPixels) {
        throw Error({file}, fmt::format("the picture is {} x {} pixels, above the limit of {} million", size.width(),
                                        size.height(), mostPixels / 1'000'000));
    }
    if (image.isNull()) {
        throw Error({file}, "cannot be read as a picture: " + reader.errorString().toStdString());
    }
    return image;
}

} // namespace triptych
