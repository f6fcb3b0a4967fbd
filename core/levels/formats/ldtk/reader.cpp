#include "core/io/files.h"
#include "core/io/text.h"
#include "core/levels/formats/common/references.h"
#include "core/levels/formats/common/role_guess.h"
#include "core/levels/formats/ldtk/entities.h"
#include "core/levels/formats/ldtk/ldtk_format.h"
#include "core/levels/formats/ldtk/neighbours.h"
#include "core/levels/formats/ldtk/rules.h"

#include <fmt/format.h>

#include <cmath>
#include <ranges>
#include <set>

namespace triptych::levels {
namespace {

using namespace ldtk;

/// An IntGrid value's tile number is the value plus this much for each layer; pictures are numbered above those.
constexpr TileId kIdsPerLayer = 0x1'0000;
constexpr TileId kFirstPictureId = 0x800'0000;
constexpr int kMostOfferedTiles = 20'000;

/// Converting a vast fraction to a whole number is undefined. The designer's own fields are never converted.
void refuseVastNumbers(const Json& json) {
    if (json.is_number_float() && std::abs(json.get<double>()) > 1e9) {
        throw Error(fmt::format("{} is not a usable number", json.dump()));
    }
    for (auto child = json.begin(); json.is_structured() && child != json.end(); ++child) {
        if (json.is_array() || child.key() != "fieldInstances") {
            refuseVastNumbers(*child);
        }
    }
}

/// That of most of a level's IntGrids.
std::optional<int> usualGridSize(const Json& layers) {
    std::vector<int> sizes;
    for (const Json& layer : layers) {
        if (layer.at("__type") == "IntGrid") {
            sizes.push_back(layer.at("__gridSize"));
        }
    }
    const auto usual = std::ranges::max_element(sizes, {}, [&](int size) { return std::ranges::count(sizes, size); });
    return usual == sizes.end() ? std::nullopt : std::optional(*usual);
}

class LevelReader {
public:
    LevelReader(Project& project, Project::Level& level, std::filesystem::path folder)
        : project_(&project), entry_(&level), level_(&level.json()), folder_(std::move(folder)) {}

    OpenedMap read() {
        const Json& instances = level_->at("layerInstances");
        const int side = std::max(1, usualGridSize(instances).value_or(project_->json().value("defaultGridSize", 16)));
        Map& map = opened_.map;
        map = {.width = 1 + ((level_->at("pxWid").get<int>() - 1) / side),
               .height = 1 + ((level_->at("pxHei").get<int>() - 1) / side),
               .tileWidth = side,
               .tileHeight = side,
               .background = textAt(*level_, "__bgColor")};
        requireSaneSize(map.width, map.height, {});
        for (int key = static_cast<int>(instances.size()) - 1; key >= 0; --key) { // LDtk lists the top layer first.
            map.layers.push_back(readLayer(instances[key], key));
        }
        std::vector<ObjectClass> classes;
        for (auto& [known, entity] : classesFor(*project_, *entry_)) {
            known.model.tile = pictureOf(entity);
            classes.push_back(std::move(known));
        }
        map.classes = std::make_shared<const std::vector<ObjectClass>>(std::move(classes));
        map.catalog = std::make_shared<const TileCatalog>(std::move(catalog_));
        for (const auto& image : unusable_) {
            opened_.warnings.push_back(
                fmt::format("The image {} is missing, so its tiles are not shown.", image.string()));
        }
        return std::move(opened_);
    }

private:
    Layer readLayer(const Json& json, int key) {
        Layer layer{.kind = Layer::Kind::Scenery,
                    .key = key,
                    .name = textAt(json, "__identifier"),
                    .visible = json.value("visible", true),
                    .opacity = json.value("__opacity", 1.0),
                    .offset = {json.value("__pxTotalOffsetX", 0.0), json.value("__pxTotalOffsetY", 0.0)}};
        readDecals(json, layer);
        readRules(json, layer);
        if (json.at("__type") == "Entities") {
            layer.kind = Layer::Kind::Objects;
            for (const Json& entity : json.at("entityInstances")) {
                layer.objects.push_back(readEntity(entity, static_cast<int>(layer.objects.size()) + 1));
                layer.objects.back().original = {key, layer.objects.back().id};
            }
        } else if (json.at("__type") == "IntGrid" && json.at("__gridSize") == opened_.map.tileWidth) {
            readIntGrid(json, layer);
        } else if (json.at("__type") == "Tiles" && json.at("__gridSize") == opened_.map.tileWidth) {
            readGridTiles(json, layer);
        } else if (json.at("__type") == "IntGrid") {
            opened_.warnings.push_back(
                fmt::format("The layer \"{}\" has another grid size, so it is only shown.", layer.name));
        }
        return layer;
    }

    void readIntGrid(const Json& json, Layer& layer) {
        const TileId base = kIdsPerLayer * (layer.key + 1);
        layer.kind = Layer::Kind::Tiles;
        layer.onlySet = layer.name;
        layer.role = guessRole(layer.name);
        int position = 0;
        for (const Json& value :
             project_->definition("layers", json.at("layerDefUid")).value("intGridValues", Json::array())) {
            const int number = value.value("value", ++position);
            const std::string name = textAt(value, "identifier");
            catalog_[base + number] = {.set = layer.name,
                                       .name = name.empty() ? std::to_string(number) : name,
                                       .role = guessRole(name),
                                       .roleName = name,
                                       .colour = textAt(value, "color")};
        }
        const std::vector<int> values = intGridOf(json);
        const int width = json.at("__cWid");
        layer.cells = IdGrid(opened_.map.width, opened_.map.height);
        for (int index = 0; index < std::ssize(values); ++index) {
            layer.cells.set({index % width, index / width}, values[index] == 0 ? 0 : base + values[index]);
        }
        layer.cellsUnderDecals = layer.cells;
    }

    /// The top tile of each stack is the cell's. The decals go on showing the whole stack until the cell is painted.
    void readGridTiles(const Json& json, Layer& layer) {
        const Json& uid = valueAt(json, "__tilesetDefUid");
        const Json& tileset = project_->definition("tilesets", uid);
        const Cell count = tilesIn(tileset);
        if (tileset.empty() || count.x > kMostOfferedTiles / count.y || pictureId(uid, boxOfTile(tileset, 0)) == 0) {
            return;
        }
        for (int number = 0; number < count.x * count.y; ++number) {
            TileKind& kind = catalog_.at(pictureId(uid, boxOfTile(tileset, number)));
            kind.offered = true;
            layer.onlySet = kind.set;
        }
        const Json& layers = level_->at("layerInstances");
        const bool hasGrid = std::any_of(layers.begin(), layers.end(),
                                         [](const Json& other) { return other.at("__type") == "IntGrid"; });
        layer.kind = Layer::Kind::Tiles;
        layer.role = hasGrid ? Tile::Air : guessRole(layer.name);
        layer.cells = IdGrid(opened_.map.width, opened_.map.height);
        for (const Decal& decal : layer.decals ? std::span(*layer.decals) : std::span<const Decal>()) {
            layer.cells.set(MapBox::around({decal.position}).cells(opened_.map).corner(), decal.tile);
        }
        layer.cellsUnderDecals = layer.cells;
    }

    void readRules(const Json& json, Layer& layer) {
        std::optional<AutoRules> rules = rulesOf(*project_, *level_, json);
        if (!rules) {
            return;
        }
        const Json& uid = json.at("__tilesetDefUid");
        const auto admit = [&](int number) {
            if (!rules->pictures.contains(number)) {
                rules->pictures[number] = pictureId(uid, boxOfTile(project_->definition("tilesets", uid), number));
            }
        };
        std::ranges::for_each(rules->stored, admit, &RuleTile::number);
        for (const AutoRule& rule : rules->rules) {
            std::ranges::for_each(rule.choices | std::views::join, admit);
        }
        layer.rules = std::make_shared<const AutoRules>(std::move(*rules));
    }

    void readDecals(const Json& json, Layer& layer) {
        const Json uid = json.value("__tilesetDefUid", Json());
        const int side = project_->definition("tilesets", uid).value("tileGridSize", opened_.map.tileWidth);
        std::vector<Decal> decals;
        for (const char* list : {"gridTiles", "autoLayerTiles"}) {
            for (const Json& tile : json.value(list, Json::array())) {
                const auto flips = tile.value("f", 0U);
                if (const TileId id = pictureId(uid, {tile.at("src").at(0), tile.at("src").at(1), side, side});
                    id != 0) {
                    decals.push_back(
                        {.position = {tile.at("px").at(0), tile.at("px").at(1)},
                         .tile = id | ((flips & 1U) != 0 ? kFlippedAcross : 0) | ((flips & 2U) != 0 ? kFlippedDown : 0),
                         .opacity = tile.value("a", 1.0F)});
                }
            }
        }
        if (!decals.empty()) {
            layer.decals = std::make_shared<const std::vector<Decal>>(std::move(decals));
        }
    }

    MapObject readEntity(const Json& json, int id) {
        MapObject object = objectFrom(*project_, json);
        object.id = id;
        object.tile = pictureOf(json);
        object.uid = textAt(json, "iid");
        if (object.uid.empty()) { // LDtk has had them only since version 1.0.
            object.uid = fmt::format("{}@{},{}", textAt(*level_, "identifier"), object.position.x, object.position.y);
        }
        return object;
    }

    TileId pictureOf(const Json& entity) {
        const Json& tile = valueAt(entity, "__tile");
        if (!tile.is_object()) {
            return 0;
        }
        const Json box =
            tile.contains("srcRect") ? tile["srcRect"] : Json{tile.at("x"), tile.at("y"), tile.at("w"), tile.at("h")};
        return pictureId(tile.at("tilesetUid"), {box.at(0), box.at(1), box.at(2), box.at(3)});
    }

    /// The number for a piece of a tileset's image, or zero if the image cannot be shown.
    TileId pictureId(const Json& tileset, Area area) {
        const auto [entry, isNew] = pictures_.try_emplace({tileset.dump(), area.x, area.y, area.width, area.height});
        const std::string relative = isNew ? textAt(project_->definition("tilesets", tileset), "relPath") : "";
        if (relative.empty()) {
            return entry->second;
        }
        const std::filesystem::path image = resolveReference(relative, folder_);
        if (!is_regular_file(image)) {
            unusable_.insert(image);
            return 0;
        }
        entry->second = kFirstPictureId + static_cast<TileId>(pictures_.size());
        catalog_[entry->second] = {.set = image.filename().string(),
                                   .name = fmt::format("{},{}", area.x, area.y),
                                   .picture = Picture{image, area},
                                   .offered = false};
        return entry->second;
    }

    Project* project_;
    Project::Level* entry_;
    const Json* level_;
    std::filesystem::path folder_;
    OpenedMap opened_;
    TileCatalog catalog_;
    std::map<std::tuple<std::string, int, int, int, int>, TileId> pictures_;
    std::set<std::filesystem::path> unusable_;
};

} // namespace

OpenedMap readLdtkLevel(const std::filesystem::path& file, const std::string& part) {
    return readLdtkLevel(file, readFile(file), part);
}

OpenedMap readLdtkLevel(const std::filesystem::path& file, std::string content, const std::string& part) {
    std::filesystem::path reading = file;
    try {
        Project project(file, std::move(content));
        Project::Level& level = part.empty() ? project.levels().front() : project.level(part);
        reading = level.path.empty() ? file : level.path;
        refuseVastNumbers(level.json());
        OpenedMap opened = LevelReader(project, level, absolute(file).parent_path()).read();
        opened.parts = project.levelNames();
        const auto [wayIn, wayOn] = joinsOf(project, level, opened.map);
        opened.map.source =
            std::make_shared<const MapSource>(MapSource{.format = MapFormat::Ldtk,
                                                        .path = absolute(file),
                                                        .content = std::move(project.file().bytes),
                                                        .part = level.name,
                                                        .companion = level.path,
                                                        .companionContent = level.file ? level.file->bytes : "",
                                                        .entityRoles = rolesWithEntities(project, level),
                                                        .wayIn = wayIn,
                                                        .wayOn = wayOn});
        return opened;
    } catch (const Json::exception& error) {
        throw Error({reading}, "this is not what LDtk writes: " + causeOf(error));
    } catch (const Error& error) {
        throw error.place().file.empty() ? Error({reading}, error.cause()) : error;
    }
}

std::filesystem::path fileOfLdtkLevel(const std::filesystem::path& project, const std::string& part) {
    try {
        return Project(project, readFile(project)).level(part).path;
    } catch (const std::exception&) {
        return {}; // Reading or saving the project says what is wrong with it.
    }
}

} // namespace triptych::levels
