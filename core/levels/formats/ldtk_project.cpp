#include "core/levels/formats/ldtk_project.h"

#include "core/io/text.h"
#include "core/levels/formats/role_guess.h"

#include <fmt/format.h>

namespace triptych::levels {

std::string textAt(const Json& json, const char* key) {
    return json.contains(key) && json[key].is_string() ? json[key].get<std::string>() : std::string();
}

LdtkProject::LdtkProject(std::filesystem::path file)
    : file_(std::move(file)), json_(parseJson(readTextFile(file_), {file_})) {
    if (!json_.contains("defs") || !json_.contains("levels")) {
        throw Error({file_}, "this is not an LDtk project");
    }
    const auto addLevels = [this](Json& levels, const std::string& prefix) {
        for (Json& level : levels) {
            names_.push_back(prefix + textAt(level, "identifier"));
            entries_.push_back(&level);
        }
    };
    addLevels(json_["levels"], "");
    if (json_.contains("worlds")) {
        for (Json& world : json_["worlds"]) {
            addLevels(world.at("levels"), textAt(world, "identifier") + "/");
        }
    }
    if (names_.empty()) {
        throw Error({file_}, "the project has no levels");
    }
}

Json& LdtkProject::entry(const std::string& name) {
    const auto found = std::ranges::find(names_, name);
    if (found == names_.end()) {
        throw Error({file_}, fmt::format("there is no level \"{}\". The levels are: {}", name, join(names_, ", ")));
    }
    return *entries_[found - names_.begin()];
}

std::filesystem::path LdtkProject::fileOf(const Json& entry) const {
    const std::string relative = textAt(entry, "externalRelPath");
    const bool inlined = entry.contains("layerInstances") && entry["layerInstances"].is_array();
    return relative.empty() || inlined ? std::filesystem::path() : file_.parent_path() / relative;
}

const Json& LdtkProject::definition(const char* kind, const Json& uid) const {
    static const Json kNone = Json::object();
    const Json& all = json_.at("defs").at(kind);
    const auto found = std::find_if(all.begin(), all.end(), [&](const Json& each) { return each.at("uid") == uid; });
    return found == all.end() ? kNone : *found;
}

std::optional<Tile> LdtkProject::roleOfEntity(const Json& definition) {
    std::optional<Tile> role = guessRole(textAt(definition, "identifier"));
    for (const Json& tag : definition.value("tags", Json::array())) {
        role = role ? role : guessRole(tag.get<std::string>());
    }
    return role;
}

std::vector<int> LdtkProject::intGridOf(const Json& layer) {
    const int width = layer.at("__cWid");
    const int height = layer.at("__cHei");
    requireSaneSize(width, height, {});
    std::vector<int> values = layer.value("intGridCsv", std::vector<int>());
    const bool sparse = values.empty();
    values.resize(static_cast<std::size_t>(width) * height);
    for (const Json& cell : sparse ? layer.value("intGrid", Json::array()) : Json::array()) {
        if (const auto index = cell.at("coordId").get<std::size_t>(); index < values.size()) {
            values[index] = cell.at("v").get<int>() + 1;
        }
    }
    return values;
}

} // namespace triptych::levels
