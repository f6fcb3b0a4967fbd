#pragma once

#include <QIcon>

#include <string_view>

namespace triptych {

/// resources/icons/NAME.svg, crisp at any size. Its `currentColor` follows the theme, and is the accent while checked,
/// unless a colour is given.
QIcon icon(std::string_view name, const QColor& color = {});

} // namespace triptych
