#pragma once

#include "core/cards/schema.h"

#include <QColor>

namespace triptych::cards {

class FrameValues;

struct FrameColors {
    /// The frame runs from one to the other, so that two-coloured cards show both.
    QColor left;
    QColor right;
    QColor trim;
    QColor paper;
    QColor sky;
    QColor rarity;

    /// One of these by its name, or "#rrggbb". A blend gives its darkest colour.
    QColor named(const std::string& name) const;
};

/// A hue for the value of the frame's `colorBy`, and over that each of its looks that holds.
FrameColors frameColorsOf(const FrameTemplate& frame, const FrameValues& values);
/// In the game's own frame.
FrameColors frameColorsOf(const Schema& schema, const Face& face);

/// The pale colour of one of WUBRG, as behind its symbol; grey for anything else.
QColor manaColor(char letter);
QColor rarityColor(std::string_view rarity);

QColor mixed(const QColor& from, const QColor& to, double share);

} // namespace triptych::cards
