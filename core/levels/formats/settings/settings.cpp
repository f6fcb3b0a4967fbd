#include "core/levels/formats/settings/settings.h"

#include "core/io/files.h"
#include "core/levels/formats/settings/sheet.h"

namespace triptych::levels {
namespace {

namespace fs = std::filesystem;

/// From the level's own up to the root.
std::vector<fs::path> foldersAbove(const fs::path& level) {
    std::vector<fs::path> folders;
    for (fs::path path = level.empty() ? level : absolute(level).lexically_normal(); path.has_relative_path();) {
        path = folders.emplace_back(path.parent_path());
    }
    return folders;
}

bool holdsTiledProject(const fs::path& folder) {
    std::error_code unreadable;
    return std::ranges::any_of(fs::directory_iterator(folder, unreadable),
                               [](const fs::path& entry) { return suffixOf(entry) == ".tiled-project"; });
}

} // namespace

void Settings::applyTo(Map& map) const {
    map.game = game;
    map.movement = movement;
    map.win = win;
    map.roles = roles;
}

Settings& Settings::change(const Settings& from, const Settings& to) {
    game = from.game == to.game ? game : to.game;
    movement = from.movement == to.movement ? movement : to.movement;
    win = from.win == to.win ? win : to.win;
    std::erase_if(roles,
                  [&](const auto& role) { return from.roles.contains(role.first) && !to.roles.contains(role.first); });
    for (const auto& [key, role] : to.roles) {
        if (const auto old = from.roles.find(key); old == from.roles.end() || old->second != role) {
            roles[key] = role;
        }
    }
    return *this;
}

fs::path projectFolderOf(const fs::path& level) {
    for (const fs::path& folder : foldersAbove(level)) {
        if (std::error_code missing; is_regular_file(Sheet::fileIn(folder), missing)) {
            return folder;
        }
    }
    return {};
}

fs::path proposeProjectFolder(const fs::path& level, const fs::path& game) {
    const std::vector<fs::path> folders = foldersAbove(level);
    if (const fs::path existing = projectFolderOf(level); !existing.empty() || folders.empty()) {
        return existing;
    }
    const auto found = std::ranges::find_if(folders, [&](const fs::path& folder) {
        std::error_code missing;
        return equivalent(folder, game, missing) || (suffixOf(level) != ".ldtk" && holdsTiledProject(folder));
    });
    return found == folders.end() ? folders.front() : *found;
}

std::vector<fs::path> settingsFilesOf(const fs::path& level) {
    std::vector<fs::path> files{Sheet::fileOf(level)};
    const fs::path project = projectFolderOf(level);
    for (const fs::path& folder : foldersAbove(level)) {
        files.push_back(Sheet::fileIn(folder));
        if (folder == project) {
            break;
        }
    }
    return files;
}

} // namespace triptych::levels
