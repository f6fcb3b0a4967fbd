#include "models/rating/rating_model.h"

#include "core/io/resources.h"
#include "core/io/text.h"
#include "core/levels/player/practice.h"
#include "core/levels/rating/features.h"
#include "core/levels/rating/harder_pairs.h"
#include "core/levels/rating/rating.h"
#include "core/levels/rating/windows.h"
#include "models/common/weights_file.h"
#include "models/rating/rating_training.h"

#include <fmt/format.h>
#include <torch/torch.h>

namespace triptych::levels {
namespace {

constexpr WeightsFormat kFormat{"triptych-level-rating", 2};
constexpr int kPairsPerLevel = 6;
constexpr std::size_t kLeastPairs = 500;
/// In squared points of rating.
constexpr float kTrustPenalty = 4;

std::string listOf(std::span<const std::string_view> names) {
    return join(std::vector<std::string>(names.begin(), names.end()), ",");
}

/// A mean of several people's ratings is seldom whole on every aspect, and is less noisy than one person's.
float trustIn(const RatedLevel& level) {
    const auto fractional = [](std::optional<float> rating) {
        return rating && std::abs(*rating - std::round(*rating)) > 0.01F;
    };
    return std::ranges::any_of(level.ratings.values, fractional) ? 1.25F : 0.75F;
}

void addRatings(std::span<const RatedLevel> levels, torch::Device device, RatingLessons& lessons) {
    std::vector<TileGrid> tiles;
    std::vector<float> ratings;
    std::vector<float> weights;
    for (const RatedLevel& level : levels) {
        const std::vector<Window> windows = windowsOf(level.level);
        for (const Window& window : windows) {
            tiles.push_back(window.tiles);
            for (const std::optional<float> rating : level.ratings.values) {
                ratings.push_back(rating.value_or(0));
                weights.push_back(rating ? trustIn(level) / static_cast<float>(windows.size()) : 0);
            }
        }
    }
    lessons.levels = Sketches::of(tiles, device);
    lessons.ratings = torch::tensor(ratings).view({-1, std::ssize(kAspects)}).to(device);
    lessons.weights = torch::tensor(weights).view_as(lessons.ratings).to(device);
}

void addPairs(std::span<const RatedLevel> levels, std::uint64_t seed, torch::Device device, RatingLessons& lessons) {
    Random random(seed);
    std::vector<TileGrid> easier;
    std::vector<TileGrid> harder;
    for (std::size_t trial = 0; trial < std::max(kLeastPairs, kPairsPerLevel * levels.size()); ++trial) {
        // The rated levels are short and have few gaps, so the ranking is also taught on generated obstacle courses.
        const Level level = trial % 2 == 0 ? random.pick(levels).level : makePracticeLevel(random);
        const auto pair = random.chance(0.3) ? pairByAddingEnemy(level, random) : pairByWideningGap(level, random);
        if (!pair) {
            continue;
        }
        const auto before = windowsOf(pair->easier);
        const auto after = windowsOf(pair->harder);
        std::vector<std::size_t> differing;
        for (std::size_t index = 0; index < before.size() && before.size() == after.size(); ++index) {
            if (before[index].tiles != after[index].tiles &&
                (before.size() == 1 || before[index].area == after[index].area)) {
                differing.push_back(index);
            }
        }
        if (!differing.empty()) {
            const std::size_t index = random.pick(differing);
            easier.push_back(before[index].tiles);
            harder.push_back(after[index].tiles);
        }
    }
    lessons.easier = Sketches::of(easier, device);
    lessons.harder = Sketches::of(harder, device);
}

/// The numbers of a whole-level model, by the names of their tensors.
std::map<std::string, std::span<float>> partsOf(WholeLevelModel& model) {
    return {{"whole.odds", model.odds},
            {"whole.quick_factor", {&model.quickFactor, 1}},
            {"whole.played_factor", {&model.playedFactor, 1}},
            {"whole.usual", model.usual},
            {"whole.spread", model.spread},
            {"whole.votes", model.votes},
            {"whole.if_beaten", {&model.ifBeaten, 1}},
            {"whole.if_not_beaten", {&model.ifNotBeaten, 1}},
            {"whole.difficulty_trust", {&model.difficultyTrust, 1}},
            {"whole.fun_trust", {&model.funTrust, 1}}};
}

WholeLevelModel wholeLevelIn(const Weights& stored) {
    if (stored.text("dangers") != listOf(kDangerNames) || stored.text("appeals") != listOf(kAppealNames)) {
        throw Error("these weights measure whole levels by other things than this version does");
    }
    WholeLevelModel model;
    for (const auto& [name, values] : partsOf(model)) {
        const torch::Tensor tensor = stored.tensor(name).to(torch::kFloat);
        if (tensor.numel() != std::ssize(values) || !(tensor.abs() < 1e6).all().item<bool>()) {
            throw Error(fmt::format("the tensor \"{}\" is damaged", name));
        }
        std::copy_n(tensor.data_ptr<float>(), values.size(), values.begin());
    }
    if (std::ranges::min(model.odds) < 0 || model.quickFactor < 0 || model.playedFactor < 0) {
        throw Error("its odds of failing a level are out of range");
    }
    return model;
}

Scores scoresIn(const torch::Tensor& row) {
    Scores scores;
    std::copy_n(row.data_ptr<float>(), scores.values.size(), scores.values.begin());
    return scores;
}

} // namespace

std::filesystem::path RatingModel::shippedWeights() {
    return resourcePath("weights/level-rating.safetensors");
}

RatingModel::RatingModel(std::uint64_t seed, Device device) : device_(resolveDevice(device, Device::Cpu)) {
    torch::manual_seed(seed);
    network_ = std::make_shared<RatingNetwork>();
    network_->to(torch::Device(deviceName(device_)));
}

RatingModel::RatingModel(const std::filesystem::path& weights, Device device)
    : device_(resolveDevice(device, Device::Cpu)), network_(std::make_shared<RatingNetwork>()) {
    network_->to(torch::Device(deviceName(device_)));
    loadWeights(weights, kFormat, [this](const Weights& stored) {
        if (stored.text("channels") != listOf(kChannelNames) || stored.text("features") != listOf(featureNames())) {
            throw Error("these weights were trained on other channels or features than this version reads");
        }
        stored.restore(*network_);
        record_ = stored.text("training");
        if (stored.metadata.contains("dangers")) {
            wholeLevel_ = wholeLevelIn(stored);
        }
    });
}

std::vector<Scores> RatingModel::predict(std::span<const TileGrid> windows) const {
    if (windows.empty()) {
        return {};
    }
    useCpuThreads(1);
    const torch::InferenceMode inference;
    const auto rows = network_->forward(Sketches::of(windows, network_->margins.device())).cpu().unbind();
    std::vector<Scores> scores(rows.size());
    std::ranges::transform(rows, scores.begin(), scoresIn);
    return scores;
}

Scores RatingModel::margins() const {
    return scoresIn(network_->margins.cpu());
}

std::vector<Grid<float>> RatingModel::filterResponses(const TileGrid& window) const {
    useCpuThreads(1);
    const torch::InferenceMode inference;
    const auto responses =
        network_->filterResponses(Sketches::of({&window, 1}, network_->margins.device()).planes).cpu();
    const auto values = responses.accessor<float, 4>()[0];
    std::vector<Grid<float>> grids;
    for (std::int64_t filter = 0; filter < values.size(0); ++filter) {
        Grid<float>& grid = grids.emplace_back(window.width(), window.height());
        grid.area().forEach([&](Cell cell) { grid[cell] = values[filter][cell.y][cell.x]; });
    }
    return grids;
}

void RatingModel::train(std::span<const RatedLevel> levels, const RatingOptions& options, const Job& job) {
    if (levels.size() < 2) {
        throw Error("training needs at least two rated levels");
    }
    useCpuThreads(1);
    RatingLessons lessons;
    addRatings(levels, network_->margins.device(), lessons);
    addPairs(levels, options.seed, network_->margins.device(), lessons);
    if (record_.empty()) {
        network_->featureMeans.copy_(lessons.levels.features.mean(0));
        network_->featureScales.copy_(lessons.levels.features.std(0).clamp_min(0.25));
    }
    fitRatings(*network_, lessons, options.epochs, options.seed, job);
    fitTrust(levels);
    record_ += fmt::format("{}{} levels, {} epochs, seed {}", record_.empty() ? "" : "; then ", levels.size(),
                           options.epochs, options.seed);
}

void RatingModel::fitTrust(std::span<const RatedLevel> levels) {
    if (!wholeLevel_) {
        return;
    }
    for (const auto [aspect, trust] :
         {std::pair(Aspect::Difficulty, &wholeLevel_->difficultyTrust), {Aspect::Fun, &wholeLevel_->funTrust}}) {
        // Least squares on the line between no trust and full trust, with a slight pull toward what it was.
        const float before = *trust;
        float along = kTrustPenalty * before;
        float length = kTrustPenalty;
        for (const RatedLevel& level : levels) {
            const auto scoreAt = [&](float share) {
                *trust = share;
                return rate(level.level, *this).overall[aspect].value;
            };
            if (const auto rating = level.ratings[aspect]) {
                const float mean = scoreAt(0);
                const float shift = scoreAt(1) - mean;
                along += shift * (*rating - mean);
                length += shift * shift;
            }
        }
        *trust = std::clamp(along / length, 0.0F, 1.0F);
    }
}

void RatingModel::save(const std::filesystem::path& file) const {
    Weights weights;
    weights.metadata = {
        {"channels", listOf(kChannelNames)}, {"features", listOf(featureNames())}, {"training", record_}};
    weights.store(*network_);
    if (auto model = wholeLevel_) {
        weights.metadata.insert({{"dangers", listOf(kDangerNames)}, {"appeals", listOf(kAppealNames)}});
        for (const auto& [name, values] : partsOf(*model)) {
            weights.tensors[name] = torch::tensor(std::vector(values.begin(), values.end()));
        }
    }
    saveWeights(file, kFormat, std::move(weights));
}

} // namespace triptych::levels
