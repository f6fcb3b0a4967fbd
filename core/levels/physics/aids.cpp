#include "core/levels/physics/world.h"
#include "core/play/abilities.h"

#include <map>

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

play::Flight World::traceRoaming(Tile kind, bool knocked) {
    constexpr float kDrop = 8 * kTileSize; // So that the trace shows how it falls off a ledge.
    Actor actor = actorAt(kind, {}, player_.x, player_.y - kDrop);
    actor.vy = -std::max(kindOf(kind).hop, knocked ? kKnockSpeed : 0);
    return play::traceFlight(Body(actor), kLongestFlight, [&](int) {
        moveActor(actor);
        return actor;
    });
}

std::optional<play::Aids> Course::aids() const {
    std::map<Tile, std::vector<Cell>> homes;
    tiles().area().forEach([&](Cell cell) {
        if (const Kind& kind = game().kind(tiles()[cell]);
            kind.has(Moving | Bumpable) || kind.fires || kind.grows || kind.power > 0) {
            homes[tiles()[cell]].push_back(cell);
        }
    });
    const auto flat = runway();
    const World fresh(static_cast<const Course&>(*flat));
    play::Aids aids;
    std::optional<Tile> tallest;
    for (const auto& [home, cells] : homes) {
        const std::vector<Tile> line = lineageOf(home, game());
        const auto any = [&](Traits traits) {
            return std::ranges::any_of(line, [&](Tile tile) { return is(tile, traits); });
        };
        const bool empowers = std::ranges::any_of(line, [&](Tile tile) { return game().kind(tile).power > 0; });
        aids.breaksWalls |= empowers || any(Kickable);
        aids.survivesHarm |= empowers || any(Stompable | Kickable);
        if (!any(Stompable)) {
            continue;
        }
        for (const Tile tile : line) {
            tallest = !tallest || game().kind(tile).height > game().kind(*tallest).height ? tile : *tallest;
        }
        const Tile mover = game().kind(home).fires.value_or(home);
        if (is(mover, Flying) && line.back() == mover) {
            std::ranges::transform(cells, std::back_inserter(aids.springRows), &Cell::y);
            continue;
        }
        if (!is(home, Moving) || any(Flying | Peeking | Sprouting)) {
            return std::nullopt;
        }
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
            aids.springs.push_back({cells, std::move(roaming)});
        }
    }
    if (tallest) {
        aids.bounce = World(fresh).traceBounce(*tallest);
    }
    return aids;
}

} // namespace triptych::levels
