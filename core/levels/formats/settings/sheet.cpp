#include "core/levels/formats/settings/sheet.h"

#include "core/common/views.h"
#include "core/io/files.h"
#include "core/io/json_numbers.h"
#include "core/io/text.h"
#include "core/levels/formats/common/json_text.h"
#include "core/levels/formats/common/rewriting.h"
#include "core/levels/games/game_library.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <ranges>

namespace triptych::levels {
namespace {

constexpr std::string_view kLevelFormat = "triptych-level-settings";
constexpr std::string_view kProjectFormat = "triptych-project-settings";
constexpr int kVersion = 1;

/// One spelling for all the ways to name a game.
std::string plainly(const std::filesystem::path& reference) {
    return reference.has_extension() ? reference.lexically_normal().generic_string()
                                     : replaceAll(toLower(reference.string()), " ", "-");
}

} // namespace

Sheet Sheet::ofLevel(const std::filesystem::path& level) {
    return {level, kLevelFormat};
}

Sheet Sheet::ofProject(const std::filesystem::path& folder) {
    return {folder.empty() ? folder : fileIn(folder).replace_extension(), kProjectFormat};
}

Sheet::Sheet(std::filesystem::path owner, std::string_view format)
    : owner_(std::move(owner)), original_{{"format", format}, {"version", kVersion}} {
    const std::filesystem::path file = fileOf(owner_);
    if (std::error_code missing; !owner_.empty() && exists(file, missing)) {
        text_ = readTextFile(file);
        original_ = parseJson(text_, {file});
        requireFormat(original_, format, kVersion, file);
        requireModestNumbers(original_, "", file);
    }
    json_ = original_;
    for (const char* key : {"movement", "roles", "objects", "locked", "pieces"}) {
        if (has(key) && !json_[key].is_object()) {
            refuse(key, fmt::format(R"("{}" should be an object, in {{ }})", key));
        }
    }
    if (has("game") && !json_["game"].is_string()) {
        refuse("game", R"("game" should be a game's name or file, in quotes)");
    }
}

void Sheet::refuse(std::string_view word, const std::string& cause) const {
    const std::size_t offset = text_.find(fmt::format(R"("{}")", word));
    throw Error(offset == std::string::npos ? Place{fileOf(owner_)} : placeAt(text_, offset, fileOf(owner_)), cause);
}

std::size_t Sheet::choose(const Json& word, std::span<const std::string_view> known) const {
    const std::string text = word.is_string() ? word.get<std::string>() : "";
    const auto found = std::ranges::find(known, text);
    if (found == known.end()) {
        refuse(text, fmt::format("{} is none of {}", dumpJson(word), fmt::join(known, ", ")));
    }
    return found - known.begin();
}

/// A file is named by the way there, so that the two can move together.
std::string Sheet::referenceTo(const Definition& game) const {
    const auto source = game.source.empty() ? absolute(companionGame()) : std::filesystem::path(game.source);
    const auto folder = [this] { return absolute(owner_).lexically_normal().parent_path(); };
    return source.is_absolute() ? source.lexically_normal().lexically_proximate(folder()).generic_string()
                                : game.source;
}

bool Sheet::names(const Definition& game) const {
    if (!has("game")) {
        return game.source == standardGame()->source;
    }
    const std::string named = json_["game"];
    const bool isOwn = !game.source.empty() || json_["format"] == kLevelFormat; // Only levels have nameless games.
    return isOwn && (named == game.source || plainly(named) == plainly(referenceTo(game)));
}

SharedDefinition Sheet::game(std::vector<std::string>& warnings) const {
    if (!has("game")) {
        return standardGame();
    }
    const std::filesystem::path reference = json_["game"].get<std::string>();
    Definition game = *standardGame();
    try {
        SharedDefinition loaded = loadDefinition(reference.string(), owner_.parent_path());
        if (reference != companionGame().filename() || json_["format"] != kLevelFormat) {
            return loaded;
        }
        game = *loaded;
        game.source.clear(); // So that it goes wherever the level is saved.
    } catch (const Error& error) {
        warnings.push_back(
            fmt::format("The level's game could not be loaded, so it is played as {}. {}", game.name, error.what()));
        game.source = (reference.has_extension() ? absolute(owner_).parent_path() / reference : reference).string();
    }
    return std::make_shared<const Definition>(std::move(game));
}

void Sheet::setGame(const Definition& game) {
    if (!has("game") || !names(game)) {
        json_["game"] = referenceTo(game);
    }
    if (game.source.empty() && game.engine) {
        game.engine->save(companionGame());
    }
}

Movement Sheet::movementOver(Movement movement) const {
    const Json given = json_.value("movement", Json::object());
    for (const auto& [key, value] : given.items()) {
        if (key == "moves") {
            movement.moves = 0;
            for (const Json& move : value) {
                movement.moves |= 1U << choose(move, kMoveKeys);
            }
            continue;
        }
        const auto known = std::ranges::find(kMovementKeys, key, [](const auto& entry) { return entry.first; });
        if (known == kMovementKeys.end()) {
            refuse(key, fmt::format(R"(a movement has no "{}". It has {} and moves)", key,
                                    fmt::join(std::views::keys(kMovementKeys), ", ")));
        }
        const auto field = known->second;
        if (!value.is_number() || value < kLeastMovement.*field || value > kMostMovement.*field) {
            refuse(key, fmt::format("{} must be from {} to {}, not {}", key, kLeastMovement.*field,
                                    kMostMovement.*field, dumpJson(value)));
        }
        movement.*field = value;
    }
    // A distance that is asked for must hold, so the speed gives way to it.
    if (given.contains("jump_distance") && !given.contains("run_speed") && movement.gravity != 0) {
        movement.runSpeed = 0;
    }
    if (const auto problem = movement.problem()) {
        refuse("movement", *problem);
    }
    return movement;
}

void Sheet::setMovement(const Movement& movement) {
    Json& stored = json_["movement"];
    for (const auto& [key, field] : kMovementKeys) {
        stored[key] = movement.*field;
    }
    stored["moves"] = Json::array();
    for (const auto& [bit, key] : enumerated(kMoveKeys)) {
        if (movement.can(1U << bit)) {
            stored["moves"].push_back(key);
        }
    }
}

std::optional<Win> Sheet::win() const {
    return has("win") ? std::optional(static_cast<Win>(choose(json_["win"], kWinKeys))) : std::nullopt;
}

std::map<std::string, std::string> Sheet::roles(const Json& listed, bool checked) const {
    if (!listed.is_object()) {
        refuse("objects", "a level's roles should be an object, in { }");
    }
    std::map<std::string, std::string> roles;
    for (const auto& [key, role] : listed.items()) {
        if (!role.is_string() || (checked && !standardGame()->kindNamed(role.get<std::string>()))) {
            refuse(key, fmt::format("{} is not a role", dumpJson(role)));
        }
        roles[key] = role;
    }
    return roles;
}

void Sheet::save() const {
    const std::filesystem::path file = fileOf(owner_);
    if (json_ == original_) {
        return;
    }
    if (json_.size() == 2) { // Only its format is left.
        std::error_code stays;
        if (remove(file, stays)) {
            return;
        }
    }
    writeIfChanged(file, text_.empty() ? dumpJson(json_, 2) + "\n"
                                       : encodedLike(patchedJson(text_, original_, json_), readFile(file)));
}

} // namespace triptych::levels
