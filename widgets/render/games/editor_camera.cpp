#include "widgets/render/games/editor_camera.h"

#include "core/games/learning/vision/button_log.h"
#include "core/games/learning/vision/picture_file.h"
#include "core/games/learning/vision/video.h"
#include "core/io/files.h"
#include "core/io/text.h"
#include <triptych/error.h>

#include <fmt/format.h>

namespace triptych::games {
namespace {

using levels::kTilePixels;
using levels::Tile;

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

} // namespace

const Picture& EditorCamera::tile(levels::Look look) {
    const std::string name =
        fmt::format("{}_{}", replaceAll(std::string(factsOf(look.tile).key), "-", "_"), look.joints);
    Picture& picture = drawn_[name];
    return picture.empty() ? picture = hardened(art_.image(look, kTilePixels)) : picture;
}

const Picture& EditorCamera::figure(levels::Sprite sprite, std::string_view name, int pixels) {
    Picture& picture = drawn_[fmt::format("{}_{}", name, pixels)];
    return picture.empty() ? picture = hardened(art_.image(sprite, pixels)) : picture;
}

const Picture& EditorCamera::pictureOf(const levels::Actor& actor) {
    static constexpr std::array kNames{"flower", "bullet", "shell", "fireball", "growth", "fire", "life"};
    const int kind = std::to_underlying(actor.kind);
    const int sprite = kind - std::to_underlying(levels::ActorKind::Flower);
    if (sprite < 0) {
        return tile({static_cast<Tile>(std::to_underlying(actor.winged ? Tile::WingedWalker : Tile::Walker) + kind)});
    }
    return figure(static_cast<levels::Sprite>(std::to_underlying(levels::Sprite::Flower) + sprite), kNames.at(sprite));
}

const Picture& EditorCamera::heroIn(const levels::World& world) {
    const levels::Player& hero = world.player();
    const int pixels = hero.power == levels::Power::Small ? kTilePixels : kTilePixels * 3 / 2;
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
    const int left = std::max(0, follow(world.player().x, tiles.width()));
    const int top = follow(world.player().y, tiles.height());
    Picture screen = Picture::blank(kScreenSide, kScreenSide, kSky);
    const auto drawBody = [&](const levels::Body& body, const Picture& picture, bool isMirrored) {
        stamp(screen, isMirrored ? mirrored(picture) : picture, static_cast<int>(body.x) - picture.width / 2 - left,
              static_cast<int>(body.y) + 1 - picture.height - top);
    };
    const auto drawActors = [&](bool flowers) {
        for (const levels::Actor& actor : world.actors()) {
            if (actor.alive && (actor.kind == levels::ActorKind::Flower) == flowers) {
                drawBody(actor, pictureOf(actor), actor.facing > 0);
            }
        }
    };
    drawActors(true); // they hide in their pipes
    const int side = kScreenSide / kTilePixels + 1;
    levels::Area{left / kTilePixels, top / kTilePixels, side, side}.intersected(tiles.area()).forEach([&](auto cell) {
        if (const Tile now = world.terrain().at(cell); isDrawnInPlace(now)) {
            stamp(screen, tile(now == tiles[cell] ? lookAt(tiles, cell) : levels::Look{now}),
                  cell.x * kTilePixels - left, cell.y * kTilePixels - top);
        }
    });
    drawActors(false);
    drawBody(world.player(), heroIn(world), world.player().facing < 0);
    return screen;
}

std::vector<Sprite> EditorCamera::sprites() const {
    std::vector<Sprite> all;
    all.reserve(drawn_.size());
    for (const auto& [name, picture] : drawn_) {
        all.push_back({name, picture});
    }
    return all;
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
    VideoWriter writer(video, EditorCamera::kScreenSide, EditorCamera::kScreenSide, levels::kTicksPerSecond);
    std::string log = "frame,left,right,up,down,jump,run\n";
    int frames = 0;
    for (const Life& life : lives) {
        levels::World world(course);
        for (const levels::Buttons held : life) {
            job.progress(static_cast<double>(&life - lives.data()) / static_cast<double>(lives.size()), "Filming");
            world.step(held);
            writer.write(camera.shoot(world));
            log += fmt::format("{},{},{},{},{},{},{}\n", frames++, +held.left, +held.right, +held.up, +held.down,
                               +held.jump, +held.run);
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
