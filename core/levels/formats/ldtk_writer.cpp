#include "core/common/random.h"
#include "core/io/files.h"
#include "core/io/text.h"
#include "core/levels/formats/ldtk_project.h"
#include "core/levels/formats/pretty_json.h"

#include <fmt/format.h>

#include <cmath>

namespace triptych::levels {
namespace {

/// Returns whether any value changed.
bool patchIntGrid(const Layer& layer, Json& json) {
    constexpr TileId kValueBits = 0xFFFF;
    const std::vector<int> before = LdtkProject::intGridOf(json);
    const int width = json.at("__cWid");
    std::vector<int> values = before;
    Json sparse = Json::array();
    for (int index = 0; index < std::ssize(values); ++index) {
        if (const Cell cell{index % width, index / width}; layer.cells.area().contains(cell)) {
            values[index] = static_cast<int>(layer.cells.at(cell) & kValueBits);
        }
        if (values[index] != 0) {
            sparse.push_back({{"coordId", index}, {"v", values[index] - 1}});
        }
    }
    if (values == before) {
        return false;
    }
    json["intGridCsv"] = values;
    if (json.contains("intGrid")) { // Before version 1.0.
        json["intGrid"] = sparse;
    }
    return true;
}

void moveEntity(Json& entity, MapPoint position, int gridSize) {
    const auto shift = [&](const char* worldKey, std::size_t axis, double to) {
        const auto pixel = static_cast<int>(std::lround(to));
        const int from = entity["px"][axis];
        if (pixel != from && entity.contains(worldKey) && entity[worldKey].is_number()) {
            entity[worldKey] = entity[worldKey].get<int>() + pixel - from;
        }
        if (pixel != from) {
            entity["px"][axis] = pixel;
            // A pivot on the right or bottom edge lies in the cell before it.
            const int inward = entity.value("__pivot", Json{0, 0}).at(axis) == 1 ? 1 : 0;
            entity["__grid"][axis] = (pixel - inward) / std::max(1, gridSize);
        }
    };
    shift("__worldX", 0, position.x);
    shift("__worldY", 1, position.y);
}

void patchEntities(const Layer& layer, Json& json) {
    Json kept = Json::array();
    for (const MapObject& object : layer.objects) {
        kept.push_back(json.at("entityInstances").at(object.id - 1));
        moveEntity(kept.back(), object.position, json.at("__gridSize"));
    }
    json["entityInstances"] = std::move(kept);
}

/// An identifier in UUID form that is the same every time this piece is saved.
std::string identifierFor(const std::string& description) {
    Random random(stableHash(description));
    const std::string digits = fmt::format("{:016x}{:016x}", random.next(), random.next());
    return fmt::format("{}-{}-4{}-8{}-{}", digits.substr(0, 8), digits.substr(8, 4), digits.substr(13, 3),
                       digits.substr(17, 3), digits.substr(20));
}

/// Adds a piece as the project's own entity of that role, with default fields.
void addEntity(const MapObject& piece, const Json& definitions, Json& level) {
    const auto definition = std::find_if(definitions.begin(), definitions.end(), [&](const Json& each) {
        return LdtkProject::roleOfEntity(each) == piece.role;
    });
    Json& layers = level.at("layerInstances");
    const auto layer =
        std::find_if(layers.begin(), layers.end(), [](const Json& each) { return each.at("__type") == "Entities"; });
    if (definition == definitions.end() || layer == layers.end()) {
        return;
    }
    const MapPoint pivot{definition->value("pivotX", 0.0), definition->value("pivotY", 0.0)};
    Json entity{{"__identifier", definition->at("identifier")},
                {"__grid", {0, 0}},
                {"__pivot", {pivot.x, pivot.y}},
                {"__tags", definition->value("tags", Json::array())},
                {"__tile", definition->value("tileRect", Json())},
                {"__smartColor", definition->value("color", "#ffffff")},
                {"iid", identifierFor(fmt::format("{} {} {} {} {}", textAt(level, "iid"), piece.type, piece.position.x,
                                                  piece.position.y, layer->at("entityInstances").size()))},
                {"width", definition->at("width")},
                {"height", definition->at("height")},
                {"defUid", definition->at("uid")},
                {"px", {0, 0}},
                {"fieldInstances", Json::array()},
                {"__worldX", level.value("worldX", 0)},
                {"__worldY", level.value("worldY", 0)}};
    moveEntity(entity, {piece.position.x + (pivot.x * piece.size.x), piece.position.y + (pivot.y * piece.size.y)},
               layer->at("__gridSize"));
    layer->at("entityInstances").push_back(std::move(entity));
}

/// Returns whether an IntGrid changed.
bool patchLevel(const Map& map, const Json& entityDefinitions, Json& level) {
    bool gridChanged = false;
    for (const Layer& layer : map.layers) {
        if (layer.key < 0) { // The pieces come last, after the layers that they are added to.
            for (const MapObject& piece : layer.objects) {
                addEntity(piece, entityDefinitions, level);
            }
            continue;
        }
        Json& json = level.at("layerInstances").at(layer.key);
        if (layer.visible != json.value("visible", true)) {
            json["visible"] = layer.visible;
        }
        if (layer.kind == Layer::Kind::Objects) {
            patchEntities(layer, json);
        } else if (layer.kind == Layer::Kind::Tiles) {
            gridChanged = patchIntGrid(layer, json) || gridChanged;
        }
    }
    return gridChanged;
}

/// Keeps references to images and enum files pointing at them from another folder.
void rebase(Json& json, const std::filesystem::path& from, const std::filesystem::path& to) {
    if (json.is_primitive() || from == to) {
        return;
    }
    for (const char* key : {"relPath", "bgRelPath", "__tilesetRelPath"}) {
        if (const std::string path = textAt(json, key); !path.empty()) {
            json[key] = weakly_canonical(from / path).lexically_proximate(to).generic_string();
        }
    }
    for (Json& child : json) {
        rebase(child, from, to);
    }
}

void writeProject(const Map& map, const std::filesystem::path& home, const std::filesystem::path& target,
                  std::vector<std::string>& notes) {
    const MapSource& source = *map.source;
    const auto base = weakly_canonical(absolute(exists(home) || !exists(target) ? home : target));
    const auto from = base.parent_path();
    const auto to = weakly_canonical(absolute(target)).parent_path();
    const bool inPlace = base == weakly_canonical(absolute(target));
    LdtkProject project(base);
    Json edited = Json::parse(source.content);
    rebase(edited, weakly_canonical(source.path).parent_path(), from);
    if (patchLevel(map, project.json().at("defs").at("entities"), edited)) {
        notes.emplace_back("The IntGrid has changed, and only LDtk can redraw its auto-layers. Refresh them in LDtk "
                           "and save there before your game loads the project.");
    }
    for (const std::string& name : project.levelNames()) {
        Json& entry = project.entry(name);
        const std::filesystem::path own = project.fileOf(entry);
        if (own.empty() && name == source.part) {
            entry = edited;
        } else if (!own.empty() && (name == source.part || !inPlace)) {
            Json level = name == source.part ? edited : parseJson(readTextFile(own), {own});
            rebase(level, from, to);
            if (!inPlace) {
                entry["externalRelPath"] = (target.stem() / own.filename()).generic_string();
            }
            writeFileAtomically(to / textAt(entry, "externalRelPath"), prettyJson(level));
        }
    }
    rebase(project.json(), from, to);
    writeFileAtomically(target, prettyJson(project.json()));
}

} // namespace

void writeLdtkLevel(const Map& map, const std::filesystem::path& project, const std::filesystem::path& target,
                    std::vector<std::string>& notes) {
    try {
        writeProject(map, project, target, notes);
    } catch (const Json::exception& error) {
        throw Error({map.source->path}, "this is not what LDtk writes: " + causeOf(error));
    }
}

} // namespace triptych::levels
