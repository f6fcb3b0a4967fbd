#include "core/common/mapped.h"
#include "core/games/learning/vision/luma_chroma.h"
#include "core/games/learning/vision/template_matcher.h"

#include <ranges>

namespace triptych::games {
namespace {

constexpr int kLumaTolerance = 34;
constexpr int kChromaTolerance = 96; // video keeps colour at half resolution, so it bleeds far more than brightness
constexpr int kProbeCount = 16;
constexpr int kProbesNeeded = 13;

struct TolerantMetric {
    static constexpr float kLeastShare = 0.68F;
    static constexpr float kClearShare = 0.85F;
    static float agreement(Colour a, Colour b) {
        const int lumaError = std::abs(red(a) - red(b));
        const int chromaError = std::abs(green(a) - green(b)) + std::abs(blue(a) - blue(b));
        if (lumaError > kLumaTolerance || chromaError > kChromaTolerance) {
            return 0;
        }
        return 1 - 0.6F * static_cast<float>(lumaError) / kLumaTolerance -
               0.35F * static_cast<float>(chromaError) / kChromaTolerance;
    }
};

/// Pixels from the whole range of a sprite's brightness, half of them from each end, so that no plain area passes.
std::vector<Template::Pixel> probesOf(const Template& pattern) {
    std::vector<Template::Pixel> pixels = pattern.pixels;
    std::ranges::stable_sort(pixels, {}, [](const Template::Pixel& pixel) { return red(pixel.colour); });
    const std::size_t end = std::max<std::size_t>(1, pixels.size() / 4);
    std::vector<Template::Pixel> probes;
    for (std::size_t i = 0; i < kProbeCount / 2; ++i) {
        probes.push_back(pixels[i * end / (kProbeCount / 2)]);
        probes.push_back(pixels[pixels.size() - 1 - i * end / (kProbeCount / 2)]);
    }
    return probes;
}

class TolerantMatcher final : public TemplateMatcher<TolerantMetric> {
public:
    explicit TolerantMatcher(const SpriteSet& sprites)
        : TemplateMatcher(makeTemplates(sprites, kLumaTolerance * 2 / 3, toLumaChroma)),
          probes_(mapped(templates(), probesOf)) {}

    std::vector<Match> search(const Picture& frame) override {
        converted_ = frame;
        brightness_.resize(frame.pixels.size());
        for (std::size_t i = 0; i < frame.pixels.size(); ++i) {
            converted_.pixels[i] = toLumaChroma(frame.pixels[i]);
            brightness_[i] = static_cast<std::uint8_t>(red(converted_.pixels[i]));
        }
        setFrame(converted_);
        std::vector<Match> matches;
        for (int sprite = 0; sprite < std::ssize(probes_); ++sprite) {
            if (!templates()[sprite].plain) {
                sweep(sprite, matches);
            }
        }
        return matches;
    }

private:
    void sweep(int sprite, std::vector<Match>& matches) {
        const Template& pattern = templates()[sprite];
        const int places = converted_.width - pattern.width + 1;
        for (int y = 0; places > 0 && y + pattern.height <= converted_.height; ++y) {
            if (!probeRow(sprite, y, places)) {
                continue;
            }
            for (int x = 0; x < places; ++x) {
                if (misses_[x] <= kProbeCount - kProbesNeeded) {
                    if (const auto match = verify(sprite, x, y)) {
                        matches.push_back(*match);
                    }
                }
            }
        }
    }

    /// Counts the failed probes at each place in a row, and gives up once every place has too many.
    bool probeRow(int sprite, int y, int places) {
        misses_.assign(places, 0);
        const std::span misses(misses_);
        int done = 0;
        for (const Template::Pixel& probe : probes_[sprite]) {
            const auto row = std::span(brightness_).subspan(converted_.index(probe.x, y + probe.y), places);
            const auto darkest = static_cast<std::uint8_t>(std::max(0, red(probe.colour) - kLumaTolerance));
            const auto range = static_cast<std::uint8_t>(std::min(255, red(probe.colour) + kLumaTolerance) - darkest);
            for (std::size_t x = 0; x < row.size(); ++x) { // byte arithmetic, so that it vectorises
                misses[x] += static_cast<std::uint8_t>(static_cast<std::uint8_t>(row[x] - darkest) > range);
            }
            ++done;
            if (done % 4 == 0 && done > 4 && std::ranges::min(misses) > kProbeCount - kProbesNeeded) {
                return false;
            }
        }
        return true;
    }

    std::vector<std::vector<Template::Pixel>> probes_;
    Picture converted_;
    std::vector<std::uint8_t> brightness_;
    std::vector<std::uint8_t> misses_;
};

} // namespace

std::unique_ptr<Matcher> makeTolerantMatcher(const SpriteSet& sprites) {
    return std::make_unique<TolerantMatcher>(sprites);
}

} // namespace triptych::games
