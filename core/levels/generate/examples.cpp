#include "core/levels/generate/examples.h"

#include "core/levels/edit/layers.h"
#include "core/levels/map/roles.h"

#include <fmt/ranges.h>

namespace triptych::levels::generate {
namespace {

/// An example with fewer whole columns than this in the map's tiles is left out.
constexpr double kLeastUsableShare = 0.25;

/// Finds a map's own number for the tiles of an example.
class Translator {
public:
    Translator(const Map& example, const Map& map)
        : example_(&example), map_(&map),
          byRole_(example.hasOwnArt() && map.hasOwnArt() &&
                  (map.source->format != MapFormat::Text || example.source->format != MapFormat::Text)) {
        for (const auto& [id, kind] : byRole_ || example.catalog == map.catalog ? TileCatalog() : *map.catalog) {
            numbers_.try_emplace(identityOf(kind), id);
        }
    }

    std::optional<TileId> operator()(TileId id) {
        const auto [entry, isNew] = known_.try_emplace(withoutFlips(id));
        if (isNew) {
            entry->second = find(withoutFlips(id));
        }
        return entry->second.transform([&](TileId own) { return own | (id - withoutFlips(id)); });
    }

private:
    std::optional<TileId> find(TileId id) {
        const TileKind* kind = example_->kindOf(id);
        if (id == 0 || (!byRole_ && example_->catalog == map_->catalog)) {
            return id;
        }
        if (kind == nullptr) {
            return std::nullopt;
        }
        if (byRole_) { // Triptych's tiles take their joined forms when they are saved.
            const auto same = std::ranges::find_if(*map_->catalog, [&](const auto& entry) {
                return entry.second.offered && entry.second.role == kind->role;
            });
            return same == map_->catalog->end() ? std::nullopt : std::optional(same->first);
        }
        const auto found = numbers_.find(identityOf(*kind));
        return found == numbers_.end() ? std::nullopt : std::optional(found->second);
    }

    /// A tileset may be renamed, renumbered or copied to another folder, and is still the same.
    std::string identityOf(const TileKind& kind) {
        if (!kind.picture) {
            return fmt::format("{} {} {}", map_->source->format == MapFormat::Text ? "" : kind.set, kind.name,
                               std::to_underlying(kind.role.value_or(Tile::Air)));
        }
        const Picture& picture = *kind.picture;
        const auto [entry, isNew] = sizes_.try_emplace(picture.file.string());
        if (std::error_code missing; isNew) {
            entry->second = picture.embedded ? picture.embedded->size() : file_size(picture.file, missing);
        }
        return fmt::format("{} {} {},{} {}", picture.file.filename().string(), entry->second, picture.area.x,
                           picture.area.y, kind.name);
    }

    const Map* example_;
    const Map* map_;
    bool byRole_;
    std::unordered_map<std::string, TileId> numbers_;
    std::unordered_map<std::string, std::uintmax_t> sizes_;
    std::unordered_map<TileId, std::optional<TileId>> known_;
};

/// How much of an example a map has the tiles for.
struct Overlap {
    bool hasTiles = false;
    bool sharesAny = false;
    std::set<int> lostColumns;
    std::set<std::string> lackingSets;
};

Overlap overlapOf(const Map& example, const Map& map) {
    Translator translate(example, map);
    Overlap overlap;
    for (const Layer& layer : example.layers) {
        layer.cells.area().forEach([&](Cell cell) {
            const TileId id = layer.cells.at(cell);
            overlap.hasTiles = overlap.hasTiles || id != 0;
            if (id != 0 && translate(id)) {
                overlap.sharesAny = true;
            } else if (id != 0) {
                overlap.lostColumns.insert(cell.x);
                const TileKind* kind = example.kindOf(id);
                overlap.lackingSets.insert(kind != nullptr ? kind->set : "?");
            }
        });
    }
    return overlap;
}

bool holdsAnything(const Layer& layer) {
    bool any = !layer.objects.empty();
    layer.cells.area().forEach([&](Cell cell) { any = any || layer.cells.at(cell) != 0; });
    return any;
}

/// The layer of a map that stands for one of an example: that of its name, or else the only one of its kind.
std::optional<std::size_t> counterpartOf(const Map& example, std::size_t index, const Map& map) {
    const Layer& layer = example.layers[index];
    const auto isNamesake = [&](const Layer& other) { return other.kind == layer.kind && other.name == layer.name; };
    auto earlier = std::ranges::count_if(std::span(example.layers).first(index), isNamesake);
    for (std::size_t own = 0; own < map.layers.size(); ++own) {
        if (isNamesake(map.layers[own]) && earlier-- == 0) {
            return own;
        }
    }
    const auto isAlone = [&](const Map& each) {
        return std::ranges::count(each.layers, layer.kind, &Layer::kind) == 1;
    };
    if (layer.kind == Layer::Kind::Tiles && isAlone(example) && isAlone(map)) {
        return std::ranges::find(map.layers, layer.kind, &Layer::kind) - map.layers.begin();
    }
    return std::nullopt;
}

/// Each goes in front of the layer that it is in front of in the example.
void addMissingLayers(Map& canvas, const Map& example) {
    std::size_t behind = 0;
    for (std::size_t index = 0; index < example.layers.size() && !canvas.layers.empty(); ++index) {
        const Layer& model = example.layers[index];
        if (const auto own = counterpartOf(example, index, canvas)) {
            behind = *own;
        } else if (model.kind != Layer::Kind::Scenery && holdsAnything(model) && canChangeLayers(canvas)) {
            behind = addLayer(canvas, model.kind, model.name, behind);
            canvas.layers[behind].role = model.role;
            canvas.layers[behind].visible = model.visible;
        }
    }
}

/// What is known of whole layers, tiles and classes holds in every level of a game.
void addRoles(Map& canvas, const Map& example) {
    const auto merge = [](auto& into, const auto& from) {
        std::ranges::copy_if(from, std::inserter(into, into.end()),
                             [](const auto& entry) { return !entry.first.starts_with(kOwnRolePrefix); });
    };
    Guesses guesses = *canvas.guesses;
    merge(guesses, *example.guesses);
    canvas.guesses = std::make_shared<const Guesses>(std::move(guesses));
    merge(canvas.roles, example.roles);
}

class Adopter {
public:
    Adopter(const Map& map, const Map& canvas) : map_(&map), canvas_(&canvas), translate_(map, canvas) {
        for (std::size_t index = 0; index < map.layers.size(); ++index) {
            layers_.push_back(counterpartOf(map, index, canvas));
        }
    }

    Example run() {
        Example example{.name = exampleNameOf(*map_),
                        .level = flatten(*map_),
                        .hasOwnArt = map_->hasOwnArt(),
                        .tiles = std::vector<Grid<TileId>>(canvas_->layers.size()),
                        .tileRoles = std::vector<std::map<TileId, Tile>>(canvas_->layers.size()),
                        .untranslated = {map_->width, map_->height},
                        .contents = contentsOf(*map_)};
        example.roles = example.level.roles();
        Map terrain = *map_;
        for (const Prop& prop : example.contents.props) {
            takeOut(terrain, {.tiles = prop.tiles});
        }
        for (std::size_t index = 0; index < terrain.layers.size(); ++index) {
            addTiles(terrain.layers[index], layers_[index], example);
        }
        std::erase_if(example.contents.slabs, [&](Slab& slab) { return !adopt(slab.layer, slab.object); });
        std::erase_if(example.contents.props, [&](Prop& prop) {
            return !std::ranges::all_of(prop.objects, [&](auto& each) { return adopt(each.layer, each.object); }) ||
                   !std::ranges::all_of(prop.tiles, [&](auto& each) { return adopt(each.layer, each.id); });
        });
        return example;
    }

private:
    void addTiles(const Layer& layer, std::optional<std::size_t> own, Example& example) {
        if (own && layer.kind == Layer::Kind::Tiles) {
            example.tiles[*own] = {map_->width, map_->height};
        }
        layer.cells.area().intersected(map_->area()).forEach([&](Cell cell) {
            const TileId id = layer.cells.at(cell);
            if (const auto translated = id != 0 && own ? translate_(id) : std::nullopt) {
                example.tiles[*own][cell] = *translated;
                if (!example.tileRoles[*own].contains(*translated)) {
                    example.tileRoles[*own][*translated] = roleOf(*map_, layer, id);
                }
            } else if (id != 0) {
                example.untranslated[cell] = 1;
            }
        });
    }

    bool adopt(std::size_t& layer, TileId& id) {
        const auto own = layers_[layer];
        const auto translated = translate_(id);
        layer = own.value_or(0);
        id = translated.value_or(0);
        return own && translated;
    }

    bool adopt(std::size_t& layer, MapObject& object) {
        const MapPoint offset = map_->layers[layer].offset;
        const ObjectClass* known = classOf(*canvas_, object);
        if (known != nullptr && !translate_(object.tile)) { // An entity's picture is its class's affair.
            object.tile = 0;
        }
        if (!adopt(layer, object.tile) || (canvas_->classes && known == nullptr)) {
            return false;
        }
        object.tile = object.tile == 0 && known != nullptr ? known->model.tile : object.tile;
        object.position = object.position + offset - canvas_->layers[layer].offset;
        object.original = map_->source == canvas_->source ? object.original : MapObject::Original{};
        return true;
    }

    const Map* map_;
    const Map* canvas_;
    Translator translate_;
    std::vector<std::optional<std::size_t>> layers_;
};

} // namespace

std::string exampleNameOf(const Map& map) {
    const MapSource& source = *map.source;
    return !source.part.empty() ? source.part : (source.path.empty() ? "this level" : source.path.filename().string());
}

bool sharesTiles(const Map& example, const Map& map) {
    const Overlap overlap = overlapOf(example, map);
    // Text levels of two games have a symbol or two in common, and little else.
    const bool isOtherText = example.source->format == MapFormat::Text &&
                             example.source->companionContent != map.source->companionContent &&
                             std::ssize(overlap.lostColumns) > (1 - kLeastUsableShare) * example.width;
    return (overlap.sharesAny || !overlap.hasTiles) && !isOtherText;
}

std::optional<std::string> whyUnusable(const Map& example, const Map& map) {
    if (!sharesTiles(example, map)) {
        return "it shares no tileset with " + exampleNameOf(map);
    }
    if (const Overlap overlap = overlapOf(example, map);
        std::ssize(overlap.lostColumns) > (1 - kLeastUsableShare) * example.width) {
        return fmt::format("it is drawn with the tileset \"{}\", which it does not share with {}",
                           fmt::join(overlap.lackingSets, "\" and \""), exampleNameOf(map));
    }
    if (!map.hasOwnArt() && (example.tileWidth != map.tileWidth || example.tileHeight != map.tileHeight)) {
        return "its tiles are of another size than those of " + exampleNameOf(map);
    }
    return std::nullopt;
}

std::vector<Example> adopt(Map& canvas, std::span<const Map> maps) {
    for (const Map& map : maps) {
        addMissingLayers(canvas, map);
        addRoles(canvas, map);
    }
    std::vector<Example> examples{Adopter(canvas, canvas).run()};
    for (const Map& map : maps) {
        examples.push_back(Adopter(map, canvas).run());
    }
    return examples;
}

} // namespace triptych::levels::generate
