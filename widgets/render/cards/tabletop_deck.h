#pragma once

#include "core/cards/print/print_run.h"
#include "widgets/render/cards/card_painter.h"
#include "widgets/render/cards/exported_files.h"

namespace triptych::cards {

/// Writes Tabletop Simulator's deck sheets and their back, and a saved object that deals them: a deck, or one for each
/// booster, and a pile of tokens. A card's menu there creates its tokens, and its second side is its second state.
Exported writeTabletopDeck(const CardSet& set, const PrintRun& run, CardStyle style, const std::filesystem::path& file,
                           const Job& job);

} // namespace triptych::cards
