#pragma once

#include "core/play/buttons.h"

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace triptych::games {

/// An index into GameGraph::nodes.
using NodeId = int;
inline constexpr NodeId kNoNode = -1;

using play::bit;
using play::Button;
using play::Buttons;
using play::holds;
using play::kButtonCount;
std::string_view buttonName(Button button);

/// Something that can be true of a rule's owner at the start of a tick.
enum class Fact : std::uint8_t {
    // Input
    Held,
    NotHeld,
    Pressed,
    // Animation
    Climbing,
    NotClimbing,
    WiderThan,
    // Spatial
    AtLevelSide,
    AtLevelBottom,
    BelowLevel,
    // Relationship, with the terrain
    Standing,
    Airborne,
    FacingWall,
    FacingLedge,
    AtLadder,
    NotAtLadder,
    // Relationship, with another node
    Touches,
    LandsOn,
    BumpsInto,
    NoneLeft,
    // Relationship, with the player
    PlayerNear,
    PlayerLevel,
    // Relationship, as the terrain sees it
    RunInto,
    LandedOn,
    Overlapped,
    // Velocity
    MovingLeft,
    MovingRight,
    Rising,
    Falling,
    // Health and standing
    JustHurt,
    Invulnerable,
    Defeated,
    FormAtLeast,
    FormUnder,
    ScoreAtLeast,
    // Camera
    OffCentreX,
    OffCentreY,
    // Time and chance
    TimerUnder,
    TimerOver,
    Reloaded,
    Random,
};

/// What a rule does. Within a tick, effects apply in this order, so the order of the rules never matters.
enum class Change : std::uint8_t {
    StartClimbing,
    StopClimbing,
    Turn,
    FacePlayer,
    ScaleX,
    ScaleY,
    Brake,
    AddX,
    AddY,
    SetX,
    SetY,
    Walk,
    ChaseY,
    CapX,
    CapFall,
    Recoil,
    RestartTimer,
    Shield,
    Stun,
    PowerUp,
    Heal,
    Hurt, ///< costs a form, or failing that hit points
    Grow,
    Spawn,
    Strike, ///< as Hurt, to what it touches
    Remove,
    Score,
    Win,
    Vanish,
    FollowX,
    FollowY,
    // These are standing facts, or act while bodies move.
    StayInside,
    Ride,
    Endure, ///< without it, a body has one hit point
    Block,
    Carry,
    CarryAtTop,
    OfferGrip,
    RiseRight,
    RiseLeft,
};

/// The dimension of a rule's number, which says how it converts between tile sizes and frame rates.
enum class Unit : std::uint8_t { None, Pixels, Speed, Acceleration, Factor, Ticks, Chance, Hits, Points, Form };

struct Condition {
    Fact fact = Fact::Standing;
    Button button = Button::Left; ///< for facts about input
    NodeId other = kNoNode;       ///< for facts about another node
    float value = 0;
    bool operator==(const Condition&) const = default;
};

struct Effect {
    Change change = Change::SetX;
    float value = 0;
    NodeId other = kNoNode;
    bool operator==(const Effect&) const = default;
};

/// When every condition holds for a node, the effects happen. Lengths are pixels, times are ticks, y points down.
struct Rule {
    std::vector<Condition> conditions;
    std::vector<Effect> effects;
    bool assumed = false; ///< likely, but not seen on film
    bool operator==(const Rule&) const = default;
};

/// What files, sentences and editors know about one fact or change.
struct Word {
    std::string_view key;    ///< its name in stored graphs
    std::string_view phrase; ///< {it}, {button}, {other} and {n} are filled in
    Unit unit = Unit::None;

    [[nodiscard]] bool takesButton() const { return phrase.contains("{button}"); }
    [[nodiscard]] bool takesNode() const { return phrase.contains("{other}"); }
};
std::span<const Word> factWords();
std::span<const Word> changeWords();
const Word& wordFor(Fact fact);
const Word& wordFor(Change change);

/// A rule without its numbers. Rules of one signature do the same job, so a blend averages them.
std::string signature(const Rule& rule);

/// One number of a rule, to read or change.
struct RuleNumber {
    float* value = nullptr;
    const Word* word = nullptr;
};
std::vector<RuleNumber> numbersOf(Rule& rule);
bool causes(const Rule& rule, Change change);
bool asks(const Rule& rule, Fact fact);
/// Whether it costs its owner hit points or its life.
bool harms(const Rule& rule);

// Shorthand for writing rules in code.
inline Condition held(Button button) {
    return {.fact = Fact::Held, .button = button};
}
inline Condition notHeld(Button button) {
    return {.fact = Fact::NotHeld, .button = button};
}
inline Condition pressed(Button button) {
    return {.fact = Fact::Pressed, .button = button};
}
inline Condition when(Fact fact, float value = 0) {
    return {.fact = fact, .value = value};
}
inline Condition meeting(Fact fact, NodeId other) {
    return {.fact = fact, .other = other};
}

} // namespace triptych::games
