#include "core/games/learning/report.h"

#include "core/games/graph/mechanics.h"
#include "core/games/learning/vision/doubts.h"
#include "core/games/runtime/world.h"
#include "core/io/text.h"

#include <fmt/format.h>

#include <algorithm>

namespace triptych::games {
namespace {

std::string counted(std::ptrdiff_t count, std::string_view noun) {
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

/// Why the game is not worth the name, as a clause; empty if it is.
std::string_view shortfallOf(const GameGraph& game, const Footage& footage) {
    if (!footage.shortfall().empty()) {
        return footage.shortfall();
    }
    if (game.player() == kNoNode || game.nodes[game.player()].rules.empty()) {
        return "no player could be followed";
    }
    return std::ranges::none_of(game.nodes, isTerrain, &Node::role) ? "nothing was found that the player stands on"
                                                                    : "";
}

void describePicture(std::vector<std::string>& report, const Film& film) {
    const std::string name = film.name();
    const Framing& framing = film.calibration.framing;
    if (framing.isStretched()) {
        report.push_back(fmt::format("{} is stretched: {:.3g} times across and {:.3g} times down.", name,
                                     framing.scale(), framing.scaleDown()));
    } else if (framing.scale() != 1) {
        report.push_back(fmt::format("{} is enlarged {:.3g} times.", name, framing.scale()));
    }
    if (!film.views.empty()) {
        report.push_back(fmt::format("The game in {} is {} × {} pixels, from ({}, {}) of the video{}.", name,
                                     framing.width, framing.height, framing.area.x, framing.area.y,
                                     film.statusBar.empty() ? "" : ", with a status bar that was left out"));
    }
    if (film.idleSeconds >= 1) {
        report.push_back(fmt::format("{:.0f} s of {} show no play, and were passed over.", film.idleSeconds, name));
    }
    if (film.calibration.tolerant) {
        report.push_back(name + " does not have the sprites' exact colours, so it was matched with a tolerance.");
    }
}

std::string describeSprites(const Footage& footage) {
    if (footage.sprites.wereFound) {
        const auto kinds = [&](Entity::Kind kind) { return std::ranges::count(footage.entities, kind, &Entity::kind); };
        return fmt::format(" Found {} of {} pixels and {} besides the player, who was in sight {:.0f}% of the time.",
                           counted(kinds(Entity::Kind::Tile), "tile"), footage.sprites.tileSize,
                           counted(kinds(Entity::Kind::Mover) + kinds(Entity::Kind::Fixture), "thing"),
                           100 * playerShare(footage));
    }
    float matchRate = 0;
    for (const Clip& clip : footage.clips) {
        matchRate += clip.film.matchRate / static_cast<float>(footage.clips.size());
    }
    const auto seen = std::ranges::count_if(std::span(footage.entityOf).first(footage.sprites.givenCount),
                                            [](int entity) { return entity >= 0; });
    return fmt::format(" Found {} of {} sprites, matching {:.0f}% of their pixels.", seen, footage.sprites.givenCount,
                       100 * matchRate);
}

/// The buttons that the player's rules answer to.
std::string buttonsOf(const GameGraph& game) {
    Buttons used = 0;
    for (const Rule& rule : game.player() == kNoNode ? std::span<const Rule>() : game.nodes[game.player()].rules) {
        for (const Condition& condition : rule.conditions) {
            used |= bit(condition.button, wordFor(condition.fact).takesButton());
        }
    }
    std::vector<std::string> names;
    for (int index = 0; index < kButtonCount; ++index) {
        if (holds(used, static_cast<Button>(index))) {
            names.emplace_back(buttonName(static_cast<Button>(index)));
        }
    }
    return names.empty() ? "" : " (" + join(names, ", ") + ")";
}

void describeFootage(std::vector<std::string>& report, const GameGraph& game, const Footage& footage, bool isTrusted) {
    float seconds = 0;
    int cuts = 0;
    for (const Clip& clip : footage.clips) {
        seconds += static_cast<float>(clip.film.frameCount()) / clip.film.framesPerSecond;
        cuts += static_cast<int>(clip.scenes.size()) - 1;
    }
    report.push_back(fmt::format("Watched {:.0f} s in {}, with {}.", seconds,
                                 counted(std::ssize(footage.clips), "clip"), counted(cuts, "cut")));
    if (isTrusted) { // every match that is kept agrees well, so the rate is high even when all are false
        report.back() += describeSprites(footage);
    }
    for (const Clip& clip : footage.clips) {
        describePicture(report, clip.film);
        if (clip.log.columns.empty()) {
            report.push_back(fmt::format("{} has no button log, so the buttons{} were inferred from the motion.",
                                         clip.film.name(), buttonsOf(game)));
        }
        report.append_range(clip.film.warnings);
    }
    if (seconds < 20) {
        report.emplace_back("That is very little footage: treat the numbers as rough.");
    }
}

/// The mechanics that most games have, each with the footage that would show it.
std::vector<std::string> thingsNotShown(const GameGraph& game) {
    constexpr auto kCommon = std::to_array<std::pair<std::string_view, std::string_view>>({
        {"jump", "jumping (jump from level ground)"},
        {"climb", "climbing (go up a ladder)"},
        {"collect", "collecting (walk into a coin)"},
        {"shoot", "shooting (fire three times)"},
        {"stomp", "stomping (land on an enemy)"},
    });
    const std::vector<Mechanic> learned = mechanicsOf(game);
    std::vector<std::string> missing;
    for (const auto& [name, advice] : kCommon) {
        if (!std::ranges::contains(learned, name, &Mechanic::name)) {
            missing.emplace_back(advice);
        }
    }
    return missing;
}

} // namespace

std::string_view adviceOn(const Footage& footage) {
    if (footage.sprites.wereFound) {
        return "It takes half a minute of a side-view game with square tiles, in which the player runs and jumps.";
    }
    return std::ranges::any_of(footage.clips, [](const Clip& clip) { return clip.film.calibration.tolerant; })
               ? "Smoothing and compression hide faint sprites, and so does a wrong scale: give the scale, or leave "
                 "the sprites out."
               : "Check that the sprites include the player and the ground.";
}

std::vector<std::string> reportOn(const GameGraph& game, const Footage& footage, float error, int chunks) {
    std::vector<std::string> report;
    const std::string_view shortfall = shortfallOf(game, footage);
    if (!shortfall.empty()) {
        report.push_back(fmt::format("Too little was learned to make a game: {}. {}", shortfall, adviceOn(footage)));
    }
    describeFootage(report, game, footage, shortfall.empty());
    if (game.player() == kNoNode || game.nodes[game.player()].rules.empty()) {
        report.emplace_back("No rules were learned.");
    } else if (shortfall.empty()) {
        const Abilities can = measureAbilities(game);
        report.push_back(
            fmt::format("The player runs at {:.1f} tiles a second and jumps {:.1f} tiles high and {:.1f} far. "
                        "Half a second ahead, its rules miss the filmed player by {:.1f} px on average.",
                        can.topSpeed, can.jumpHeight, can.jumpLength, error));
        if (const auto missing = thingsNotShown(game); !missing.empty()) {
            report.push_back("Not seen clearly enough to learn, if the game has them: " + join(missing, ", ") + ".");
        }
    }
    if (const auto guessed = std::ranges::count(game.nodes, true, &Node::guessed); guessed > 0) {
        report.push_back(
            fmt::format("The player never touched {} of tile; whether they are solid is a guess from their neighbours.",
                        counted(guessed, "kind")));
    }
    report.push_back(fmt::format("The level model comes from {}, each half a screen wide.{}", counted(chunks, "chunk"),
                                 chunks < 10 ? " With so few, sampled levels will repeat themselves." : ""));
    return report;
}

} // namespace triptych::games
