#include "core/games/learning/lesson.h"

#include "core/games/learning/learn.h"

#include <fmt/format.h>

#include <algorithm>

namespace triptych::games {
namespace {

std::vector<int> spritesNamed(const SpriteSet& sprites, const std::vector<std::string>& names) {
    std::vector<int> found;
    for (int sprite = 0; sprite < sprites.size(); ++sprite) {
        if (std::ranges::contains(names, sprites.sprites[sprite].name)) {
            found.push_back(sprite);
        }
    }
    return found;
}

} // namespace

void Lesson::group(const std::vector<std::string>& names) {
    for (std::vector<std::string>& other : groups) {
        std::erase_if(other, [&](const std::string& name) { return std::ranges::contains(names, name); });
    }
    std::erase_if(groups, [](const auto& other) { return other.empty(); });
    groups.push_back(names);
}

bool Lesson::addSprite(Sprite sprite) {
    if (opaqueBounds(sprite.picture).width < 2 || std::ranges::contains(sprites, sprite.picture, &Sprite::picture)) {
        return false;
    }
    const std::string base = sprite.name;
    for (int copy = 2; std::ranges::contains(sprites, sprite.name, &Sprite::name); ++copy) {
        sprite.name = fmt::format("{}_{}", base, copy);
    }
    sprites.push_back(std::move(sprite));
    return true;
}

Viewing view(const Lesson& lesson, const Job& job) {
    Viewing viewing{SpriteSet(lesson.sprites)};
    viewing.clips = loadClips(lesson.videos, viewing.sprites, {lesson.watching.scale}, job);
    return viewing;
}

Footage review(const Viewing& viewing, const Lesson& lesson, const Job& job) {
    std::vector<Clip> clips = viewing.clips;
    for (Clip& clip : clips) {
        for (std::vector<Detection>& detections : clip.film.frames) {
            dropIgnored(detections, viewing.sprites, lesson.watching.ignored);
        }
    }
    Corrections corrections{spritesNamed(viewing.sprites, lesson.playerSprites)};
    for (const std::vector<std::string>& names : lesson.groups) {
        corrections.groups.push_back(spritesNamed(viewing.sprites, names));
    }
    return analyse(viewing.sprites, std::move(clips), corrections, job);
}

} // namespace triptych::games
