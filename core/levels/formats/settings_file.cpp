#include "core/levels/formats/settings_file.h"

#include "core/io/files.h"
#include "core/levels/formats/settings/stored_settings.h"
#include "core/levels/map/editing.h"
#include "core/levels/map/roles.h"

namespace triptych::levels {
namespace {

Json piecesAsJson(const Map& map, const std::vector<MapObject>& pieces) {
    Json list = Json::array();
    for (const MapObject& piece : pieces) {
        const Cell cell = cellsOf(map, {}, piece, Tile::Start).front();
        list.push_back({{"role", piece.type}, {"column", cell.x}, {"row", cell.y}});
    }
    return list;
}

} // namespace

std::filesystem::path settingsFileFor(const std::filesystem::path& level) {
    return Sheet::fileOf(level);
}

SharedDefinition rememberedGame(const std::filesystem::path& level, std::vector<std::string>& warnings) {
    return StoredSettings(level, "").game(warnings);
}

void readSettings(Map& map, const std::filesystem::path& level) {
    StoredSettings stored(level, map.source->part);
    stored.under(map.game).applyTo(map);
    const Sheet& own = stored.own();
    const auto listAt = [&](const char* key) {
        return own.json().value(key, Json::object()).value(map.source->part, Json::array());
    };
    try {
        map.lockedColumns = listAt("locked").get<std::set<int>>();
        for (const Json& piece : listAt("pieces")) {
            placePiece(map, {piece.at("column").get<int>(), piece.at("row").get<int>()},
                       own.roles({{"pieces", piece.at("role")}}, stored.checksRoles()).at("pieces"));
        }
    } catch (const Json::exception& error) {
        throw Error({settingsFileFor(level)}, causeOf(error));
    }
}

void writeSettings(const Map& map, const std::filesystem::path& level,
                   const std::optional<std::vector<MapObject>>& pieces) {
    StoredSettings stored(level, map.source->part);
    stored.setForLevel(Settings::of(map), false);
    stored.setRoles(map.roles);
    Json& json = stored.own().json();
    const auto store = [&](const char* key, const Json& list) {
        const std::string part = suffixOf(level) == ".ldtk" ? map.source->part : "";
        if (!list.empty() || json.value(key, Json()).contains(part)) {
            json[key][part] = list;
        }
    };
    store("locked", map.lockedColumns);
    if (pieces) {
        store("pieces", piecesAsJson(map, *pieces));
    }
    stored.own().save();
}

} // namespace triptych::levels
