#pragma once

#include "core/games/learning/rules/observer.h"

#include <map>
#include <set>

namespace triptych::games {

/// An entity that was seen in fewer frames than this gets no node.
inline constexpr int kFewestSightings = 12;

/// How the player is hurt. Times are ticks, and speeds pixels a tick.
struct Harm {
    enum class Evidence : std::uint8_t { Survived, Killed, Assumed };
    std::map<int, Evidence> sources; ///< by entity
    std::set<int> spent;             ///< sources that vanish as they hurt
    bool fallsKill = false;

    int hitPoints = 1;
    bool ranOut = false; ///< the player was seen to die of the last of them, so there are no more
    float shield = 0;
    bool blinks = false; ///< as opposed to a shield that is only inferred
    float recoil = 0;
    float toss = 0; ///< upward, with the recoil
};

/// What happened on film when things met, appeared or vanished. All keys are entities.
struct Interactions {
    std::set<int> pickups;
    std::vector<int> springs;       ///< movers that the player bounced off
    std::set<int> stomped;          ///< and that were gone afterwards
    std::map<int, float> launchers; ///< still things that threw it up, and how fast
    std::map<int, bool> lifts;      ///< with whether it was seen to ride them
    std::set<int> goals;
    std::set<int> fleeting; ///< puffs and scores that come and go to no effect

    struct Source {
        int parent = 0;
        std::vector<Condition> trigger;
        float lifetime = 0; ///< ticks
        bool isAimed = false;
        float jetSpeed = 0; ///< of a stream that lasts while a button is held, which the rules play as a row of drops
        std::set<int> victims;
        std::set<int> spared;     ///< it was seen to fly through them
        std::set<int> otherForms; ///< that the same button sent out
    };
    std::map<int, Source> shots;
    std::map<int, int> toughness; ///< how many hits a victim took
    std::map<int, int> remains;   ///< what a defeated thing left behind
    std::set<int> scoring;        ///< a number floated up from where they were taken or defeated

    struct Form {
        int rank = 1;
        float growth = 0;
        int before = 0; ///< the player's sprite
        int after = 0;
        int times = 0; ///< that it was seen to work
    };
    std::map<int, Form> powerUps;
    Harm harm;

    [[nodiscard]] bool isShotBy(int parent, int entity) const {
        return shots.contains(entity) && shots.at(entity).parent == parent;
    }
    [[nodiscard]] bool isRemains(int entity) const {
        return std::ranges::any_of(remains, [entity](const auto& pair) { return pair.second == entity; });
    }
    /// Whether the player stomps it or shoots it down.
    [[nodiscard]] bool isPrey(int entity) const { return stomped.contains(entity) || toughness.contains(entity); }
};

Interactions findInteractions(std::span<const Observer> observers);

// The parts of that, each of which builds on those before it.
/// Shots, fleeting things, pickups and what is bounced off.
void findFates(std::span<const Observer> observers, Interactions& found);
/// Lifts and launchers.
void findFootings(std::span<const Observer> observers, Interactions& found);
/// How shots are fired, what falls to them and after how many, and what is left.
void findCombat(std::span<const Observer> observers, Interactions& found);
/// And whether the player shoots only in one of those forms.
void findPowerUps(std::span<const Observer> observers, Interactions& found);
/// What hurts and kills, how that shows, and what ends a level.
void findHarm(std::span<const Observer> observers, Interactions& found);
/// The likely harm of things that the film leaves open.
void assumeTheLikely(std::span<const Observer> observers, Interactions& found);

} // namespace triptych::games
