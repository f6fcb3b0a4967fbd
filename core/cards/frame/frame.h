#pragma once

#include "core/cards/card_set.h"

#include <array>

namespace triptych::cards {

/// Holds for a face whose field has one of the values, as its whole text or as a word of it. Without values any text
/// will do, and without a field it always holds.
struct Condition {
    std::string field;
    std::vector<std::string> values;
    bool isNegated = false;

    bool operator==(const Condition&) const = default;
};

/// In millimetres from the top left corner.
struct FrameBox {
    double x = 0;
    double y = 0;
    double width = 20;
    double height = 8;

    bool operator==(const FrameBox&) const = default;
};

/// One thing on a frame: a shape, and what its kind puts on that.
struct FramePart {
    enum class Kind { Shape, Line, Paragraphs, Art, Picture, SetSymbol };
    enum class Shape { Box, Arch, Oval, Hexagon, Diamond, Shield, Banner, Cut };
    enum class Align { Left, Center, Right };
    /// How paragraphs are set apart: not at all, by stripes, or along a line that joins their badges.
    enum class Rows { Plain, Bands, Timeline };

    Kind kind = Kind::Shape;
    FrameBox box;
    /// Words, or the name of a picture, with "[key]" for a field. The part is left out if all its fields are empty.
    std::string text;
    /// What follows: at the right end of a line, or in italics below paragraphs.
    std::string aside;
    Condition when;
    /// Counted from the face that is drawn, as for the adventure of a card.
    int face = 0;
    bool isUpsideDown = false;

    Shape shape = Shape::Box;
    double radius = 0;
    /// Colours are "#rrggbb", one of kFrameColors or kMixedColors, or "" for none.
    std::string fill;
    std::string stroke;
    double strokeWidth = 0.3;
    double opacity = 1;

    std::string color;
    std::string font;
    /// In points. Text shrinks from this to fit.
    double size = 9;
    bool isBold = false;
    bool isItalic = false;
    Align align = Align::Left;
    double padding = 0;
    Rows rows = Rows::Plain;

    /// How much of its height art gives up to wordy text below it.
    double yields = 0;
    /// The field that says how often a picture is drawn.
    std::string repeat;

    bool operator==(const FramePart&) const = default;
};

struct FrameLayout {
    /// Halves are sideways too, and the parts are those of one of them.
    enum class Arrangement { Upright, Sideways, Halves };

    std::string name;
    Condition when;
    Arrangement arrangement = Arrangement::Upright;
    /// From back to front.
    std::vector<FramePart> parts;

    bool operator==(const FrameLayout&) const = default;
};

/// Colours for some cards, by the names in kFrameColors. A later look overrides an earlier one.
struct FrameLook {
    Condition when;
    std::map<std::string, std::string> colors;

    bool operator==(const FrameLook&) const = default;
};

/// How a game's cards are drawn.
struct FrameTemplate {
    /// In millimetres.
    double width = 63;
    double height = 88;
    /// The field whose values each get a hue, where no look says otherwise.
    std::string colorBy;
    std::vector<FrameLook> looks;
    /// The bytes of image files. Each is also a symbol, written "{name}" in text.
    std::map<std::string, std::string> pictures;
    /// The first is for the cards that no other is for.
    std::vector<FrameLayout> layouts;

    bool operator==(const FrameTemplate&) const = default;
};

inline constexpr std::array kFrameColors{"left", "right", "trim", "paper", "sky", "rarity"};
/// Made of those: from left to right, a darker right, and from clear at the top to that at the bottom.
inline constexpr std::array kMixedColors{"frame", "deep", "shade"};

/// The set's own frame, or else its game's.
std::shared_ptr<const FrameTemplate> frameOf(const CardSet& set);
/// The bundled frame of a game's id or rules, or else a plain one with a place for each of its fields.
std::shared_ptr<const FrameTemplate> defaultFrameFor(const Schema& schema);
FrameTemplate plainFrameFor(const Schema& schema);

/// Whatever the letter case. Null if there is none.
const std::string* pictureNamed(const FrameTemplate& frame, const std::string& name);

/// Names each field that the frame uses and the set lacks, and each picture that the frame lacks.
std::vector<std::string> findFrameProblems(const FrameTemplate& frame, const CardSet& set);

} // namespace triptych::cards
