#include "core/games/learning/rules/inferred_buttons.h"

#include "core/games/learning/vision/statistics.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <ranges>

namespace triptych::games {
namespace {

/// The player's path through an episode, in tiles and ticks, drawn straight across the moments that did not show it.
class Path {
public:
    Path(Episode& episode, float tileSize)
        : episode_(&episode), second_(episode.clip->film.framesPerSecond), pixel_(1 / tileSize) {
        const std::vector<Moment>& moments = episode.moments;
        for (int i = 0, last = 0; i < std::ssize(moments); ++i) {
            x.push_back(moments[i].x / tileSize);
            y.push_back(moments[i].y / tileSize);
            for (int between = last + 1; moments[i].seen && between < i; ++between) {
                const float share = static_cast<float>(between - last) / static_cast<float>(i - last);
                x[between] = std::lerp(x[last], x[i], share);
                y[between] = std::lerp(y[last], y[i], share);
            }
            last = moments[i].seen ? i : last;
        }
    }

    std::vector<float> x;
    std::vector<float> y;

    [[nodiscard]] int size() const { return static_cast<int>(x.size()); }
    [[nodiscard]] int ticksIn(float seconds) const {
        return std::max(1, static_cast<int>(std::lround(seconds * second_)));
    }
    [[nodiscard]] float pixel() const { return pixel_; }
    [[nodiscard]] Moment& operator[](int i) const { return episode_->moments[i]; }
    [[nodiscard]] const Episode& episode() const { return *episode_; }
    /// In tiles a second, between two moments, which may lie beyond the ends.
    [[nodiscard]] float speed(const std::vector<float>& axis, int from, int to) const {
        from = std::clamp(from, 0, size() - 1);
        to = std::clamp(to, 0, size() - 1);
        return to > from ? (axis[to] - axis[from]) * second_ / static_cast<float>(to - from) : 0;
    }
    /// True if it goes at one pace from one moment to another, give or take a pixel or so.
    [[nodiscard]] bool isEven(const std::vector<float>& axis, int from, int to, float pixels) const {
        return from >= 0 && to < size() &&
               std::ranges::all_of(
                   std::views::iota(from, to),
                   [&](int i) {
                       const float share = static_cast<float>(i - from) / static_cast<float>(to - from);
                       return (*this)[i].seen &&
                              std::abs(axis[i] - std::lerp(axis[from], axis[to], share)) <= pixels * pixel_;
                   });
    }

private:
    Episode* episode_;
    float second_;
    float pixel_;
};

void inferSteering(const Path& path) {
    const int near = path.ticksIn(0.05F) + 1;
    const int far = 2 * near + 2;
    for (int i = 1; i < path.size(); ++i) {
        const float speed = path.speed(path.x, i - near, i + near - 1);
        const bool isSlowing =
            std::abs(path.speed(path.x, i, i + far)) < 0.85F * std::abs(path.speed(path.x, i - far, i)) &&
            std::abs(path.speed(path.x, i - 1, i + 1)) < 0.95F * std::abs(path.speed(path.x, i - far, i - 1));
        const bool moves = std::abs(speed) > 1.5F * path.pixel() * path.ticksIn(1) / static_cast<float>(2 * near - 1);
        const int last = std::min(i + 1, path.size() - 1);
        if (moves && !isSlowing && (path.x[last] != path.x[i - 1])) {
            path[i].buttons |= bit(speed > 0 ? Button::Right : Button::Left);
        }
    }
}

/// A walk and a run show as two paces that the player keeps up on level ground.
void inferRunning(std::span<const Path> paths) {
    std::vector<float> paces;
    for (const Path& path : paths) {
        const int span = path.ticksIn(0.4F);
        for (int i = 0; i + span < path.size(); ++i) {
            const float pace = std::abs(path.speed(path.x, i, i + span));
            if (pace > 1 && path[i + span].levelFor >= span && path.isEven(path.x, i, i + span, 1)) {
                paces.push_back(pace);
            }
        }
    }
    const float run = quantile(paces, 0.95F);
    const auto countNear = [&](float pace) {
        return std::ranges::count_if(paces, [pace](float one) { return std::abs(one / pace - 1) < 0.07F; });
    };
    auto slower = paces | std::views::filter([run](float pace) { return pace < 0.75F * run && pace > 0.35F * run; });
    const float walk = slower.empty() ? 0 : *std::ranges::max_element(slower, {}, countNear);
    if (walk == 0 || std::min(countNear(walk), countNear(run)) <
                         std::max<std::ptrdiff_t>(paths.front().ticksIn(0.3F), std::ssize(paces) / 12)) {
        return;
    }
    for (const Path& path : paths) {
        const int ahead = path.ticksIn(0.25F);
        for (int i = 0; i < path.size(); ++i) {
            path[i].buttons |= bit(Button::Run, std::abs(path.speed(path.x, i, i + ahead)) > 1.1F * walk);
        }
    }
}

/// Climbing is a slow, even and straight rise. Going down is told from falling only by being as slow as that.
void inferClimbing(std::span<const Path> paths) {
    constexpr float kFastestClimb = 9; // tiles a second
    float fastest = 0;
    for (const Button button : {Button::Up, Button::Down}) {
        const float way = button == Button::Up ? -1 : 1;
        const float limit = button == Button::Up ? kFastestClimb : 1.3F * fastest;
        for (const Path& path : paths) {
            const int span = path.ticksIn(0.45F);
            for (int i = 0; i + span < path.size(); ++i) {
                const float pace = way * path.speed(path.y, i, i + span);
                if (pace < 1.2F || pace > limit || std::abs(path.x[i + span] - path.x[i]) > 2.1F * path.pixel() ||
                    !path.isEven(path.y, i, i + span, 1.3F)) {
                    continue;
                }
                fastest = std::max(fastest, pace);
                int first = i;
                int last = i + span;
                const auto goesOn = [&](int from) {
                    return way * (path.y[from + 2] - path.y[from]) > 0 && std::abs(path.x[from] - path.x[i]) < 0.5F;
                };
                while (first >= 2 && first > i - span && goesOn(first - 2)) {
                    --first;
                }
                while (last + 2 < path.size() && last < i + 2 * span && goesOn(last)) {
                    ++last;
                }
                for (int moment = first; moment <= last; ++moment) {
                    path[moment].buttons = bit(button);
                }
            }
        }
    }
}

/// A jump starts from a floor, or at once from a landing on one, and goes higher than a pose can bob.
bool takesOffAt(const Path& path, int i) {
    if (i < 2 || i + 1 >= path.size() || path.y[i] >= path.y[i - 1] || path.y[i + 1] >= path.y[i] ||
        path.y[i - 1] < path.y[i - 2] - 1.1F * path.pixel()) {
        return false;
    }
    const Moment& before = path[i - 1];
    const bool isOnAFloor = before.levelFor >= 1 || std::abs(path.y[i - 1] - std::round(path.y[i - 1])) < 0.25F;
    const bool bounces =
        path.speed(path.y, i - 3, i - 1) > 2 && std::ranges::any_of(before.others, [&](const Body& other) {
            return std::abs(other.x - before.x) < 3 * other.halfWidth &&
                   std::abs(other.y - other.height - before.y) < 0.7F * other.height;
        });
    return isOnAFloor && !bounces && path.speed(path.y, i - 1, i - 1 + path.ticksIn(0.12F)) < -2.5F;
}

void inferJumping(const Path& path) {
    const int span = path.ticksIn(0.05F) + 1;
    float takeOff = 0; // its speed, while Jump is held
    for (int i = 1; i < path.size(); ++i) {
        const bool climbs = (path[i].buttons & (bit(Button::Up) | bit(Button::Down))) != 0;
        const float rise = -path.speed(path.y, i - 1, i - 1 + span);
        if (takeOff == 0 && !climbs && takesOffAt(path, i) && !holds(path[i - 1].buttons, Button::Jump)) {
            takeOff = rise;
        } else if (climbs || rise < 0.3F * takeOff) {
            takeOff = 0;
        }
        path[i].buttons |= bit(Button::Jump, takeOff > 0);
    }
}

/// A shot is a kind of thing that mostly begins at the player, and flies off sideways.
void inferShooting(std::span<const Path> paths, const Footage& footage) {
    const auto tile = static_cast<float>(footage.sprites.tileSize);
    const Box hero = footage.opaque[footage.entities[footage.playerEntity()].sprites.front()];
    std::map<int, int> tracks;
    std::multimap<int, std::pair<const Path*, int>> shots; // by entity: the moment of each
    for (const Path& path : paths) {
        const Episode& episode = path.episode();
        for (const Track& track : episode.clip->tracks) {
            const int entity = footage.entityIn(track);
            const auto born =
                static_cast<int>(std::ranges::lower_bound(episode.moments, track.front().frame, {}, &Moment::frame) -
                                 episode.moments.begin());
            const int span = std::min<int>(path.ticksIn(0.15F), std::ssize(track) - 1);
            if (footage.entities[entity].kind != Entity::Kind::Mover || span < 2 || born < 3 ||
                born + span >= path.size()) {
                continue;
            }
            ++tracks[entity];
            const Body first = bodyOf(footage, *episode.scene, track.front());
            const float side = first.x - path.x[born] * tile;
            const float pace = (track[span].x - track.front().x) / tile * static_cast<float>(path.ticksIn(1)) /
                               static_cast<float>(track[span].frame - track.front().frame);
            const bool isAtHand = std::abs(side) < hero.width / 2.0F + first.halfWidth + 1.5F * tile &&
                                  std::abs(first.y - first.height / 2 - (path.y[born] * tile - hero.height / 2.0F)) <
                                      0.6F * static_cast<float>(hero.height + 4);
            if (isAtHand && std::abs(pace) > 4 && (pace * side > 0 || std::abs(side) < tile / 2) &&
                first.height < static_cast<float>(hero.height)) {
                shots.emplace(entity, std::pair(&path, born));
            }
        }
    }
    for (const auto& [entity, shot] : shots) {
        if (const auto count = static_cast<int>(shots.count(entity)); count >= 3 && 5 * count >= 2 * tracks[entity]) {
            (*shot.first)[shot.second - 1].buttons |= bit(Button::Shoot);
            (*shot.first)[shot.second].buttons |= bit(Button::Shoot);
        }
    }
}

} // namespace

void inferButtons(std::span<Episode> episodes, const Footage& footage) {
    std::vector<Path> paths;
    for (Episode& episode : episodes) {
        if (episode.clip->log.columns.empty()) {
            dropRepeatedFrames(episode);
            paths.emplace_back(episode, static_cast<float>(footage.sprites.tileSize));
        }
    }
    std::ranges::for_each(paths, inferSteering);
    inferRunning(paths);
    inferClimbing(paths);
    std::ranges::for_each(paths, inferJumping);
    if (!paths.empty()) {
        inferShooting(paths, footage);
    }
}

} // namespace triptych::games
