#include "core/games/runtime/behaviour.h"

#include "core/games/graph/units.h"

#include <algorithm>
#include <bitset>
#include <utility>

namespace triptych::games {
namespace {

// The state word holds the buttons in its low byte, fresh presses in the next, and then these.
constexpr std::uint32_t kStanding = 1U << 16U;
constexpr std::uint32_t kClimbing = 1U << 17U;
constexpr std::uint32_t kAtWall = 1U << 18U;
constexpr std::uint32_t kAtLedge = 1U << 19U;
constexpr std::uint32_t kAtLadder = 1U << 20U;
constexpr std::uint32_t kMovingLeft = 1U << 21U;
constexpr std::uint32_t kMovingRight = 1U << 22U;
constexpr std::uint32_t kRising = 1U << 23U;
constexpr std::uint32_t kFalling = 1U << 24U;
constexpr std::uint32_t kJustHurt = 1U << 25U;
constexpr std::uint32_t kShielded = 1U << 26U;
/// It overlaps some body. That is rare, and without it no rule about meeting one needs a look.
constexpr std::uint32_t kTouching = 1U << 27U;
constexpr std::uint32_t kNever = 1U << 28U;

struct StateBit {
    std::uint32_t bit = 0;
    bool wanted = true;
};

StateBit stateBitOf(const Condition& condition) {
    switch (condition.fact) {
    case Fact::Held:
        return {bit(condition.button)};
    case Fact::NotHeld:
        return {bit(condition.button), false};
    case Fact::Pressed:
        return {static_cast<std::uint32_t>(bit(condition.button)) << 8U};
    case Fact::Standing:
        return {kStanding};
    case Fact::Airborne:
        return {kStanding, false};
    case Fact::Climbing:
        return {kClimbing};
    case Fact::NotClimbing:
        return {kClimbing, false};
    case Fact::FacingWall:
        return {kAtWall};
    case Fact::FacingLedge:
        return {kAtLedge};
    case Fact::AtLadder:
        return {kAtLadder};
    case Fact::NotAtLadder:
        return {kAtLadder, false};
    case Fact::MovingLeft:
        return {kMovingLeft};
    case Fact::MovingRight:
        return {kMovingRight};
    case Fact::Rising:
        return {kRising};
    case Fact::Falling:
        return {kFalling};
    case Fact::JustHurt:
        return {kJustHurt};
    case Fact::Invulnerable:
        return {kShielded};
    case Fact::Defeated: // see bequeath()
    case Fact::RunInto:
    case Fact::LandedOn:
    case Fact::Overlapped:
        return {kNever}; // the terrain answers these; see contactOf()
    default:
        return {};
    }
}

/// The index of the first body that stands in the condition's relationship to this one, or -1.
int partnerOf(const Body& body, Fact fact, NodeId node, std::span<const Body> others) {
    for (std::size_t i = 0; i < others.size(); ++i) {
        const Body& other = others[i];
        if (other.node != node || other.gone || other.ghost > 0 || &other == &body || !body.overlaps(other)) {
            continue;
        }
        if (fact == Fact::Touches || body.isLandingOn(other) == (fact == Fact::LandsOn)) {
            return static_cast<int>(i);
        }
    }
    return -1;
}

float chanceFrom(std::uint64_t luck, int test) {
    std::uint64_t mixed = (luck + static_cast<std::uint64_t>(test)) * 0x9E3779B97F4A7C15ULL;
    mixed = (mixed ^ (mixed >> 31U)) * 0xBF58476D1CE4E5B9ULL;
    return static_cast<float>(mixed >> 40U) / static_cast<float>(1U << 24U);
}

std::int8_t wholeCount(float value) {
    return static_cast<std::int8_t>(std::clamp(value + 0.5F, 1.0F, kMostHits));
}

std::int16_t wholeTicks(float value) {
    return static_cast<std::int16_t>(std::clamp(value + 0.5F, 0.0F, 30'000.0F));
}

/// From middle to middle.
float heightOfPlayerOver(const Body& body, const Body& player) {
    return body.y - body.height / 2 - (player.y - player.height / 2);
}

bool passes(const Condition& test, int index, const Body& body, const Surroundings& around) {
    const Terrain::Limits& limits = around.terrain->limits();
    switch (test.fact) {
    case Fact::TimerUnder:
        return body.timer < test.value;
    case Fact::TimerOver:
        return body.timer > test.value;
    case Fact::Reloaded:
        return body.sinceSpawn >= test.value;
    case Fact::FormAtLeast:
        return body.form >= wholeCount(test.value);
    case Fact::FormUnder:
        return body.form < wholeCount(test.value);
    case Fact::ScoreAtLeast:
        return static_cast<float>(around.score) >= test.value;
    case Fact::NoneLeft:
        return !std::ranges::contains(around.others, test.other, &Body::node);
    case Fact::PlayerNear:
        return around.player != nullptr && std::abs(around.player->x - body.x) <= test.value &&
               std::abs(heightOfPlayerOver(body, *around.player)) <= test.value;
    case Fact::PlayerLevel:
        return around.player != nullptr && std::abs(heightOfPlayerOver(body, *around.player)) <= test.value;
    case Fact::WiderThan:
        return body.poseWidth > test.value;
    case Fact::AtLevelSide:
        return body.x - body.halfWidth <= limits.left || body.x + body.halfWidth >= limits.right;
    case Fact::AtLevelBottom:
        return body.y >= limits.bottom;
    case Fact::BelowLevel:
        return body.y - body.height > limits.bottom;
    case Fact::OffCentreX:
        return std::abs(around.offCentreX) > test.value;
    case Fact::OffCentreY:
        return std::abs(around.offCentreY) > test.value;
    case Fact::Random:
        return chanceFrom(around.luck, index) < test.value;
    default:
        return partnerOf(body, test.fact, test.other, around.others) >= 0;
    }
}

/// How far `offset` lies outside a dead zone around zero.
float beyond(float offset, const Condition* zone) {
    const float size = zone == nullptr ? 0 : std::abs(zone->value);
    return offset - std::clamp(offset, -size, size);
}

/// The changes to how a body moves.
void steer(const Effect& effect, Body& body, const Surroundings& around) {
    const float value = effect.value;
    const float size = std::abs(value);
    switch (effect.change) {
    case Change::ScaleX:
        body.vx *= value;
        return;
    case Change::ScaleY:
        body.vy *= value;
        return;
    case Change::Brake:
        body.vx -= std::clamp(body.vx, -size, size);
        return;
    case Change::AddX:
        body.vx += value;
        return;
    case Change::AddY:
        body.vy += value;
        return;
    case Change::SetX:
        body.vx = value;
        return;
    case Change::SetY:
        body.vy = value;
        return;
    case Change::Walk:
        body.vx = body.facing * size;
        return;
    case Change::ChaseY:
        body.vy = around.player == nullptr ? 0 : std::clamp(-heightOfPlayerOver(body, *around.player), -size, size);
        return;
    case Change::CapX:
        body.vx = std::clamp(body.vx, -size, size);
        return;
    case Change::CapFall:
        body.vy = std::min(body.vy, size);
        return;
    case Change::Recoil:
        body.vx = size * (body.blow != 0 ? static_cast<float>(body.blow) : -body.facing);
        return;
    case Change::RestartTimer:
        body.timer = 0;
        return;
    case Change::StopClimbing:
        body.climbing = false;
        return;
    case Change::Turn:
        body.facing = -body.facing;
        body.vx = -body.vx;
        return;
    case Change::FacePlayer:
        if (around.player != nullptr && (around.player->x - body.x) * body.facing < 0) {
            body.facing = -body.facing;
            body.vx = -body.vx;
        }
        return;
    case Change::StartClimbing:
        body.climbing = true;
        if (const int column = ladderColumn(*around.terrain, body); column != Terrain::kEmpty) {
            body.x = around.terrain->edgeOf(column) + around.terrain->tileSize() / 2;
        }
        return;
    default:
        return;
    }
}

} // namespace

void Consequences::clear() {
    fired.clear();
    hits.clear();
    spawned.clear();
    points = 0;
    fatalRule = winningRule = -1;
    cameraStepX = cameraStepY = 0;
}

Behaviour::Behaviour(std::span<const Rule> rules) {
    for (const Rule& rule : rules.first(std::min<std::size_t>(rules.size(), kMostRules))) {
        compile(rule);
    }
    std::ranges::stable_sort(steps_, {}, [](const Step& step) { return step.effect.change; });
}

void Behaviour::compile(const Rule& rule) {
    Trigger trigger{.firstTest = static_cast<int>(tests_.size())};
    for (const Condition& condition : rule.conditions) {
        const StateBit state = stateBitOf(condition);
        if (state.bit == 0) {
            tests_.push_back(condition);
        }
        if (condition.fact >= Fact::Touches && condition.fact <= Fact::BumpsInto) {
            trigger.required |= kTouching;
            watched_ |= kTouching;
        }
        (state.wanted ? trigger.required : trigger.forbidden) |= state.bit;
        watched_ |= state.bit;
    }
    trigger.lastTest = static_cast<int>(tests_.size());
    for (const Effect& effect : rule.effects) {
        const Step step{static_cast<int>(triggers_.size()), effect};
        if (effect.change == Change::Endure) {
            hitPoints_ = std::max<int>(hitPoints_, wholeCount(effect.value));
        } else if (asks(rule, Fact::Defeated)) {
            legacy_.push_back(step);
        } else if (effect.change < Change::StayInside) {
            steps_.push_back(step);
        }
    }
    for (const Condition& condition : rule.conditions) {
        if (causes(rule, Change::Ride) && condition.other != kNoNode) {
            mounts_.push_back(condition.other);
        }
    }
    if (causes(rule, Change::StayInside)) {
        fences_.sides |= asks(rule, Fact::AtLevelSide);
        fences_.bottom |= asks(rule, Fact::AtLevelBottom);
    }
    triggers_.push_back(trigger);
}

std::uint32_t Behaviour::stateOf(const Body& body, const Surroundings& around) const {
    const std::uint32_t buttons = body.stun > 0 ? 0 : around.buttons;
    const auto flag = [](bool on, std::uint32_t bit) { return on ? bit : 0U; };
    const auto isMet = [&body](const Body& other) { return body.overlaps(other) && &other != &body; };
    return buttons | (buttons & ~static_cast<std::uint32_t>(around.buttonsBefore)) << 8U |
           flag(body.standing, kStanding) | flag(body.climbing, kClimbing) | flag(body.againstWall, kAtWall) |
           flag(body.vx < 0, kMovingLeft) | flag(body.vx > 0, kMovingRight) | flag(body.vy < 0, kRising) |
           flag(body.vy > 0, kFalling) | flag(body.blow != 0, kJustHurt) | flag(body.shield > 0, kShielded) |
           flag((watched_ & kTouching) != 0 && std::ranges::any_of(around.others, isMet), kTouching) |
           flag((watched_ & kAtLedge) != 0 && facesLedge(*around.terrain, body), kAtLedge) |
           flag((watched_ & kAtLadder) != 0 && ladderColumn(*around.terrain, body) != Terrain::kEmpty, kAtLadder);
}

void Behaviour::advance(Body& body, const Surroundings& around, Consequences* consequences) const {
    const std::uint32_t state = stateOf(body, around);
    std::bitset<kMostRules> firing;
    for (std::size_t rule = 0; rule < triggers_.size(); ++rule) {
        const Trigger& trigger = triggers_[rule];
        bool fires = (state & trigger.required) == trigger.required && (state & trigger.forbidden) == 0;
        for (int test = trigger.firstTest; fires && test < trigger.lastTest; ++test) {
            fires = passes(tests_[test], test, body, around);
        }
        if (!fires) {
            continue;
        }
        firing[rule] = true;
        if (consequences != nullptr) {
            consequences->fired.push_back(static_cast<int>(rule));
        }
    }

    const bool wasHurt = body.blow != 0;
    ++body.timer;
    ++body.sinceSpawn;
    body.shield = static_cast<std::int16_t>(body.shield - (body.shield > 0 ? 1 : 0));
    body.stun = static_cast<std::int16_t>(body.stun - (body.stun > 0 ? 1 : 0));
    const float outgrown = std::exchange(body.growth, 0.0F);
    for (const Step& step : steps_) {
        if (firing[step.rule]) {
            apply(step, body, around, consequences);
        }
    }
    if (body.vx != 0) {
        body.facing = body.vx > 0 ? 1.0F : -1.0F;
    }
    body.height += body.growth - outgrown;
    if (wasHurt) {
        body.blow = 0;
    }
    move(body, around);
}

void Behaviour::move(Body& body, const Surroundings& around) const {
    if (mounts_.empty()) {
        moveThrough(*around.terrain, fences_, body);
        return;
    }
    const Body before = body;
    moveThrough(*around.terrain, fences_, body);
    for (const Body& other : around.others) {
        if (rides(other.node) && !other.gone && &other != &body && alight(*around.terrain, before, other, body)) {
            return;
        }
    }
}

const Condition* Behaviour::testOf(int rule, Fact fact) const {
    for (int test = triggers_[rule].firstTest; test < triggers_[rule].lastTest; ++test) {
        if (tests_[test].fact == fact) {
            return &tests_[test];
        }
    }
    return nullptr;
}

void Behaviour::apply(const Step& step, Body& body, const Surroundings& around, Consequences* consequences) const {
    if (step.effect.change <= Change::RestartTimer) {
        steer(step.effect, body, around);
        return;
    }
    const bool wasGone = body.gone;
    suffer(step, body, around);
    if (consequences != nullptr) {
        consequences->fatalRule = body.gone && !wasGone ? step.rule : consequences->fatalRule;
        affect(step, body, around, *consequences);
    }
}

/// The changes to a body's own health and form.
void Behaviour::suffer(const Step& step, Body& body, const Surroundings& around) const {
    const float value = step.effect.value;
    switch (step.effect.change) {
    case Change::Shield:
        body.shield = std::max(body.shield, wholeTicks(value));
        return;
    case Change::Stun:
        body.stun = std::max(body.stun, wholeTicks(value));
        return;
    case Change::PowerUp:
        body.form = std::max(body.form, wholeCount(value));
        return;
    case Change::Heal:
        body.wounds = static_cast<std::int8_t>(std::max(0, body.wounds - wholeCount(value)));
        return;
    case Change::Hurt: {
        const Trigger& trigger = triggers_[step.rule];
        float from = body.x;
        for (const Condition& test : std::span(tests_).first(trigger.lastTest).subspan(trigger.firstTest)) {
            const int other = partnerOf(body, Fact::Touches, test.other, around.others);
            from = other < 0 ? from : around.others[other].x;
        }
        wound(body, wholeCount(value), hitPoints_, from);
        return;
    }
    case Change::Grow:
        body.growth += std::abs(value);
        return;
    case Change::Spawn:
        body.sinceSpawn = 0;
        return;
    case Change::Vanish:
        body.gone = true;
        return;
    default:
        return;
    }
}

/// The changes to the rest of the world.
void Behaviour::affect(const Step& step, const Body& body, const Surroundings& around,
                       Consequences& consequences) const {
    const Effect& effect = step.effect;
    switch (effect.change) {
    case Change::Spawn:
        consequences.spawned.push_back(effect.other);
        return;
    case Change::Strike:
    case Change::Remove:
        if (const int other = partnerOf(body, Fact::Touches, effect.other, around.others); other >= 0) {
            consequences.hits.push_back(
                {other, step.rule, effect.change == Change::Strike ? wholeCount(effect.value) : 0});
        }
        return;
    case Change::Score:
        consequences.points += static_cast<int>(effect.value);
        return;
    case Change::Win:
        consequences.winningRule = step.rule;
        return;
    case Change::FollowX:
        consequences.cameraStepX = beyond(around.offCentreX, testOf(step.rule, Fact::OffCentreX));
        return;
    case Change::FollowY:
        consequences.cameraStepY = beyond(around.offCentreY, testOf(step.rule, Fact::OffCentreY));
        return;
    default:
        return;
    }
}

void Behaviour::bequeath(Consequences& consequences) const {
    for (const Step& step : legacy_) {
        consequences.fired.push_back(step.rule);
        affect(step, {}, {}, consequences);
    }
}

} // namespace triptych::games
