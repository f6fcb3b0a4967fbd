#include "core/levels/formats/ldtk/links.h"

namespace triptych::levels::ldtk {
namespace {

/// In a linear world, levels store no position: they lie in a row, this far apart.
constexpr int kLinearGap = 48;

Cell cornerOf(const Project::Level& level) {
    const std::string layout = textAt(*level.world, "worldLayout");
    if (!layout.starts_with("Linear")) {
        return {level.entry->value("worldX", 0), level.entry->value("worldY", 0)};
    }
    const bool across = layout == "LinearHorizontal";
    int along = 0;
    for (const Json* earlier = &level.world->at("levels").front(); earlier != level.entry; ++earlier) {
        along += earlier->value(across ? "pxWid" : "pxHei", 0) + kLinearGap;
    }
    return across ? Cell{along, 0} : Cell{0, along};
}

Json exportedFields(const Json& definition, const Json& entity) {
    Json fields = Json::object();
    for (const Json& field : valueAt(definition, "fieldDefs")) {
        for (const Json& instance : valueAt(entity, "fieldInstances")) {
            if (field.value("exportToToc", false) && instance.at("defUid") == field.at("uid")) {
                fields[textAt(field, "identifier")] = instance.at("__value");
            }
        }
    }
    return fields;
}

/// Puts a level's rows in the place of its old ones, in a list that follows the order of the levels.
void replaceRows(Json& list, const Json& rows, Project& project, const Project::Level& level) {
    std::set<std::string> earlier;
    for (const Project::Level* other = project.levels().data(); other != &level; ++other) {
        earlier.insert(textAt(*other->entry, "iid"));
    }
    const auto levelOf = [](const Json& row) { return textAt(row.contains("iids") ? row["iids"] : row, "levelIid"); };
    auto& all = list.get_ref<Json::array_t&>();
    std::erase_if(all, [&](const Json& row) { return levelOf(row) == textAt(*level.entry, "iid"); });
    all.insert(std::ranges::find_if(all, [&](const Json& row) { return !earlier.contains(levelOf(row)); }),
               rows.begin(), rows.end());
}

/// Calls `visit` with each field, of a level or of its entities, that refers to entities.
template <typename Visit>
void forEachReference(Json& json, const Visit& visit) {
    if (textAt(json, "__type").contains("EntityRef")) {
        visit(json);
    }
    for (const char* key : {"layerInstances", "entityInstances", "fieldInstances"}) {
        if (json.contains(key)) {
            for (Json& child : json[key]) {
                forEachReference(child, visit);
            }
        }
    }
}

} // namespace

void updateContents(Project& project, Project::Level& level) {
    if (!project.json().contains("toc")) {
        return;
    }
    const Json& flags = valueAt(project.json(), "flags");
    const bool oldFormToo = std::find(flags.begin(), flags.end(), "ExportOldTableOfContentData") != flags.end();
    const std::string world = textAt(*level.world, level.world == &project.json() ? "dummyWorldIid" : "iid");
    const Cell corner = cornerOf(level);
    for (Json& contents : project.json()["toc"]) {
        Json references = Json::array();
        Json rows = Json::array();
        forEachEntity(level.json(), [&](const Json& entity, const Json& layer) {
            if (entity.at("__identifier") != contents.at("identifier")) {
                return;
            }
            references.push_back({{"worldIid", world},
                                  {"levelIid", textAt(*level.entry, "iid")},
                                  {"layerIid", textAt(layer, "iid")},
                                  {"entityIid", textAt(entity, "iid")}});
            rows.push_back({{"iids", references.back()},
                            {"worldX", corner.x + entity.at("px").at(0).get<int>()},
                            {"worldY", corner.y + entity.at("px").at(1).get<int>()},
                            {"widPx", entity.at("width")},
                            {"heiPx", entity.at("height")},
                            {"fields", exportedFields(project.definition("entities", entity.at("defUid")), entity)}});
        });
        if (contents.contains("instancesData")) {
            replaceRows(contents["instancesData"], rows, project, level);
        }
        if (contents.contains("instances") && (oldFormToo || !contents.contains("instancesData"))) {
            replaceRows(contents["instances"], references, project, level);
        }
    }
}

std::set<std::string> lostEntities(Project& project) {
    std::set<std::string> lost;
    if (!project.file().bytes.contains("F_EntityRef")) {
        return lost; // And the other levels' files need not be read.
    }
    for (Project::Level* level : project.presentLevels()) {
        forEachReference(level->json(), [&](const Json& field) {
            const Json& value = field.at("__value");
            for (const Json& reference : value.is_array() ? value : Json::array({value})) {
                lost.insert(textAt(reference, "entityIid"));
            }
        });
    }
    for (Project::Level* level : project.presentLevels()) {
        forEachEntity(level->json(), [&](const Json& entity, const Json&) { lost.erase(textAt(entity, "iid")); });
    }
    lost.erase("");
    return lost;
}

int clearReferences(Project& project, const std::set<std::string>& entities) {
    int cleared = 0;
    const auto isLost = [&](const Json& reference) { return entities.contains(textAt(reference, "entityIid")); };
    for (Project::Level* level : entities.empty() ? std::vector<Project::Level*>() : project.presentLevels()) {
        const int before = cleared;
        forEachReference(level->json(), [&](Json& field) {
            Json& value = field.at("__value");
            Json& stored = field.at("realEditorValues");
            for (std::size_t index = value.is_array() ? value.size() : 0; index-- > 0;) {
                if (isLost(value[index])) {
                    value.erase(index);
                    stored.erase(index);
                    ++cleared;
                }
            }
            if (isLost(value)) {
                value = nullptr;
                stored = Json::array({nullptr});
                ++cleared;
            }
        });
        if (cleared > before) {
            updateContents(project, *level);
        }
    }
    return cleared;
}

} // namespace triptych::levels::ldtk
