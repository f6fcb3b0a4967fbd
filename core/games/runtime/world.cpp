#include "core/games/runtime/world.h"

#include <algorithm>

namespace triptych::games {
namespace {

/// A rule that spawns in every tick adds no more than this to the world.
constexpr std::size_t kMostSpawned = 400;
/// What is left of a jump is guessed as this many beats at the present speed.
constexpr float kRisingBeats = 4;

} // namespace

World::World(const Stage& stage) : Simulation(stage), bodies_(stage.opening_) {
    camera_.y = player().y - stage.screenHeight_ / 2;
    frame();
}

World::World(const Stage& stage, const World& earlier) : World(earlier) {
    arena_ = &stage;
    outcome_ = play::Outcome::Running;
}

void World::step(Buttons buttons, std::vector<Firing>* firings) {
    if (!running()) {
        return;
    }
    const float previousX = player().x;
    const std::size_t count = bodies_.size();
    for (std::size_t index = 0; index < count; ++index) {
        const Body& body = bodies_[index];
        const bool isAwake = std::abs(body.x - player().x) < 0.7F * stage().screenWidth_;
        if (isAwake && !body.gone && !stage().parts_[body.node].behaviour.isInert()) {
            act(index, buttons, firings);
        }
    }
    const float abyss = stage().terrain_.limits().bottom + stage().screenHeight_;
    const auto departed = std::ranges::remove_if(bodies_.begin() + 1, bodies_.end(),
                                                 [abyss](const Body& body) { return body.gone || body.y > abyss; });
    bodies_.erase(departed.begin(), departed.end());
    buttons_ = buttons;
    ++tick_;
    frame();
    judge(previousX);
}

void World::act(std::size_t index, Buttons buttons, std::vector<Firing>* firings) {
    const Stage& on = stage();
    Consequences& done = on.scratch_;
    Body& body = bodies_[index];
    const std::uint64_t luck = (static_cast<std::uint64_t>(tick_) * kMostSpawned + index) * kMostRules;
    done.clear();
    on.parts_[body.node].behaviour.advance(body,
                                           {&on.terrain_, bodies_, buttons, buttons_,
                                            body.x - camera_.x - on.screenWidth_ / 2,
                                            body.y - camera_.y - on.screenHeight_ / 2, luck},
                                           &done);
    work_ += 2 + std::ssize(bodies_) / 4; // Its rules may each look at every other body.
    camera_.x += done.cameraStepX;
    camera_.y += done.cameraStepY;
    for (const int other : done.removed) {
        bodies_[other].gone = true;
        ++(on.parts_[bodies_[other].node].behaviour.isInert() ? coins_ : kills_);
    }
    for (std::size_t i = 0; firings != nullptr && i < done.fired.size(); ++i) {
        firings->push_back({body.node, done.fired[i]});
    }

    const Body parent = body; // the list may move as it grows
    for (const NodeId node : done.spawned) {
        if (node == kNoNode || node >= std::ssize(on.parts_) || node == player().node ||
            bodies_.size() >= on.opening_.size() + kMostSpawned) {
            continue;
        }
        Body& child = bodies_.emplace_back(on.parts_[node].prototype);
        child.x = parent.x + parent.facing * parent.halfWidth;
        child.y = parent.y - std::max(0.0F, parent.height - child.height) / 2;
        child.facing = parent.facing;
        child.timer = 0;
    }
}

/// Keeps the view inside the level. Where no rule scrolls it, it turns a page when the player walks off the screen.
void World::frame() {
    const auto show = [](float& camera, float place, float screen, float extent) {
        if (place < camera || place > camera + screen) {
            camera = place - (place < camera ? 0.85F : 0.15F) * screen;
        }
        camera = std::max(std::min(0.0F, extent - screen), std::min(camera, extent - screen));
    };
    const Terrain::Limits& limits = stage().terrain_.limits();
    show(camera_.x, player().x, stage().screenWidth_, std::max(stage().screenWidth_, limits.right));
    show(camera_.y, player().y - 1, stage().screenHeight_, limits.bottom);
}

/// A player who is gone has lost; so has one that has fallen far out of the level, since it cannot come back.
void World::judge(float previousX) {
    const Terrain& terrain = stage().terrain_;
    const float depth = player().y - player().height - terrain.limits().bottom;
    if (player().gone || depth > 2 * terrain.tileSize()) {
        outcome_ = depth > 0 ? play::Outcome::Fell : play::Outcome::Killed;
        return;
    }
    const int row = terrain.cellAt(player().y - 1);
    const auto swept = play::Area::spanning({terrain.cellAt(previousX), row}, {terrain.cellAt(player().x), row});
    if (!swept.intersected(arena().finishLine()).empty() && (player().standing || !stage().winsStanding_)) {
        outcome_ = play::Outcome::Won;
    }
}

play::Body World::standardised(const Body& body) const {
    const float zoom = stage().zoom_;
    const float pace = zoom * arena().ticksPerBeat();
    return {.x = body.x * zoom,
            .y = body.y * zoom - 1,
            .vx = body.vx * pace,
            .vy = body.vy * pace,
            .halfWidth = body.halfWidth * zoom,
            .height = static_cast<std::int16_t>(std::ceil(body.height * zoom) - 1),
            .facing = static_cast<std::int8_t>(body.facing),
            .onGround = body.standing};
}

play::Hero World::hero() const {
    play::Hero hero{standardised(player())};
    hero.mayJump = hero.onGround && !holds(buttons_, Button::Jump);
    hero.climbing = player().climbing;
    hero.riseLeft = kRisingBeats * std::max(0.0F, -hero.vy);
    return hero;
}

void World::listThings(std::vector<play::Thing>& things) const {
    things.clear();
    for (const Body& body : bodies().subspan(1)) {
        const Stage::Part& part = stage().parts_[body.node];
        const bool isSurface = part.hurtsFromAbove && part.behaviour.isInert();
        things.push_back(
            {standardised(body), body.node, 0, part.hurts && !isSurface, part.hurts, !part.hurtsFromAbove});
    }
}

/// Shots at nothing would only multiply a search's states.
Buttons World::usefulButtons() const {
    const bool hasTarget = std::ranges::any_of(bodies().subspan(1), [this](const Body& body) {
        const Stage::Part& part = stage().parts_[body.node];
        return part.hurts && !part.behaviour.isInert() && std::abs(body.x - player().x) < stage().screenWidth_ / 2;
    });
    return arena().buttons() & ~bit(Button::Shoot, !hasTarget && !stage().hasOddMoves_);
}

play::Surface World::surfaceAt(play::Cell cell) const {
    const play::Grid<play::Surface>& surfaces = arena().surfaces();
    return surfaces.at({std::clamp(cell.x, 0, surfaces.width() - 1), cell.y});
}

} // namespace triptych::games
