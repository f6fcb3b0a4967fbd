#pragma once

#include "core/common/job.h"
#include "core/games/graph/game_file.h"
#include "core/games/runtime/game_level.h"
#include "core/levels/map/map.h"
#include "core/web/page.h"

namespace triptych::web {

struct PageOptions {
    Caption caption;
    bool usesOwnArt = false; ///< Otherwise none of the user's pictures gets into the page.
};

/// A web page that plays by itself.
struct Page {
    std::string html;
    std::vector<std::string> levels; ///< Their names.
    std::vector<std::string> notes;  ///< What its maker should know before passing it on.
};

inline constexpr int kUsualLevelCount = 5;
inline constexpr int kMostLevelCount = 30;

/// What a game's title screen says unless the user words it otherwise.
Caption captionOf(const games::Game& game);

struct LevelChoice {
    int count = kUsualLevelCount;
    std::uint64_t seed = 0;
    std::optional<games::GameLevel> inHand; ///< The one that the user has been playing. It is one of them if it is won.
};

/// Samples levels until the solver has won so many. Throws Error if it wins none, or the page would be too large.
Page gamePage(const games::Game& game, const PageOptions& options, const LevelChoice& choice, const Job& job = {});

struct NamedMap {
    std::string name;
    levels::Map map;
};

/// Leaves out the levels that cannot be played. Throws Error if none can, or the page would be too large.
Page levelPage(std::span<const NamedMap> maps, const PageOptions& options, const Job& job = {});

} // namespace triptych::web
