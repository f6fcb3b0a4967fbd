#pragma once

#include "core/games/learning/rules/episode.h"
#include "core/games/runtime/behaviour.h"

#include <optional>

namespace triptych::games {

/// Where one mover was, tick by tick, while an episode lasted.
struct Trail {
    struct Place {
        float x = 0;
        float y = 0;
    };

    int entity = 0;
    int firstMoment = 0;
    std::span<const Moment> moments;          ///< its part of the episode's
    std::vector<std::optional<Place>> places; ///< by those moments; the first and last are known
    [[nodiscard]] int size() const { return static_cast<int>(places.size()); }
};
std::vector<Trail> trailsIn(const Footage& footage, const Episode& episode);
/// Cuts a trail where the player first bounces off it. What it does then, squashed or kicked, is no habit of its own.
void endAtStomp(Trail& trail, float tileSize);

/// A thing's rules, made ready to foretell its path. What happens only by chance is taken not to happen.
struct Gait {
    /// The node gives the box and the sink.
    Gait(const Node& node, std::span<const Rule> rules, float playerHeight);

    Behaviour behaviour;
    Body prototype;
    float sink = 0;
    float playerHeight = 0;
    float pace = 0;
    bool falls = false;
    // What its timer counts from, so that it can be set by what is seen.
    bool timesTurns = false;
    bool timesHops = false;
    bool wanders = false; ///< it starts and stops by chance, so only the film can tell which it is doing
    float risesFor = 0;   ///< if it goes up and down by the clock
    float walksFor = 0;   ///< if it walks and rests by the clock
};

/// As Shadow is for the player: runs a thing's rules along its trail, to know its hidden state. It never takes a speed
/// from the film that the rules would not give it in play.
class TrailShadow {
public:
    TrailShadow(const Gait& gait, const Terrain& terrain, const Trail& trail);

    [[nodiscard]] int index() const { return index_; }
    void follow();
    /// How far the rules move it in so many ticks, with the recorded buttons, and the player staying where it is.
    [[nodiscard]] Trail::Place ahead(int ticks) const;

private:
    /// The way in which a coordinate is going, whatever a pixel of jitter says.
    struct Heading {
        float extreme = 0;
        float sign = 0;
        int lag = 0;       ///< ticks since it last made headway
        int turnedAgo = 0; ///< how late its last turn was noticed
        /// True at a turn.
        bool reverses(float value);
    };

    void advance(Body& body, int index) const;
    void correctAcross(float x);
    void correctHeight(float y);

    const Gait* gait_;
    const Terrain* terrain_;
    const Trail* trail_;
    int index_ = 0;
    Body body_;
    Heading across_;
    Heading down_;
    float lastY_ = 0;
    int levelFor_ = 0;
    bool hasFloor_ = false; ///< it keeps to a tile's top, whatever the map has there
};

} // namespace triptych::games
