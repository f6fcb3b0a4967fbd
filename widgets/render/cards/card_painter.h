#pragma once

#include "core/cards/card_set.h"

#include <QImage>

class QPainter;

namespace triptych::cards {

/// 63 × 88 mm, in tenths of a millimetre.
inline constexpr QSizeF kCardSize(630, 880);

/// What a card's picture takes from its set.
struct CardStyle {
    std::shared_ptr<const Schema> schema;
    std::string setCode;
    /// Their reminder text is added to cards that use them.
    std::vector<Keyword> keywords;
    /// Square corners are for printing, where cards are cut from a sheet.
    bool hasRoundCorners = true;
    /// A thumbnail gives most of its art's room to larger text.
    bool isThumbnail = false;

    static CardStyle of(const CardSet& set) { return {set.schema, set.code, set.keywords}; }
};

/// 2 for a two-faced card; 1 for all others, split and adventure cards among them.
std::size_t sideCount(const Card& card);

/// Draws one side to fill `target`, as vectors. Safe on any thread.
void paintCard(QPainter& painter, const QRectF& target, const CardStyle& style, const Card& card, std::size_t side = 0);
QImage renderCard(const CardStyle& style, const Card& card, std::size_t side, int width);

} // namespace triptych::cards
