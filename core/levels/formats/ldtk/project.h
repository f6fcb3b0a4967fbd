#pragma once

#include "core/io/json.h"
#include "core/levels/map/map.h"

namespace triptych::levels::ldtk {

/// A JSON file that is edited in memory, and written with only those edits.
struct JsonFile {
    /// Throws Error.
    JsonFile(const std::filesystem::path& file, std::string content);
    std::string edited() const;

    std::string bytes;
    Json json;
};

/// An LDtk project, with its levels found wherever its version and settings put them.
class Project {
public:
    struct Level {
        std::string name;
        Json* world;                  ///< The project itself, unless it has several.
        Json* entry;                  ///< Only a stub if the level has a file to itself.
        std::filesystem::path path;   ///< Of that file, or empty.
        std::optional<JsonFile> file; ///< Once it has been read.

        /// Reads its file if need be. Throws Error.
        Json& json();
    };

    /// Throws Error.
    Project(const std::filesystem::path& path, std::string content);
    Project(const Project&) = delete;
    Project& operator=(const Project&) = delete;

    JsonFile& file() { return file_; }
    Json& json() { return file_.json; }
    const Json& json() const { return file_.json; }
    std::vector<Level>& levels() { return levels_; }
    std::vector<std::string> levelNames() const;
    /// Throws Error, listing those there are.
    Level& level(const std::string& name);
    /// The levels whose files are not missing.
    std::vector<Level*> presentLevels();
    /// The definition with this uid among the "layers", "entities" and so on; an empty object if there is none.
    const Json& definition(const char* kind, const Json& uid) const;

private:
    std::filesystem::path path_;
    JsonFile file_;
    std::vector<Level> levels_;
};

/// The role that the name and tags of an entity's definition suggest.
std::optional<Tile> roleOfEntity(const Json& definition);

/// An IntGrid layer's values, row by row, from either of the forms that LDtk has used.
std::vector<int> intGridOf(const Json& layer);

/// The value under a key; null if there is none, as older versions leave much out.
const Json& valueAt(const Json& json, const char* key);
std::string textAt(const Json& json, const char* key);

/// Calls `visit` with each entity of a level, and its layer.
template <typename Visit>
void forEachEntity(const Json& level, const Visit& visit) {
    for (const Json& layer : valueAt(level, "layerInstances")) {
        for (const Json& entity : valueAt(layer, "entityInstances")) {
            visit(entity, layer);
        }
    }
}

} // namespace triptych::levels::ldtk
