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
    /// Of the cut card, in tenths of a millimetre. The frame is laid out anew for it, not stretched.
    QSizeF size = kCardSize;
    /// How far the frame runs on beyond each edge, in tenths of a millimetre. With any, the corners are square.
    double bleed = 0;
    /// Dark lines and letters on white, and pale art.
    bool isLowInk = false;

    static CardStyle of(const CardSet& set) { return {set.schema, set.code, set.keywords}; }
};

/// 2 for a two-faced card; 1 for all others, split and adventure cards among them.
std::size_t sideCount(const Card& card);

/// Draws one side as vectors. The cut card fills `target`, and the bleed lies outside it. Safe on any thread.
void paintCard(QPainter& painter, const QRectF& target, const CardStyle& style, const Card& card, std::size_t side = 0);
/// `width` is that of the cut card. The image is larger by the bleed.
QImage renderCard(const CardStyle& style, const Card& card, std::size_t side, int width);

} // namespace triptych::cards
