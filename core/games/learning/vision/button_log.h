#pragma once

#include "core/games/learning/vision/footage.h"

namespace triptych::games {

/// `NAME.inputs.csv`, beside the video or folder `NAME`.
std::filesystem::path buttonLogPath(const std::filesystem::path& video);

/// Reads the button columns of a log. The camera, position, ground and event columns are never looked at.
/// Columns of other things, such as notes, are passed over with a warning.
ButtonLog readButtonLog(const std::filesystem::path& file, std::vector<std::string>& warnings);

/// Throws Error for a video's bad log, which should not wait until the video has been watched.
void checkButtonLog(const std::filesystem::path& video);

/// Gives a film its log, if it has one, and puts both in the game's own time.
Clip clipOf(Film film, const SpriteSet& sprites);

/// Watches a video, and makes a clip of it.
Clip loadClip(const std::filesystem::path& video, const SpriteSet& sprites, const WatchOptions& options,
              const Job& job);

} // namespace triptych::games
