#pragma once

#include "core/games/graph/game_file.h"
#include "core/games/runtime/game_level.h"
#include "widgets/render/web/gallery.h"

namespace triptych::web {

/// The game as a page shows it. One that has only the bundled games' pictures has stand-ins already.
games::GameGraph asDrawn(const games::Game& game, bool usesOwnArt);

Figure figureOf(const games::GameGraph& game, games::NodeId node, Gallery& gallery);
Look lookOf(const games::GameGraph& game, const games::GameLevel& level, Gallery& gallery, const Job& job);

std::vector<Control> pageControlsOf(const games::GameGraph& game);

} // namespace triptych::web
