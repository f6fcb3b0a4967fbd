#include "core/games/learning/vision/player.h"

#include <algorithm>
#include <cmath>
#include <ranges>
#include <utility>

namespace triptych::games {
namespace {

class Correlation {
public:
    void add(double a, double b) {
        ++count_;
        a_ += a;
        b_ += b;
        aa_ += a * a;
        bb_ += b * b;
        ab_ += a * b;
    }
    [[nodiscard]] float size() const {
        const double spread = (count_ * aa_ - a_ * a_) * (count_ * bb_ - b_ * b_);
        return spread > 1e-9 ? static_cast<float>(std::abs(count_ * ab_ - a_ * b_) / std::sqrt(spread)) : 0;
    }

private:
    double count_ = 0;
    double a_ = 0;
    double b_ = 0;
    double aa_ = 0;
    double bb_ = 0;
    double ab_ = 0;
};

/// The sightings of one entity in one clip, by frame.
using Appearances = std::vector<std::vector<Sighting>>;

std::vector<Appearances> appearancesIn(const Footage& footage, const Clip& clip) {
    std::vector<Appearances> all(footage.entities.size());
    for (const Track& track : clip.tracks) {
        for (const Sighting& sighting : track) {
            Appearances& appearances = all[footage.entityOf[sighting.sprite]];
            appearances.resize(clip.film.frames.size());
            appearances[sighting.frame].push_back(sighting);
        }
    }
    return all;
}

float distance(const Sighting& a, const Sighting& b) {
    return std::hypot(a.x - b.x, a.y - b.y);
}

/// How closely a lone instance's sideways motion follows some button or, with no log, the camera.
float obedience(const Appearances& seen, const Clip& clip) {
    std::vector<Correlation> buttons(clip.log.columns.size());
    Correlation camera;
    float leaps = 0;
    for (int frame = 2; frame < std::ssize(seen); ++frame) {
        if (seen[frame].size() != 1 || seen[frame - 2].size() != 1 || clip.camera.cuts[frame] ||
            clip.camera.cuts[frame - 1]) {
            continue;
        }
        const float step = std::clamp(seen[frame][0].x - seen[frame - 2][0].x, -4.0F, 4.0F);
        for (int column = 0; column < std::ssize(buttons); ++column) {
            buttons[column].add(step, clip.log.isHeld(frame, column) ? 1 : 0);
        }
        camera.add(step, clip.camera.positions[frame].x - clip.camera.positions[frame - 2].x);
        leaps += seen[frame][0].y < seen[frame - 2][0].y ? 1.0F : 0.0F;
    }
    if (buttons.empty()) {
        return (0.3F + camera.size()) * std::min(1.0F, 0.2F + leaps / 20);
    }
    return 0.05F + std::ranges::max(buttons | std::views::transform(&Correlation::size));
}

float playerScore(const Footage& footage, int entity, const Appearances& seen, const Clip& clip) {
    if (seen.empty() || footage.entities[entity].kind == Entity::Kind::Fixture || footage.entities[entity].isCertain) {
        return 0;
    }
    const auto alone = std::ranges::count(seen, 1U, &std::vector<Sighting>::size);
    const Box bounds = footage.opaque[footage.entities[entity].sprites.front()];
    // Bulk tells the player from a weapon that goes everywhere with it.
    const float bulk = std::min(1.5F, std::sqrt(static_cast<float>(bounds.width * bounds.height)) /
                                          static_cast<float>(footage.sprites.tileSize));
    const float obeys = obedience(seen, clip);
    return obeys * obeys * bulk * static_cast<float>(alone);
}

/// How an entity's appearances relate to those of the player as found so far.
struct Company {
    int frames = 0;
    int together = 0;
    int attached = 0;
    int handovers = 0;
};

Company companyOf(const Appearances& seen, const Clip& clip, float reach) {
    constexpr int kLongestWait = 6;
    Company company;
    const int frames = static_cast<int>(seen.size());
    for (int frame = 0; frame < frames; ++frame) {
        if (seen[frame].empty()) {
            continue;
        }
        const auto nearPlayerAt = [&](int other) {
            return other >= 0 && other < frames && clip.player[other] &&
                   std::ranges::any_of(
                       seen[frame], [&](const Sighting& s) { return distance(s, *clip.player[other]) <= reach; });
        };
        ++company.frames;
        if (clip.player[frame]) {
            ++company.together;
            company.attached += nearPlayerAt(frame);
        } else {
            company.handovers +=
                std::ranges::any_of(std::views::iota(frame - kLongestWait, frame + kLongestWait + 1), nearPlayerAt);
        }
    }
    return company;
}

/// Takes an entity's sightings as the player's in the frames that have none yet.
void adopt(const Appearances& seen, Clip& clip) {
    std::optional<Sighting> last;
    for (std::size_t frame = 0; frame < seen.size(); ++frame) {
        if (!clip.player[frame] && !seen[frame].empty()) {
            clip.player[frame] =
                std::ranges::min(seen[frame], {}, [&](const Sighting& s) { return last ? distance(s, *last) : 0; });
        }
        if (clip.player[frame]) {
            last = clip.player[frame];
        }
    }
}

void cutAtLeaps(Clip& clip, float tileSize) {
    std::optional<Sighting> last;
    for (int frame = 0; frame < std::ssize(clip.player); ++frame) {
        if (clip.camera.cuts[frame]) {
            last.reset();
        }
        std::optional<Sighting>& now = clip.player[frame];
        if (!now) {
            continue;
        }
        if (last &&
            distance(*now, *last) > tileSize * (1 + 0.75F * static_cast<float>(std::min(frame - last->frame, 12)))) {
            const bool stays = frame + 2 < std::ssize(clip.player) && clip.player[frame + 2] &&
                               distance(*now, clip.player[frame + 2].value_or(*now)) < 4 * tileSize;
            if (!stays) { // a false match, not a leap
                now.reset();
                continue;
            }
            const bool fliesOn = frame - last->frame == 1 && distance(*now, *last) < 3 * tileSize &&
                                 frame + 1 < std::ssize(clip.player) && clip.player[frame + 1] &&
                                 distance(*last, clip.player[frame + 1].value_or(*now)) > 1.4F * distance(*now, *last);
            clip.camera.cuts[frame] = !fliesOn;
        }
        last = now;
    }
}

/// Finds the player in each clip, since it may take another form in each.
class PlayerSearch {
public:
    PlayerSearch(Footage& footage, const std::vector<int>& knownSprites)
        : footage_(&footage), isPlayer_(footage.entities.size()) {
        for (Clip& clip : footage.clips) {
            appearances_.push_back(appearancesIn(footage, clip));
            clip.player.assign(clip.film.frames.size(), std::nullopt);
        }
        for (const int sprite : knownSprites) {
            if (const int entity = footage.entityOf[sprite]; entity >= 0 && !isPlayer_[entity]) {
                accept(entity);
            }
        }
        for (std::size_t clip = 0; clip < footage.clips.size(); ++clip) {
            seed(clip);
        }
        while (growOnce()) {
        }
    }

    [[nodiscard]] const std::vector<bool>& isPlayer() const { return isPlayer_; }

    [[nodiscard]] Company company(int entity) const {
        Company total;
        for (std::size_t clip = 0; clip < appearances_.size(); ++clip) {
            const Company part = companyOf(appearances_[clip][entity], footage_->clips[clip],
                                           1.25F * static_cast<float>(footage_->sprites.tileSize));
            total = {total.frames + part.frames, total.together + part.together, total.attached + part.attached,
                     total.handovers + part.handovers};
        }
        return total;
    }

private:
    void accept(int entity) {
        isPlayer_[entity] = true;
        for (std::size_t clip = 0; clip < appearances_.size(); ++clip) {
            adopt(appearances_[clip][entity], footage_->clips[clip]);
        }
    }

    void seed(std::size_t index) {
        const Clip& clip = footage_->clips[index];
        if (10 * std::ranges::count_if(clip.player, &std::optional<Sighting>::has_value) > clip.film.frameCount()) {
            return;
        }
        int best = -1;
        float bestScore = 0;
        for (int entity = 0; entity < footage_->entityCount(); ++entity) {
            const float score = playerScore(*footage_, entity, appearances_[index][entity], clip);
            if (score > bestScore && !isPlayer_[entity] && isNeverBeside(company(entity))) {
                best = entity;
                bestScore = score;
            }
        }
        if (best >= 0) {
            accept(best);
        }
    }

    static bool isNeverBeside(const Company& company) { return 8 * company.together <= company.frames; }

    /// Another form of the player is never on screen with it, and takes over where it left off or obeys as well. So
    /// does the power-up that changed it, and so the most alike in colour goes first.
    bool growOnce() {
        int best = -1;
        float bestMerit = -1;
        for (int entity = 0; entity < footage_->entityCount(); ++entity) {
            const Entity& other = footage_->entities[entity];
            if (isPlayer_[entity] || other.kind == Entity::Kind::Tile || other.isCertain) {
                continue;
            }
            const Company found = company(entity);
            if (found.frames == 0 || !isNeverBeside(found)) {
                continue;
            }
            // What takes the player's place but never moves and has none of its colours is a door, not a pose.
            const float alike = likenessToPlayer(entity);
            const bool couldBeAPose = other.kind != Entity::Kind::Fixture || alike > 0.25F;
            const float merit = (0.1F + alike) * std::log(2.0F + static_cast<float>(found.frames));
            if (merit > bestMerit && ((found.handovers > 0 && couldBeAPose) || obeys(entity))) {
                best = entity;
                bestMerit = merit;
            }
        }
        if (best >= 0) {
            accept(best);
        }
        return best >= 0;
    }

    [[nodiscard]] float likenessToPlayer(int entity) const {
        const Palette colours = paletteOf(footage_->pictureOf(entity));
        float most = 0;
        for (int known = 0; known < footage_->entityCount(); ++known) {
            most = isPlayer_[known] ? std::max(most, likeness(colours, paletteOf(footage_->pictureOf(known)))) : most;
        }
        return most;
    }

    [[nodiscard]] bool obeys(int entity) const {
        for (std::size_t clip = 0; clip < appearances_.size(); ++clip) {
            const Appearances& seen = appearances_[clip][entity];
            if (!footage_->clips[clip].log.columns.empty() &&
                std::ranges::count(seen, 1U, &std::vector<Sighting>::size) > 60 &&
                obedience(seen, footage_->clips[clip]) > 0.55F) {
                return true;
            }
        }
        return false;
    }

    Footage* footage_;
    std::vector<std::vector<Appearances>> appearances_; ///< by clip, then entity
    std::vector<bool> isPlayer_;
};

} // namespace

void findPlayer(Footage& footage, const std::vector<int>& knownSprites) {
    const PlayerSearch search(footage, knownSprites);
    int player = -1;
    for (int index = 0; index < footage.entityCount(); ++index) {
        Entity& entity = footage.entities[index];
        if (!search.isPlayer()[index]) {
            const Company company = search.company(index);
            if (entity.kind == Entity::Kind::Mover && !entity.isCertain &&
                10 * company.attached >= 9 * company.frames) {
                entity.kind = Entity::Kind::Ignored;
            }
        } else if (player < 0) {
            player = index;
            entity.kind = Entity::Kind::Player;
        } else {
            for (const int sprite : entity.sprites) {
                footage.entityOf[sprite] = player;
                footage.entities[player].sprites.push_back(sprite);
            }
            footage.entities[player].sightings += std::exchange(entity.sightings, 0);
            entity.kind = Entity::Kind::Ignored;
        }
    }
    for (Clip& clip : footage.clips) {
        cutAtLeaps(clip, static_cast<float>(footage.sprites.tileSize));
    }
}

} // namespace triptych::games
