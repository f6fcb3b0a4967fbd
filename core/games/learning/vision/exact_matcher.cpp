#include "core/games/learning/vision/template_matcher.h"

#include <array>
#include <bitset>
#include <unordered_map>

namespace triptych::games {
namespace {

struct ExactMetric {
    static constexpr float kLeastShare = 0.55F;
    static constexpr float kClearShare = 0.9F;
    static float agreement(Colour a, Colour b) { return a == b ? 1 : 0; }
};

constexpr unsigned kTableBits = 18;

[[gnu::always_inline]] inline std::uint32_t blockHash(const Colour* above, const Colour* below) {
    constexpr Colour kRgb = 0xFFFFFFU;
    return ((above[0] & kRgb) * 0x9E3779B1U + (above[1] & kRgb) * 0x85EBCA77U + (below[0] & kRgb) * 0xC2B2AE3DU +
            (below[1] & kRgb) * 0x27D4EB2FU) |
           1U;
}

std::uint32_t blockHash(const Picture& picture, int x, int y) {
    return blockHash(&picture.pixels[picture.index(x, y)], &picture.pixels[picture.index(x, y + 1)]);
}

/// The hashes of all the blocks in a row, in a loop that the compiler vectorises.
void hashRow(const Picture& picture, int y, std::span<std::uint32_t> hashes) {
    const Colour* above = &picture.pixels[picture.index(0, y)];
    const Colour* below = above + picture.width;
    for (std::size_t x = 0; x < hashes.size(); ++x) {
        hashes[x] = blockHash(above + x, below + x);
    }
}

/// Even, so that it never equals a block's hash.
std::uint32_t pixelHash(const Picture& picture, int x, int y) {
    return ((picture.at(x, y) & 0xFFFFFFU) * 0x9E3779B1U) & ~1U;
}

bool isBlockHash(std::uint32_t hash) {
    return (hash & 1U) != 0;
}

bool isTexturedBlock(const Picture& picture, int x, int y) {
    if (x + 1 >= picture.width || y + 1 >= picture.height) {
        return false;
    }
    const std::array block{picture.at(x, y), picture.at(x + 1, y), picture.at(x, y + 1), picture.at(x + 1, y + 1)};
    return std::ranges::all_of(block, isOpaque) && std::ranges::count(block, block[0]) < 4;
}

/// A rare part of a sprite. Wherever a frame shows it, the sprite is verified.
struct Anchor {
    std::uint32_t hash = 0;
    int sprite = 0;
    int x = 0;
    int y = 0;
};

/// Every textured block of a sprite; or every pixel, for one too thin to have such blocks.
std::vector<Anchor> partsOf(const Picture& picture, int sprite) {
    std::vector<Anchor> blocks;
    std::vector<Anchor> pixels;
    for (int y = 0; y < picture.height; ++y) {
        for (int x = 0; x < picture.width; ++x) {
            if (isTexturedBlock(picture, x, y)) {
                blocks.push_back({blockHash(picture, x, y), sprite, x, y});
            }
            if (isOpaque(picture.at(x, y))) {
                pixels.push_back({pixelHash(picture, x, y), sprite, x, y});
            }
        }
    }
    return blocks.empty() ? pixels : blocks;
}

/// The rarest part in each of six regions, so that some anchor survives an occlusion.
std::vector<Anchor> chooseAnchors(const std::vector<Anchor>& parts, const Box& bounds,
                                  const std::unordered_map<std::uint32_t, int>& frequency) {
    std::array<const Anchor*, 6> rarest{};
    for (const Anchor& part : parts) {
        const Anchor*& best =
            rarest.at(2 * (part.x - bounds.x) / bounds.width + 2 * (3 * (part.y - bounds.y) / bounds.height));
        if (best == nullptr || frequency.at(part.hash) < frequency.at(best->hash)) {
            best = &part;
        }
    }
    std::vector<Anchor> anchors;
    for (const Anchor* anchor : rarest) {
        if (anchor != nullptr) {
            anchors.push_back(*anchor);
        }
    }
    return anchors;
}

class ExactMatcher final : public TemplateMatcher<ExactMetric> {
public:
    explicit ExactMatcher(const SpriteSet& sprites)
        : TemplateMatcher(makeTemplates(sprites, 0, [](Colour colour) { return colour; })) {
        std::vector<std::vector<Anchor>> parts;
        std::unordered_map<std::uint32_t, int> frequency;
        for (int sprite = 0; sprite < sprites.size(); ++sprite) {
            for (const Anchor& part : parts.emplace_back(partsOf(sprites.picture(sprite), sprite))) {
                ++frequency[part.hash];
            }
        }
        anchorsOf_.resize(parts.size());
        for (int sprite = 0; sprite < sprites.size(); ++sprite) {
            if (templates()[sprite].plain) {
                continue;
            }
            anchorsOf_[sprite] = chooseAnchors(parts[sprite], opaqueBounds(sprites.picture(sprite)), frequency);
            for (const Anchor& anchor : anchorsOf_[sprite]) {
                anchors_[anchor.hash].push_back(anchor);
                occupied_[anchor.hash >> (32 - kTableBits)] = true;
                usesPixels_ |= !isBlockHash(anchor.hash);
            }
        }
    }

    std::vector<Match> search(const Picture& frame) override {
        setFrame(frame);
        std::vector<Match> matches;
        std::vector<std::uint32_t> hashes(std::max(0, frame.width - 1));
        for (int y = 0; y + 1 < frame.height; ++y) {
            hashRow(frame, y, hashes);
            for (int x = 0; x + 1 < frame.width; ++x) {
                if (mayBeAnchor(hashes[x])) {
                    lookUp(frame, hashes[x], x, y, matches);
                }
                if (usesPixels_ && mayBeAnchor(pixelHash(frame, x, y))) {
                    lookUp(frame, pixelHash(frame, x, y), x, y, matches);
                }
            }
        }
        return matches;
    }

private:
    bool mayBeAnchor(std::uint32_t hash) const { return occupied_[hash >> (32 - kTableBits)]; }

    void lookUp(const Picture& frame, std::uint32_t hash, int x, int y, std::vector<Match>& matches) const {
        const auto found = anchors_.find(hash);
        if (found == anchors_.end()) {
            return;
        }
        for (const Anchor& anchor : found->second) {
            if (isFirstOfTwo(frame, anchor, x - anchor.x, y - anchor.y)) {
                if (const auto match = verify(anchor.sprite, x - anchor.x, y - anchor.y)) {
                    matches.push_back(*match);
                }
            }
        }
    }

    /// Asking for a second anchor rejects most places cheaply, and acting on the first alone visits each place once.
    bool isFirstOfTwo(const Picture& frame, const Anchor& hit, int left, int top) const {
        const std::vector<Anchor>& anchors = anchorsOf_[hit.sprite];
        bool isPastHit = false;
        for (const Anchor& anchor : anchors) {
            const int x = left + anchor.x;
            const int y = top + anchor.y;
            if (anchor.x == hit.x && anchor.y == hit.y) {
                isPastHit = true;
            } else if (inFrame(x, y) && inFrame(x + 1, y + 1) &&
                       anchor.hash == (isBlockHash(anchor.hash) ? blockHash(frame, x, y) : pixelHash(frame, x, y))) {
                return isPastHit;
            }
        }
        return anchors.size() <= 2;
    }

    std::vector<std::vector<Anchor>> anchorsOf_; ///< by sprite
    std::unordered_map<std::uint32_t, std::vector<Anchor>> anchors_;
    std::bitset<1U << kTableBits> occupied_; ///< spares most pixels the look-up
    bool usesPixels_ = false;
};

} // namespace

std::unique_ptr<Matcher> makeExactMatcher(const SpriteSet& sprites) {
    return std::make_unique<ExactMatcher>(sprites);
}

} // namespace triptych::games
