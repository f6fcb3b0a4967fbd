#include "models/rating/rating_network.h"

#include "core/levels/rating/features.h"
#include "core/levels/rating/windows.h"

#include <torch/torch.h>

namespace triptych::levels {
namespace {

constexpr auto kChannels = std::ssize(kChannelNames);
constexpr auto kOutputs = std::ssize(kAspects);
constexpr int kFirstFilters = 8;
constexpr int kSecondFilters = 16;
constexpr int kHiddenUnits = 96;
constexpr double kDropout = 0.3;
/// Standard deviations beyond which a feature stops counting, so that a wild level cannot get a wild score.
constexpr double kFeatureLimit = 12;

torch::nn::Conv2d convolution(std::int64_t inputs, std::int64_t filters) {
    // Without a bias, empty sky gives no response at all.
    return torch::nn::Conv2d(torch::nn::Conv2dOptions(inputs, filters, 3).padding(1).bias(false));
}

} // namespace

Sketches Sketches::of(std::span<const TileGrid> windows, torch::Device device) {
    constexpr std::size_t kPlaneValues = kChannels * kWindowRows * kWindowColumns;
    const auto planes = torch::zeros({std::ssize(windows), kChannels, kWindowRows, kWindowColumns}, torch::kByte);
    const auto features = torch::empty({std::ssize(windows), kFeatureCount});
    for (std::size_t index = 0; index < windows.size(); ++index) {
        encodePlanes(windows[index], {planes.data_ptr<std::uint8_t>() + (index * kPlaneValues), kPlaneValues});
        std::ranges::copy(featuresOf(Census::of(windows[index])), features.data_ptr<float>() + (index * kFeatureCount));
    }
    return {planes.to(device).contiguous(torch::MemoryFormat::ChannelsLast), features.to(device)};
}

Sketches Sketches::joined(const std::vector<Sketches>& parts) {
    std::vector<torch::Tensor> planes;
    std::vector<torch::Tensor> features;
    for (const Sketches& part : parts) {
        planes.push_back(part.planes);
        features.push_back(part.features);
    }
    return {torch::cat(planes), torch::cat(features)};
}

Sketches Sketches::rows(const torch::Tensor& indices) const {
    // Selecting in the order of storage copies whole windows at a time.
    return {planes.permute({0, 2, 3, 1}).index_select(0, indices).permute({0, 3, 1, 2}),
            features.index_select(0, indices)};
}

RatingNetwork::RatingNetwork()
    : featureMeans(register_buffer("feature_means", torch::zeros({kFeatureCount}))),
      featureScales(register_buffer("feature_scales", torch::ones({kFeatureCount}))),
      margins(register_buffer("margins", torch::zeros({kOutputs}))),
      linear(register_module("linear", torch::nn::Linear(kFeatureCount, kOutputs))),
      first_(register_module("first", convolution(kChannels, kFirstFilters))),
      second_(register_module("second", convolution(kFirstFilters, kSecondFilters))),
      hidden_(register_module("hidden", torch::nn::Linear(kFeatureCount, kHiddenUnits))),
      head_(register_module(
          "head", torch::nn::Linear(torch::nn::LinearOptions(kHiddenUnits + kSecondFilters, kOutputs).bias(false)))) {
    const torch::NoGradGuard noGradients;
    first_->weight.normal_(0, 0.25);
    second_->weight.normal_(0, 0.12);
    for (const torch::Tensor& output : {linear->weight, linear->bias, head_->weight}) {
        output.zero_();
    }
}

torch::Tensor RatingNetwork::standardised(const torch::Tensor& features) const {
    return ((features - featureMeans) / featureScales).clamp(-kFeatureLimit, kFeatureLimit);
}

torch::Tensor RatingNetwork::filterResponses(const torch::Tensor& planes) {
    return second_(first_(planes.to(torch::kFloat)).relu_()).relu_();
}

torch::Tensor RatingNetwork::forward(const Sketches& sketches, const std::optional<at::Generator>& noise) {
    const auto features = standardised(sketches.features);
    const auto patterns = (filterResponses(sketches.planes).sum({2, 3}) + 1).log() - 2.5;
    auto units = torch::cat({hidden_(features).tanh(), 2 * patterns}, 1);
    if (noise) {
        units = units * torch::empty(units.sizes()).bernoulli_(1 - kDropout, noise).to(units.device()) / (1 - kDropout);
    }
    return linear(features) + head_(units);
}

} // namespace triptych::levels
