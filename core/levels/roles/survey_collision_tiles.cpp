#include "core/io/files.h"
#include "core/io/png.h"
#include "core/levels/map/roles.h"
#include "core/levels/roles/survey.h"

#include <fmt/format.h>

#include <bit>

namespace triptych::levels {
namespace {

constexpr std::uint32_t kFaintest = 0x20;

/// What the picture of a tile that exists only to be collided with shows.
struct Stencil {
    std::optional<Mask> shape;
    std::uint32_t colour = 0; ///< The commonest, black lettering and outlines aside.
};

Stencil stencilOf(const Pixels& image, Area area) {
    area = area.empty() ? Area{0, 0, image.width, image.height} : area;
    Stencil stencil;
    Mask mask;
    std::map<std::uint32_t, int> counts;
    Area{0, 0, kTilePixels, kTilePixels}.forEach([&](Cell at) {
        const std::uint32_t pixel = image.at(area.x + ((((2 * at.x) + 1) * area.width) / (2 * kTilePixels)),
                                             area.y + ((((2 * at.y) + 1) * area.height) / (2 * kTilePixels)));
        if (pixel >> 24U >= kFaintest) {
            mask.columns[at.x] |= Mask::rows(at.y, at.y);
            counts[pixel & 0xF0F0F0U] += (pixel & 0xC0C0C0U) != 0 ? 1 : 0;
        }
    });
    if (const auto most = std::ranges::max_element(counts, {}, [](const auto& entry) { return entry.second; });
        most != counts.end()) {
        stencil.colour = most->first;
    }
    // An outline stands for all that it encloses. A mere icon, which floats in its cell, stands for the whole cell.
    int anchored = 0;
    int drawn = 0;
    for (std::uint16_t& column : mask.columns) {
        column = column == 0 ? 0 : Mask::rows(std::countr_zero(column), std::bit_width(column) - 1);
        drawn += column != 0 ? 1 : 0;
        anchored += (column & (Mask::rows(0, 0) | Mask::rows(15, 15))) != 0 ? 1 : 0;
    }
    stencil.shape = drawn > 0 && 4 * anchored >= 3 * drawn && !mask.isWhole() ? std::optional(mask) : std::nullopt;
    return stencil;
}

/// Tiles that look alike but for their shape, and so presumably act alike.
struct Family {
    std::vector<TileId> ids;
    std::set<Cell> cells;
    std::set<Cell> wholeCells;
};

Guess guessFor(const Family& family, const std::string& subject) {
    const auto beside = std::ranges::count_if(family.cells, [&](Cell cell) {
        return family.cells.contains({cell.x - 1, cell.y}) || family.cells.contains({cell.x + 1, cell.y});
    });
    if (stackedShare(family.wholeCells) < 0.3) {
        return {"one-way", "They are not the first kind of collision tile, and lie in thin rows.", true, subject};
    }
    if (5 * beside < std::ssize(family.cells)) {
        return {"ladder", "They are not the first kind of collision tile, and stand in thin columns.", true, subject};
    }
    return {"", "They are not the first kind of collision tile, so they may do something else.", true, subject};
}

} // namespace

void surveyCollisionTiles(Map& map, Guesses& guesses) {
    std::map<TileId, std::set<Cell>> uses;
    std::set<std::string> artSets;
    for (const Layer& layer : map.layers) {
        const bool collides = isCollisionLayer(layer);
        TileId last = 0;
        layer.cells.area().forEach([&](Cell cell) {
            const TileId id = withoutFlips(layer.cells.at(cell));
            if (id != 0 && collides) {
                uses[id].insert(cell);
            } else if (id != 0 && std::exchange(last, id) != id && map.kindOf(id) != nullptr) {
                artSets.insert(map.kindOf(id)->set);
            }
        });
    }
    // A visible layer's tiles are the game's art, unless other layers draw that with tilesets of their own.
    const bool isDrawnElsewhere =
        !artSets.empty() || map.source->format == MapFormat::Ldtk ||
        std::ranges::any_of(map.layers, [](const Layer& layer) { return isCollisionLayer(layer) && !layer.visible; });
    TileCatalog catalog = *map.catalog;
    std::map<std::filesystem::path, Pixels> images;
    const auto stencilFor = [&](TileId id) {
        const std::optional<Picture>& picture = catalog[id].picture;
        if (!picture) {
            return Stencil{.colour = id};
        }
        const auto [image, isNew] = images.try_emplace(picture->file);
        if (std::error_code missing; isNew && (picture->embedded || is_regular_file(picture->file, missing))) {
            image->second = decodePng(picture->embedded ? *picture->embedded : readFile(picture->file));
        }
        return stencilOf(image->second, picture->area);
    };
    std::map<std::uint32_t, Family> families;
    for (const auto& [id, cells] : uses) {
        TileKind& tile = catalog[id];
        if (!isDrawnElsewhere || tile.role || tile.collision || artSets.contains(tile.set)) {
            continue;
        }
        const Stencil stencil = stencilFor(id);
        tile.collision = stencil.shape;
        Family& family = families[stencil.colour];
        family.ids.push_back(id);
        family.cells.insert_range(cells);
        family.wholeCells.insert_range(tile.collision ? std::set<Cell>() : cells);
    }
    for (const auto& [colour, family] : families) {
        const TileKind& sample = catalog[family.ids.front()];
        const TileId first =
            std::ranges::find(catalog, sample.set, [](const auto& entry) { return entry.second.set; })->first;
        const std::string subject = fmt::format("the tiles like {} of \"{}\"", sample.name, sample.set);
        const Guess guess =
            colour == stencilFor(first).colour || (families.size() == 1 && stackedShare(family.wholeCells) > 0.3)
                ? Guess{"", "They are on the collision layer.", false, subject}
                : guessFor(family, subject);
        for (const TileId id : family.ids) {
            guesses[catalog[id].key()] = guess;
        }
    }
    if (!families.empty()) {
        map.catalog = std::make_shared<const TileCatalog>(std::move(catalog));
    }
}

} // namespace triptych::levels
