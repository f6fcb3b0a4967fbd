#include "core/levels/generate/fitting.h"

#include "core/common/mapped.h"

namespace triptych::levels::generate {
namespace {

/// How many slices are drawn in all, and within how many draws.
constexpr int kSlicesDrawn = 5000;
constexpr int kLeastDraws = 3;
constexpr int kMostDraws = 40;
constexpr float kFirstStep = 0.12F;
constexpr float kMostWeight = 1.2F;

struct Feature {
    std::vector<float> values; ///< For each slice, centred.
    float variance = 0.05F;    ///< It begins above zero, so that what is rare gets no wild weight.
    float weight = 0;
};

std::vector<Feature> featuresOf(const Style& style) {
    std::vector<Feature> features;
    features.reserve(kIngredientKeys.size());
    for (std::size_t index = 0; index < kIngredientKeys.size(); ++index) {
        features.push_back({centredOver(style, [&](const Slice& slice) { return slice.mix.values[index]; })});
    }
    const auto coreOf = [&](Stack stack) { return style.coreOf(stack); };
    features.push_back({centredOver(style, [&](const Slice& slice) {
        const Slice& before = style.slices()[style.sliceAt(slice.example, std::max(0, slice.place - 1))];
        return std::ranges::equal(slice.stacks, before.stacks, {}, coreOf, coreOf) ? 0.0F : 1.0F;
    })});
    features.push_back({centredOver(style, [](const Slice& slice) { return slice.props.empty() ? 0.0F : 1.0F; })});
    features.push_back({centredOver(style, [&](const Slice& slice) {
        const auto rows = std::span(slice.stacks).subspan(Slice::kMargin, style.breadth());
        return 4 * static_cast<float>(std::ranges::count_if(rows, coreOf)) / static_cast<float>(style.breadth());
    })});
    const auto usable = static_cast<float>(std::ranges::count_if(style.slices(), &Slice::isUsable));
    for (Feature& feature : features) {
        for (const auto& [slice, value] : std::views::zip(style.slices(), feature.values)) {
            feature.variance += slice.isUsable ? value * value / usable : 0;
        }
    }
    return features;
}

} // namespace

std::vector<float> centredOver(const Style& style, const std::function<float(const Slice&)>& valueOf) {
    std::vector<float> values = mapped(style.slices(), std::cref(valueOf));
    float sum = 0;
    for (const auto& [slice, value] : std::views::zip(style.slices(), values)) {
        sum += slice.isUsable ? value : 0;
    }
    const float mean = sum / static_cast<float>(std::ranges::count_if(style.slices(), &Slice::isUsable));
    std::ranges::for_each(values, [&](float& value) { value -= mean; });
    return values;
}

// Stochastic gradient ascent on the likelihood of the examples, whose features are zero on average.
std::vector<float> fitAppeal(const Style& style, const Chain& chain, const Job& job) {
    std::vector<Feature> features = featuresOf(style);
    const std::vector<float> zeros(style.slices().size());
    Leaning leaning{zeros, zeros, std::vector<float>(style.sliceAt(1, 0))};
    Random random;
    for (int draw = 0; draw < std::clamp(kSlicesDrawn / chain.area().width, kLeastDraws, kMostDraws); ++draw) {
        job.throwIfCancelled();
        std::vector<float> wear = zeros;
        const std::vector<Step> steps = chain.sample({}, leaning, wear, random);
        const float pace = kFirstStep / (1 + (static_cast<float>(draw) / 6)) / static_cast<float>(chain.area().width);
        leaning.appeal = zeros;
        for (Feature& feature : features) {
            for (const Step step : steps) {
                feature.weight -= pace * feature.values[step.slice] / feature.variance;
            }
            feature.weight = std::clamp(feature.weight, -kMostWeight, kMostWeight);
            std::ranges::transform(leaning.appeal, feature.values, leaning.appeal.begin(),
                                   [&](float appeal, float value) { return appeal + (feature.weight * value); });
        }
    }
    return leaning.appeal;
}

} // namespace triptych::levels::generate
