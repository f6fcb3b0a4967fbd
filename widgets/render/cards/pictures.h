#pragma once

#include <QImage>

#include <filesystem>

class QPainter;

namespace triptych::cards {

/// An image file's bytes, fit to keep in a set: upright, and scaled down if it is huge. Throws Error.
std::string readPictureFile(const std::filesystem::path& file);
/// The same for a symbol, where a drawing stays a drawing.
std::string readSymbolFile(const std::filesystem::path& file);
/// The files of the symbols that come with Triptych.
std::vector<std::filesystem::path> stockSymbols();
/// The bytes of the one with this name, or null.
const std::string* stockSymbol(const std::string& name);
/// For a file dialog.
QString pictureFilter();

/// Empty if the bytes are no picture.
QSize pictureSize(const std::string& bytes);
/// The picture at about this size. What a drawing leaves to "currentColor" takes `color`.
QImage pictureAt(const std::string& bytes, QSize pixels, const QColor& color = Qt::black);
/// How many pixels a picture needs to be sharp in this area.
QSize pixelsFor(const QPainter& painter, const QSizeF& area);

/// As large as it fits, in the middle.
void paintPicture(QPainter& painter, const QRectF& area, const std::string& bytes, const QColor& color);
/// The picture's silhouette in metal of this colour, with a dark edge. Without bytes it is a triptych.
void paintSetSymbol(QPainter& painter, const QRectF& area, const std::string& bytes, const QColor& color);

} // namespace triptych::cards
