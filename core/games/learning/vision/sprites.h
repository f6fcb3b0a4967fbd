#pragma once

#include "core/games/graph/picture.h"

#include <filesystem>
#include <string>
#include <vector>

namespace triptych::games {

/// Reads a folder of images, each named by its stem, or cuts one image as a sheet.
std::vector<Sprite> readSprites(const std::filesystem::path& folderOrSheet);

/// The textured squares that repeat on a grid in a frame: the tiles of a game that came with no sheet.
std::vector<Sprite> proposeTiles(const Picture& frame);

/// The sprites to look for: those given, without repeats, then the mirror image of each that has none among them.
struct SpriteSet {
    std::vector<Sprite> sprites;
    std::vector<int> mirrorOf; ///< each sprite's mirror image, which may be itself
    int givenCount = 0;        ///< sprites from here on are mirror images, named as their originals
    int tileSize = 16;         ///< the commonest size among square sprites

    explicit SpriteSet(std::vector<Sprite> given = {});
    [[nodiscard]] int size() const { return static_cast<int>(sprites.size()); }
    [[nodiscard]] const Picture& picture(int sprite) const { return sprites[sprite].picture; }
    [[nodiscard]] bool isTileSized(int sprite) const {
        return picture(sprite).width == tileSize && picture(sprite).height == tileSize;
    }
};

} // namespace triptych::games
