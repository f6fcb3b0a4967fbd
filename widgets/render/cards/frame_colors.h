#pragma once

#include "core/cards/schema.h"

#include <QColor>

namespace triptych::cards {

struct FrameColors {
    /// The frame runs from one to the other, so that two-coloured cards show both.
    QColor left;
    QColor right;
    QColor trim;
    QColor paper;
    QColor sky;
};

/// The game's own, or else by class or faction.
FrameColors frameColorsOf(const Schema& schema, const Face& face);

/// The pale colour of one of WUBRG, as behind its symbol; grey for anything else.
QColor manaColor(char letter);
QColor rarityColor(std::string_view rarity);

QColor mixed(const QColor& from, const QColor& to, double share);

} // namespace triptych::cards
