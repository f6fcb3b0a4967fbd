#include "widgets/render/cards/card_painter.h"

#include "core/common/random.h"
#include "core/io/text.h"
#include "widgets/render/cards/card_plan.h"
#include "widgets/render/cards/pictures.h"
#include "widgets/render/cards/scenery.h"
#include "widgets/render/cards/shapes.h"

#include <QPainter>
#include <fmt/format.h>

namespace triptych::cards {
namespace {

using Kind = FramePart::Kind;
using Placed = CardPlan::Placed;

constexpr double kSmallestPoints = 5;
/// More cards are a database, whose numbers are out of nothing.
constexpr std::size_t kLargestNumberedSet = 999;
constexpr double kCornerRadius = 30;
constexpr double kPale = 0.3;
constexpr QRgb kInk = 0x1f1b24;

/// Heads are near the top, so a picture that was never moved loses more of its bottom.
ArtView viewOf(const Face& face, const QSize& picture) {
    return face.artView == ArtView() ? ArtView{.y = picture.height() > picture.width() ? 0.1 : 0.3} : face.artView;
}

/// The whole picture, placed so that it covers the window.
QRectF artBoxOf(const QRectF& window, const QSize& picture, const ArtView& view) {
    const QSizeF size = QSizeF(picture).scaled(window.size(), Qt::KeepAspectRatioByExpanding) * view.zoom;
    const QSizeF slack = size - window.size();
    return {window.topLeft() - QPointF(view.x * slack.width(), view.y * slack.height()), size};
}

QTransform turnOf(const Placed& placed) {
    const QPointF center = placed.box.center();
    return (placed.part->isUpsideDown ? QTransform(-1, 0, 0, -1, 2 * center.x(), 2 * center.y()) : QTransform());
}

class PartPainter {
public:
    PartPainter(QPainter& painter, const CardStyle& style, const CardPlan& plan, const Placed& placed)
        : painter_(painter), style_(style), plan_(plan), placed_(placed), part_(*placed.part),
          colors_(plan.colorsOf(placed)), box_(withBleed()),
          outline_(outlineOf(part_.shape, box_, part_.radius * kUnitsInMillimetre)) {}

    void paint() {
        painter_.save();
        painter_.setTransform(turnOf(placed_) * placed_.toCard, true);
        const double opacity = painter_.opacity();
        painter_.setOpacity(opacity * part_.opacity);
        if (!part_.fill.empty()) {
            painter_.fillPath(outline_, fill());
        }
        if (part_.kind == Kind::Art) {
            paintArt();
        } else if (part_.kind == Kind::Picture) {
            paintPictures();
        } else if (part_.kind == Kind::SetSymbol) {
            paintSetSymbol(painter_, box_, style_.setSymbol, colors_.rarity);
        } else if (placed_.words) {
            painter_.setOpacity(opacity);
            paintWords();
        }
        paintStroke();
        painter_.restore();
    }

private:
    /// What touches an edge of the card runs on into the bleed.
    QRectF withBleed() const {
        constexpr double kTouch = 1;
        const double bleed = style_.bleed / plan_.scale();
        const QRectF box = placed_.toCard.mapRect(placed_.box);
        const auto beyond = [&](double gap) { return gap < kTouch ? std::max(0.0, bleed + gap) : 0; };
        return placed_.toCard.inverted().mapRect(box.adjusted(-beyond(box.left()), -beyond(box.top()),
                                                              beyond(plan_.size().width() - box.right()),
                                                              beyond(plan_.size().height() - box.bottom())));
    }

    QBrush fill() const {
        QColor color = style_.isLowInk ? Qt::white : colors_.named(part_.fill);
        if (part_.fill == "shade") {
            QLinearGradient down(placed_.box.topLeft(), placed_.box.bottomLeft());
            down.setColorAt(1, color);
            color.setAlpha(0);
            down.setColorAt(0, color);
            return down;
        }
        if (part_.fill != "frame" || style_.isLowInk || colors_.left == colors_.right) {
            return color;
        }
        QLinearGradient across(placed_.box.topLeft(), placed_.box.topRight());
        across.setStops({{0.24, colors_.left}, {0.76, colors_.right}});
        return across;
    }

    void paintStroke() {
        const bool standsForFill = style_.isLowInk && !part_.fill.empty() && part_.kind != Kind::Shape;
        if ((!part_.stroke.empty() && part_.strokeWidth > 0) || standsForFill) {
            const double width = part_.strokeWidth * kUnitsInMillimetre;
            painter_.strokePath(outline_, QPen(style_.isLowInk ? colors_.left : colors_.named(part_.stroke),
                                               style_.isLowInk ? std::min(width, 2.5) : width, Qt::SolidLine,
                                               Qt::FlatCap, Qt::MiterJoin));
        }
    }

    QColor ink() const {
        const QColor own = part_.color.empty() ? QColor(kInk) : colors_.named(part_.color);
        return style_.isLowInk && own.lightness() > 110 ? kInk : own;
    }

    void paintArt() {
        const Face& face = plan_.valuesOf(placed_).face();
        painter_.save();
        painter_.setClipPath(outline_, Qt::IntersectClip);
        if (const QSize size = pictureSize(face.art); !size.isEmpty()) {
            const QRectF whole = artBoxOf(box_, size, viewOf(face, size));
            const QImage art = pictureAt(face.art, pixelsFor(painter_, whole.size()));
            const QTransform toPixels =
                QTransform::fromTranslate(-whole.left(), -whole.top()) *
                QTransform::fromScale(art.width() / whole.width(), art.height() / whole.height());
            const QRect shown = toPixels.mapRect(box_).toAlignedRect() & art.rect();
            painter_.drawImage(toPixels.inverted().mapRect(QRectF(shown)), art.copy(shown));
        } else {
            paintScenery(painter_, box_, colors_, stableHash(face[key::kName]));
        }
        if (style_.isLowInk) {
            painter_.fillRect(box_, QColor::fromRgbF(1, 1, 1, 1 - kPale));
        }
        painter_.restore();
    }

    void paintPictures() {
        constexpr int kMostRepeats = 20;
        const std::string* picture = pictureNamed(plan_.frame(), placed_.text);
        const int count = part_.repeat.empty()
                              ? 1
                              : std::min(parseInteger(plan_.valuesOf(placed_)[part_.repeat]).value_or(0), kMostRepeats);
        if (picture == nullptr || count < 1) {
            return;
        }
        if (part_.repeat.empty() && box_.width() * box_.height() > plan_.size().width() * plan_.size().height() / 4) {
            // So large a picture is a backdrop or a border, which has to meet the edges of its box.
            painter_.setOpacity(painter_.opacity() * (style_.isLowInk ? kPale : 1));
            painter_.drawImage(box_, pictureAt(*picture, pixelsFor(painter_, box_.size()), ink()));
            return;
        }
        const double padding = std::min(part_.padding * kUnitsInMillimetre, std::min(box_.width(), box_.height()) / 3);
        const QRectF area = box_.adjusted(padding, padding, -padding, -padding);
        const double width = part_.repeat.empty() ? area.width() : std::min(area.height(), area.width() / count);
        const double left = area.left() + (area.width() - width * count) * static_cast<int>(part_.align) / 2;
        for (int index = 0; index < count; ++index) {
            paintPicture(painter_, {left + index * width, area.top(), width, area.height()}, *picture, ink());
        }
    }

    void paintWords() {
        const TextBox::Inks inks{ink(), ink().lightness() > 128 ? colors_.left.lighter(150) : colors_.left,
                                 style_.isLowInk};
        painter_.save();
        if (part_.rows == FramePart::Rows::Bands) {
            painter_.setClipPath(outline_, Qt::IntersectClip);
        }
        placed_.words->paint(painter_, placed_.aside ? placed_.wordsArea : turnOf(placed_).mapRect(placed_.wordsArea),
                             box_, inks, plan_.frame());
        if (placed_.aside) {
            placed_.aside->paint(painter_, placed_.asideArea, box_, inks, plan_.frame());
        }
        painter_.restore();
    }

    QPainter& painter_;
    const CardStyle& style_;
    const CardPlan& plan_;
    const Placed& placed_;
    const FramePart& part_;
    const FrameColors& colors_;
    QRectF box_;
    QPainterPath outline_;
};

std::optional<Finding> misfitOf(const CardPlan& plan, const Placed& placed) {
    const auto keys = keysIn(placed.part->text);
    const std::string key = keys.empty() ? "" : keys.front();
    const Face& face = plan.valuesOf(placed).face();
    if (placed.part->kind == Kind::Art && !face.art.empty() && pictureSize(face.art).isEmpty()) {
        return Finding{"art", key::kName, "The art is not a picture that can be read."};
    }
    if (placed.part->kind == Kind::Picture) {
        const std::string* picture = pictureNamed(plan.frame(), placed.text);
        if (picture == nullptr || pictureSize(*picture).isEmpty()) {
            return Finding{"picture", key,
                           fmt::format("The frame's picture \"{}\" {}.", placed.text,
                                       picture == nullptr ? "is missing" : "cannot be read")};
        }
    }
    const double points = placed.fitted * plan.scale() / kUnitsInPoint;
    // Small print that the frame asks for is no fault of the card's.
    if (!placed.words || points >= kSmallestPoints || placed.fitted > 0.75 * placed.largest) {
        return std::nullopt;
    }
    const Field* field = plan.valuesOf(placed).schema().find(key);
    const std::string what = field != nullptr ? toLower(field->label) : (key == "typeLine" ? "type line" : "text");
    return Finding{"fit", key,
                   fmt::format("The {} fits only at {:.1f} pt, and below {} pt it is hard to read.", what,
                               std::floor(points * 10) / 10, kSmallestPoints)};
}

QPainterPath roundedCard(const QRectF& target, const CardStyle& style) {
    return outlineOf(FramePart::Shape::Box, target, kCornerRadius * target.width() / style.size.width());
}

void paintParts(QPainter& painter, const QRectF& target, const CardStyle& style, const Card& card, std::size_t side) {
    const CardPlan plan(style, card, side);
    const double bleed = style.bleed / plan.scale();
    const QRectF whole = QRectF(QPointF(), plan.size()).adjusted(-bleed, -bleed, bleed, bleed);
    painter.setRenderHints(QPainter::Antialiasing | QPainter::TextAntialiasing | QPainter::SmoothPixmapTransform);
    painter.translate(target.topLeft());
    painter.scale(target.width() / plan.size().width(), target.height() / plan.size().height());
    painter.setClipRect(whole, painter.hasClipping() ? Qt::IntersectClip : Qt::ReplaceClip);
    painter.fillRect(whole, Qt::white);
    for (const Placed& placed : plan.parts()) {
        PartPainter(painter, style, plan, placed).paint();
    }
}

} // namespace

CardStyle CardStyle::of(const CardSet& set) {
    CardStyle style{.schema = set.schema, .setCode = set.code, .keywords = set.keywords};
    style.useFrame(frameOf(set));
    style.setTitle = set.title;
    style.setSymbol = set.look.symbol;
    if (set.cards.size() <= kLargestNumberedSet) {
        style.setSize = std::ranges::count_if(
            set.cards, [](const Card& card) { return !card.front()[key::kNumber].starts_with('T'); });
    }
    return style;
}

void CardStyle::useFrame(std::shared_ptr<const FrameTemplate> other) {
    frame = std::move(other);
    size = QSizeF(frame->width, frame->height) * kUnitsInMillimetre;
}

std::size_t sideCount(const Card& card) {
    return sharesOneSide(card) ? 1 : card.faces.size();
}

void paintCard(QPainter& painter, const QRectF& target, const CardStyle& style, const Card& card, std::size_t side) {
    painter.save();
    if (style.hasRoundCorners && style.bleed == 0) {
        painter.setClipPath(roundedCard(target, style), painter.hasClipping() ? Qt::IntersectClip : Qt::ReplaceClip);
    }
    paintParts(painter, target, style, card, side);
    painter.restore();
}

QImage renderCard(const CardStyle& style, const Card& card, std::size_t side, int width) {
    const double scale = width / style.size.width();
    const int bleed = qRound(style.bleed * scale);
    const QRect cut(QPoint(bleed, bleed), (style.size * scale).toSize().expandedTo({1, 1}));
    QImage image(cut.size() + 2 * QSize(bleed, bleed), QImage::Format_ARGB32_Premultiplied);
    image.fill(Qt::white);
    QPainter painter(&image);
    paintParts(painter, cut, style, card, side);
    if (style.hasRoundCorners && style.bleed == 0) { // A clip would leave them jagged.
        QPainterPath corners = roundedCard(cut, style);
        corners.addRect(cut.adjusted(-1, -1, 1, 1));
        painter.resetTransform();
        painter.setClipping(false);
        painter.setCompositionMode(QPainter::CompositionMode_DestinationOut);
        painter.fillPath(corners, Qt::black);
    }
    return image;
}

QImage renderToRead(const CardStyle& style, const Card& card, std::size_t side, int width) {
    const QImage image = renderCard(style, card, side, width);
    return geometryOf(style, card, side).isSideways ? image.transformed(QTransform().rotate(90)) : image;
}

Findings findMisfits(const CardStyle& style, const Card& card) {
    Findings misfits;
    for (std::size_t side = 0; side < sideCount(card); ++side) {
        const CardPlan plan(style, card, side);
        for (const Placed& placed : plan.parts()) {
            if (auto misfit = misfitOf(plan, placed)) {
                misfit->message.insert(0, card.faces.size() > 1 ? fmt::format("Face {}: ", placed.face + 1) : "");
                misfits.push_back(std::move(*misfit));
            }
        }
    }
    return misfits;
}

std::string describeMisfits(const CardStyle& style, std::span<const Card> cards) {
    constexpr std::size_t kMostNamed = 5;
    std::set<std::string> seen;
    std::string named;
    for (const Card& card : cards) {
        const std::string name = card.name().empty() ? "An unnamed card" : card.name();
        if (const Findings misfits = seen.contains(name) ? Findings() : findMisfits(style, card); !misfits.empty()) {
            seen.insert(name);
            named += seen.size() <= kMostNamed ? fmt::format(" {}: {}", name, misfits.front().message) : "";
        }
    }
    return seen.empty() ? ""
                        : fmt::format("Cards that do not fit their frame: {}.{}{}", seen.size(), named,
                                      seen.size() > kMostNamed ? " \"triptych card check\" lists them all." : "");
}

SideGeometry geometryOf(const CardStyle& style, const Card& card, std::size_t side) {
    const CardPlan plan(style, card, side);
    SideGeometry geometry{.isSideways = plan.layout().arrangement != FrameLayout::Arrangement::Upright};
    for (const Placed& placed : plan.parts()) {
        if (placed.part->kind != Kind::Art) {
            continue;
        }
        const QRectF& box = placed.box;
        const Face& face = card.faces.at(placed.face);
        const QSize picture = pictureSize(face.art);
        const QSizeF slack =
            picture.isEmpty() ? QSizeF(0, 0) : artBoxOf(box, picture, face.artView).size() - box.size();
        const QTransform toCard = QTransform(box.width(), 0, 0, box.height(), box.left(), box.top()) * turnOf(placed) *
                                  placed.toCard * QTransform::fromScale(plan.scale(), plan.scale());
        geometry.artWindows.push_back({placed.face,
                                       toCard.inverted(),
                                       {slack.width() / box.width(), slack.height() / box.height()},
                                       viewOf(face, picture)});
    }
    return geometry;
}

} // namespace triptych::cards
