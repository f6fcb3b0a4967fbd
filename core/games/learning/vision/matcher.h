#pragma once

#include "core/games/learning/vision/sprites.h"

#include <memory>
#include <optional>
#include <span>

namespace triptych::games {

/// A place where a sprite may be.
struct Match {
    int sprite = 0;
    int x = 0;
    int y = 0;
    int agreeing = 0; ///< of its opaque pixels
    int compared = 0; ///< its opaque pixels that lie inside the frame
    float score = 0;  ///< agreement less a charge for disagreement; ranks rival explanations

    [[nodiscard]] float share() const { return static_cast<float>(agreeing) / static_cast<float>(compared); }
};

/// A sprite prepared for matching.
struct Template {
    struct Pixel {
        std::int16_t x = 0;
        std::int16_t y = 0;
        Colour colour = 0;    ///< in the matcher's own colour space
        bool telling = false; ///< not of the sprite's commonest colour
    };
    int width = 0;
    int height = 0;
    std::vector<Pixel> pixels; ///< scattered, so that a wrong place fails early
    /// It would match all over a plain or striped area, so it is looked for on the tile grid alone.
    bool plain = false;
};

/// Finds where sprites might be in a frame. Choosing among them is the Detector's job.
class Matcher {
public:
    Matcher(const Matcher&) = delete;
    Matcher& operator=(const Matcher&) = delete;

    virtual ~Matcher() = default;

    /// Takes a frame, which must outlive the calls that follow, and returns the matches of all but plain sprites.
    virtual std::vector<Match> search(const Picture& frame) = 0;
    [[nodiscard]] virtual std::optional<Match> verify(int sprite, int x, int y) const = 0;
    /// Appends the frame indices of the pixels that a match explains.
    virtual void explain(const Match& match, std::vector<int>& pixels) const = 0;
    /// A match with this share is taken to be unoccluded.
    [[nodiscard]] virtual float clearShare() const = 0;

    [[nodiscard]] std::span<const Template> templates() const { return templates_; }

protected:
    explicit Matcher(std::vector<Template> templates) : templates_(std::move(templates)) {}

private:
    std::vector<Template> templates_;
};

/// For lossless video: looks up hashed 2×2 blocks, then compares colours exactly.
std::unique_ptr<Matcher> makeExactMatcher(const SpriteSet& sprites);
/// For compressed video or another palette: probes brightness everywhere, then compares colours within a tolerance.
std::unique_ptr<Matcher> makeTolerantMatcher(const SpriteSet& sprites);

} // namespace triptych::games
