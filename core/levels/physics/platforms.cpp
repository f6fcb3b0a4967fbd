#include "core/levels/physics/world.h"

#include <cmath>

namespace triptych::levels {
namespace {

constexpr std::uint8_t kTicksToCrumble = 15;
/// Pixels by which feet and a deck may be apart and still count as together.
constexpr float kSlack = 1;
/// A moving hazard is rounder than its box.
constexpr float kHarmlessRim = 2;

/// The top of something that carries, by the middle of its edge, a tick ago and now.
struct Deck {
    Position before;
    Position now;
    float halfWidth;

    bool spans(const Body& body, Position at) const { return std::abs(body.x - at.x) <= halfWidth + body.halfWidth; }
};

} // namespace

bool World::isNear(const Track& track, int tiles) const {
    const Area around = track.bounds;
    const int rows = tiles + (player_.height / kTilePixels) + 1;
    return Area{around.x - tiles, around.y - tiles, around.width + (2 * tiles), around.height + tiles + rows}.contains(
        player_.cell());
}

template <typename Visit>
void World::forEachDeck(const Visit& visit) const {
    for (const Track& track : course().tracks()) {
        if (course().is(track.mover.kind, OneWay) && isNear(track, 4)) {
            visit(Deck{track.at(tick_ - 1), track.at(tick_), track.mover.width / 2});
        }
    }
    for (const Actor& actor : actors_) {
        if (const float top = actor.y + 1 - kTileSize; is(actor, Crumbling)) {
            visit(Deck{{actor.x, top - actor.vy}, {actor.x, top}, kTileSize / 2});
        }
    }
}

void World::rideDeck() {
    bool carried = !player_.onGround;
    forEachDeck([&](const Deck& deck) {
        if (!carried && deck.spans(player_, deck.before) && std::abs(player_.y + 1 - deck.before.y) <= kSlack) {
            carried = true;
            const auto [vx, vy] = std::pair(player_.vx, player_.vy);
            player_.onGround = false;
            moveSideways(player_, deck.now.x - deck.before.x, terrain_);
            moveVertically(player_, deck.now.y - 1 - player_.y, terrain_);
            std::tie(player_.vx, player_.vy, player_.onGround) = std::tuple(vx, vy, true);
        }
    });
}

void World::landOnDeck(float feetBefore) {
    forEachDeck([&](const Deck& deck) {
        const bool wasAbove = feetBefore + 1 <= deck.before.y + kSlack;
        if (wasAbove && !player_.climbing && player_.y + 1 >= deck.now.y && deck.spans(player_, deck.now) &&
            !moveVertically(player_, deck.now.y - 1 - player_.y, terrain_)) {
            player_.onGround = true;
            player_.jumpTicks = 0;
            player_.vy = course().physique().gravity / 2;
        }
    });
}

void World::crumbleUnderfoot() {
    if (!player_.onGround) {
        return;
    }
    Area::spanning(cellAt(player_.x - player_.halfWidth, player_.y + 1),
                   cellAt(player_.x + player_.halfWidth, player_.y + 1))
        .forEach([&](Cell cell) {
            if (terrain_.is(cell, Crumbling) && course().tiles().contains(cell)) {
                released_.push_back(actorAt(terrain_.at(cell), cell, 8, 15));
                terrain_.change(cell, Tile::Air);
            }
        });
}

void World::crumble(Actor& actor) const {
    if (actor.timer < kTicksToCrumble) {
        ++actor.timer;
        return;
    }
    actor.vy = (actor.vy * kindOf(actor.kind).drag) + kindOf(actor.kind).gravity;
    actor.y += actor.vy;
}

void World::touchMovers() {
    for (const Track& track : course().tracks()) {
        const Mover& mover = track.mover;
        const auto [x, top] = track.at(tick_);
        if (course().is(mover.kind, Harmful) &&
            std::abs(player_.x - x) < (mover.width / 2) + player_.halfWidth - kHarmlessRim &&
            player_.y > top + kHarmlessRim &&
            player_.y - static_cast<float>(player_.height) < top + mover.height - kHarmlessRim) {
            hurtPlayer();
        }
    }
    work_ += 2 + (std::ssize(course().tracks()) / 8); // The whole box costs about three times what its corners do.
}

} // namespace triptych::levels
