#include "core/io/base64.h"

#include <QByteArray>

namespace triptych {

std::string encodeBase64(std::string_view bytes) {
    return QByteArray(bytes).toBase64().toStdString();
}

std::optional<std::string> decodeBase64(std::string_view text) {
    const QByteArray packed = QByteArray(text).simplified().replace(' ', "");
    const auto result = QByteArray::fromBase64Encoding(packed, QByteArray::AbortOnBase64DecodingErrors);
    return result ? std::optional(result.decoded.toStdString()) : std::nullopt;
}

} // namespace triptych
