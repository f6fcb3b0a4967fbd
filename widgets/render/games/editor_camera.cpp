#include "widgets/render/games/editor_camera.h"

#include "core/common/mapped.h"
#include "core/common/random.h"
#include "core/games/learning/vision/button_log.h"
#include "core/games/learning/vision/picture_file.h"
#include "core/games/learning/vision/video.h"
#include "core/io/files.h"
#include "core/io/text.h"
#include <triptych/error.h>

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace triptych::games {
namespace {

using levels::kTilePixels;
using levels::Tile;
using play::Button;

constexpr Colour kSky = rgb(176, 218, 246);

/// Drops the soft edges, which would take on the colour of whatever lies behind them.
Picture hardened(const QImage& soft) {
    const QImage image = soft.convertToFormat(QImage::Format_ARGB32);
    Picture picture = Picture::blank(image.width(), image.height());
    for (int y = 0; y < image.height(); ++y) {
        for (int x = 0; x < image.width(); ++x) {
            picture.at(x, y) = qAlpha(image.pixel(x, y)) >= 100 ? image.pixel(x, y) | rgb(0, 0, 0) : 0;
        }
    }
    return picture;
}

bool isDrawnInPlace(Tile tile) {
    return tile != Tile::Air && tile != Tile::Start && !levels::isEnemy(tile) && !levels::isHidden(tile);
}

/// Outlines that were drawn by hand or rounded may differ along an edge.
bool isNearly(const levels::Mask& first, const levels::Mask& second) {
    levels::Mask both = first;
    both |= second;
    return 2 * both.pixelCount() - first.pixelCount() - second.pixelCount() <= 2 * kTilePixels;
}

/// Ground joins up with the slopes that lie on it and against it.
levels::Look joinedLookAt(const levels::Course& course, levels::Cell cell) {
    levels::Look look = lookAt(course.tiles(), cell);
    for (const auto& [step, joint] : {std::pair{levels::Cell{-1, 0}, levels::JoinsLeft},
                                      {{1, 0}, levels::JoinsRight},
                                      {{0, -1}, levels::JoinsAbove}}) {
        if (look.tile == Tile::Ground && course.reliefAt(cell + step) != nullptr) {
            look.joints |= joint;
        }
    }
    return look;
}

} // namespace

const Picture& EditorCamera::tile(levels::Look look) {
    const std::string name = fmt::format(
        "{}_{}", replaceAll(std::string(levels::standardGame()->kind(look.tile).key), "-", "_"), look.joints);
    Picture& picture = drawn_[name];
    if (picture.empty()) {
        picture = hardened(art_.image(*levels::standardGame(), look, kTilePixels));
    }
    return picture;
}

const Picture& EditorCamera::figure(levels::Sprite sprite, std::string_view name, int pixels) {
    Picture& picture = drawn_[fmt::format("{}_{}", name, pixels)];
    return picture.empty() ? picture = hardened(art_.image(sprite, pixels)) : picture;
}

const Picture& EditorCamera::pictureOf(const play::Thing& thing) {
    const auto kind = static_cast<Tile>(thing.kind);
    const levels::Kind& facts = levels::standardGame()->kind(kind);
    return facts.art.sheetCell < 0 ? tile({kind}) : figure(static_cast<levels::Sprite>(facts.art.sheetCell), facts.key);
}

/// One picture for the whole of something long that moves, as a console would have.
const Picture& EditorCamera::deck(Tile kind, int width) {
    Picture& picture =
        drawn_[fmt::format("{}_{}", replaceAll(std::string(levels::standardGame()->kind(kind).key), "-", "_"), width)];
    if (picture.empty()) {
        const Picture piece = hardened(art_.image(*levels::standardGame(), {kind}, kTilePixels));
        picture = Picture::blank(width, kTilePixels);
        for (int x = 0; x < width; x += kTilePixels) {
            stamp(picture, piece, x, 0);
        }
    }
    return picture;
}

/// A slope has its own picture. Any other shape is cut from that of ground.
const Picture& EditorCamera::relief(const levels::Relief& shape) {
    for (const Tile kind : levels::standardGame()->ownKinds()) {
        if (const levels::Kind& slope = levels::standardGame()->kind(kind);
            slope.has(levels::Sloped) && isNearly(shape.solid, levels::Mask::ramp(slope.rise[0], slope.rise[1]))) {
            return tile({kind});
        }
    }
    levels::Mask mask = shape.solid;
    mask |= shape.ledges;
    mask |= shape.harmful;
    Picture& picture =
        drawn_[fmt::format("part_{:08x}", stableHash(fmt::format("{}", fmt::join(mask.columns, " "))) & 0xFFFFFFFFU)];
    if (picture.empty()) {
        picture = hardened(
            art_.image(levels::Look{shape.harmful.pixelCount() > 0 ? Tile::Spikes : Tile::Ground}, kTilePixels));
        levels::Area{0, 0, kTilePixels, kTilePixels}.forEach(
            [&](levels::Cell pixel) { picture.at(pixel.x, pixel.y) *= (mask.columns.at(pixel.x) >> pixel.y) & 1; });
    }
    return picture;
}

const Picture& EditorCamera::heroIn(const levels::World& world) {
    const play::Hero hero = world.hero();
    const int pixels = hero.power == 0 ? kTilePixels : kTilePixels * 3 / 2;
    if (!hero.onGround) {
        return figure(levels::Sprite::HeroJumping, "hero_jumping", pixels);
    }
    const bool isMidStride = hero.vx != 0 && world.tick() / 3 % 2 == 1;
    return isMidStride ? figure(levels::Sprite::HeroStriding, "hero_striding", pixels)
                       : figure(levels::Sprite::HeroStanding, "hero_standing", pixels);
}

Picture EditorCamera::shoot(const levels::World& world) {
    const levels::TileGrid& tiles = world.course().tiles();
    const auto follow = [](float place, int cells) {
        return std::min(std::max(0, static_cast<int>(place) - kScreenSide / 2), cells * kTilePixels - kScreenSide);
    };
    const int left = std::max(0, follow(world.hero().x, tiles.width()));
    const int top = follow(world.hero().y, tiles.height());
    Picture screen = Picture::blank(kScreenSide, kScreenSide, kSky);
    const auto drawBody = [&](const levels::Body& body, const Picture& picture, bool isMirrored) {
        stamp(screen, isMirrored ? mirrored(picture) : picture, static_cast<int>(body.x) - picture.width / 2 - left,
              static_cast<int>(body.y) + 1 - picture.height - top);
    };
    std::vector<play::Thing> things;
    world.listThings(things);
    const auto drawThings = [&](bool behind) {
        for (const play::Thing& thing : things) {
            if (thing.behind == behind && thing.stretches) {
                const Picture& picture =
                    deck(static_cast<Tile>(thing.kind), std::max(2, static_cast<int>(2 * thing.halfWidth)));
                stamp(screen, picture, static_cast<int>(thing.x) - picture.width / 2 - left,
                      static_cast<int>(thing.y) + 1 - thing.height - top);
            } else if (thing.behind == behind) {
                drawBody(thing, pictureOf(thing), thing.facing > 0);
            }
        }
    };
    drawThings(true);
    const int side = kScreenSide / kTilePixels + 1;
    levels::Area{left / kTilePixels, top / kTilePixels, side, side}.intersected(tiles.area()).forEach([&](auto cell) {
        if (const Tile now = world.terrain().at(cell); isDrawnInPlace(now)) {
            stamp(screen, tile(now == tiles[cell] ? joinedLookAt(world.course(), cell) : levels::Look{now}),
                  cell.x * kTilePixels - left, cell.y * kTilePixels - top);
        }
        if (const levels::Relief* shape = world.course().reliefAt(cell)) {
            stamp(screen, relief(*shape), cell.x * kTilePixels - left, cell.y * kTilePixels - top);
        }
    });
    drawThings(false);
    if (world.hero().invulnerableTicks / 2 % 2 == 0) { // it blinks after a hit
        drawBody(world.hero(), heroIn(world), world.hero().facing < 0);
    }
    return screen;
}

std::vector<Sprite> EditorCamera::sprites() const {
    return mapped(drawn_, [](const auto& drawn) { return Sprite{drawn.first, drawn.second}; });
}

std::filesystem::path spriteFolderOf(std::filesystem::path video) {
    return video.replace_extension(".sprites");
}

int filmLives(const levels::Course& course, std::span<const Life> lives, const std::filesystem::path& video,
              const Job& job) {
    if (suffixOf(video) != ".mkv") {
        throw Error(Place{video}, "play is filmed as .mkv");
    }
    EditorCamera camera;
    VideoWriter writer(video, EditorCamera::kScreenSide, EditorCamera::kScreenSide, play::kBeatsPerSecond);
    std::string log = "frame,left,right,up,down,jump,run\n";
    int frames = 0;
    for (const Life& life : lives) {
        levels::World world(course);
        for (const play::Buttons held : life) {
            job.progress(static_cast<double>(&life - lives.data()) / static_cast<double>(lives.size()), "Filming");
            world.step(held);
            writer.write(camera.shoot(world));
            log += std::to_string(frames++);
            for (const Button button :
                 {Button::Left, Button::Right, Button::Up, Button::Down, Button::Jump, Button::Run}) {
                log += holds(held, button) ? ",1" : ",0";
            }
            log += '\n';
        }
    }
    writer.finish();
    writeFileAtomically(buttonLogPath(video), log);
    for (const Sprite& sprite : camera.sprites()) {
        writeFileAtomically(spriteFolderOf(video) / (sprite.name + ".png"), encodePng(sprite.picture));
    }
    return frames;
}

} // namespace triptych::games
