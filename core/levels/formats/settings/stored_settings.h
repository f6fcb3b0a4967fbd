#pragma once

#include "core/levels/formats/settings/settings.h"
#include "core/levels/formats/settings/sheet.h"

namespace triptych::levels {

/// A level's settings on disk: its own sheet, laid over its project's, laid over its game. All of this throws Error.
class StoredSettings {
public:
    /// `part` says which level of an LDtk project. Without a `project` folder, the level's is looked for.
    StoredSettings(const std::filesystem::path& level, const std::string& part,
                   const std::filesystem::path& project = {});

    Sheet& own() { return own_; }
    Sheet& project() { return project_; }

    bool names(const Definition& game) const { return gameSheet().names(game); }
    SharedDefinition game(std::vector<std::string>& warnings) const { return gameSheet().game(warnings); }
    /// A movement and a way to win hold only under the game that they were stored for.
    Settings under(const SharedDefinition& game) const;
    /// The same without the level's own.
    Settings inheritedUnder(const SharedDefinition& game) const;
    /// Whether a role must be one of the standard game's. With another game, it may be one that was tried before.
    bool checksRoles() const { return !gameSheet().has("game"); }

    /// These change the sheets, and save nothing. The first two store the game, the movement and the way to win.
    /// Without `insists`, a level for which none was ever chosen follows its project.
    void setForLevel(const Settings& settings, bool insists);
    void setForProject(const Settings& settings);
    /// An empty role removes the correction. One object's always stays with its level.
    void setRole(const std::string& key, const std::string& role, bool forProject);
    /// Makes the level's roles these, as far as its own sheet can.
    void setRoles(const Roles& roles);

private:
    const Sheet& gameSheet() const { return own_.has("game") ? own_ : project_; }
    Roles ownRoles() const;

    std::string part_;
    Sheet own_;
    Sheet project_;
};

/// A change to a level's sheets that can be taken back. It touches only what it changed, so that what another level or
/// program has stored since stays.
class SettingsEdit {
public:
    SettingsEdit(std::filesystem::path level, const std::string& part, const std::filesystem::path& project,
                 const std::function<void(StoredSettings&)>& change);

    bool isEmpty() const { return own_[0] == own_[1] && shared_[0] == shared_[1]; }
    void apply() const { patch(0, 1); }
    void revert() const { patch(1, 0); }

private:
    void patch(std::size_t from, std::size_t to) const;

    std::filesystem::path level_;
    std::filesystem::path project_;
    std::array<Json, 2> own_; // Before and after.
    std::array<Json, 2> shared_;
};

} // namespace triptych::levels
