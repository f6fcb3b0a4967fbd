#include "widgets/render/cards/card_plan.h"

#include "core/io/text.h"

#include <fmt/format.h>

namespace triptych::cards {
namespace {

using Kind = FramePart::Kind;
using Arrangement = FrameLayout::Arrangement;

/// "007/120", unless the number is not one of the set's.
std::string collectorNumber(const std::string& number, std::size_t setSize) {
    const auto place = parseInteger(number);
    return place && *place > 0 && std::cmp_less_equal(*place, setSize) && setSize > 1
               ? fmt::format("{:03}/{:03}", *place, setSize)
               : number;
}

bool keepsProportions(const FramePart& part) {
    return part.kind == Kind::Line && part.shape != FramePart::Shape::Box && part.box.width < 2 * part.box.height;
}

} // namespace

QSizeF panelSizeOf(const FrameTemplate& frame, const FrameLayout& layout) {
    return layout.arrangement == Arrangement::Upright
               ? QSizeF(frame.width, frame.height)
               : QSizeF(frame.height / (layout.arrangement == Arrangement::Halves ? 2 : 1), frame.width);
}

CardPlan::CardPlan(const CardStyle& style, const Card& card, std::size_t side)
    : style_(&style), frame_(style.frame ? style.frame : frameOf({.schema = style.schema})),
      scale_(std::min(style.size.width() / frame_->width, style.size.height() / frame_->height) / kUnitsInMillimetre),
      first_(side) {
    readValues(card, side);
    layout_ = style.draftLayout ? &frame_->layouts.at(*style.draftLayout)
                                : &layoutFor(*frame_, values_.front(), values_.size());
    const bool isUpright = layout_->arrangement == Arrangement::Upright;
    const std::size_t panels = layout_->arrangement == Arrangement::Halves ? std::max(values_.size(), 2UZ) : 1;
    const QSizeF whole = isUpright ? size() : size().transposed();
    const QSizeF panel(whole.width() / static_cast<double>(panels), whole.height());
    const QTransform toCard = isUpright ? QTransform() : QTransform().translate(0, size().height()).rotate(-90);
    std::vector<std::size_t> ends{0};
    for (std::size_t index = 0; index < panels; ++index) {
        addPanel(std::min(index, values_.size() - 1), panelSizeOf(*frame_, *layout_),
                 QRectF(QPointF(static_cast<double>(index) * panel.width(), 0), panel), toCard);
        ends.push_back(parts_.size());
    }
    foldInUnplacedFaces();
    for (std::size_t index = 0; index < panels; ++index) {
        makeRoom(std::span(parts_).subspan(ends[index], ends[index + 1] - ends[index]));
    }
}

void CardPlan::readValues(const Card& card, std::size_t side) {
    for (const Face& face : std::span(card.faces).subspan(side, sharesOneSide(card) ? card.faces.size() - side : 1)) {
        FrameValues& values = values_.emplace_back(*style_->schema, face, style_->keywords);
        values.add("setCode", style_->setCode);
        values.add("setTitle", style_->setTitle);
        values.add("collectorNumber", collectorNumber(face[key::kNumber], style_->setSize));
        if (sideCount(card) > 1) {
            const std::string& other = card.faces[side == 0 ? 1 : 0][key::kName];
            values.add("otherSide", (side == 0 ? "Back" : "Front") + (other.empty() ? "" : ": " + other));
        }
        colors_.push_back(frameColorsOf(*frame_, values));
    }
}

void CardPlan::addPanel(std::size_t face, const QSizeF& design, const QRectF& panel, const QTransform& toCard) {
    const QTransform stretch(panel.width() / design.width(), 0, 0, panel.height() / design.height(), panel.left(), 0);
    for (const FramePart& part : layout_->parts) {
        if (face + part.face >= values_.size()) {
            continue;
        }
        const FrameValues& values = values_[face + part.face];
        Placed placed{.part = &part,
                      .face = first_ + face + part.face,
                      .toCard = toCard,
                      .box = stretch.mapRect(QRectF(part.box.x, part.box.y, part.box.width, part.box.height)),
                      .text = values.filled(part.text)};
        const std::string aside = values.filled(part.aside);
        const bool needsText = part.kind == Kind::Line || part.kind == Kind::Picture;
        if (!values.meets(part.when) || (needsText && placed.text.empty() && aside.empty())) {
            continue;
        }
        if (keepsProportions(part)) {
            const QPointF center = placed.box.center();
            placed.box.setSize(QSizeF(part.box.width, part.box.height).scaled(placed.box.size(), Qt::KeepAspectRatio));
            placed.box.moveCenter(center);
        }
        if (part.kind == Kind::Paragraphs) {
            placed.words.emplace(part, placed.text, aside);
        } else if (part.kind == Kind::Line) {
            placed.words.emplace(part, placed.text);
            placed.aside = aside.empty() ? std::nullopt : std::optional(TextBox(part, aside));
        }
        const double zoom = style_->isThumbnail ? (part.kind == Kind::Paragraphs ? 1.6 : 1.25) : 1;
        placed.largest = part.size * kUnitsInPoint * zoom;
        parts_.push_back(std::move(placed));
    }
}

/// A face that the layout has no place for is told below the last rules text, so that no words are lost.
void CardPlan::foldInUnplacedFaces() {
    const auto box = std::ranges::find_last_if(parts_, [](const Placed& placed) {
                         return placed.part->kind == Kind::Paragraphs;
                     }).begin();
    for (std::size_t face = 0; face < values_.size() && box != parts_.end(); ++face) {
        if (!std::ranges::contains(parts_, first_ + face, &Placed::face)) {
            box->text += values_[face].filled("\n<b>[name]</b> [costSymbols] · [typeLine] [stats]\n[text]");
            box->words.emplace(*box->part, box->text, valuesOf(*box).filled(box->part->aside));
        }
    }
}

void CardPlan::fitText(std::span<Placed> panel) const {
    for (Placed& placed : panel) {
        if (!placed.words) {
            continue;
        }
        const bool isLine = placed.part->kind == Kind::Line;
        const double side = std::min(placed.part->padding * kUnitsInMillimetre, placed.box.width() / 3);
        const double end = isLine ? 0 : std::min(0.6 * side, placed.box.height() / 4);
        QRectF& area = placed.wordsArea = placed.box.adjusted(side, end, -side, -end);
        // Paragraphs keep clear of plates that lie over their last lines, or over their first if upside down.
        for (const Placed& over : panel.subspan(&placed - panel.data() + 1)) {
            if (!isLine && !over.part->fill.empty() && over.box.intersects(area) &&
                over.box.top() > area.center().y()) {
                area.setBottom(over.box.top() - 3);
            } else if (!isLine && !over.part->fill.empty() && over.box.intersects(area) &&
                       over.box.bottom() < area.center().y()) {
                area.setTop(over.box.bottom() + 3);
            }
        }
        if (placed.aside) {
            const double size = 1.08 * placed.largest;
            placed.asideArea = area;
            placed.asideArea.setLeft(area.right() - std::min(placed.aside->naturalWidth(size), area.width() / 2));
            placed.aside->fit(placed.asideArea.size(), size);
            area.setRight(placed.asideArea.left() - std::min(8.0, area.width() / 4));
        }
        placed.fitted = placed.words->fit(area.size(), placed.largest);
    }
}

/// Art gives up height, a step at a time, until the paragraphs below it are comfortable. What lies between moves up.
void CardPlan::makeRoom(std::span<Placed> panel) const {
    constexpr double kComfortable = 0.82;
    constexpr double kThumbnailArtBottom = 230;
    constexpr double kNear = 12;
    constexpr int kSteps = 4;
    fitText(panel);
    const auto art = std::ranges::find_if(
        panel, [](const Placed& placed) { return placed.part->kind == Kind::Art && placed.part->yields > 0; });
    if (art == panel.end() || style_->draftLayout) {
        return;
    }
    double from = art->box.bottom() - kNear;
    double to = from;
    std::vector<const Placed*> below;
    for (const Placed& placed : panel) {
        if (placed.part->kind == Kind::Paragraphs && placed.box.top() >= from) {
            to = std::max(to, placed.box.top() + kNear);
            below.push_back(&placed);
        }
    }
    const double own = std::min(art->part->yields * kUnitsInMillimetre, 0.7 * art->box.height());
    const double step =
        (style_->isThumbnail ? std::max(own, art->box.bottom() - std::max(kThumbnailArtBottom, art->box.top() + 100))
                             : own) /
        kSteps;
    const auto isCramped = [](const Placed* placed) { return placed->fitted < kComfortable * placed->largest; };
    for (int count = 0; count < kSteps && std::ranges::any_of(below, isCramped); ++count) {
        for (Placed& placed : panel) {
            const bool movesTop = placed.box.top() >= from && placed.box.top() <= to;
            const bool movesBottom = placed.box.bottom() >= from && placed.box.bottom() <= to;
            const Kind kind = placed.part->kind;
            if (kind == Kind::Art || kind == Kind::Paragraphs || kind == Kind::Shape) {
                placed.box.adjust(0, movesTop ? -step : 0, 0, movesBottom ? -step : 0);
            } else if (movesTop || movesBottom) {
                placed.box.translate(0, -step);
            }
        }
        from -= step;
        to -= step;
        fitText(panel);
    }
}

} // namespace triptych::cards
