#include "core/levels/formats/map_file.h"

#include "core/io/files.h"
#include "core/io/resources.h"
#include "core/levels/formats/common/rewriting.h"
#include "core/levels/formats/ldtk/ldtk_format.h"
#include "core/levels/formats/settings_file.h"
#include "core/levels/formats/text_format.h"
#include "core/levels/formats/tiled/tiled_format.h"
#include "core/levels/map/editing.h"
#include "core/levels/map/roles.h"
#include "core/levels/roles/survey.h"
#include <triptych/error.h>

#include <fmt/format.h>

namespace triptych::levels {
namespace {

std::optional<MapFormat> formatNamedBy(const std::filesystem::path& file) {
    static const std::map<std::string, MapFormat> kFormats{
        {".txt", MapFormat::Text},      {".tmx", MapFormat::Tmx},        {".xml", MapFormat::Tmx},
        {".tmj", MapFormat::TiledJson}, {".json", MapFormat::TiledJson}, {".ldtk", MapFormat::Ldtk}};
    const auto found = kFormats.find(suffixOf(file));
    return found == kFormats.end() ? std::nullopt : std::optional(found->second);
}

MapFormat requireFormat(const std::filesystem::path& file) {
    const std::string suffix = suffixOf(file);
    if (suffix == ".ldtkl") {
        throw Error({file}, "this is one level of an LDtk project. Open the .ldtk file that it belongs to.");
    }
    if (suffix == ".tsx" || suffix == ".tsj" || suffix == ".tx" || suffix == ".world") {
        throw Error({file}, "this is a Tiled tileset, template or world, not a map. Open a map that goes with it.");
    }
    if (const auto format = formatNamedBy(file)) {
        return *format;
    }
    std::error_code missing;
    throw Error({file}, is_directory(file, missing)
                            ? R"(this is a folder, not a level. "level report" takes a whole one)"
                            : "a level's name must end in .txt, .tmx, .tmj, .json or .ldtk");
}

OpenedMap readMap(const std::filesystem::path& file, const OpenOptions& options, const Definition& game) {
    if (std::error_code reason; !exists(file, reason)) { // Said before anything about its name.
        throw Error({file}, "cannot be read: " + (reason ? reason.message() : "No such file or directory"));
    }
    const MapFormat format = requireFormat(file);
    if (format == MapFormat::Text) {
        return readTextMap(file, options.legend, game);
    }
    if (format == MapFormat::Ldtk) {
        return readLdtkLevel(file, options.part);
    }
    return readTiledMap({.format = format, .path = file, .content = readFile(file)});
}

/// Another game's text level can be read only with its legend, so that goes with it to where it would not be found.
void copyLegend(const MapSource& source, const std::filesystem::path& file) {
    const auto folder = absolute(file).lexically_normal().parent_path();
    const auto name = source.companion.filename();
    const auto above = folder.parent_path() / name;
    if (!name.empty() && !exists(folder / name) && !(exists(above) && readFile(above) == source.companionContent)) {
        writeFileAtomically(folder / name, source.companionContent);
    }
}

void saveTiledMap(const Map& map, MapFormat format, const std::filesystem::path& file,
                  std::vector<std::string>& notes) {
    const TiledFile tiled = writeTiledMap(map, format, file);
    // A designer may have repainted the tileset, so one that is there already stays.
    if (const auto image = absolute(file).parent_path() / kOwnTilesetImage; tiled.usesOwnTileset && !exists(image)) {
        const auto theirs = map.source->path.parent_path() / kOwnTilesetImage;
        const bool hasTheirs = !map.source->path.empty() && exists(theirs);
        writeFileAtomically(image, readFile(hasTheirs ? theirs : resourcePath("art/levels") / kOwnTilesetImage));
    }
    for (const auto& [name, bytes] : tiled.images) {
        writeIfChanged(file.parent_path() / name, bytes);
        notes.push_back(fmt::format("A JSON map cannot hold an image, so one was saved beside it as {}.", name));
    }
    writeIfChanged(file, tiled.content);
}

} // namespace

OpenedMap openMap(const std::filesystem::path& file, const OpenOptions& options) {
    std::vector<std::string> warnings;
    const SharedDefinition game = options.game ? options.game : rememberedGame(file, warnings);
    OpenedMap opened = readMap(file, options, *game);
    opened.warnings.append_range(warnings);
    opened.map.game = game;
    opened.map.movement = game->movement;
    // Saving resolves references from here, whatever the current folder is by then.
    MapSource source = *opened.map.source;
    source.path = absolute(file);
    opened.map.source = std::make_shared<const MapSource>(std::move(source));
    readSettings(opened.map, file);
    surveyRoles(opened.map, opened.warnings);
    return opened;
}

std::vector<std::string> saveMap(const Map& map, const std::filesystem::path& file, const SaveOptions& options) {
    const MapFormat format = requireFormat(file);
    const MapFormat original = map.source->format;
    std::vector<std::string> notes;
    std::optional<std::vector<MapObject>> pieces;
    Map remembered = map;
    if (format == MapFormat::Ldtk && original != MapFormat::Ldtk) {
        throw Error({file}, "only a level that came from an LDtk project can be saved as one. Use .tmx, .tmj or .txt.");
    }
    if (format == MapFormat::Ldtk) {
        const bool hasMoved = exists(options.project) && formatNamedBy(options.project) == format;
        LdtkSaved saved = writeLdtkLevel(map, hasMoved ? options.project : map.source->path, file);
        notes = std::move(saved.notes);
        pieces = std::move(saved.leftovers);
    } else if (format == MapFormat::Text) {
        writeIfChanged(file, writeTextMap(map, options, notes));
        if (original == MapFormat::Text && !options.vglc) {
            copyLegend(*map.source, file);
        }
    } else if (original == MapFormat::Tmx || original == MapFormat::TiledJson) {
        saveTiledMap(map, format, file, notes);
    } else {
        const Level level = flatten(map);
        saveTiledMap(mapFromLevel(level), format, file, notes);
        remembered.win = level.win; // What the old format implied, the new one must be told.
        if (original == MapFormat::Ldtk) {
            notes.emplace_back(
                "This map holds the level's roles in Triptych's tiles, without its LDtk art and fields.");
        }
    }
    try {
        writeSettings(remembered, file, pieces);
    } catch (const std::exception& error) {
        notes.push_back(fmt::format("The level is saved, but not its roles, locks and movement: {}", error.what()));
    }
    return notes;
}

bool isMapFile(const std::filesystem::path& file) {
    const std::string suffix = suffixOf(file);
    if (suffix != ".txt" && suffix != ".json" && suffix != ".xml") {
        return formatNamedBy(file) || suffix == ".ldtkl" || suffix == ".tsx";
    }
    try {
        const std::string content = readFile(file);
        return suffix == ".txt" ? looksLikeTextMap(content) : content.contains("tilewidth");
    } catch (const Error&) {
        return true; // Opening it will say what is wrong.
    }
}

Map mapFromLevel(const Level& level) {
    Map map = readTiledMap({.content = blankTiledMap(level.tiles.width(), level.tiles.height())}).map;
    map.game = level.game;
    map.movement = level.movement;
    map.win = level.win;
    // The tileset begins with every standard role in its own order.
    level.tiles.area().forEach([&](Cell cell) {
        if (const Tile tile = level.tiles[cell]; tile <= Tile::Exit) {
            map.layers.front().cells.set(cell, std::to_underlying(tile));
        } else {
            placePiece(map, cell, tile);
        }
    });
    return map;
}

} // namespace triptych::levels
