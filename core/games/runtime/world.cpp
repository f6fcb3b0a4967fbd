#include "core/games/runtime/world.h"

#include <algorithm>

namespace triptych::games {
namespace {

/// A rule that spawns in every tick adds no more than this to the world.
constexpr std::size_t kMostSpawned = 400;
/// What is left of a jump is guessed as this many beats at the present speed.
constexpr float kRisingBeats = 4;
/// What a defeated thing leaves behind cannot be touched for so long.
constexpr int kGhostBeats = 8;
constexpr float kAtRest = 0.1F;
constexpr int kHighestScore = 999'999'999;

} // namespace

World::World(const Stage& stage) : Simulation(stage), bodies_(stage.opening_) {
    camera_.y = player().y - stage.screenHeight_ / 2;
    frame();
}

World::World(const Stage& stage, const World& earlier) : World(earlier) {
    arena_ = &stage;
    outcome_ = play::Outcome::Running;
    ending_.reset();
}

void World::step(Buttons buttons, std::vector<Firing>* firings) {
    if (!running()) {
        return;
    }
    const float previousX = player().x;
    const std::size_t count = bodies_.size();
    for (std::size_t index = 0; index < count; ++index) {
        Body& body = bodies_[index];
        // A lift that stopped out of sight would never come back for a player who waits for it.
        const bool isFar = std::abs(body.x - player().x) >= 0.7F * stage().screenWidth_;
        if ((isFar && !stage().parts_[player().node].behaviour.rides(body.node)) || body.gone) {
            continue;
        }
        body.ghost = static_cast<std::int8_t>(body.ghost - (body.ghost > 0 ? 1 : 0));
        if (stage().parts_[body.node].behaviour.isInert()) {
            body.blow = 0;
        } else {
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
                                            body.y - camera_.y - on.screenHeight_ / 2, luck, &player(), score_},
                                           &done);
    work_ += 2 + std::ssize(bodies_) / 4; // Its rules may each look at every other body.
    camera_.x += done.cameraStepX;
    camera_.y += done.cameraStepY;
    score_ = std::min(score_ + done.points, kHighestScore);
    for (std::size_t i = 0; firings != nullptr && i < done.fired.size(); ++i) {
        firings->push_back({body.node, done.fired[i]});
    }
    if (index == 0 && done.fatalRule >= 0) {
        ending_ = {body.node, done.fatalRule};
    } else if (done.winningRule >= 0 && !player().gone) {
        ending_ = {body.node, done.winningRule};
    }
    if (done.hits.empty() && done.spawned.empty()) {
        return;
    }

    const Body parent = body; // the list may move as it grows
    for (const Consequences::Hit& hit : done.hits) {
        land(hit, parent, firings);
    }
    for (const NodeId node : done.spawned) {
        if (Body* child = spawn(node, parent)) {
            child->x += parent.facing * parent.halfWidth;
            child->y -= std::max(0.0F, parent.height - child->height) / 2;
        }
    }
}

void World::land(const Consequences::Hit& hit, const Body& striker, std::vector<Firing>* firings) {
    Body& victim = bodies_[hit.other];
    const Behaviour& behaviour = stage().parts_[victim.node].behaviour;
    const bool wasGone = victim.gone;
    shotsLanded_ += stage().parts_[striker.node].isPlayersShot ? 1 : 0;
    if (hit.hits == 0) {
        victim.gone = true;
    } else {
        wound(victim, hit.hits, behaviour.hitPoints(), striker.x);
    }
    if (!victim.gone) {
        return;
    }
    ++(behaviour.isInert() && hit.hits == 0 ? coins_ : kills_);
    if (wasGone) {
        return;
    }
    if (hit.other == 0) {
        ending_ = {striker.node, hit.rule};
        return;
    }
    Consequences legacy;
    behaviour.bequeath(legacy);
    score_ = std::min(score_ + legacy.points, kHighestScore);
    for (std::size_t i = 0; firings != nullptr && i < legacy.fired.size(); ++i) {
        firings->push_back({victim.node, legacy.fired[i]});
    }
    const Body fallen = victim;
    for (const NodeId node : legacy.spawned) {
        if (Body* remains = spawn(node, fallen)) { // It lies where the player may still be.
            remains->ghost = static_cast<std::int8_t>(std::clamp(arena().ticksIn(kGhostBeats), 1, 100));
        }
    }
}

Body* World::spawn(NodeId node, const Body& parent) {
    const Stage& on = stage();
    if (node == kNoNode || node >= std::ssize(on.parts_) || node == player().node ||
        bodies_.size() >= on.opening_.size() + kMostSpawned) {
        return nullptr;
    }
    Body& child = bodies_.emplace_back(on.parts_[node].prototype);
    child.x = parent.x;
    child.y = parent.y;
    child.facing = parent.facing;
    child.timer = 0;
    return &child;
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
    const bool isSettled = player().standing || !stage().winsStanding_ || (player().climbing && stage().winsClimbing_);
    if (ending_ || (isSettled && !swept.intersected(arena().finishLine()).empty())) {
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
    if (stage().hasLifts_ && std::abs(player().vx) < kAtRest) { // A search waits only at rest, which drag never brings.
        hero.vx = 0;
    }
    hero.mayJump = hero.onGround && !holds(buttons_, Button::Jump);
    hero.power = static_cast<std::int8_t>(std::clamp(hitPoints() - 1 + form(), 0, 100));
    hero.invulnerableTicks = static_cast<std::int8_t>(std::min<int>(player().shield, 100));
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
        return (part.isTarget || (part.hurts && !part.behaviour.isInert())) &&
               std::abs(body.x - player().x) < stage().screenWidth_ / 2;
    });
    return arena().buttons() & ~bit(Button::Shoot, !hasTarget && !stage().hasOddMoves_);
}

const Body* World::liftNearby() const {
    if (!stage().hasLifts_) {
        return nullptr;
    }
    const Behaviour& rider = stage().parts_[player().node].behaviour;
    const auto found = std::ranges::find_if(bodies_, [&](const Body& body) {
        return rider.rides(body.node) && std::abs(body.x - player().x) < stage().screenWidth_ / 2;
    });
    return found == bodies_.end() ? nullptr : &*found;
}

/// A search takes a player who has not moved for one to whom nothing has happened. So this tells it of a shot on its
/// way, of hits, and of a lift that is coming.
int World::hiddenState(bool /*clocks*/) const {
    constexpr int kStagesOfFlight = 3;
    int flight = 0;
    if (const float beats = player().sinceSpawn / arena().ticksPerBeat(); player().standing && beats < 12) {
        flight = 1 + static_cast<int>(beats) * kStagesOfFlight / 12;
    }
    const Body* lift = player().standing && std::abs(player().vx) < kAtRest ? liftNearby() : nullptr;
    const int liftPlace = lift == nullptr ? 0 : 1 + (stage().terrain_.cellAt(2 * (lift->x + lift->y)) & 63);
    return (holds(buttons_, Button::Jump) ? 1 : 0) + 2 * flight + 8 * liftPlace + 1024 * (shotsLanded_ % 1024);
}

play::Surface World::surfaceAt(play::Cell cell) const {
    const play::Grid<play::Surface>& surfaces = arena().surfaces();
    return surfaces.at({std::clamp(cell.x, 0, surfaces.width() - 1), cell.y});
}

} // namespace triptych::games
