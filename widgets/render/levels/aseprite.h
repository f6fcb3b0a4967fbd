#pragma once

#include <QImage>

namespace triptych::levels {

/// The first frame of an Aseprite file, which LDtk takes as a tileset: its visible layers laid over one another.
/// Null if the bytes are something else.
QImage readAseprite(const QByteArray& bytes);

} // namespace triptych::levels
