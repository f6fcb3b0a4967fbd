#include "app/cli/level_verbs.h"

#include "core/io/input_guard.h"
#include "core/io/text.h"
#include "core/levels/games/game_library.h"
#include "core/levels/map/roles.h"

#include <fmt/format.h>

namespace triptych::cli {

using namespace levels;

void addLevelVerbs(VerbGroup& group) {
    addLevelAnalysisVerbs(group);
    addLevelEditingVerbs(group);
    addLevelGenerationVerbs(group);
    addLevelReportVerb(group);
    addLevelTrainingVerbs(group);
}

Json LevelInput::json() const {
    Json keys{{"file", file.string()}};
    if (!opened.parts.empty()) {
        keys["level"] = opened.map.source->part;
    }
    return keys;
}

std::string LevelInput::title() const {
    return opened.parts.empty() ? file.string() : fmt::format("{} ({})", file.string(), opened.map.source->part);
}

void LevelInputs::addOptions(CLI::App& verb, Count count) {
    count_ = count;
    constexpr std::array<std::pair<const char*, const char*>, 4> kNames{{
        {"FILE", "Text, Tiled TMX or JSON, or LDtk"},
        {"FILE", "Text, Tiled TMX or JSON, or LDtk"},
        {"PROJECT", "A folder, a Tiled project or world, or an LDtk project"},
        {"--like",
         "The levels to learn from, or folders or projects of them. The first gives the format and the tiles"},
    }};
    const auto [name, help] = kNames[std::to_underlying(count)];
    CLI::Option* files = verb.add_option(name, files_, help)->required();
    if (count == Count::One || count == Count::Project) {
        files->expected(1)->allow_extra_args(false);
    }
    const std::string group = "How to read the level";
    verb.add_option("--legend", options_.legend, "A VGLC legend for another game's text levels")->group(group);
    verb.add_option("--level", options_.part, "Which level of an LDtk project")->group(group);
    verb.add_option("--game", game_, "Whose rules to play by: a bundled game's name, a definition or a .game")
        ->group(group);
    const std::string hero = "The hero, in tiles and seconds";
    for (const auto& [key, field] : kMovementKeys) {
        const double usual = Movement{}.*field;
        verb.add_option_function<double>(
                "--" + replaceAll(key, "_", "-"), [this, key](double value) { measures_[key] = value; },
                usual == 0 ? "" : fmt::format("Default {}", usual))
            ->check(CLI::Range(kLeastMovement.*field, kMostMovement.*field))
            ->group(hero);
    }
    const auto oneOf = [](const auto& keys) {
        return CLI::IsMember(std::vector<std::string>(keys.begin(), keys.end()), CLI::ignore_case);
    };
    verb.add_option("--moves", moves_, "Moves to add, with commas between them")
        ->delimiter(',')
        ->allow_extra_args(false)
        ->transform(oneOf(kMoveKeys))
        ->group(hero);
    verb.add_option("--win", win_, "How a level is won")->transform(oneOf(kWinKeys))->group(hero);
}

LevelInput LevelInputs::open(const std::filesystem::path& file, const OpenOptions& options,
                             const Reporter& reporter) const {
    LevelInput input{.file = file, .reporter = &reporter};
    input.opened = openMap(file, options);
    // A map's pictures are read only if it is drawn.
    for (const auto& [id, kind] : *input.opened.map.catalog) {
        InputGuard::noteInput(kind.picture.value_or(Picture()).file);
    }
    for (const Layer& layer : input.opened.map.layers) {
        InputGuard::noteInput(layer.picture.value_or(Picture()).file);
    }
    Map& map = input.opened.map;
    if (map.game->engine && !(measures_.empty() && moves_.empty() && win_.empty())) {
        throw Error({file}, map.game->name + " moves by its own rules, so its size, jump and moves cannot be set here");
    }
    for (const auto& [key, field] : kMovementKeys) {
        map.movement.*field = measures_.contains(key) ? measures_.at(key) : map.movement.*field;
    }
    // A distance that is asked for must hold, so the speed gives way to it.
    if (measures_.contains("jump_distance") && !measures_.contains("run_speed") && map.movement.gravity != 0) {
        map.movement.runSpeed = 0;
    }
    for (const std::string& move : moves_) {
        map.movement.moves |= 1U << (std::ranges::find(kMoveKeys, move) - kMoveKeys.begin());
    }
    if (!win_.empty()) {
        map.win = static_cast<Win>(std::ranges::find(kWinKeys, win_) - kWinKeys.begin());
    }
    if (const auto problem = map.movement.problem()) {
        throw Error({file}, *problem);
    }
    input.level = flatten(input.opened.map);
    return input;
}

OpenOptions LevelInputs::openOptions() const {
    OpenOptions options = options_;
    options.game = game_.empty() ? nullptr : loadDefinition(game_);
    return options;
}

void LevelInputs::forEach(Context& context, const std::function<void(LevelInput&)>& work) const {
    OpenOptions options;
    context.reporter.attempt(game_, [&] { options = openOptions(); });
    if (!game_.empty() && !options.game) {
        return;
    }
    context.reporter.attemptEach(files_, [&](const std::filesystem::path& file, Reporter& reporter) {
        LevelInput first = open(file, options, reporter);
        const std::vector<std::string>& parts = first.opened.parts;
        const bool wantsAll = options_.part.empty() && parts.size() > 1;
        work(first);
        if (wantsAll && count_ == Count::One) {
            reporter.note(fmt::format("{} has {} levels, and this was {}. Choose another with --level.", file.string(),
                                      parts.size(), first.opened.map.source->part));
        }
        for (const std::string& part : parts) {
            if (!wantsAll || count_ == Count::One || part == first.opened.map.source->part) {
                continue;
            }
            reporter.attempt(file, [&] {
                LevelInput next = open(file, {options.legend, part, options.game}, reporter);
                work(next);
            });
        }
    });
}

std::vector<std::string> warningsAbout(const LevelInput& input, const Rating& rating, const Solution& solution) {
    std::vector<std::string> warnings = input.opened.warnings;
    std::ranges::copy(solution.notes(), std::back_inserter(warnings));
    std::ranges::copy(rating.warnings, std::back_inserter(warnings));
    return warnings;
}

std::string addRatingKeys(Json& json, const Rating& rating, Beatable beatable,
                          const std::vector<std::string>& warnings) {
    std::string text;
    for (const Aspect aspect : kAspects) {
        const auto [value, low, high] = rating.overall[aspect];
        json[keyOf(aspect)] = {{"value", rounded(value)}, {"low", rounded(low)}, {"high", rounded(high)}};
        text += fmt::format("\n  {:<11} {:.1f}  ({:.1f} to {:.1f})", keyOf(aspect), value, low, high);
        if (const std::string& reason = rating.reasons[aspect]; !reason.empty()) {
            json["why"][keyOf(aspect)] = reason;
            text += "  " + reason;
        }
    }
    json["beatable"] = keyOf(beatable);
    json["warnings"] = warnings;
    text += fmt::format("\n  {:<11} {}", "beatable", keyOf(beatable));
    for (const std::string& warning : warnings) {
        text += "\n  note: " + warning;
    }
    return text;
}

} // namespace triptych::cli
