#pragma once

#include "core/common/job.h"
#include "core/games/explain/session.h"
#include "core/games/level_model/sampling.h"

namespace triptych::games {

/// Writes one file to hand in, as `.html` or `.pdf`: a game's description, figures, rules and sources. It shows the
/// session's level, or samples one from its seed, and returns that level's trial. It needs a QGuiApplication, and
/// throws Error.
Trial writeReport(const SavedGame& saved, const std::filesystem::path& file, const Job& job = {});

} // namespace triptych::games
