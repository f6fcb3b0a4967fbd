#pragma once

#include <QString>

#include <filesystem>
#include <string_view>

namespace triptych {

inline QString toQt(std::string_view utf8) {
    return QString::fromUtf8(utf8);
}

inline std::filesystem::path toPath(const QString& file) {
    return file.toStdString();
}

/// For tooltips, which take anything that looks like HTML as HTML.
inline QString plainToolTip(const QString& text) {
    return "<p style='white-space:pre-wrap'>" + text.toHtmlEscaped() + "</p>";
}

} // namespace triptych
