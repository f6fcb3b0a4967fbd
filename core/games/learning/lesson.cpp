#include "core/games/learning/lesson.h"

#include "core/games/learning/discovery/discoverer.h"
#include "core/games/learning/vision/button_log.h"
#include "core/io/text.h"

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

void Lesson::classify(const std::vector<std::string>& names, Entity::Kind kind) {
    std::erase_if(playerSprites, [&](const std::string& name) {
        return kind == Entity::Kind::Player || std::ranges::contains(names, name);
    });
    for (const std::string& name : names) {
        kinds.erase(name);
        if (kind == Entity::Kind::Player) {
            playerSprites.push_back(name);
        } else {
            kinds[name] = kind;
        }
    }
}

bool Lesson::looksAlike(const Lesson& other) const {
    WatchOptions theirs = other.watching;
    theirs.ignored = watching.ignored;
    return videos == other.videos && watching == theirs &&
           std::ranges::equal(sprites, other.sprites, {}, &Sprite::picture, &Sprite::picture);
}

bool isVideoFile(const std::filesystem::path& file) {
    constexpr std::array kSuffixes{".avi", ".flv", ".gif", ".m4v", ".mkv", ".mov", ".mp4", ".ogv", ".webm", ".wmv"};
    return std::ranges::contains(kSuffixes, toLower(file.extension().string()));
}

Viewing view(const Lesson& lesson, const Job& job, const VideoAttempt& attempt) {
    WatchOptions options = lesson.watching;
    options.ignored.clear();
    Viewing viewing{SpriteSet(lesson.sprites)};
    viewing.sprites.tileSize = options.tileSize > 0 ? options.tileSize : viewing.sprites.tileSize;
    Discoverer discoverer(options);
    const double share = 0.95 / static_cast<double>(lesson.videos.size());
    for (double done = 0; const std::filesystem::path& video : lesson.videos) {
        const auto watch = [&, part = job.part(done, done + share)] {
            if (lesson.sprites.empty()) {
                discoverer.watch(video, part);
            } else {
                viewing.clips.push_back(loadClip(video, viewing.sprites, options, part));
            }
        };
        attempt ? attempt(video, watch) : watch();
        done += share;
    }
    return lesson.sprites.empty() ? discoverer.conclude(job.part(0.95, 1)) : viewing;
}

Footage review(Viewing viewing, const Lesson& lesson, const Job& job) {
    std::vector<Clip>& clips = viewing.clips;
    for (Clip& clip : clips) {
        for (std::vector<Detection>& detections : clip.film.frames) {
            dropIgnored(detections, viewing.sprites, lesson.watching.ignored);
        }
    }
    Corrections corrections{spritesNamed(viewing.sprites, lesson.playerSprites)};
    for (const std::vector<std::string>& names : lesson.groups) {
        corrections.groups.push_back(spritesNamed(viewing.sprites, names));
    }
    for (const auto& [name, kind] : lesson.kinds) {
        for (const int sprite : spritesNamed(viewing.sprites, {name})) {
            corrections.kinds.emplace_back(sprite, kind);
        }
    }
    return analyse(std::move(viewing.sprites), std::move(clips), corrections, job);
}

} // namespace triptych::games
