#include "core/levels/formats/settings_file.h"

#include "core/io/files.h"
#include "core/io/json.h"
#include "core/io/text.h"
#include "core/levels/formats/common/json_text.h"
#include "core/levels/formats/common/rewriting.h"
#include "core/levels/map/editing.h"
#include "core/levels/map/roles.h"

#include <fmt/format.h>

namespace triptych::levels {
namespace {

constexpr std::string_view kFormat = "triptych-level-settings";
constexpr int kVersion = 1;

constexpr auto kMovementKeys = std::to_array<std::pair<const char*, double Movement::*>>({
    {"player_width", &Movement::playerWidth},
    {"player_height", &Movement::playerHeight},
    {"jump_height", &Movement::jumpHeight},
    {"jump_distance", &Movement::jumpDistance},
});

Json readJson(const std::filesystem::path& file) {
    Json json = parseJson(readTextFile(file), {file});
    requireFormat(json, kFormat, kVersion, file);
    return json;
}

Tile roleFrom(const Json& key, const std::filesystem::path& file) {
    const auto role = tileForKey(key.get<std::string>());
    if (!role) {
        throw Error({file}, fmt::format("{} is not a role", key.dump()));
    }
    return *role;
}

Movement movementFrom(const Json& json, const std::filesystem::path& file) {
    Movement movement;
    for (const auto& [key, field] : kMovementKeys) {
        movement.*field = json.value(key, movement.*field);
        if (movement.*field < kLeastMovement.*field || movement.*field > kMostMovement.*field) {
            throw Error({file}, fmt::format("{} must be from {} to {} tiles, not {}", key, kLeastMovement.*field,
                                            kMostMovement.*field, movement.*field));
        }
    }
    return movement;
}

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
    return level.string() + ".triptych";
}

void readSettings(Map& map, const std::filesystem::path& level) {
    const std::filesystem::path file = settingsFileFor(level);
    if (!exists(file)) {
        return;
    }
    try {
        const Json json = readJson(file);
        map.movement = movementFrom(json.value("movement", Json::object()), file);
        map.lockedColumns = json.value("locked", Json::object()).value(map.source->part, std::set<int>());
        const Json roles = json.value("roles", Json::object());
        for (const auto& [key, role] : roles.items()) {
            map.roles[key] = roleFrom(role, file);
        }
        for (const Json& piece : json.value("pieces", Json::object()).value(map.source->part, Json::array())) {
            placePiece(map, {piece.at("column").get<int>(), piece.at("row").get<int>()},
                       roleFrom(piece.at("role"), file));
        }
    } catch (const Json::exception& error) {
        throw Error({file}, causeOf(error));
    }
}

void writeSettings(const Map& map, const std::filesystem::path& level,
                   const std::optional<std::vector<MapObject>>& pieces) {
    const std::filesystem::path file = settingsFileFor(level);
    const bool ldtk = suffixOf(level) == ".ldtk";
    if (!exists(file) && map.roles.empty() && map.movement == Movement{} && map.lockedColumns.empty() &&
        (!pieces || pieces->empty())) {
        return;
    }
    const Json before = exists(file) ? readJson(file) : Json{{"format", kFormat}, {"version", kVersion}};
    Json json = before;
    for (const auto& [key, field] : kMovementKeys) {
        json["movement"][key] = map.movement.*field;
    }
    json["roles"] = Json::object();
    for (const auto& [key, role] : map.roles) {
        json["roles"][key] = factsOf(role).key;
    }
    const auto store = [&](const char* key, const Json& list) {
        const std::string part = ldtk ? map.source->part : "";
        if (!list.empty() || before.value(key, Json()).contains(part)) {
            json[key][part] = list;
        }
    };
    store("locked", map.lockedColumns);
    if (pieces) {
        store("pieces", piecesAsJson(map, *pieces));
    }
    const std::string bytes = exists(file) ? readFile(file) : dumpJson(json, 2) + "\n";
    writeIfChanged(file, exists(file) ? encodedLike(patchedJson(decodeText(bytes), before, json), bytes) : bytes);
}

} // namespace triptych::levels
