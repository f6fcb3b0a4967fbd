#include "core/levels/formats/ldtk/project.h"

#include "core/io/files.h"
#include "core/io/json_numbers.h"
#include "core/io/text.h"
#include "core/levels/formats/common/json_text.h"
#include "core/levels/formats/common/opened_map.h"
#include "core/levels/formats/common/references.h"
#include "core/levels/formats/common/rewriting.h"
#include "core/levels/formats/common/role_guess.h"

#include <fmt/format.h>

namespace triptych::levels::ldtk {

JsonFile::JsonFile(const std::filesystem::path& file, std::string content)
    : bytes(std::move(content)), json(parseJson(decodeText(bytes, file), {file})) {
    // These hold the values of the designer's own fields, which may be any number. "toc" only repeats them.
    constexpr std::array<std::string_view, 5> kFree{"__value", "params", "min", "max", "seed"};
    for (const auto& [key, value] : json.items()) {
        if (key != "toc") {
            requireModestNumbers(value, key, file, kFree);
        }
    }
}

std::string JsonFile::edited() const {
    const std::string text = decodeText(bytes);
    return encodedLike(patchedJson(text, Json::parse(text), json), bytes);
}

Json& Project::Level::json() {
    if (!path.empty() && !file) {
        file.emplace(path, readFile(path));
    }
    return file ? file->json : *entry;
}

Project::Project(const std::filesystem::path& path, std::string content)
    : path_(path), file_(path, std::move(content)) {
    if (!json().contains("defs") || !valueAt(json(), "levels").is_array()) {
        throw Error({path}, "this is not an LDtk project");
    }
    const auto addLevels = [&](Json& world, const std::string& prefix) {
        for (Json& entry : world.at("levels").get_ref<Json::array_t&>()) {
            const std::string own = valueAt(entry, "layerInstances").is_array() ? "" : textAt(entry, "externalRelPath");
            levels_.push_back(
                {prefix + textAt(entry, "identifier"), &world, &entry, resolveReference(own, path.parent_path())});
        }
    };
    addLevels(json(), "");
    if (json().contains("worlds")) {
        for (Json& world : json()["worlds"]) {
            addLevels(world, textAt(world, "identifier") + "/");
        }
    }
    if (levels_.empty()) {
        throw Error({path}, "the project has no levels");
    }
}

std::vector<std::string> Project::levelNames() const {
    std::vector<std::string> names;
    std::ranges::transform(levels_, std::back_inserter(names), &Level::name);
    return names;
}

Project::Level& Project::level(const std::string& name) {
    const auto found = std::ranges::find(levels_, name, &Level::name);
    if (found == levels_.end()) {
        throw Error({path_},
                    fmt::format("there is no level \"{}\". The levels are: {}", name, join(levelNames(), ", ")));
    }
    return *found;
}

std::vector<Project::Level*> Project::presentLevels() {
    std::vector<Level*> present;
    for (Level& level : levels_) {
        if (level.path.empty() || level.file || exists(level.path)) {
            present.push_back(&level);
        }
    }
    return present;
}

const Json& Project::definition(const char* kind, const Json& uid) const {
    static const Json kNone = Json::object();
    const Json& all = valueAt(file_.json.at("defs"), kind);
    const auto found = std::find_if(all.begin(), all.end(), [&](const Json& each) { return each.at("uid") == uid; });
    return found == all.end() ? kNone : *found;
}

const Json& valueAt(const Json& json, const char* key) {
    static const Json kNull;
    const auto found = json.find(key);
    return found == json.end() ? kNull : *found;
}

std::string textAt(const Json& json, const char* key) {
    return valueAt(json, key).is_string() ? json[key].get<std::string>() : std::string();
}

std::optional<Tile> roleOfEntity(const Json& definition) {
    std::optional<Tile> role = guessRole(textAt(definition, "identifier"));
    for (const Json& tag : definition.value("tags", Json::array())) {
        role = role ? role : guessRole(tag.get<std::string>());
    }
    return role;
}

std::vector<int> intGridOf(const Json& layer) {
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

} // namespace triptych::levels::ldtk
