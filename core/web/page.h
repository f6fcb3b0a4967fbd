#pragma once

#include "core/play/simulation.h"

#include <string>
#include <vector>

namespace triptych::web {

inline constexpr std::size_t kMostPageBytes = 2'000'000;

/// The number of a picture in a page's atlas.
using PictureId = std::uint16_t;
inline constexpr PictureId kNoPicture = 0;

/// All of a page's pictures, in one image.
struct Atlas {
    struct Patch {
        play::Area pixels;
        bool isSmooth = false; ///< Pixel art is not.
    };

    std::string png;
    std::vector<Patch> patches;
};

/// How to draw something that moves. Its lengths are in tiles.
struct Figure {
    PictureId picture = kNoPicture;
    float width = 1;
    float height = 1;
    float sink = 0; ///< How far it hangs below its feet.
    bool facesLeft = false;
    bool isLedge = false; ///< It keeps its own height, however thin its box is.
    bool trembles = false;
    bool isShot = false;
};

/// What a cell shows once play has made a change, there or beside it.
struct Repaint {
    play::Change cause;
    play::Cell cell;
    PictureId picture = kNoPicture;
};

/// How a level looks.
struct Look {
    play::Grid<PictureId> scenery;
    std::vector<Repaint> repaints;
    std::vector<Figure> things; ///< By their kind.
    std::vector<Figure> hero;   ///< Standing, and if it has such pictures, striding and jumping.
    float heroHeight = 0;       ///< Of the box that those fit, in pixels of play. Zero if they never grow.
    float aspect = 1;           ///< A cell's height over its width.
    play::Cell screen{16, 16};  ///< How many cells should be in view.
    std::uint32_t skyTop = 0;   ///< As 0xRRGGBB.
    std::uint32_t skyBottom = 0;
    bool isOpaque = false; ///< The scenery brings its own background, so nothing is drawn behind it.
};

/// What a button does. Right stands for Left too, and Up for Down.
struct Control {
    play::Button button = play::Button::Jump;
    std::string name; ///< Short, so that it fits a touch button.
    std::string detail;
};

struct PageLevel {
    std::string name;
    std::string aim;
    std::string cartridge;
    play::Life route; ///< The solver's way to win; empty if it has found none.
    std::vector<Control> controls;
    Look look;
};

/// The words of the title screen.
struct Caption {
    std::string title;
    std::string description;
    std::string credit;
};

/// The whole page, with the engine in it. Throws Error, saying why, if it would be larger than kMostPageBytes.
std::string pageHtml(const Caption& caption, std::span<const PageLevel> levels, const Atlas& atlas);

} // namespace triptych::web
