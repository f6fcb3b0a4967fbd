#pragma once

#include "core/games/learning/vision/matcher.h"

#include <algorithm>

namespace triptych::games {

/// Makes templates. Two colours count as one when their brightness is within `blur` (0: when they are equal).
std::vector<Template> makeTemplates(const SpriteSet& sprites, int blur, Colour (*convert)(Colour));

/// The part that the matchers share. `Metric` gives `agreement(a, b)`, from 0 (none) to 1, and its thresholds.
template <typename Metric>
class TemplateMatcher : public Matcher {
public:
    [[nodiscard]] std::optional<Match> verify(int sprite, int x, int y) const final {
        constexpr int kGlance = 12;
        const Template& pattern = templates()[sprite];
        const int total = static_cast<int>(pattern.pixels.size());
        Match match{sprite, x, y};
        int telling = 0;
        int tellingAgreed = 0;
        for (const Template::Pixel& pixel : pattern.pixels) {
            if (!inFrame(x + pixel.x, y + pixel.y)) {
                continue;
            }
            const float agreement = Metric::agreement(frame_->at(x + pixel.x, y + pixel.y), pixel.colour);
            ++match.compared;
            telling += pixel.telling;
            if (agreement > 0) {
                ++match.agreeing;
                tellingAgreed += pixel.telling;
                match.score += agreement;
                continue;
            }
            // The allowance starts generous, since the first few pixels may be the hidden ones.
            const int allowed =
                kGlance / 3 + static_cast<int>((1 - Metric::kLeastShare) * static_cast<float>(match.compared));
            if (match.compared - match.agreeing > allowed) {
                return std::nullopt;
            }
        }
        const bool mostlyInside = 2 * match.compared >= total;
        if (!mostlyInside || match.share() < Metric::kLeastShare || 2 * tellingAgreed < telling) {
            return std::nullopt;
        }
        match.score -= 2 * static_cast<float>(match.compared - match.agreeing);
        return match;
    }

    void explain(const Match& match, std::vector<int>& pixels) const final {
        for (const Template::Pixel& pixel : templates()[match.sprite].pixels) {
            const int x = match.x + pixel.x;
            const int y = match.y + pixel.y;
            if (inFrame(x, y) && Metric::agreement(frame_->at(x, y), pixel.colour) > 0) {
                pixels.push_back(y * frame_->width + x);
            }
        }
    }

    [[nodiscard]] float clearShare() const final { return Metric::kClearShare; }

protected:
    using Matcher::Matcher;
    void setFrame(const Picture& frame) { frame_ = &frame; }
    [[nodiscard]] bool inFrame(int x, int y) const {
        return x >= 0 && y >= 0 && x < frame_->width && y < frame_->height;
    }

private:
    const Picture* frame_ = nullptr;
};

} // namespace triptych::games
