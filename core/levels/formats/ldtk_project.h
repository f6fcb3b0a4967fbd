#pragma once

#include "core/io/json.h"
#include "core/levels/formats/map_file.h"

namespace triptych::levels {

/// Reads one level of an LDtk project; the first if `part` is empty.
OpenedMap readLdtkLevel(const std::filesystem::path& file, const std::string& part);

/// Saves a level's IntGrid and entity edits into the project as it is on disk now, at `target`.
/// Adds to `notes` what LDtk has to do about them.
void writeLdtkLevel(const Map& map, const std::filesystem::path& project, const std::filesystem::path& target,
                    std::vector<std::string>& notes);

/// An LDtk project file, with its levels found wherever its version and settings put them.
class LdtkProject {
public:
    explicit LdtkProject(std::filesystem::path file);
    LdtkProject(const LdtkProject&) = delete;
    LdtkProject& operator=(const LdtkProject&) = delete;

    Json& json() { return json_; }
    const std::vector<std::string>& levelNames() const { return names_; }
    /// The project's own entry for a level, which is only a stub if the level has a file to itself.
    Json& entry(const std::string& name);
    /// Empty if the level is stored in the project.
    std::filesystem::path fileOf(const Json& entry) const;
    /// The definition with this uid among the "layers", "entities" or "tilesets"; an empty object if there is none.
    const Json& definition(const char* kind, const Json& uid) const;

    /// The role that the name and tags of an entity's definition suggest.
    static std::optional<Tile> roleOfEntity(const Json& definition);
    /// An IntGrid layer's values, row by row, from either of the forms that LDtk has used.
    static std::vector<int> intGridOf(const Json& layer);

private:
    std::filesystem::path file_;
    Json json_;
    std::vector<std::string> names_;
    std::vector<Json*> entries_;
};

/// The string under a key, where LDtk may also write null or nothing.
std::string textAt(const Json& json, const char* key);

} // namespace triptych::levels
