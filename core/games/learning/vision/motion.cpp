#include "core/games/learning/vision/motion.h"

#include "core/common/mapped.h"

#include <algorithm>
#include <cmath>

namespace triptych::games {
namespace {

int lengthOf(Point step) {
    return std::max(std::abs(step.x), std::abs(step.y));
}

Detection shifted(Detection found, int dx, int dy) {
    found.x = static_cast<std::int16_t>(found.x + dx);
    found.y = static_cast<std::int16_t>(found.y + dy);
    return found;
}

Point cameraStepOf(const Film& film, const SpriteSet& sprites, int from, int to, Point expected, int reach) {
    if (!film.views.empty()) {
        return {film.views[to].camera.x - film.views[from].camera.x,
                film.views[to].camera.y - film.views[from].camera.y};
    }
    // A floor of like tiles fits a step that is a whole tile shorter, so the search starts half-way to the guess.
    const Point head{expected.x / 2, expected.y / 2};
    const Detections moved =
        mapped(film.frames[from], [head](Detection found) { return shifted(found, -head.x, -head.y); });
    const Point rest = likeliestStep(moved, film.frames[to], Landmarks(sprites.size(), true), reach, head);
    return {head.x + rest.x, head.y + rest.y};
}

} // namespace

Motion::Motion(const Film& film, const SpriteSet& sprites, int from, int to, Point expected) {
    const Detections& before = film.frames[from];
    const Detections& after = film.frames[to];
    const int reach = 5 * sprites.tileSize / 2;
    camera_ = cameraStepOf(film, sprites, from, to, expected, reach);
    const Box screen{0, 0, film.width() - sprites.tileSize + 1, film.height() - sprites.tileSize + 1};

    std::vector<int> balance(sprites.size()); // above 0 for scenery, which flickers where something passes over it
    Detections arrivals;                      // placed on the earlier screen
    for (const Detection& found : after) {
        const Detection then = shifted(found, camera_.x, camera_.y);
        if (wasAt(before, found, camera_)) {
            ++balance[found.sprite];
        } else if (screen.contains(then.x, then.y)) {
            --balance[found.sprite];
            arrivals.push_back(then);
        } else {
            moves_.emplace_back(then, Point{});
        }
    }
    const auto mayMove = [&](const Detection& found) { return !found.plain && balance[found.sprite] <= 0; };
    for (const Detection& found : before) {
        Point& step = moves_.emplace_back(found, Point{}).second;
        if (!mayMove(found) || wasAt(after, found, {-camera_.x, -camera_.y}) ||
            !screen.contains(found.x - camera_.x, found.y - camera_.y)) {
            continue;
        }
        // It may have changed its pose, so another sprite can be its sequel, at a charge. Feet hold still.
        const Picture& was = sprites.picture(found.sprite);
        int least = reach;
        for (const Detection& arrival : arrivals) {
            const Picture& is = sprites.picture(arrival.sprite);
            const Point way{arrival.x - found.x + (is.width - was.width) / 2,
                            arrival.y - found.y + is.height - was.height};
            const int cost = lengthOf(way) + (arrival.sprite == found.sprite ? 0 : sprites.tileSize / 2);
            if (mayMove(arrival) && cost < least) {
                least = cost;
                step = way;
            }
        }
    }
}

int Motion::stride() const {
    int longest = lengthOf(camera_);
    for (const auto& [found, step] : moves_) {
        longest = std::max(longest, lengthOf(step));
    }
    return longest;
}

Detections Motion::at(float share) const {
    const auto part = [share](int whole) { return static_cast<int>(std::lround(share * static_cast<float>(whole))); };
    Detections frame;
    for (const auto& [found, step] : moves_) {
        frame.push_back(shifted(found, part(step.x) - part(camera_.x), part(step.y) - part(camera_.y)));
    }
    std::ranges::sort(frame, {}, [](const Detection& d) { return std::tuple(d.sprite, d.y, d.x); });
    return frame;
}

} // namespace triptych::games
