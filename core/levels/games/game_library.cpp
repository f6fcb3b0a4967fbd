#include "core/levels/games/game_library.h"

#include "core/io/files.h"
#include "core/io/json.h"
#include "core/io/resources.h"
#include "core/io/text.h"
#include "core/levels/games/learned_game.h"

#include <fmt/format.h>

namespace triptych::levels {
namespace {

SharedDefinition loadFile(const std::filesystem::path& file, std::string source) {
    if (suffixOf(file) == ".game") {
        return definitionOf(games::loadGame(file), std::move(source));
    }
    const std::string text = readTextFile(file);
    requireFormat(parseJson(text, {file}), "triptych-game-definition", 1, file);
    Definition game = parseDefinition(text, file);
    game.source = std::move(source);
    return std::make_shared<const Definition>(std::move(game));
}

} // namespace

std::vector<std::filesystem::path> knownGames() {
    std::vector<std::filesystem::path> files;
    for (const std::filesystem::path& folder : {resourcePath("games"), userDataPath("games")}) {
        const auto first = std::ssize(files);
        std::error_code missing;
        for (const auto& entry : std::filesystem::directory_iterator(folder, missing)) {
            if (suffixOf(entry) == ".json" || suffixOf(entry) == ".game") {
                files.push_back(entry);
            }
        }
        std::sort(files.begin() + first, files.end());
    }
    return files;
}

std::vector<SharedDefinition> movementPresets() {
    std::vector<SharedDefinition> presets{standardGame()};
    for (const std::filesystem::path& file : knownGames()) {
        if (suffixOf(file) == ".json" && file.parent_path() == resourcePath("games") &&
            file.stem() != standardGame()->source) {
            presets.push_back(loadFile(file, file.stem().string()));
        }
    }
    return presets;
}

SharedDefinition loadDefinition(const std::string& nameOrFile, const std::filesystem::path& folder) {
    const std::filesystem::path file = folder / nameOrFile;
    std::error_code missing;
    if (file.has_extension() && is_regular_file(file, missing)) {
        return loadFile(absolute(file).lexically_normal(), absolute(file).lexically_normal().string());
    }
    std::vector<std::string> names;
    for (const std::filesystem::path& known : knownGames()) {
        const std::string& name = names.emplace_back(known.stem().string());
        if (toLower(name) == replaceAll(toLower(nameOrFile), " ", "-") || name == nameOrFile) {
            return name == standardGame()->source ? standardGame() : loadFile(known, name);
        }
    }
    throw Error({file},
                fmt::format("there is no such file, and no game of that name. The games are {}.", join(names, ", ")));
}

} // namespace triptych::levels
