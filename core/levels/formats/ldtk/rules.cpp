#include "core/levels/formats/ldtk/rules.h"

#include "core/io/limits.h"

namespace triptych::levels::ldtk {
namespace {

constexpr int kLargestPattern = 9;

/// A number that may be missing or null, kept within what arithmetic on pixels can bear.
double numberAt(const Json& json, const char* key, double fallback = 0) {
    return valueAt(json, key).is_number() ? std::clamp(json[key].get<double>(), -1e4, 1e4) : fallback;
}

Cell pairAt(const Json& json, const char* x, const char* y, int least = -10'000) {
    return {std::max(least, static_cast<int>(numberAt(json, x))), std::max(least, static_cast<int>(numberAt(json, y)))};
}

bool listHas(const Json& list, const Json& value) {
    return std::find(list.begin(), list.end(), value) != list.end();
}

AutoRule ruleFrom(const Json& json) {
    using enum AutoRule::Checker;
    const std::string checker = textAt(json, "checker");
    AutoRule rule{.uid = json.value("uid", 0),
                  .choices = json.value("tileRectsIds", std::vector<std::vector<int>>()),
                  .isStamp = textAt(json, "tileMode") == "Stamp",
                  .pivot = {numberAt(json, "pivotX"), numberAt(json, "pivotY")},
                  .chance = numberAt(json, "chance", 1),
                  .opacity = numberAt(json, "alpha", 1),
                  .breaks = valueAt(json, "breakOnMatch") == true,
                  .mirrorsAcross = valueAt(json, "flipX") == true,
                  .mirrorsDown = valueAt(json, "flipY") == true,
                  .mirrorsChooseAnew = json.contains("tileXOffset"),
                  .period = pairAt(json, "xModulo", "yModulo", 1),
                  .phase = pairAt(json, "xOffset", "yOffset"),
                  .checker = checker == "Horizontal" ? Horizontal : (checker == "Vertical" ? Vertical : None),
                  .shift = pairAt(json, "tileXOffset", "tileYOffset"),
                  .leastScatter = pairAt(json, "tileRandomXMin", "tileRandomYMin"),
                  .mostScatter = pairAt(json, "tileRandomXMax", "tileRandomYMax")};
    for (const Json& number : json.contains("tileRectsIds") ? Json() : valueAt(json, "tileIds")) { // Before 1.5.
        (rule.isStamp && !rule.choices.empty() ? rule.choices.back() : rule.choices.emplace_back()).push_back(number);
    }
    if (valueAt(json, "outOfBoundsValue").is_number()) {
        rule.valueOutside = static_cast<int>(numberAt(json, "outOfBoundsValue"));
    }
    if (valueAt(json, "perlinActive") == true) {
        rule.noiseScale = numberAt(json, "perlinScale", 0.2);
    }
    const int size = std::clamp(static_cast<int>(numberAt(json, "size")), 1, kLargestPattern);
    const Json& pattern = valueAt(json, "pattern");
    for (int index = 0; index < std::min<std::ptrdiff_t>(size * size, std::ssize(pattern)); ++index) {
        if (const auto value = static_cast<int>(std::clamp(pattern[index].get<double>(), -1e9, 1e9)); value != 0) {
            rule.conditions.push_back({{(index % size) - (size / 2), (index / size) - (size / 2)}, value});
        }
    }
    return rule;
}

/// A group may be switched on for single levels, or be meant for some biomes alone.
bool isInForce(const Json& group, const Json& definition, const Json& level, const Json& layer) {
    const bool isActive = valueAt(group, "active") != false;
    const Json& wanted = valueAt(group, "requiredBiomeValues");
    for (const Json& field : valueAt(level, "fieldInstances")) {
        if (isActive && !wanted.empty() && valueAt(field, "defUid") == valueAt(definition, "biomeFieldUid")) {
            const auto isHere = [&](const Json& biome) { return listHas(valueAt(field, "__value"), biome); };
            return valueAt(group, "biomeRequirementMode") == 1 ? std::all_of(wanted.begin(), wanted.end(), isHere)
                                                               : std::any_of(wanted.begin(), wanted.end(), isHere);
        }
    }
    return (isActive && valueAt(group, "isOptional") != true) ||
           listHas(valueAt(layer, "optionalRules"), valueAt(group, "uid"));
}

/// The place among a level's layers of the one with this definition; negative if there is none.
int keyOf(const Json& level, const Json& uid) {
    const Json& layers = level.at("layerInstances");
    const auto found = std::find_if(layers.begin(), layers.end(),
                                    [&](const Json& layer) { return valueAt(layer, "layerDefUid") == uid; });
    return found == layers.end() ? -1 : static_cast<int>(found - layers.begin());
}

Json tileJson(const Project& project, const Json& layer, const RuleTile& tile, Json data) {
    const Area box = boxOfTile(project.definition("tilesets", valueAt(layer, "__tilesetDefUid")), tile.number);
    Json json{{"px", {tile.position.x, tile.position.y}},
              {"src", {box.x, box.y}},
              {"f", tile.mirrors},
              {"t", tile.number},
              {"d", std::move(data)}};
    const std::string version = textAt(project.json(), "jsonVersion");
    if (version >= "1.3.1") {
        json["a"] = tile.opacity == 1 ? Json(1) : Json(tile.opacity);
    }
    return json;
}

/// A cell that is painted loses its whole stack of tiles, as in LDtk.
void patchGridTiles(const Project& project, const Map& map, const Layer& layer, Json& json) {
    const int width = json.at("__cWid");
    const Json& tileset = project.definition("tilesets", valueAt(json, "__tilesetDefUid"));
    const auto cellOf = [&](const Json& tile) {
        return Cell{tile.at("px").at(0).get<int>() / map.tileWidth, tile.at("px").at(1).get<int>() / map.tileHeight};
    };
    const auto isChanged = [&](Cell cell) { return layer.cells.at(cell) != layer.cellsUnderDecals.at(cell); };
    auto& tiles = json.at("gridTiles").get_ref<Json::array_t&>();
    std::erase_if(tiles, [&](const Json& tile) { return isChanged(cellOf(tile)); });
    const Area first = boxOfTile(tileset, 0);
    const int step = boxOfTile(tileset, tilesIn(tileset).x).y - first.y;
    layer.cells.area().intersected({0, 0, width, json.at("__cHei")}).forEach([&](Cell cell) {
        const TileId id = layer.cells.at(cell);
        if (const TileKind* kind = map.kindOf(id); isChanged(cell) && kind != nullptr && kind->picture) {
            const Cell pixels = kind->picture->area.corner() - first.corner();
            const RuleTile tile{.position = {cell.x * map.tileWidth, cell.y * map.tileHeight},
                                .number = (pixels.x / step) + (pixels.y / step * tilesIn(tileset).x),
                                .mirrors =
                                    ((id & kFlippedAcross) != 0 ? 1U : 0U) | ((id & kFlippedDown) != 0 ? 2U : 0U)};
            tiles.push_back(tileJson(project, json, tile, Json::array({cell.x + (cell.y * width)})));
        }
    });
    std::ranges::stable_sort(tiles, {}, [&](const Json& tile) { return std::pair(cellOf(tile).y, cellOf(tile).x); });
}

} // namespace

Cell tilesIn(const Json& tileset) {
    const Area first = boxOfTile(tileset, 0);
    const int step = std::max(1, first.width + static_cast<int>(numberAt(tileset, "spacing")));
    const Cell room = pairAt(tileset, "pxWid", "pxHei") - first.corner() - first.corner();
    return {std::max(1, (room.x + step - 1) / step), std::max(1, (room.y + step - 1) / step)};
}

Area boxOfTile(const Json& tileset, int number) {
    const int side = std::max(1, static_cast<int>(numberAt(tileset, "tileGridSize", 16)));
    const auto [padding, spacing] = pairAt(tileset, "padding", "spacing", 0);
    const int columns = number == 0 ? 1 : tilesIn(tileset).x;
    number = std::clamp(number, 0, 100'000);
    return {padding + (number % columns * (side + spacing)), padding + (number / columns * (side + spacing)), side,
            side};
}

std::optional<AutoRules> rulesOf(const Project& project, const Json& level, const Json& layer) {
    const Json& definition = project.definition("layers", valueAt(layer, "layerDefUid"));
    const Json& sourceUid = valueAt(definition, layer.at("__type") == "IntGrid" ? "uid" : "autoSourceLayerDefUid");
    const Json& tileset = project.definition("tilesets", valueAt(layer, "__tilesetDefUid"));
    if (valueAt(definition, "autoRuleGroups").empty() || tileset.empty() || keyOf(level, sourceUid) < 0) {
        return std::nullopt;
    }
    AutoRules rules{.source = keyOf(level, sourceUid),
                    .blocker = keyOf(level, valueAt(definition, "autoTilesKilledByOtherLayerUid")),
                    .area = Area{0, 0, layer.at("__cWid"), layer.at("__cHei")}.intersected(
                        {0, 0, limits::kLevelColumns, limits::kLevelRows}),
                    .seed = layer.value("seed", 0),
                    .gridSize = static_cast<int>(numberAt(layer, "__gridSize")),
                    .mirrorsAddUp = !textAt(project.json(), "jsonVersion").starts_with("0."),
                    .pivot = {numberAt(definition, "tilePivotX"), numberAt(definition, "tilePivotY")},
                    .tilesetColumns = tilesIn(tileset).x,
                    .opaque = textAt(valueAt(tileset, "cachedPixelData"), "opaqueTiles")};
    for (const Json& value : valueAt(project.definition("layers", sourceUid), "intGridValues")) {
        rules.groupOfValue[value.value("value", 0)] = value.value("groupUid", 0);
    }
    for (const Json& group : definition["autoRuleGroups"]) {
        for (const Json& rule : isInForce(group, definition, level, layer) ? valueAt(group, "rules") : Json()) {
            if (valueAt(rule, "active") != false) {
                rules.rules.push_back(ruleFrom(rule));
            }
        }
    }
    for (const Json& tile : valueAt(layer, "autoLayerTiles")) {
        if (!tile.contains("t") || valueAt(tile, "d").size() != 2 || rules.area.empty()) {
            return std::nullopt;
        }
        const int place = tile["d"].at(1);
        rules.stored.push_back({.rule = tile["d"].at(0),
                                .cell = {place % rules.area.width, place / rules.area.width},
                                .position = {tile.at("px").at(0), tile.at("px").at(1)},
                                .number = tile["t"],
                                .mirrors = tile.value("f", 0U) & 3U,
                                .opacity = tile.value("a", 1.0)});
    }
    return rules;
}

void patchTiles(const Project& project, const Map& map, const Layer& layer, Json& json) {
    if (json.at("__type") == "Tiles" && layer.cells != layer.cellsUnderDecals) {
        patchGridTiles(project, map, layer, json);
    }
    if (const auto tiles = layer.rules ? ruleTilesOf(map, layer) : std::vector<RuleTile>();
        layer.rules && tiles != layer.rules->stored) {
        Json list = Json::array();
        for (const RuleTile& tile : tiles) {
            list.push_back(
                tileJson(project, json, tile, {tile.rule, tile.cell.x + (tile.cell.y * layer.rules->area.width)}));
        }
        json["autoLayerTiles"] = std::move(list);
    }
}

} // namespace triptych::levels::ldtk
