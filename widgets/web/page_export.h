#pragma once

#include "core/games/graph/game_file.h"
#include "core/games/runtime/game_level.h"

#include <QString>

#include <optional>

namespace triptych {
class Pane;
} // namespace triptych

namespace triptych::levels {
struct Map;
} // namespace triptych::levels

namespace triptych::web {

// Export as a Web Page, from its dialog to the pane's message.

/// The page has the level in view, and others that are sampled from its seed on.
void exportGamePage(Pane& pane, const games::Game& game, const std::optional<games::GameLevel>& inView,
                    std::uint64_t seed);

/// Offers the level in front, or all those of its file or of `project`. Those that are `open` go as they are now, saved
/// or not.
void exportLevelPage(Pane& pane, const QString& name, const levels::Map& front, const std::vector<levels::Map>& open,
                     const std::filesystem::path& project);

} // namespace triptych::web
