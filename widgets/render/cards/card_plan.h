#pragma once

#include "core/cards/frame/frame_values.h"
#include "widgets/render/cards/card_painter.h"
#include "widgets/render/cards/frame_colors.h"
#include "widgets/render/cards/text_box.h"

#include <QTransform>

namespace triptych::cards {

/// Where the parts of a frame go on one side of a card, with their text fitted. Its unit is a tenth of a millimetre of
/// the frame, and the card is `scale()` times that. The style and the card must outlive it.
class CardPlan {
public:
    struct Placed {
        const FramePart* part = nullptr;
        /// Among the card's.
        std::size_t face = 0;
        /// From the panel that the part is on, which may be turned.
        QTransform toCard;
        QRectF box;
        std::string text;
        std::optional<TextBox> words;
        QRectF wordsArea;
        std::optional<TextBox> aside;
        QRectF asideArea;
        double largest = 0;
        double fitted = 0;
    };

    CardPlan(const CardStyle& style, const Card& card, std::size_t side);

    const FrameTemplate& frame() const { return *frame_; }
    const FrameLayout& layout() const { return *layout_; }
    const std::vector<Placed>& parts() const { return parts_; }
    const FrameValues& valuesOf(const Placed& placed) const { return values_.at(placed.face - first_); }
    const FrameColors& colorsOf(const Placed& placed) const { return colors_.at(placed.face - first_); }
    QSizeF size() const { return style_->size / scale_; }
    double scale() const { return scale_; }

private:
    void readValues(const Card& card, std::size_t side);
    void addPanel(std::size_t face, const QSizeF& design, const QRectF& panel, const QTransform& toCard);
    void foldInUnplacedFaces();
    void fitText(std::span<Placed> panel) const;
    void makeRoom(std::span<Placed> panel) const;

    const CardStyle* style_;
    std::shared_ptr<const FrameTemplate> frame_;
    double scale_;
    /// The faces on this side start here.
    std::size_t first_;
    std::vector<FrameValues> values_;
    std::vector<FrameColors> colors_;
    const FrameLayout* layout_ = nullptr;
    std::vector<Placed> parts_;
};

/// In millimetres: the card, the card on its side, or half of that.
QSizeF panelSizeOf(const FrameTemplate& frame, const FrameLayout& layout);

inline constexpr double kUnitsInMillimetre = 10;
inline constexpr double kUnitsInPoint = 254.0 / 72;

} // namespace triptych::cards
