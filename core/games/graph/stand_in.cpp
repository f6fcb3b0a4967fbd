#include "core/games/graph/stand_in.h"

#include "core/common/random.h"
#include "core/games/graph/drawn_faces.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace triptych::games {
namespace {

constexpr Colour kInk = rgb(28, 22, 40);
constexpr Colour kPaper = rgb(252, 250, 244);

/// Draws on a picture of any size, in coordinates from 0 to 1.
class Sketch {
public:
    Sketch(int width, int height) : picture_(Picture::blank(width, height)) {}

    template <typename Inside>
    void fill(Colour colour, Inside inside) {
        for (int y = 0; y < picture_.height; ++y) {
            for (int x = 0; x < picture_.width; ++x) {
                if (inside((x + 0.5) / picture_.width, (y + 0.5) / picture_.height)) {
                    picture_.at(x, y) = colour;
                }
            }
        }
    }
    void box(Colour colour, double left, double top, double right, double bottom) {
        fill(colour, [=](double x, double y) { return x >= left && x < right && y >= top && y < bottom; });
    }
    /// An ellipse; a diamond when `power` is 1, and nearly a box when it is large.
    void blob(Colour colour, double cx, double cy, double rx, double ry, double power = 2) {
        fill(colour, [=](double x, double y) {
            return std::pow(std::abs(x - cx) / rx, power) + std::pow(std::abs(y - cy) / ry, power) <= 1;
        });
    }
    void spike(Colour colour, double cx, double tip, double base, double halfWidth) {
        fill(colour, [=](double x, double y) {
            const double along = (y - tip) / (base - tip);
            return along >= 0 && along <= 1 && std::abs(x - cx) <= halfWidth * along + 0.03;
        });
    }
    void eye(double cx, double cy, double size) {
        const double aspect = 1.0 * picture_.width / picture_.height;
        blob(kPaper, cx, cy, size, 1.25 * size * aspect, 2.5);
        const double pupil = std::max(0.45 * size, 0.55 / picture_.width);
        blob(kInk, cx + 0.35 * size, cy, pupil, 1.6 * pupil * aspect, 4);
    }
    /// Darkens the figure's rim and lights its top, which is most of what makes a shape read as a sprite.
    void outline() {
        const Picture flat = picture_;
        const auto isAir = [&](int x, int y) {
            return x < 0 || y < 0 || x >= flat.width || y >= flat.height || !isOpaque(flat.at(x, y));
        };
        for (int y = 0; y < flat.height; ++y) {
            for (int x = 0; x < flat.width; ++x) {
                if (isAir(x, y)) {
                    continue;
                }
                if (isAir(x - 1, y) || isAir(x + 1, y) || isAir(x, y - 1) || isAir(x, y + 1)) {
                    picture_.at(x, y) = mix(flat.at(x, y), kInk, 0.6F);
                } else if (isAir(x, y - 2)) {
                    picture_.at(x, y) = mix(flat.at(x, y), kPaper, 0.35F);
                }
            }
        }
    }
    [[nodiscard]] const Picture& picture() const { return picture_; }

private:
    Picture picture_;
};

struct Scheme {
    Colour main = 0;
    Colour second = 0;
    [[nodiscard]] Colour dark() const { return mix(main, kInk, 0.38F); }
    [[nodiscard]] Colour light() const { return mix(main, kPaper, 0.3F); }
};

/// The two colours that a viewer would name: common, but vivid rather than outline black.
Scheme schemeOf(const Picture& picture) {
    Palette palette = paletteOf(picture);
    std::ranges::stable_sort(palette, std::greater{}, [](const Swatch& swatch) {
        const auto [least, most] = std::minmax({red(swatch.colour), green(swatch.colour), blue(swatch.colour)});
        return swatch.share * static_cast<float>(3 * most - 2 * least);
    });
    const auto visible = [](Colour colour) {
        return luma(colour) < 64 ? mix(colour, rgb(170, 160, 190), 0.3F) : colour;
    };
    const Colour main = visible(palette.empty() ? kInk : palette[0].colour);
    return {main, palette.size() > 1 && luma(palette[1].colour) > 40 ? palette[1].colour : mix(main, kPaper, 0.5F)};
}

void drawPlayer(Sketch& sketch, const Scheme& colours, int variant) {
    sketch.box(colours.dark(), 0.2, 0.8, 0.46, 1);
    sketch.box(colours.dark(), 0.56, 0.8, 0.88, 1);
    sketch.blob(colours.dark(), 0.16, 0.62, 0.16, 0.13, 4);
    sketch.blob(colours.main, 0.52, 0.66, 0.33, 0.2, 4);
    sketch.box(colours.second, 0.2, 0.68, 0.84, 0.74);
    if (variant % 3 == 0) {
        sketch.spike(colours.second, 0.42, 0, 0.16, 0.2);
    } else {
        sketch.box(colours.second, 0.3, 0, 0.62, 0.12);
    }
    sketch.blob(colours.main, 0.52, 0.3, 0.45, 0.23, 2.8);
    sketch.blob(kPaper, 0.62, 0.33, 0.3, 0.12, 3);
    sketch.box(kInk, 0.53, 0.28, 0.61, 0.39);
    sketch.box(kInk, 0.73, 0.28, 0.81, 0.39);
}

void drawCreature(Sketch& sketch, const Scheme& colours, int variant, bool hostile) {
    for (const double x : {0.28, 0.72}) {
        sketch.blob(colours.dark(), x, 0.92, 0.18, 0.1, 3);
        if (hostile) {
            sketch.spike(colours.second, x, 0, 0.36, 0.16);
        } else if (variant % 2 == 0) {
            sketch.blob(colours.second, x, 0.18, 0.15, 0.18);
        }
    }
    if (variant % 3 == 1) {
        sketch.spike(colours.second, 0.5, 0, 0.3, 0.15);
    }
    sketch.blob(colours.main, 0.5, 0.54, 0.5, 0.38, 1.8 + 0.6 * (variant % 4));
    sketch.blob(colours.second, 0.58, 0.76, 0.25, 0.1);
    if (variant % 5 == 2) {
        sketch.eye(0.6, 0.46, 0.19);
    } else {
        sketch.eye(0.42, 0.47, 0.125);
        sketch.eye(0.73, 0.47, 0.125);
    }
}

/// Someone who waves for help, so that nobody takes them for a foe.
void drawBystander(Sketch& sketch, const Scheme& colours, int variant) {
    constexpr std::array kSkins{rgb(250, 214, 178), rgb(214, 158, 112), rgb(160, 108, 76)};
    const Colour skin = kSkins.at(variant % kSkins.size());
    for (const double x : {0.24, 0.56}) {
        sketch.box(colours.dark(), x, 0.8, x + 0.22, 1);
    }
    for (const double x : {0.0, 0.82}) {
        sketch.box(skin, x, 0.3, x + 0.18, 0.62);
    }
    sketch.blob(mix(colours.main, variant % 2 == 0 ? rgb(50, 110, 230) : rgb(40, 170, 110), 0.7F), 0.5, 0.66, 0.42,
                0.18, 3);
    sketch.blob(colours.dark(), 0.5, 0.2, 0.34, 0.2, 2.5);
    sketch.blob(skin, 0.53, 0.32, 0.27, 0.17, 3);
    for (const double x : {0.4, 0.6}) {
        sketch.box(kInk, x, 0.26, x + 0.08, 0.35);
    }
}

void drawFlyer(Sketch& sketch, const Scheme& colours) {
    sketch.blob(colours.second, 0.14, 0.6, 0.16, 0.18, 1.2);
    sketch.blob(rgb(250, 190, 60), 0.86, 0.58, 0.16, 0.16, 1);
    sketch.blob(colours.main, 0.5, 0.62, 0.33, 0.38);
    sketch.spike(colours.second, 0.36, 0, 0.66, 0.17);
    sketch.eye(0.66, 0.5, 0.09);
}

/// Something that floats, shut in a bubble.
void drawFloater(Sketch& sketch, const Scheme& colours) {
    sketch.blob(mix(colours.main, rgb(120, 200, 250), 0.6F), 0.5, 0.5, 0.52, 0.52);
    sketch.blob(colours.second, 0.52, 0.58, 0.28, 0.22);
    sketch.eye(0.56, 0.55, 0.12);
    sketch.blob(kPaper, 0.32, 0.26, 0.1, 0.08);
}

void drawFlames(Sketch& sketch, const Scheme& colours) {
    for (const auto& [x, tip] : {std::pair{0.22, 0.3}, {0.52, 0.0}, {0.8, 0.22}}) {
        sketch.spike(colours.main, x, tip, 0.78, 0.2);
    }
    sketch.blob(colours.main, 0.5, 0.78, 0.5, 0.24);
    sketch.spike(mix(colours.main, rgb(255, 226, 90), 0.75F), 0.5, 0.4, 0.92, 0.2);
}

void drawPickup(Sketch& sketch, const Scheme& colours, int variant) {
    constexpr std::array kPowers{2.0, 1.0, 0.75, 3.5};
    const double power = kPowers.at(variant % kPowers.size());
    const double radius = power < 2 ? 0.55 : 0.45;
    sketch.blob(colours.main, 0.5, 0.5, radius, radius, power);
    sketch.blob(colours.second, 0.5, 0.5, radius / 2, radius / 2, variant / 4 % 2 == 0 ? power : 1);
    sketch.blob(kPaper, 0.4, 0.38, 0.08, 0.08);
}

void drawGround(Sketch& sketch, const Scheme& colours, int variant, Random& random) {
    sketch.box(colours.main, 0, 0, 1, 1);
    if (variant % 3 == 0) { // a bevelled block
        sketch.fill(colours.light(), [](double x, double y) { return x < 0.08 || y < 0.08; });
        sketch.fill(colours.dark(), [](double x, double y) { return x > 0.92 || y > 0.92; });
        sketch.blob(mix(colours.main, colours.second, 0.6F), 0.5, 0.5, 0.22, 0.22, 1 + variant % 4);
    } else if (variant % 3 == 1) { // courses of stone
        sketch.fill(colours.light(), [](double, double y) { return std::fmod(y, 0.5) < 0.07; });
        sketch.fill(colours.dark(), [](double x, double y) {
            return std::fmod(y, 0.5) > 0.43 || std::abs(x - (y < 0.5 ? 0.28 : 0.78)) < 0.035;
        });
    } else { // pebbles
        for (int pebble = 0; pebble < 6; ++pebble) {
            sketch.blob(pebble % 2 == 0 ? colours.dark() : mix(colours.main, colours.second, 0.7F),
                        random.uniform(0.1, 0.9), (pebble + 0.5) / 6, 0.11, 0.07);
        }
    }
}

void drawPlatform(Sketch& sketch, const Scheme& colours, int variant) {
    const int scallops = 2 + variant % 3;
    sketch.box(colours.dark(), 0, 0, 1, 0.45);
    for (int i = 0; i < scallops; ++i) {
        sketch.blob(mix(colours.dark(), colours.second, 0.3F), (i + 0.5) / scallops, 0.45, 0.5 / scallops, 0.24,
                    1 + variant % 2);
    }
    sketch.box(colours.main, 0, 0, 1, 0.32);
    sketch.box(colours.light(), 0, 0, 1, 0.1);
}

void drawLadder(Sketch& sketch, const Scheme& colours) {
    for (const double y : {0.18, 0.68}) {
        sketch.box(colours.light(), 0.1, y, 0.9, y + 0.14);
    }
    for (const double x : {0.06, 0.76}) {
        sketch.box(colours.main, x, 0, x + 0.18, 1);
    }
}

void drawSlope(Sketch& sketch, const Scheme& colours, bool risesRight) {
    const auto under = [risesRight](double depth) {
        return [=](double x, double y) { return y >= (risesRight ? 1 - x : x) + depth; };
    };
    sketch.fill(colours.light(), under(0));
    sketch.fill(colours.main, under(0.16));
    sketch.blob(colours.dark(), risesRight ? 0.72 : 0.28, 0.78, 0.11, 0.07);
}

void drawSpring(Sketch& sketch, const Scheme& colours) {
    for (const double y : {0.4, 0.62}) {
        sketch.blob(colours.second, 0.5, y, 0.34, 0.13, 3);
    }
    sketch.box(colours.main, 0, 0, 1, 0.28);
    sketch.box(colours.dark(), 0.06, 0.78, 0.94, 1);
}

void drawFlag(Sketch& sketch, const Scheme& colours) {
    sketch.box(colours.second, 0.1, 0, 0.3, 1);
    sketch.fill(colours.main, [](double x, double y) { return x >= 0.3 && std::abs(y - 0.3) < 0.42 * (1.02 - x); });
}

void drawStar(Sketch& sketch, const Scheme& colours) {
    sketch.fill(colours.main, [](double x, double y) {
        return std::hypot(x - 0.5, y - 0.54) < 0.42 + 0.12 * std::cos(5 * std::atan2(x - 0.5, 0.54 - y));
    });
    sketch.blob(colours.second, 0.5, 0.54, 0.15, 0.15);
}

/// Scenery is faded towards the backdrop, so that nobody takes it for something to stand on. It fades to a fixed
/// distance, and so no further if it is a stand-in already.
void drawScenery(Sketch& sketch, const Scheme& colours, int variant, bool filled, Colour backdrop) {
    constexpr float kStandsOutBy = 34;
    const int apart =
        std::max({std::abs(red(colours.main) - red(backdrop)), std::abs(green(colours.main) - green(backdrop)),
                  std::abs(blue(colours.main) - blue(backdrop)), 1});
    const Colour base = mix(backdrop, colours.main, std::min(1.0F, kStandsOutBy / static_cast<float>(apart)));
    const Colour motif = mix(base, luma(backdrop) < 128 ? kPaper : kInk, 0.09F);
    if (!filled) {
        sketch.blob(base, 0.5, 0.55, 0.32, 0.42, 1.4 + variant % 3);
        sketch.blob(base, 0.5, 0.82, 0.5, 0.22);
        sketch.blob(motif, 0.5, 0.6, 0.16, 0.16, 1 + variant % 3);
        return;
    }
    sketch.box(base, 0, 0, 1, 1);
    sketch.fill(motif, [variant](double x, double y) {
        const auto inBand = [](double at) { return std::fmod(at, 0.5) < 0.125; };
        const double across = std::abs(x - 0.5);
        const double down = std::abs(y - 0.5);
        const std::array motifs{inBand(x),
                                std::abs(std::hypot(across, down) - 0.27) < 0.06,
                                inBand(x + y),
                                inBand(x + 0.3) && inBand(y + 0.3),
                                std::abs(std::max(across, down) - 0.28) < 0.04,
                                inBand(y),
                                std::min(across, down) < 0.07 && std::max(across, down) < 0.3,
                                inBand(y + across),
                                across + down < 0.27,
                                inBand(1 + x - y),
                                inBand(y + (0.08 * std::sin(2 * std::numbers::pi * x)) + 0.25)};
        return motifs.at(variant % motifs.size());
    });
}

/// A hero without legs: a crest, a snout and a curled tail.
void drawSwimmer(Sketch& sketch, const Scheme& colours) {
    sketch.blob(colours.dark(), 0.36, 0.88, 0.32, 0.13);
    sketch.blob(colours.second, 0.16, 0.56, 0.16, 0.13, 1.2);
    sketch.blob(colours.main, 0.48, 0.6, 0.29, 0.29);
    sketch.blob(colours.light(), 0.6, 0.62, 0.13, 0.18);
    for (const double x : {0.26, 0.48}) {
        sketch.spike(colours.second, x, 0, 0.16, 0.13);
    }
    sketch.blob(colours.main, 0.78, 0.32, 0.22, 0.08, 4);
    sketch.blob(colours.main, 0.44, 0.26, 0.33, 0.18);
    sketch.eye(0.52, 0.25, 0.14);
}

Picture standInFor(const Node& node, int variant, Colour backdrop) {
    Sketch sketch(node.picture.width, node.picture.height);
    Scheme colours = schemeOf(node.picture);
    // What the player can stand on must stand out from the backdrop and the scenery.
    for (int step = 0; step < 4 && node.role != Role::Scenery && std::abs(luma(colours.main) - luma(backdrop)) < 60;
         ++step) {
        colours.main = mix(colours.main, luma(backdrop) < 128 ? kPaper : kInk, 0.15F);
    }
    const auto does = [&](Change change) {
        return std::ranges::any_of(node.rules, [change](const Rule& rule) { return causes(rule, change); });
    };
    Random random(variant);
    switch (node.role) {
    case Role::Player:
        variant % 3 == 2 ? drawSwimmer(sketch, colours) : drawPlayer(sketch, colours, variant);
        break;
    case Role::Enemy:
    case Role::Creature:
        if (does(Change::Walk) && !does(Change::AddY)) {
            node.role == Role::Enemy ? drawFlyer(sketch, colours) : drawFloater(sketch, colours);
        } else {
            drawCreature(sketch, colours, variant, node.role == Role::Enemy);
        }
        break;
    case Role::Shot:
        drawPickup(sketch, colours, 4 * variant);
        break;
    case Role::Pickup:
        node.rules.empty() ? drawPickup(sketch, colours, variant) : drawBystander(sketch, colours, variant);
        break;
    case Role::PowerUp:
        drawStar(sketch, colours);
        break;
    case Role::Spring:
        drawSpring(sketch, colours);
        break;
    case Role::Goal:
        drawFlag(sketch, colours);
        break;
    case Role::Slope:
        drawSlope(sketch, colours, does(Change::RiseRight));
        break;
    case Role::Hazard:
        if (red(colours.main) > 3 * std::max(green(colours.main), blue(colours.main)) / 2) {
            drawFlames(sketch, colours);
        } else {
            sketch.spike(colours.main, 0.25, 0.1, 1, 0.24);
            sketch.spike(colours.main, 0.75, 0.1, 1, 0.24);
        }
        break;
    case Role::Ground:
        drawGround(sketch, colours, variant, random);
        break;
    case Role::Lift:
    case Role::Platform:
        drawPlatform(sketch, colours, variant);
        break;
    case Role::Ladder:
        drawLadder(sketch, colours);
        break;
    case Role::Scenery:
        drawScenery(sketch, colours, variant,
                    2 * std::ranges::count_if(node.picture.pixels, isOpaque) > std::ssize(node.picture.pixels),
                    backdrop);
        break;
    }
    if (!isMapPiece(node.role)) {
        sketch.outline();
    }
    return sketch.picture();
}

} // namespace

GameGraph withStandInArt(GameGraph game) {
    int variant = static_cast<int>(stableHash(game.name) % 60);
    if (luma(game.backdrop) < 32) { // dusk shows dark outlines, which black would swallow
        game.backdrop = mix(game.backdrop, rgb(64, 72, 132), 0.5F);
    }
    for (Node& node : game.nodes) {
        node.picture = standInFor(node, variant++, game.backdrop);
        drawFaces(node);
    }
    return game;
}

int attachSprites(GameGraph& game, std::span<const Sprite> sprites) {
    int attached = 0;
    for (Node& node : game.nodes) {
        for (const Pose& pose : node.poses) {
            const auto sprite = std::ranges::find_if(
                sprites, [&](const Sprite& s) { return fingerprint(s.picture) == pose.fingerprint; });
            if (sprite == sprites.end()) {
                continue;
            }
            const Picture figure =
                isMapPiece(node.role) ? sprite->picture : cropped(sprite->picture, opaqueBounds(sprite->picture));
            node.picture = resized(pose.facesLeft ? mirrored(figure) : figure, node.picture.width, node.picture.height);
            node.faces = {};
            ++attached;
            break;
        }
    }
    return attached;
}

} // namespace triptych::games
