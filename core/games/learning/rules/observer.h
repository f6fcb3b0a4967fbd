#pragma once

#include "core/games/learning/rules/episode.h"

namespace triptych::games {

/// Whether two boxes would overlap if one were `margin` larger all round.
bool areClose(const Body& a, const Body& b, float margin);

/// One thing in one episode, from the frame in which it was first seen to the last.
struct Presence {
    int entity = 0;
    int first = 0;
    int last = 0;
    std::vector<Body> path;       ///< by frame, with gaps filled; one body for a tile
    const Track* track = nullptr; ///< null for a tile

    [[nodiscard]] const Body& at(int frame) const {
        return path[std::clamp(frame - first, 0, static_cast<int>(path.size()) - 1)];
    }
    [[nodiscard]] bool covers(int frame) const { return frame >= first && frame <= last; }
};

/// A spell in which the player was in contact with one thing. It is given in indices of the episode's moments.
struct Touch {
    const Presence* thing = nullptr;
    int begin = 0;
    int end = 0;           ///< its last moment
    int deepTicks = 0;     ///< in which they overlapped too far to have only brushed
    int restingTicks = 0;  ///< in which the player stayed on top of it
    bool rebounds = false; ///< the player came down on it and went up again without jumping
};

/// Answers questions about who was where in one episode. All that is learned of things that meet is asked of it.
class Observer {
public:
    Observer(const Footage& footage, const Episode& episode);
    Observer(Observer&&) = default;
    Observer& operator=(Observer&&) = default;
    Observer(const Observer&) = delete;
    Observer& operator=(const Observer&) = delete;
    ~Observer() = default;

    [[nodiscard]] const Footage& footage() const { return *footage_; }
    [[nodiscard]] const Episode& episode() const { return *episode_; }
    [[nodiscard]] std::span<const Moment> moments() const { return episode_->moments; }
    [[nodiscard]] std::span<const Presence> presences() const { return presences_; }
    /// What vision took for no thing of its own, such as what the player holds.
    [[nodiscard]] std::span<const Presence> accessories() const { return accessories_; }
    /// In the order in which they begin.
    [[nodiscard]] std::span<const Touch> touches() const { return touches_; }
    [[nodiscard]] float tile() const { return static_cast<float>(footage_->sprites.tileSize); }
    /// At least one.
    [[nodiscard]] int ticksIn(float seconds) const;
    [[nodiscard]] bool isMover(int entity) const { return footage_->entities[entity].kind == Entity::Kind::Mover; }
    /// Indoors the player is always in front of some such thing, so one coincidence says nothing of it.
    [[nodiscard]] bool couldBeWallpaper(int entity) const;
    [[nodiscard]] bool isLogged() const { return !episode_->clip->log.columns.empty(); }

    /// Null outside the episode.
    [[nodiscard]] const Moment* momentAt(int frame) const;
    /// The nearest moment that there is.
    [[nodiscard]] const Moment& moment(int index) const;
    /// -1 where the player was not seen.
    [[nodiscard]] int spriteAt(int index) const;
    [[nodiscard]] Body playerAt(const Moment& moment) const;
    [[nodiscard]] bool touchesPlayer(const Body& body, int frame, float margin) const;
    /// Whether one of these buttons went down between two moments.
    [[nodiscard]] bool wasPressed(Buttons buttons, int first, int last) const;

    [[nodiscard]] bool isWellOnScreen(const Body& body, int frame) const;
    /// True if it went while there was still time to see it, and was not merely hidden for a moment.
    [[nodiscard]] bool wasSeenToGo(const Presence& thing) const;
    /// The things that appeared where this one went, within so many seconds.
    [[nodiscard]] std::vector<const Presence*> heirsOf(const Presence& thing, float seconds) const;

private:
    [[nodiscard]] Presence presenceOf(const Track& track) const;
    void addTile(const Piece& piece);
    void addTouches(const Presence& thing);
    [[nodiscard]] bool reboundsAt(int index, const Body& thing) const;

    const Footage* footage_;
    const Episode* episode_;
    Box pose_;
    float takeOff_ = 0; ///< how far a jump usually rises in its first two ticks
    std::vector<Presence> presences_;
    std::vector<Presence> accessories_;
    std::vector<Touch> touches_;
};

} // namespace triptych::games
