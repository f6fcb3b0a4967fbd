#include "core/common/mapped.h"
#include "core/levels/games/game_library.h"
#include "models/api/access.h"

#include <fmt/ranges.h>

namespace triptych {

using detail::Access;

namespace {

void requireTunable(const Game& game) {
    if (game.isLearned()) {
        throw Error(game.name() + " moves by its own rules, so its size, jump and moves cannot be set");
    }
}

Game tuned(const Game& game, const levels::Movement& movement) {
    if (const auto problem = movement.problem()) {
        throw Error(*problem);
    }
    return Access::gameOf(Access::definitionOf(game), movement);
}

} // namespace

Game Access::gameOf(levels::SharedDefinition definition, const levels::Movement& movement) {
    Game game;
    game.data_ = std::make_shared<const Game::Data>(std::move(definition), movement);
    return game;
}

Game::Game() : data_(std::make_shared<const Data>(levels::standardGame(), levels::standardGame()->movement)) {}

Game::Game(const std::string& nameOrFile) {
    const levels::SharedDefinition definition = levels::loadDefinition(nameOrFile);
    data_ = std::make_shared<const Data>(definition, definition->movement);
}

std::vector<std::string> Game::names() {
    return mapped(levels::knownGames(), [](const std::filesystem::path& file) { return file.stem().string(); });
}

std::string Game::name() const {
    return data_->definition->name;
}

std::vector<Kind> Game::kinds() const {
    std::vector<Kind> placeable;
    for (const levels::Kind& kind : data_->definition->kinds) {
        if (!kind.has(levels::Unplaced)) {
            placeable.push_back({kind.key, kind.label, kind.symbol});
        }
    }
    return placeable;
}

bool Game::isLearned() const {
    return data_->definition->engine != nullptr;
}

Game Game::withMeasures(const std::map<std::string, double>& measures) const {
    requireTunable(*this);
    const auto keys = mapped(levels::kMovementKeys, [](const auto& entry) { return std::string_view(entry.first); });
    levels::Movement movement = data_->movement;
    for (const auto& [key, value] : measures) {
        const auto known = std::ranges::find(keys, key);
        if (known == keys.end()) {
            throw Error(fmt::format("\"{}\" is not one of the hero's measures: {}", key, fmt::join(keys, ", ")));
        }
        const auto field = levels::kMovementKeys[known - keys.begin()].second;
        detail::requireWithin(key, value, levels::kLeastMovement.*field, levels::kMostMovement.*field);
        movement.*field = value;
    }
    // A distance that is asked for must hold, so the speed gives way to it.
    if (measures.contains("jump_distance") && !measures.contains("run_speed") && movement.gravity != 0) {
        movement.runSpeed = 0;
    }
    return tuned(*this, movement);
}

Game Game::withMoves(const std::vector<std::string>& moves) const {
    using levels::kMoveKeys;
    requireTunable(*this);
    levels::Movement movement = data_->movement;
    for (const std::string& move : moves) {
        if (!std::ranges::contains(kMoveKeys, move)) {
            throw Error(fmt::format("\"{}\" is not one of the moves: {}", move, fmt::join(kMoveKeys, ", ")));
        }
        movement.moves |= 1U << (std::ranges::find(kMoveKeys, move) - kMoveKeys.begin());
    }
    return tuned(*this, movement);
}

} // namespace triptych
