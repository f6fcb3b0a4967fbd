#include "core/io/files.h"
#include "core/io/text.h"
#include "core/levels/formats/common/references.h"
#include "core/levels/formats/common/rewriting.h"
#include "core/levels/formats/ldtk/entities.h"
#include "core/levels/formats/ldtk/ldtk_format.h"
#include "core/levels/formats/ldtk/links.h"
#include "core/levels/formats/ldtk/rules.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace triptych::levels {
namespace {

using namespace ldtk;

void patchIntGrid(const Layer& layer, Json& json) {
    const std::vector<int> before = intGridOf(json);
    const int width = json.at("__cWid");
    std::vector<int> values = before;
    for (int index = 0; index < std::ssize(values); ++index) {
        if (const Cell cell{index % width, index / width}; layer.cells.area().contains(cell)) {
            values[index] = static_cast<int>(layer.cells.at(cell) & kIntGridValueBits);
        }
    }
    if (values == before) {
        return;
    }
    if (json.contains("intGridCsv") || !json.contains("intGrid")) {
        json["intGridCsv"] = values;
    }
    if (json.contains("intGrid")) { // Before version 1.0.
        Json& sparse = json["intGrid"] = Json::array();
        for (int index = 0; index < std::ssize(values); ++index) {
            if (values[index] != 0) {
                sparse.push_back({{"coordId", index}, {"v", values[index] - 1}});
            }
        }
    }
}

void patchEntities(const Project& project, Project::Level& level, const Json& opened, const Layer& layer,
                   std::set<std::string>& unfilled) {
    Json& json = level.json().at("layerInstances").at(layer.key);
    Json& entities = json["entityInstances"] = Json::array();
    for (const MapObject& object : layer.objects) {
        const auto [key, id] = object.original;
        Json entity = id > 0 ? opened.at("layerInstances").at(key).at("entityInstances").at(id - 1) : Json();
        if (object.id > 0) {
            patchEntity(project, entity, object, json.at("__gridSize"));
        }
        entities.push_back(object.id > 0 ? entity : entityFor(project, level, json, object, entity, unfilled));
    }
}

/// The IntGrids that feed rules which could not be read.
std::vector<std::vector<int>> gridsUnderOtherRules(const Project& project, const Map& map, const Json& level) {
    std::set<Json> sources;
    for (int key = 0; const Json& json : level.at("layerInstances")) {
        const auto layer = std::ranges::find(map.layers, key++, &Layer::key);
        const Json& definition = project.definition("layers", valueAt(json, "layerDefUid"));
        if (layer != map.layers.end() && !layer->rules && !valueAt(definition, "autoRuleGroups").empty()) {
            sources.insert(valueAt(definition, json.at("__type") == "IntGrid" ? "uid" : "autoSourceLayerDefUid"));
        }
    }
    std::vector<std::vector<int>> grids;
    for (const Json& json : level.at("layerInstances")) {
        if (json.at("__type") == "IntGrid" && sources.contains(valueAt(json, "layerDefUid"))) {
            grids.push_back(intGridOf(json));
        }
    }
    return grids;
}

/// Entities and the settings file take pieces a cell at a time.
std::vector<MapObject> cellByCell(const Map& map, const Layer& layer) {
    std::vector<MapObject> pieces;
    for (const MapObject& object : layer.objects) {
        if (!isDraggedOut(map, layer, object)) {
            pieces.push_back(object);
            continue;
        }
        const Area area = boundsOf(layer, object).cells(map).intersected(map.area());
        area.forEach([&](Cell cell) {
            const MapBox box = MapBox::of(map, {cell.x, cell.y, 1, 1});
            pieces.push_back({.type = object.type,
                              .position = {box.left, box.top},
                              .size = {box.width(), box.height()},
                              .role = object.role});
        });
    }
    return pieces;
}

LdtkSaved patchLevel(const Map& map, Project& project, Project::Level& level) {
    LdtkSaved saved;
    std::set<std::string> unfilled;
    const Json opened = level.json();
    for (const Layer& layer : map.layers) {
        if (layer.key < 0) { // The pieces come last, after the layers that they are added to.
            std::ranges::copy_if(cellByCell(map, layer), std::back_inserter(saved.leftovers),
                                 [&](const MapObject& piece) { return !addEntity(project, level, piece, unfilled); });
            continue;
        }
        Json& json = level.json().at("layerInstances").at(layer.key);
        if (layer.visible != json.value("visible", true)) {
            json["visible"] = layer.visible;
        }
        if (layer.kind == Layer::Kind::Objects) {
            patchEntities(project, level, opened, layer, unfilled);
        } else if (layer.kind == Layer::Kind::Tiles && json.at("__type") == "IntGrid") {
            patchIntGrid(layer, json);
        }
        patchTiles(project, map, layer, json);
    }
    if (!unfilled.empty()) {
        saved.notes.push_back(fmt::format("New entities have fields with no default. Fill them in in LDtk: {}.",
                                          fmt::join(unfilled, ", ")));
    }
    if (!saved.leftovers.empty()) {
        std::set<std::string> types;
        std::ranges::transform(saved.leftovers, std::inserter(types, types.end()), &MapObject::type);
        saved.notes.push_back(fmt::format(
            "The project has no entity for these pieces, or allows no more of it, so only Triptych sees them: {}.",
            fmt::join(types, ", ")));
    }
    return saved;
}

/// Keeps references to images and other files pointing at them from another folder.
void rebase(Json& json, const std::filesystem::path& from, const std::filesystem::path& to, bool holdsPaths = false) {
    if (json.is_string() && holdsPaths) {
        json = rebaseReference(json.get<std::string>(), from, to);
    }
    const bool isFileField = textAt(json, "__type").contains("FilePath");
    for (auto child = json.begin(); from != to && json.is_structured() && child != json.end(); ++child) {
        const std::string_view key = json.is_object() ? child.key() : std::string_view();
        const bool ofEnum = key == "externalRelPath" && json.contains("values");
        rebase(*child, from, to,
               (holdsPaths && key != "id") || ofEnum || key == "relPath" || key == "bgRelPath" ||
                   key == "__tilesetRelPath" || (isFileField && (key == "__value" || key == "realEditorValues")));
    }
}

/// The level as it was when it was opened, which the map's layers and objects are numbered by.
Json openedLevel(const MapSource& source) {
    return source.companion.empty() ? Project(source.path, source.content).level(source.part).json()
                                    : JsonFile(source.companion, source.companionContent).json;
}

std::vector<Json> entitiesOf(const Json& level) {
    std::vector<Json> entities;
    forEachEntity(level, [&](const Json& entity, const Json&) { entities.push_back(entity); });
    return entities;
}

/// A project under another name takes its levels' files along, into a folder of that name.
void writeFiles(Project& project, const std::filesystem::path& base, const std::filesystem::path& target) {
    const bool inPlace = weakly_canonical(absolute(base)) == weakly_canonical(absolute(target));
    const auto from = folderOf(base);
    const auto to = folderOf(target);
    for (Project::Level* level : project.presentLevels()) {
        if (level->path.empty() || (inPlace && !level->file)) {
            continue;
        }
        rebase(level->json(), from, to);
        const auto relative = target.stem() / level->path.filename();
        if (!inPlace) {
            (*level->entry)["externalRelPath"] = relative.generic_string();
        }
        writeIfChanged(inPlace ? level->path : to / relative, level->file->edited());
    }
    rebase(project.json(), from, to);
    writeIfChanged(target, project.file().edited());
}

LdtkSaved writeProject(const Map& map, const std::filesystem::path& home, const std::filesystem::path& target) {
    const MapSource& source = *map.source;
    const std::filesystem::path& base = exists(home) || !exists(target) ? home : target;
    Project project(base, is_regular_file(base) ? readFile(base) : source.content);
    Project::Level& level = project.level(source.part);
    if (!level.path.empty() && !exists(level.path)) {
        level.file.emplace(level.path, source.companionContent);
    }
    const std::set<std::string> lostAlready = lostEntities(project);
    const Json onDisk = level.json();

    level.json() = openedLevel(source);
    rebase(level.json(), folderOf(source.path), folderOf(base));
    LdtkSaved saved = patchLevel(map, project, level);
    if (gridsUnderOtherRules(project, map, level.json()) != gridsUnderOtherRules(project, map, onDisk)) {
        saved.notes.emplace_back(
            "The IntGrid has changed under rules that only LDtk can run. Refresh its auto-layers in "
            "LDtk and save there before your game loads the project.");
    }
    if (entitiesOf(level.json()) != entitiesOf(onDisk)) {
        updateContents(project, level);
    }
    std::set<std::string> lost = lostEntities(project);
    std::erase_if(lost, [&](const std::string& iid) { return lostAlready.contains(iid); });
    if (const int cleared = clearReferences(project, lost); cleared > 0) {
        saved.notes.push_back(fmt::format("References to deleted entities were cleared, as LDtk does: {}.", cleared));
    }
    if (const std::size_t missing = project.levels().size() - project.presentLevels().size(); missing > 0) {
        saved.notes.push_back(fmt::format("Other levels of the project have lost their files: {}.", missing));
    }
    writeFiles(project, base, target);
    return saved;
}

} // namespace

LdtkSaved writeLdtkLevel(const Map& map, const std::filesystem::path& project, const std::filesystem::path& target) {
    try {
        return writeProject(map, project, target);
    } catch (const Json::exception& error) {
        throw Error({map.source->path}, "this is not what LDtk writes: " + causeOf(error));
    } catch (const Error& error) {
        throw error.place().file.empty() ? Error({project}, error.cause()) : error;
    }
}

} // namespace triptych::levels
