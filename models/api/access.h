#pragma once

#include "core/common/job.h"
#include "core/levels/map/map.h"
#include <triptych/levels.h>

#include <stop_token>

namespace triptych {

struct Monitor::Data {
    std::stop_source source;
    std::function<void(double)> onProgress;
};

struct Game::Data {
    levels::SharedDefinition definition;
    levels::Movement movement;
};

struct Level::Data {
    Game game;
    levels::TileGrid tiles;
    /// What it was read or generated as, which has all that a grid cannot say. It lacks the edits to `tiles`.
    std::optional<levels::Map> origin;
    std::vector<std::string> warnings;
};

namespace detail {

/// The way between the public classes and what they stand for.
struct Access {
    static const levels::SharedDefinition& definitionOf(const Game& game) { return game.data_->definition; }
    static const levels::Movement& movementOf(const Game& game) { return game.data_->movement; }
    static const std::vector<std::string>& warningsOf(const Level& level) { return level.data_->warnings; }
    static Game gameOf(levels::SharedDefinition definition, const levels::Movement& movement);
    static Level levelOf(levels::Map map);
    static levels::Map mapOf(const Level& level);
    /// By way of a map, so that a door or a moving platform means just what it does in a file.
    static levels::Level flattened(const Level& level);
    static Job jobOf(const Monitor& monitor);
};

/// What `work` makes of the monitor's Job.
template <typename Work>
auto monitored(const Monitor& monitor, const Work& work) {
    try {
        const Job job = Access::jobOf(monitor);
        job.throwIfCancelled();
        return work(job);
    } catch (const Cancelled&) {
        throw Stopped();
    }
}

/// These throw Error, saying what would have been right.
void requireWithin(std::string_view name, double value, double least, double most);
play::Cell requireInside(const levels::TileGrid& tiles, int x, int y);

Buttons buttonsOf(play::Buttons bits);
play::Buttons bitsOf(const Buttons& buttons);
Point inTiles(play::Position position);

} // namespace detail
} // namespace triptych
