#pragma once

#include "core/games/graph/picture.h"

#include <filesystem>
#include <string>
#include <vector>

namespace triptych::games {

/// Reads a folder of images, each named by its stem, or cuts one image as a sheet.
std::vector<Sprite> readSprites(const std::filesystem::path& folderOrSheet);

/// The sprites to look for: those given, without repeats, then the mirror image of each that has none among them.
struct SpriteSet {
    std::vector<Sprite> sprites;
    std::vector<int> mirrorOf;              ///< each sprite's mirror image, which may be itself
    int givenCount = 0;                     ///< sprites from here on are mirror images, named as their originals
    int tileSize = 16;                      ///< the commonest size among square sprites
    bool wereFound = false;                 ///< cut from the footage, and so less exact than a sheet
    std::vector<std::pair<int, int>> twins; ///< found sprites that look like poses of one thing

    explicit SpriteSet(std::vector<Sprite> given = {});
    [[nodiscard]] int size() const { return static_cast<int>(sprites.size()); }
    [[nodiscard]] const Picture& picture(int sprite) const { return sprites[sprite].picture; }
    [[nodiscard]] int givenOf(int sprite) const { return sprite < givenCount ? sprite : mirrorOf[sprite]; }
    [[nodiscard]] bool isTileSized(int sprite) const {
        return picture(sprite).width == tileSize && picture(sprite).height == tileSize;
    }
};

} // namespace triptych::games
