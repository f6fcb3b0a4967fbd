#include "core/levels/formats/settings/stored_settings.h"

#include "core/io/files.h"
#include "core/levels/map/roles.h"

namespace triptych::levels {
namespace {

/// The first release knew four measures, and wrote them all whether or not they had been changed.
bool isOfFirstRelease(const Json& movement) {
    constexpr std::array kMeasures{"player_width", "player_height", "jump_height", "jump_distance"};
    return movement.size() == kMeasures.size() &&
           std::ranges::all_of(kMeasures, [&](const char* key) { return movement.contains(key); });
}

/// Makes in `json` the changes that lead from one object to the other, and drops the objects that this empties.
void patchJson(Json& json, const Json& from, const Json& to) {
    Json both = from;
    both.update(to);
    for (const auto& [key, either] : both.items()) {
        const Json blank = either.is_object() ? Json::object() : Json();
        const Json before = from.value(key, blank);
        const Json after = to.value(key, blank);
        if (before == after) {
            continue;
        }
        if (before.is_object() && after.is_object() && json.value(key, blank).is_object()) {
            patchJson(json[key] = json.value(key, blank), before, after);
        } else {
            json[key] = after;
        }
        if (json[key] == blank) {
            json.erase(key);
        }
    }
}

/// Sets the value at the end of a path of keys. An empty one removes it, and the objects that this empties.
void put(Json& json, std::span<const std::string> path, const std::string& value) {
    const std::string& key = path.front();
    if (path.size() == 1) {
        json[key] = value.empty() ? Json() : Json(value);
    } else if (!value.empty() || json.contains(key)) {
        put(json[key], path.subspan(1), value);
    }
    if (json[key].empty()) {
        json.erase(key);
    }
}

} // namespace

StoredSettings::StoredSettings(const std::filesystem::path& level, const std::string& part,
                               const std::filesystem::path& project)
    : part_(suffixOf(level) == ".ldtk" ? part : ""), own_(Sheet::ofLevel(level)),
      project_(Sheet::ofProject(project.empty() ? projectFolderOf(level) : project)) {}

Settings StoredSettings::inheritedUnder(const SharedDefinition& game) const {
    const bool applies = project_.names(*game);
    return {.game = game,
            .movement = applies ? project_.movementOver(game->movement) : game->movement,
            .win = applies ? project_.win() : std::nullopt,
            .roles = project_.roles(project_.json().value("roles", Json::object()), !project_.has("game"))};
}

Settings StoredSettings::under(const SharedDefinition& game) const {
    Settings settings = inheritedUnder(game);
    if (names(*game)) {
        const bool isWhole = isOfFirstRelease(own_.json().value("movement", Json::object()));
        const Movement own = own_.movementOver(isWhole ? game->movement : settings.movement);
        settings.movement = isWhole && own == Movement{} && !own_.has("game") ? settings.movement : own;
        settings.win = own_.win().or_else([&] { return settings.win; });
    }
    for (const auto& [key, role] : ownRoles()) {
        settings.roles[key] = role;
    }
    return settings;
}

Roles StoredSettings::ownRoles() const {
    Roles roles = own_.roles(own_.json().value("objects", Json::object()).value(part_, Json::object()), checksRoles());
    roles.merge(own_.roles(own_.json().value("roles", Json::object()), checksRoles()));
    return roles;
}

void StoredSettings::setForLevel(const Settings& settings, bool insists) {
    const auto& [game, movement, win, roles] = settings;
    const bool follows = !insists && game == standardGame() && movement == Movement{} && !win;
    if (own_.has("game") || (!follows && !names(*game))) {
        own_.setGame(*game);
    }
    const Settings inherited = inheritedUnder(game);
    const Settings stored = under(game);
    if (stored.movement != movement || !names(*game)) {
        own_.json().erase("movement");
        if (!follows && inherited.movement != movement) {
            own_.setMovement(movement);
        }
    }
    if (stored.win != win) {
        own_.json().erase("win");
        if (!follows && inherited.win != win) {
            own_.json()["win"] = kWinKeys[std::to_underlying(win.value_or(game->win))];
        }
    }
}

void StoredSettings::setForProject(const Settings& settings) {
    const auto& [game, movement, win, roles] = settings;
    if (own_.has("game") || project_.has("game") || game != standardGame()) {
        project_.setGame(*game);
    }
    for (const char* key : {"game", "movement", "win"}) {
        own_.json().erase(key);
    }
    project_.setMovement(movement);
    if (movement == game->movement) {
        project_.json().erase("movement"); // So that it follows the game's.
    }
    if (win) {
        project_.json()["win"] = kWinKeys[std::to_underlying(*win)];
    } else {
        project_.json().erase("win");
    }
}

void StoredSettings::setRole(const std::string& key, const std::string& role, bool forProject) {
    if (key.starts_with(kOwnRolePrefix)) {
        put(own_.json(), std::array<std::string, 3>{"objects", part_, key}, role);
        return;
    }
    // A kind that only this level's game has would make the project's other levels unreadable.
    const bool isShared = forProject && (project_.has("game") || standardGame()->kindNamed(role));
    const std::array<std::string, 2> path{"roles", key};
    put(own_.json(), path, isShared ? "" : role);
    if (isShared || role.empty()) {
        put(project_.json(), path, role);
    }
}

void StoredSettings::setRoles(const Roles& roles) {
    for (const auto& [key, role] : ownRoles()) {
        if (!roles.contains(key)) {
            setRole(key, "", false);
        }
    }
    Roles stored = ownRoles();
    stored.merge(project_.roles(project_.original().value("roles", Json::object()), false));
    for (const auto& [key, role] : roles) {
        if (const auto found = stored.find(key); found == stored.end() || found->second != role) {
            setRole(key, role, false);
        }
    }
}

SettingsEdit::SettingsEdit(std::filesystem::path level, const std::string& part, const std::filesystem::path& project,
                           const std::function<void(StoredSettings&)>& change)
    : level_(std::move(level)), project_(project.empty() ? projectFolderOf(level_) : project) {
    StoredSettings stored(level_, part, project_);
    change(stored);
    own_ = {stored.own().original(), stored.own().json()};
    shared_ = {stored.project().original(), stored.project().json()};
}

void SettingsEdit::patch(std::size_t from, std::size_t to) const {
    StoredSettings stored(level_, "", project_);
    patchJson(stored.project().json(), shared_[from], shared_[to]);
    patchJson(stored.own().json(), own_[from], own_[to]);
    stored.project().save();
    stored.own().save();
}

} // namespace triptych::levels
