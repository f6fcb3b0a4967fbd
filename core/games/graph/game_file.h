#pragma once

#include "core/games/graph/blend.h"

#include <filesystem>

namespace triptych::games {

/// What a `.game` file holds. Both parts are immutable, so copies are cheap and safe to hand to workers.
struct Game {
    SharedGraph graph;
    std::shared_ptr<const Blend> recipe; ///< how a blend's graph was made; null for a learned game

    static Game from(GameGraph graph);
    static Game from(Blend recipe);
};

/// Throws Error, naming the file, the entry and what is wrong with it.
Game loadGame(const std::filesystem::path& file);
/// A ZIP of `graph.json` and `sprites/N.png`; for a blend, also `blend.json` and its sources under `sources/N/`.
void saveGame(const std::filesystem::path& file, const Game& game);

/// The games that come with Triptych.
std::vector<std::filesystem::path> bundledGames();
/// Loads a file or, where there is no such file, the bundled game of that name.
Game loadNamed(const std::filesystem::path& name);

} // namespace triptych::games
