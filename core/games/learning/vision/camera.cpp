#include "core/games/learning/vision/camera.h"

#include <algorithm>
#include <map>

namespace triptych::games {
namespace {

auto withSprite(const Detections& detections, int sprite) {
    return std::ranges::equal_range(detections, sprite, {}, &Detection::sprite);
}

bool isLandmark(const Landmarks& landmarks, const Detection& found) {
    return landmarks[found.sprite] && !found.plain;
}

/// True if many of the landmarks that both frames should show are missing from one of them.
bool isCut(const Film& film, int frame, const Landmarks& landmarks, Point step, int tileSize) {
    int shown = 0;
    int missing = 0;
    const auto compare = [&](const Detections& these, const Detections& those, Point shift) {
        const Box screen{0, 0, film.width() - tileSize + 1, film.height() - tileSize + 1};
        for (const Detection& found : these) {
            if (isLandmark(landmarks, found) && screen.contains(found.x, found.y) &&
                screen.contains(found.x + shift.x, found.y + shift.y)) {
                ++shown;
                missing += !wasAt(those, found, shift);
            }
        }
    };
    compare(film.frames[frame], film.frames[frame - 1], step);
    compare(film.frames[frame - 1], film.frames[frame], {-step.x, -step.y});
    return missing >= 8 && missing * (film.calibration.tolerant ? 2 : 5) > shown;
}

CameraPath follow(const Film& film, const Landmarks& landmarks, int tileSize) {
    const int reach = tileSize + tileSize / 4;
    CameraPath path{{Point{}}, {true}};
    Point step;
    for (int frame = 1; frame < film.frameCount(); ++frame) {
        const Detections& before = film.frames[frame - 1];
        const Detections& now = film.frames[frame];
        step = likeliestStep(before, now, landmarks, reach, step);
        const bool cut = isCut(film, frame, landmarks, step, tileSize);

        path.positions.push_back({path.positions.back().x + step.x, path.positions.back().y + step.y});
        path.cuts.push_back(cut);
        step = cut ? Point{} : step;
    }
    return path;
}

/// The sprites that give way to one particular other, in the same place, again and again.
std::vector<bool> animatedSprites(const Film& film, const CameraPath& path, const SpriteSet& sprites) {
    constexpr int kFewestChanges = 4;
    std::map<std::tuple<int, int, Point>, int> changes; // by the two sprites and the place in the world
    std::vector<bool> animated(sprites.size());
    // A tile that is partly off the screen is easily taken for another.
    const Box inside{sprites.tileSize, 0, film.width() - 3 * sprites.tileSize, film.height()};
    for (int frame = 1; frame < film.frameCount(); ++frame) {
        const Point camera = path.positions[frame];
        const Point step{camera.x - path.positions[frame - 1].x, camera.y - path.positions[frame - 1].y};
        for (const Detection& found : film.frames[frame]) {
            if (found.percent < 100 || !inside.contains(found.x, found.y) ||
                wasAt(film.frames[frame - 1], found, step)) {
                continue;
            }
            for (const Detection& then : film.frames[frame - 1]) {
                if (then.x == found.x + step.x && then.y == found.y + step.y && then.percent == 100 &&
                    ++changes[{then.sprite, found.sprite, {camera.x + found.x, camera.y + found.y}}] >=
                        kFewestChanges) {
                    animated[then.sprite] = animated[found.sprite] = true;
                }
            }
        }
    }
    return animated;
}

/// The sprites that mostly kept their place in the world. Creatures, animations and parallax layers do not.
Landmarks steadySprites(const Film& film, const CameraPath& path, const SpriteSet& sprites) {
    const int spriteCount = sprites.size();
    std::vector<int> balance(spriteCount);
    for (int frame = 1; frame < film.frameCount(); ++frame) {
        const Point step{path.positions[frame].x - path.positions[frame - 1].x,
                         path.positions[frame].y - path.positions[frame - 1].y};
        for (const Detection& found : film.frames[frame]) {
            // A status bar keeps its place too while the camera rests, so those frames count for little.
            const int weight = path.movedAt(frame) ? 8 : 1;
            balance[found.sprite] +=
                weight * (wasAt(film.frames[frame - 1], found, step) ? 1 : (film.calibration.tolerant ? -2 : -6));
        }
    }
    const std::vector<bool> animated = animatedSprites(film, path, sprites);
    Landmarks landmarks;
    for (int sprite = 0; sprite < spriteCount; ++sprite) {
        landmarks.push_back(balance[sprite] >= 0 && !animated[sprite]);
    }
    return landmarks;
}

} // namespace

bool wasAt(const Detections& before, const Detection& now, Point step) {
    return std::ranges::any_of(withSprite(before, now.sprite), [&](const Detection& then) {
        return then.x == now.x + step.x && then.y == now.y + step.y;
    });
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

CameraPath followCamera(const Film& film, const SpriteSet& sprites) {
    if (!film.views.empty()) {
        CameraPath path;
        for (int frame = 0; frame < film.frameCount(); ++frame) {
            path.positions.push_back(film.views[frame].camera);
            path.cuts.push_back(frame == 0 || film.views[frame].scene != film.views[frame - 1].scene);
        }
        return path;
    }
    const CameraPath rough = follow(film, Landmarks(sprites.size(), true), sprites.tileSize);
    return follow(film, steadySprites(film, rough, sprites), sprites.tileSize);
}

void removeStatusBar(Film& film, const CameraPath& camera) {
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
    std::erase_if(
        sightings,
        [&](const auto& place) { // A player who runs along the ground stays put too, low in the middle of the screen.
            const bool mayBePlayer =
                2 * place.first.y > film.height() && 4 * std::abs(2 * place.first.x - film.width()) < film.width();
            return scrolls < kFewestScrolls || 20 * place.second < (mayBePlayer ? 19 : 10) * scrolls;
        });
    for (Detections& detections : film.frames) {
        std::erase_if(detections, [&](const Detection& found) { return sightings.contains({found.x, found.y}); });
    }
}

} // namespace triptych::games
