#pragma once

#include "core/games/runtime/game_level.h"
#include "core/levels/level.h"

#include <variant>

namespace triptych::web {

/// A level for the tunable platformer.
struct TunedLevel {
    levels::Level level;
    play::Ends ends;
};

/// A level for the rule interpreter.
struct RuledLevel {
    games::GameGraph game;
    games::GameLevel level;
    std::optional<play::Ends> ends; ///< In place of the level's own goal.
};

/// All that the engine needs to play one level.
using Cartridge = std::variant<TunedLevel, RuledLevel>;

/// The cartridge as a page carries it: without art, level model or anything that names a file.
std::string packCartridge(Cartridge cartridge);
/// Null if the bytes are no cartridge.
std::unique_ptr<play::Arena> loadCartridge(std::string_view bytes);

} // namespace triptych::web
