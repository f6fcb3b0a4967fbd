#include "core/levels/physics/world.h"
#include "core/play/abilities.h"

#include <map>
#include <set>

namespace triptych::levels {
namespace {

constexpr int kLongestFlight = 600;

/// A kind, and all that can come of it.
std::vector<Tile> lineageOf(Tile first, const Definition& game) {
    std::vector<Tile> line{first};
    for (std::size_t next = 0; next < line.size(); ++next) {
        const Kind& kind = game.kind(line[next]);
        std::vector<Tile> heirs = kind.releases;
        for (const auto heir : {kind.becomes, kind.fires, kind.grows}) {
            heirs.push_back(heir.value_or(first));
        }
        std::ranges::copy_if(heirs, std::back_inserter(line),
                             [&](Tile heir) { return !std::ranges::contains(line, heir); });
    }
    return line;
}

void raise(play::Flight& flight, float pixels) {
    for (float& height : flight.heights) {
        height += pixels;
    }
}

} // namespace

play::Flight World::traceBounce(Tile underfoot) {
    hold(play::kRight | play::kRun, 3 * play::kBeatsPerSecond);
    const Body takeOff = player_;
    bounceOff(actorAt(underfoot, {}, player_.x, player_.y));
    return play::traceFlight(takeOff, kLongestFlight, [this](int) {
        step(play::kRight | play::kRun | play::kJump);
        return player_;
    });
}

play::Flight World::traceLaunch(float pixels) {
    hold(play::kRight | play::kRun, 3 * play::kBeatsPerSecond);
    const Body takeOff = player_;
    launch(pixels);
    return play::traceFlight(takeOff, kLongestFlight, [this](int) {
        step(play::kRight | play::kRun);
        return player_;
    });
}

play::Flight World::traceRoaming(Tile kind, bool knocked) {
    constexpr float kDrop = 8 * kTileSize; // So that the trace shows how it falls off a ledge.
    Actor actor = actorAt(kind, {}, player_.x, player_.y - kDrop);
    actor.vy = -std::max(kindOf(kind).hop, knocked ? kKnockSpeed : 0);
    return play::traceFlight(Body(actor), kLongestFlight, [&](int) {
        moveActor(actor);
        return actor;
    });
}

bool World::fallsOutUnmet(Cell home) {
    const int rows = course().tiles().height();
    if (rows > kViewColumns || std::abs(home.x - course().ends().start.x) <= kViewColumns) {
        return false; // It may appear from above, or right beside the hero.
    }
    const Physique& hero = course().physique();
    const Kind& kind = kindOf(course().tileAt(home));
    const float away = ((kViewColumns + 1) * kTileSize / 2) - kind.reach - hero.halfWidth;
    const auto ticks = static_cast<int>(away / (std::max(hero.topSpeed, course().extras().dash.speed) + kind.speed));
    return std::ranges::all_of(std::array<std::int8_t, 2>{-1, 1}, [&](std::int8_t facing) {
        Actor actor = spawnAt(home);
        actor.facing = facing;
        for (int tick = 0; tick < ticks; ++tick) {
            moveActor(actor);
        }
        return actor.cell().y >= rows;
    });
}

void Course::listExtras() {
    extras_.airJumps = physique_.can(Movement::DoubleJump) ? 1 : 0;
    extras_.graceTicks = physique_.graceTicks;
    extras_.wallJumps = physique_.can(Movement::WallJump);
    extras_.dropsThrough = physique_.can(Movement::DropThrough);
    if (physique_.can(Movement::Dash)) {
        extras_.dash = {.speed = physique_.dashSpeed, .heights = std::vector<float>(physique_.dashTicks)};
    }
    std::set<Cell> perches;
    for (const auto& [mover, places, bounds] : tracks_) {
        for (const auto [x, y] : is(mover.kind, OneWay) ? std::span(places) : std::span<const Position>()) {
            Area::spanning(cellAt(x - (mover.width / 2), y - 1), cellAt(x + (mover.width / 2), y - 1))
                .forEach([&](Cell cell) { perches.insert(cell); });
        }
    }
    extras_.perches.assign_range(perches);
    if ((present_ & Springy) == 0) {
        return;
    }
    const auto flat = runway();
    std::map<float, play::Flight> flights;
    tiles().area().forEach([&](Cell cell) {
        if (is(tiles()[cell], Springy)) {
            const auto [entry, isNew] = flights.try_emplace(springHeightAt(cell));
            if (isNew) {
                entry->second = World(static_cast<const Course&>(*flat)).traceLaunch(entry->first);
            }
            extras_.launchers.push_back({cell, entry->second});
        }
    });
}

std::optional<play::Aids> Course::aids() const {
    if (!surfacesAreExact_ || (physique_.can(Movement::WallSlide) && !extras_.wallJumps)) {
        return std::nullopt;
    }
    std::map<Tile, std::vector<Cell>> homes;
    tiles().area().forEach([&](Cell cell) {
        if (const Kind& kind = game().kind(tiles()[cell]);
            kind.has(Moving | Bumpable | Crumbling) || kind.fires || kind.grows || kind.power > 0) {
            homes[tiles()[cell]].push_back(cell);
        }
    });
    const auto flat = runway();
    const World fresh(static_cast<const Course&>(*flat));
    play::Aids aids{.viewColumns = World::kViewColumns};
    std::optional<Tile> tallest;
    for (const auto& [home, cells] : homes) {
        const std::vector<Tile> line = lineageOf(home, game());
        const auto any = [&](Traits traits) {
            return std::ranges::any_of(line, [&](Tile tile) { return is(tile, traits); });
        };
        const bool empowers = std::ranges::any_of(line, [&](Tile tile) { return game().kind(tile).power > 0; });
        aids.breaksWalls |= empowers || any(Kickable);
        aids.survivesHarm |= empowers || any(Stompable | Kickable);
        if (is(home, Crumbling)) { // It can be jumped from all the way down.
            aids.springs.push_back({cells, {.heights = {0, -kTileSize}, .lands = true}});
        }
        if (!any(Stompable)) {
            continue;
        }
        for (const Tile tile : line) {
            tallest = !tallest || game().kind(tile).height > game().kind(*tallest).height ? tile : *tallest;
        }
        const Tile mover = game().kind(home).fires.value_or(home);
        if (is(mover, Flying) && line.back() == mover) {
            aids.fliers.append_range(cells);
            continue;
        }
        if (!is(home, Moving) || any(Flying | Peeking | Sprouting)) {
            return std::nullopt;
        }
        std::vector<Cell> met = cells;
        std::erase_if(met, [this](Cell cell) { return World(*this).fallsOutUnmet(cell); });
        // It may turn into any of its heirs in mid-air, so it gets the best of them all.
        for (const Tile tile : line) {
            play::Flight roaming = World(fresh).traceRoaming(tile, any(Kickable));
            raise(roaming, any(Kickable) && game().kind(home).hop > 0 ? kTileSize : 0);
            if (!roaming.lands) {
                return std::nullopt;
            }
            for (const Tile heir : line) {
                roaming.speed = std::max(roaming.speed, game().kind(heir).speed);
            }
            aids.springs.push_back({met, std::move(roaming)});
        }
    }
    if (tallest) {
        aids.bounce = World(fresh).traceBounce(*tallest);
    }
    return aids;
}

} // namespace triptych::levels
