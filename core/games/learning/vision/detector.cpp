#include "core/games/learning/vision/detector.h"

#include "core/common/mapped.h"
#include "core/games/learning/vision/statistics.h"

#include <algorithm>
#include <cmath>
#include <map>

namespace triptych::games {
namespace {

/// A pixel that agrees only roughly counts against a match, or a larger pose would beat the true one.
float meritOf(const Match& match) {
    const float agreement = match.score + 2 * static_cast<float>(match.compared - match.agreeing);
    return match.score - 2 * (static_cast<float>(match.agreeing) - agreement);
}

} // namespace

Detector::Detector(const SpriteSet& sprites, bool tolerant)
    : sprites_(&sprites), matcher_(tolerant ? makeTolerantMatcher(sprites) : makeExactMatcher(sprites)),
      roams_(sprites.sprites.size()) {}

std::vector<Detection> Detector::detect(const Picture& frame) {
    std::vector<Match> matches = matcher_->search(frame);
    findGrid(matches);
    addPlainTiles(frame, matches);

    auto ranked = mapped(matches, [&](const Match& match) { return std::pair<int, Match>(rankOf(match), match); });
    // Mirror images come last in the set, so a file as it was given wins a tie.
    std::ranges::sort(ranked, {}, [](const auto& entry) {
        const Match& match = entry.second;
        return std::tuple(entry.first, -meritOf(match), match.sprite, match.y, match.x);
    });

    claimed_.assign(frame.pixels.size(), 0);
    explained_ = 0;
    tiled_ = 0;
    std::vector<Detection> detections;
    for (const auto& [rank, match] : ranked) {
        if (claim(match)) {
            detections.push_back({static_cast<std::int16_t>(match.sprite), static_cast<std::int16_t>(match.x),
                                  static_cast<std::int16_t>(match.y), static_cast<std::uint8_t>(100 * match.share()),
                                  matcher_->templates()[match.sprite].plain});
        }
    }
    std::ranges::sort(detections, {}, [](const Detection& d) { return std::tuple(d.sprite, d.y, d.x); });
    return detections;
}

void Detector::findGrid(const std::vector<Match>& matches) {
    const int size = sprites_->tileSize;
    std::vector<float> votes(static_cast<std::size_t>(size) * size);
    for (const Match& match : matches) {
        if (sprites_->isTileSized(match.sprite) && match.share() >= matcher_->clearShare()) {
            votes[wrapped(match.y, size) * size + wrapped(match.x, size)] += std::max(0.0F, match.score);
        }
    }
    const auto best = std::ranges::max_element(votes);
    const auto phase = static_cast<int>(best - votes.begin());
    const bool convincing = *best >= static_cast<float>(size * size);
    grid_ = convincing ? std::optional(Phase{phase % size, phase / size}) : std::nullopt;
}

void Detector::addPlainTiles(const Picture& frame, std::vector<Match>& matches) const {
    if (!grid_) {
        return;
    }
    const int size = sprites_->tileSize;
    for (int sprite = 0; sprite < sprites_->size(); ++sprite) {
        if (!matcher_->templates()[sprite].plain || !sprites_->isTileSized(sprite)) {
            continue;
        }
        for (int y = grid_->y - size; y < frame.height; y += size) {
            for (int x = grid_->x - size; x < frame.width; x += size) {
                if (const auto match = matcher_->verify(sprite, x, y)) {
                    matches.push_back(*match);
                }
            }
        }
    }
}

bool Detector::isOnGrid(const Match& match) const {
    const int size = sprites_->tileSize;
    return grid_ && sprites_->isTileSized(match.sprite) && wrapped(match.x, size) == grid_->x &&
           wrapped(match.y, size) == grid_->y;
}

/// Tiles on the grid claim their pixels first, so that a shifted copy of a repeating pattern finds none left.
int Detector::rankOf(const Match& match) const {
    const bool clear = match.share() >= matcher_->clearShare();
    if (clear) {
        return isOnGrid(match) ? 0 : 1;
    }
    return isOnGrid(match) ? 2 : 3;
}

bool Detector::claim(const Match& match) {
    // Tiles half match all over a busy picture. One is believed off the grid only once it has been seen there whole.
    const bool strays = sprites_->isTileSized(match.sprite) && !isOnGrid(match);
    const bool whole = match.share() >= std::lerp(matcher_->clearShare(), 1.0F, 0.7F) &&
                       match.compared == std::ssize(matcher_->templates()[match.sprite].pixels);
    if (strays && !whole && !roams_[match.sprite]) {
        return false;
    }
    pixels_.clear();
    matcher_->explain(match, pixels_);
    const auto fresh = static_cast<int>(std::ranges::count_if(pixels_, [this](int i) { return claimed_[i] == 0; }));
    const bool clear = match.share() >= matcher_->clearShare();
    constexpr int kFewestWhenHidden = 32;
    if (clear ? 5 * fresh < 2 * match.agreeing : 5 * fresh < 2 * match.compared || fresh < kFewestWhenHidden) {
        return false;
    }
    for (const int pixel : pixels_) {
        claimed_[pixel] = 1;
    }
    if (strays && grid_ && 10 * fresh >= 7 * match.agreeing) {
        roams_[match.sprite] = true;
    }
    if (clear && !matcher_->templates()[match.sprite].plain) {
        explained_ += fresh;
        tiled_ += isOnGrid(match) ? std::max(0, static_cast<int>(match.score)) : 0;
    }
    return true;
}

Colour Detector::backdropOf(const Picture& frame) const {
    std::map<Colour, int> counts{{rgb(0, 0, 0), 0}};
    for (std::size_t i = 0; i < frame.pixels.size(); i += 7) {
        counts[frame.pixels[i]] += claimed_[i] == 0;
    }
    return std::ranges::max_element(counts, {}, &decltype(counts)::value_type::second)->first;
}

} // namespace triptych::games
