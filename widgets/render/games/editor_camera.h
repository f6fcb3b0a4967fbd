#pragma once

#include "core/exchange/improviser.h"
#include "core/games/learning/vision/sprites.h"
#include "widgets/render/levels/tile_art.h"

#include <map>

namespace triptych::games {

/// Shows the level editor's platformer as a console would: a small scrolling screen of hard-edged sprites.
class EditorCamera {
public:
    static constexpr int kScreenSide = 16 * levels::kTilePixels;

    Picture shoot(const levels::World& world);
    /// Every sprite that has been drawn.
    std::vector<Sprite> sprites() const;

private:
    const Picture& tile(levels::Look look);
    const Picture& figure(levels::Sprite sprite, std::string_view name, int pixels = levels::kTilePixels);
    const Picture& pictureOf(const play::Thing& thing);
    const Picture& deck(levels::Tile kind, int width);
    const Picture& relief(const levels::Relief& shape);
    const Picture& heroIn(const levels::World& world);

    levels::TileArt art_;
    std::map<std::string, Picture> drawn_;
};

/// The folder in which filmLives() puts a video's sprites.
std::filesystem::path spriteFolderOf(std::filesystem::path video);

/// Writes lives as a lossless video, with its button log and a folder of its sprites beside it. Returns the number
/// of frames. Throws Error.
int filmLives(const levels::Course& course, std::span<const Life> lives, const std::filesystem::path& video,
              const Job& job);

} // namespace triptych::games
