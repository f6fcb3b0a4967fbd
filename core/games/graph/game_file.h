#pragma once

#include "core/games/graph/blend.h"
#include "core/io/archive.h"

#include <filesystem>

namespace triptych::games {

/// What a `.game` file holds. Its parts are immutable, so copies are cheap and safe to hand to workers.
struct Game {
    SharedGraph graph;
    std::shared_ptr<const Blend> recipe; ///< how a blend's graph was made; null for a learned game
    /// What a game was learned from: the entries under `lesson/`, without that prefix. Null if there are none.
    std::shared_ptr<const Archive> lesson;

    static Game from(GameGraph graph);
    static Game from(Blend recipe);
};

/// Throws Error, naming the file, the entry and what is wrong with it.
Game loadGame(const std::filesystem::path& file);
/// A ZIP of `graph.json` and `sprites/N.png`; for a blend, also `blend.json` and its sources under `sources/N/`.
void saveGame(const std::filesystem::path& file, const Game& game);
/// The same two on a ZIP's entries, for those who store more beside a game. `file` is only named in errors.
Game unpackGame(const Archive& archive, const std::filesystem::path& file);
Archive packGame(const Game& game);

/// The games that come with Triptych.
std::vector<std::filesystem::path> bundledGames();
/// The file or, where there is no such file, the bundled game of that name.
std::filesystem::path findGame(const std::filesystem::path& name);
Game loadNamed(const std::filesystem::path& name);

} // namespace triptych::games
