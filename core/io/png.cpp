#include "core/io/png.h"

#include <QtEndian>

namespace triptych {

std::optional<PixelSize> sizeOfPng(std::string_view bytes) {
    if (bytes.size() < 24 || !bytes.starts_with("\x89PNG")) {
        return std::nullopt;
    }
    return PixelSize{qFromBigEndian<quint32>(&bytes[16]), qFromBigEndian<quint32>(&bytes[20])};
}

} // namespace triptych
