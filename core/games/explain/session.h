#pragma once

#include "core/games/expansion/expand.h"
#include "core/games/graph/game_file.h"
#include "core/games/runtime/game_level.h"

#include <optional>

namespace triptych::games {

/// A search, with what it was asked.
struct SearchRecord {
    std::uint64_t seed = 0;
    std::string goal; ///< "the levels of Seahorse"; empty when inventing
    Taste taste;
    std::vector<SearchStep> path;
};

/// Where the user had got to with a game. It is stored beside the game, which is whole without it.
struct Session {
    std::uint64_t levelSeed = 0;
    std::optional<GameLevel> level;
    std::shared_ptr<const SearchRecord> search;
    int step = 0; ///< of the search, that was last chosen
    /// The blend as it was before it was dragged across the blend space, so that it can be dragged back.
    std::shared_ptr<const Blend> home;
};

struct SavedGame {
    Game game;
    Session session;
};

/// A `.game` and its `session.json`, if it has one. Throws Error, naming the file, the entry and what is wrong.
SavedGame loadWithSession(const std::filesystem::path& file);
void saveWithSession(const std::filesystem::path& file, const SavedGame& saved);

/// As SearchRecord::goal has it.
std::string goalInWords(const ExpansionRequest& request);
/// "Invented from seed 3 in 7 steps, with novelty at 50%, …"
std::string searchSummary(const SearchRecord& search);
/// What one step did: "In Frog, the search …"
std::string stepText(const SearchStep& step);

} // namespace triptych::games
