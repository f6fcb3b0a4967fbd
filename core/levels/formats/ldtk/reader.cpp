#include "core/io/files.h"
#include "core/io/text.h"
#include "core/levels/formats/common/references.h"
#include "core/levels/formats/common/role_guess.h"
#include "core/levels/formats/ldtk/entities.h"
#include "core/levels/formats/ldtk/ldtk_format.h"
#include "core/levels/formats/ldtk/neighbours.h"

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

class LevelReader {
public:
    LevelReader(Project& project, const Json& level, std::filesystem::path folder)
        : project_(&project), level_(&level), folder_(std::move(folder)) {}

    OpenedMap read() {
        const Json& instances = level_->at("layerInstances");
        const auto firstGrid = std::find_if(instances.begin(), instances.end(),
                                            [](const Json& layer) { return layer.at("__type") == "IntGrid"; });
        const int side = std::max(1, firstGrid == instances.end() ? project_->json().value("defaultGridSize", 16)
                                                                  : firstGrid->at("__gridSize").get<int>());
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
        map.catalog = std::make_shared<const TileCatalog>(std::move(catalog_));
        for (const auto& image : unusable_) {
            opened_.warnings.push_back(fmt::format("The image {} is missing or in a format that only LDtk reads, so "
                                                   "its tiles are not shown.",
                                                   image.string()));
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
        if (json.at("__type") == "Entities") {
            layer.kind = Layer::Kind::Objects;
            for (const Json& entity : json.at("entityInstances")) {
                layer.objects.push_back(readEntity(entity, static_cast<int>(layer.objects.size()) + 1));
            }
        } else if (json.at("__type") == "IntGrid" && json.at("__gridSize") == opened_.map.tileWidth) {
            readIntGrid(json, layer);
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
                                       .roleName = name};
        }
        const std::vector<int> values = intGridOf(json);
        const int width = json.at("__cWid");
        layer.cells = IdGrid(opened_.map.width, opened_.map.height);
        for (int index = 0; index < std::ssize(values); ++index) {
            layer.cells.set({index % width, index / width}, values[index] == 0 ? 0 : base + values[index]);
        }
        layer.cellsUnderDecals = layer.cells;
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
        const Json& definition = project_->definition("entities", json.at("defUid"));
        MapObject object{.id = id,
                         .type = textAt(json, "__identifier"),
                         .position = {json.at("px").at(0), json.at("px").at(1)},
                         .size = {json.value("width", definition.value("width", 0.0)),
                                  json.value("height", definition.value("height", 0.0))},
                         .anchor = {definition.value("pivotX", 0.0), definition.value("pivotY", 0.0)},
                         .role = roleOfEntity(definition),
                         .uid = textAt(json, "iid")};
        if (object.uid.empty()) { // LDtk has had them only since version 1.0.
            object.uid = fmt::format("{}@{},{}", textAt(*level_, "identifier"), object.position.x, object.position.y);
        }
        for (const Json& field : valueAt(json, "fieldInstances")) {
            const Json& value = valueAt(field, "__value");
            object.properties.push_back(
                {.name = textAt(field, "__identifier"),
                 .type = textAt(field, "__type"),
                 .value = value.is_string() || value.is_null() ? textAt(field, "__value") : value.dump()});
        }
        if (const Json tile = json.value("__tile", Json()); tile.is_object()) {
            const Json box = tile.contains("srcRect") ? tile["srcRect"]
                                                      : Json{tile.at("x"), tile.at("y"), tile.at("w"), tile.at("h")};
            object.tile = pictureId(tile.at("tilesetUid"), {box.at(0), box.at(1), box.at(2), box.at(3)});
        }
        return object;
    }

    /// The number for a piece of a tileset's image, or zero if the image cannot be shown.
    TileId pictureId(const Json& tileset, Area area) {
        const auto [entry, isNew] = pictures_.try_emplace({tileset.dump(), area.x, area.y, area.width, area.height});
        const std::string relative = isNew ? textAt(project_->definition("tilesets", tileset), "relPath") : "";
        if (relative.empty()) {
            return entry->second;
        }
        const std::filesystem::path image = resolveReference(relative, folder_);
        if (!is_regular_file(image) || suffixOf(image).starts_with(".ase")) {
            unusable_.insert(image);
            return 0;
        }
        entry->second = kFirstPictureId + static_cast<TileId>(pictures_.size());
        catalog_[entry->second] = {.set = relative,
                                   .name = fmt::format("{},{}", area.x, area.y),
                                   .picture = Picture{image, area},
                                   .offered = false};
        return entry->second;
    }

    Project* project_;
    const Json* level_;
    std::filesystem::path folder_;
    OpenedMap opened_;
    TileCatalog catalog_;
    std::map<std::tuple<std::string, int, int, int, int>, TileId> pictures_;
    std::set<std::filesystem::path> unusable_;
};

} // namespace

OpenedMap readLdtkLevel(const std::filesystem::path& file, const std::string& part) {
    std::filesystem::path reading = file;
    try {
        Project project(file, readFile(file));
        Project::Level& level = part.empty() ? project.levels().front() : project.level(part);
        reading = level.path.empty() ? file : level.path;
        refuseVastNumbers(level.json());
        OpenedMap opened = LevelReader(project, level.json(), absolute(file).parent_path()).read();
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
