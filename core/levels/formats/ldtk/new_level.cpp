#include "core/levels/formats/ldtk/ldtk_format.h"
#include "core/levels/formats/ldtk/project.h"
#include "core/levels/map/auto_rules.h"

namespace triptych::levels {
namespace {

using namespace ldtk;

constexpr const char* kName = "New_level";

void emptyLayer(Json& layer, Cell pixels) {
    const int side = std::max(1, layer.at("__gridSize").get<int>());
    const Cell size{(pixels.x + side - 1) / side, (pixels.y + side - 1) / side};
    layer["__cWid"] = size.x;
    layer["__cHei"] = size.y;
    for (const char* list : {"intGrid", "intGridCsv", "autoLayerTiles", "gridTiles", "entityInstances"}) {
        if (layer.contains(list)) {
            layer[list] = Json::array();
        }
    }
    if (layer.at("__type") == "IntGrid" && layer.contains("intGridCsv")) {
        layer["intGridCsv"] = std::vector<int>(static_cast<std::size_t>(size.x) * size.y);
    }
}

/// The project with nothing in it but an empty level like this one.
Json projectFor(const MapSource& source, Cell pixels) {
    Project project(source.path, source.content);
    const Project::Level& model = project.level(source.part);
    Json level = source.companion.empty() ? *model.entry : JsonFile(source.companion, source.companionContent).json;
    level.erase("__header__");
    level.update({{"identifier", kName},
                  {"pxWid", pixels.x},
                  {"pxHei", pixels.y},
                  {"useAutoIdentifier", false},
                  {"externalRelPath", nullptr},
                  {"__neighbours", Json::array()}});
    for (Json& layer : level.at("layerInstances")) {
        emptyLayer(layer, pixels);
    }
    Json json = project.json();
    json["externalLevels"] = false;
    if (model.world == &project.json()) {
        json["levels"] = Json::array({level});
    } else {
        json["worlds"] = Json::array({*model.world});
        json["worlds"][0]["levels"] = Json::array({level});
    }
    for (Json& contents : json.contains("toc") ? std::span(json["toc"].get_ref<Json::array_t&>()) : std::span<Json>()) {
        contents["instances"] = contents["instancesData"] = Json::array();
    }
    return json;
}

} // namespace

Map blankLdtkLevel(const Map& model, int columns, int rows) {
    const Json project = projectFor(*model.source, {columns * model.tileWidth, rows * model.tileHeight});
    Map map = readLdtkLevel(model.source->path.parent_path() / "", dumpJson(project, 1), {}).map;
    // The rules are run round the cells that have changed, and here they must be run everywhere.
    const IdGrid unknown(Grid<TileId>(columns, rows, kIntGridValueBits));
    for (const Layer& layer : map.layers) {
        const auto source = std::ranges::find(map.layers, layer.rules ? layer.rules->source : -1, &Layer::key);
        if (source != map.layers.end()) {
            source->cellsUnderDecals = unknown;
        }
    }
    return map;
}

} // namespace triptych::levels
