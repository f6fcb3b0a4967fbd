#pragma once

#include "core/cards/game_rules.h"

#include <QImage>
#include <QTransform>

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
    /// Null for the game's own.
    std::shared_ptr<const FrameTemplate> frame;
    std::string setTitle;
    std::string setSymbol;
    /// What collector numbers are out of.
    std::size_t setSize = 0;
    /// For designing a frame: every card takes this layout, with each part where the frame has it.
    std::optional<std::size_t> draftLayout;

    /// At the size of the set's frame.
    static CardStyle of(const CardSet& set);
    /// Takes its size too.
    void useFrame(std::shared_ptr<const FrameTemplate> other);
};

/// 2 for a two-faced card; 1 for all others, split and adventure cards among them.
std::size_t sideCount(const Card& card);

/// Draws one side as vectors. The cut card fills `target`, and the bleed lies outside it. Safe on any thread.
void paintCard(QPainter& painter, const QRectF& target, const CardStyle& style, const Card& card, std::size_t side = 0);
/// `width` is that of the cut card. The image is larger by the bleed.
QImage renderCard(const CardStyle& style, const Card& card, std::size_t side, int width);

/// The same, but a card that lies on its side is turned, so that `width` is the image's height.
QImage renderToRead(const CardStyle& style, const Card& card, std::size_t side, int width);

/// Text always shrinks until it fits. This names text that then is too small to read, and pictures that are missing.
Findings findMisfits(const CardStyle& style, const Card& card);
/// One sentence that names the cards with misfits, or "".
std::string describeMisfits(const CardStyle& style, std::span<const Card> cards);

/// Where a face's art shows.
struct ArtWindow {
    std::size_t face = 0;
    /// From tenths of a millimetre on the card to the unit square of the window.
    QTransform fromCard;
    /// How far the picture can move, in widths and heights of the window.
    QSizeF slack;
    /// The face's own, or the one that suits a picture that was never moved.
    ArtView view;
};

struct SideGeometry {
    /// Whether it is read turned a quarter clockwise.
    bool isSideways = false;
    std::vector<ArtWindow> artWindows;
};

SideGeometry geometryOf(const CardStyle& style, const Card& card, std::size_t side);

} // namespace triptych::cards
