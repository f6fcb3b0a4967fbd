#include "core/games/vision/camera.h"

#include <algorithm>
#include <map>

namespace triptych::games {
namespace {

using Detections = std::vector<Detection>;

auto withSprite(const Detections& detections, int sprite) {
    return std::ranges::equal_range(detections, sprite, {}, &Detection::sprite);
}

bool wasAt(const Detections& before, const Detection& now, Point step) {
    return std::ranges::any_of(withSprite(before, now.sprite), [&](const Detection& then) {
        return then.x == now.x + step.x && then.y == now.y + step.y;
    });
}

/// Sprites that belong to the world, by index. Only they tell of the camera.
using Landmarks = std::vector<bool>;

bool isLandmark(const Landmarks& landmarks, const Detection& found) {
    return landmarks[found.sprite] && !found.plain;
}

Point likeliestStep(const Detections& before, const Detections& now, const Landmarks& landmarks, int reach,
                    Point last) {
    const int side = 2 * reach + 1;
    std::vector<int> votes(static_cast<std::size_t>(side) * side);
    for (const Detection& found : now) {
        if (!isLandmark(landmarks, found)) {
            continue;
        }
        for (const Detection& then : withSprite(before, found.sprite)) {
            if (std::abs(then.x - found.x) <= reach && std::abs(then.y - found.y) <= reach) {
                ++votes[(then.y - found.y + reach) * side + then.x - found.x + reach];
            }
        }
    }
    // A plain floor fits equally well a whole tile further on, so steps like the last are preferred.
    Point best;
    float bestScore = 0;
    for (int index = 0; index < side * side; ++index) {
        const Point step{index % side - reach, index / side - reach};
        const int change = std::abs(step.x - last.x) + std::abs(step.y - last.y) + std::abs(step.x) + std::abs(step.y);
        const float score =
            static_cast<float>(votes[index]) / (1 + 0.2F * static_cast<float>(change) / static_cast<float>(reach));
        if (score > bestScore) {
            best = step;
            bestScore = score;
        }
    }
    return best;
}

bool isCut(const Detections& before, const Detections& now, const Landmarks& landmarks, Point step) {
    const auto counted = [&](const Detection& found) { return isLandmark(landmarks, found); };
    const auto kept =
        std::ranges::count_if(now, [&](const Detection& d) { return counted(d) && wasAt(before, d, step); });
    const auto most = std::max(std::ranges::count_if(before, counted), std::ranges::count_if(now, counted));
    return most >= 8 && 2 * kept < most;
}

CameraPath follow(const Film& film, const Landmarks& landmarks, int reach) {
    CameraPath path{{Point{}}, {true}};
    Point step;
    for (int frame = 1; frame < film.frameCount(); ++frame) {
        const Detections& before = film.frames[frame - 1];
        const Detections& now = film.frames[frame];
        step = likeliestStep(before, now, landmarks, reach, step);
        const bool cut = isCut(before, now, landmarks, step);
        if (cut) {
            step = {};
        }
        path.positions.push_back({path.positions.back().x + step.x, path.positions.back().y + step.y});
        path.cuts.push_back(cut);
    }
    return path;
}

/// The sprites that mostly kept their place in the world. Creatures, animations and parallax layers do not.
Landmarks steadySprites(const Film& film, const CameraPath& path, int spriteCount) {
    std::vector<int> balance(spriteCount);
    for (int frame = 1; frame < film.frameCount(); ++frame) {
        if (!path.movedAt(frame)) {
            continue;
        }
        const Point step{path.positions[frame].x - path.positions[frame - 1].x,
                         path.positions[frame].y - path.positions[frame - 1].y};
        for (const Detection& found : film.frames[frame]) {
            balance[found.sprite] += wasAt(film.frames[frame - 1], found, step) ? 1 : -2;
        }
    }
    Landmarks landmarks;
    for (const int votes : balance) {
        landmarks.push_back(votes >= 0);
    }
    return landmarks;
}

} // namespace

CameraPath followCamera(const Film& film, const SpriteSet& sprites) {
    const int reach = sprites.tileSize + sprites.tileSize / 4;
    const CameraPath rough = follow(film, Landmarks(sprites.size(), true), reach);
    return follow(film, steadySprites(film, rough, sprites.size()), reach);
}

int removeStatusBar(Film& film, const CameraPath& camera) {
    constexpr int kFewestScrolls = 30;
    std::map<Point, int> sightings;
    int scrolls = 0;
    for (int frame = 0; frame < film.frameCount(); ++frame) {
        if (!camera.movedAt(frame)) {
            continue;
        }
        ++scrolls;
        for (const Detection& found : film.frames[frame]) {
            if (4 * found.y < film.height() || 4 * found.y > 3 * film.height()) {
                ++sightings[{found.x, found.y}];
            }
        }
    }
    std::erase_if(sightings, [&](const auto& place) { return scrolls < kFewestScrolls || 2 * place.second < scrolls; });
    for (Detections& detections : film.frames) {
        std::erase_if(detections, [&](const Detection& found) { return sightings.contains({found.x, found.y}); });
    }
    return static_cast<int>(sightings.size());
}

} // namespace triptych::games
