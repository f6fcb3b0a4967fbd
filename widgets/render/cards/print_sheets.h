#pragma once

#include "core/cards/print/print_run.h"
#include "widgets/render/cards/card_painter.h"

#include <QPageSize>

namespace triptych::cards {

/// In millimetres, as are all lengths in the settings.
inline constexpr double kMostBleed = 10;
inline constexpr double kLeastCardSide = 20;
inline constexpr double kMostCardSide = 280;

struct NamedCardSize {
    std::string_view name;
    QSizeF size;
};
inline constexpr std::array<NamedCardSize, 7> kCardSizes{{{"standard", {63, 88}},
                                                          {"poker", {63.5, 88.9}},
                                                          {"bridge", {57, 89}},
                                                          {"small", {59, 86}},
                                                          {"mini", {44, 68}},
                                                          {"tarot", {70, 120}},
                                                          {"square", {70, 70}}}};
/// One of those names, "70x120" or "2.5x3.5in". Throws Error.
QSizeF parseCardSize(std::string_view typed);

struct SheetSettings {
    bool usesLetterPaper = false;
    /// Each page is followed by its backs, for a printer that turns the sheet over its long edge.
    bool hasBacks = false;
    /// Moves the backs, as seen from behind.
    QPointF backShift;
    double bleed = 0;
    bool isLowInk = false;
    /// The set's own, if not given.
    std::optional<QSizeF> cardSize;

    CardStyle styleOf(const CardSet& set) const;
};

/// Cards laid out on pages, with cut marks. Its unit is a tenth of a millimetre.
class Sheets {
public:
    /// Throws Error if not one card fits a page. The set must outlive it.
    Sheets(const CardSet& set, const PrintRun& run, const SheetSettings& settings);

    std::size_t pageCount() const;
    QSizeF pageSize() const { return page_; }
    bool isBack(std::size_t page) const { return settings_.hasBacks && page % 2 == 1; }
    /// How many cards on how many sheets, and how to print them.
    std::string describe() const;

    void paintPage(QPainter& painter, std::size_t page, const Job& job = {}) const;
    QByteArray formatPdf(const Job& job = {}) const;

private:
    /// A piece that is cut out. Without backs, each side of a card is one.
    struct Piece {
        std::size_t card = 0;
        std::size_t side = 0;
        /// From 1, or 0.
        std::size_t booster = 0;
    };

    QPageSize paper() const;
    void chooseGrid();
    std::size_t perSheet() const { return static_cast<std::size_t>(columns_) * rows_; }
    std::size_t sheetCount() const { return (pieces_.size() + perSheet() - 1) / perSheet(); }
    QRectF placeOf(std::size_t cell) const;
    void paintCutMarks(QPainter& painter, std::size_t cells) const;
    void paintBoosterLabel(QPainter& painter, std::span<const Piece> pieces) const;

    const CardSet* set_;
    SheetSettings settings_;
    CardStyle style_;
    std::size_t cards_;
    std::vector<Piece> pieces_;
    QSizeF page_;
    int columns_ = 0;
    int rows_ = 0;
    /// Whether more cards fit with their tops to the page's long edge.
    bool isTurned_ = false;
};

} // namespace triptych::cards
