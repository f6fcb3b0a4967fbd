#include "core/levels/formats/settings_file.h"

#include "core/io/files.h"
#include "core/io/json.h"
#include "core/io/text.h"
#include "core/levels/formats/common/json_text.h"
#include "core/levels/formats/common/rewriting.h"
#include "core/levels/games/game_library.h"
#include "core/levels/map/editing.h"
#include "core/levels/map/roles.h"

#include <fmt/format.h>

namespace triptych::levels {
namespace {

constexpr std::string_view kFormat = "triptych-level-settings";
constexpr int kVersion = 1;

Json readJson(const std::filesystem::path& file) {
    Json json = parseJson(readTextFile(file), {file});
    requireFormat(json, kFormat, kVersion, file);
    return json;
}

/// Where a game that has no file of its own, such as a fresh blend, goes when its level is saved.
std::filesystem::path companionGameOf(const std::filesystem::path& level) {
    return level.string() + ".game";
}

/// How a level names its game: a file by the way there, so that the two can move together.
std::string referenceTo(const Definition& game, const std::filesystem::path& level) {
    const std::filesystem::path source =
        game.source.empty() ? absolute(companionGameOf(level)) : std::filesystem::path(game.source);
    return source.is_absolute() ? source.lexically_normal()
                                      .lexically_proximate(absolute(level).lexically_normal().parent_path())
                                      .generic_string()
                                : game.source;
}

/// A level that has been under another game may hold that game's keys, which are kept for it.
std::string roleFrom(const Json& key, const Json& settings, const std::filesystem::path& file) {
    if (!settings.contains("game") && !standardGame()->kindNamed(key.get<std::string>())) {
        throw Error({file}, fmt::format("{} is not a role", key.dump()));
    }
    return key;
}

Movement movementFrom(const Json& json, Movement movement, const std::filesystem::path& file) {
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

SharedDefinition rememberedGame(const std::filesystem::path& level, std::vector<std::string>& warnings) {
    const std::filesystem::path file = settingsFileFor(level);
    std::error_code missing;
    const Json name = exists(file, missing) ? readJson(file).value("game", Json()) : Json();
    if (!name.is_string()) {
        return standardGame();
    }
    const std::filesystem::path reference = name.get<std::string>();
    Definition game = *standardGame();
    try {
        SharedDefinition loaded = loadDefinition(reference.string(), level.parent_path());
        if (reference != companionGameOf(level).filename()) {
            return loaded;
        }
        game = *loaded;
        game.source.clear();
    } catch (const Error& error) {
        warnings.push_back(
            fmt::format("The level's game could not be loaded, so it is played as {}. {}", game.name, error.what()));
        game.source = (reference.has_extension() ? absolute(level).parent_path() / reference : reference).string();
    }
    return std::make_shared<const Definition>(std::move(game));
}

void readSettings(Map& map, const std::filesystem::path& level) {
    const std::filesystem::path file = settingsFileFor(level);
    if (!exists(file)) {
        return;
    }
    try {
        const Json json = readJson(file);
        if (json.value("game", standardGame()->source) == referenceTo(*map.game, level)) {
            map.movement = movementFrom(json.value("movement", Json::object()), map.movement, file);
        }
        map.lockedColumns = json.value("locked", Json::object()).value(map.source->part, std::set<int>());
        const Json roles = json.value("roles", Json::object());
        for (const auto& [key, role] : roles.items()) {
            map.roles[key] = roleFrom(role, json, file);
        }
        for (const Json& piece : json.value("pieces", Json::object()).value(map.source->part, Json::array())) {
            placePiece(map, {piece.at("column").get<int>(), piece.at("row").get<int>()},
                       roleFrom(piece.at("role"), json, file));
        }
    } catch (const Json::exception& error) {
        throw Error({file}, causeOf(error));
    }
}

void writeSettings(const Map& map, const std::filesystem::path& level,
                   const std::optional<std::vector<MapObject>>& pieces) {
    const std::filesystem::path file = settingsFileFor(level);
    const bool ldtk = suffixOf(level) == ".ldtk";
    if (!exists(file) && map.game == standardGame() && map.roles.empty() && map.movement == Movement{} &&
        map.lockedColumns.empty() && (!pieces || pieces->empty())) {
        return;
    }
    const Json before = exists(file) ? readJson(file) : Json{{"format", kFormat}, {"version", kVersion}};
    Json json = before;
    if (map.game != standardGame() || json.contains("game")) {
        json["game"] = referenceTo(*map.game, level);
    }
    if (map.game->source.empty() && map.game->engine) {
        map.game->engine->save(companionGameOf(level));
    }
    for (const auto& [key, field] : kMovementKeys) {
        json["movement"][key] = map.movement.*field;
    }
    if (json.contains("game") && map.movement == map.game->movement) {
        json.erase("movement"); // So that it follows the game's.
    }
    json["roles"] = map.roles;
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
