#include "core/levels/player/practice.h"
#include "core/levels/player/training_ground.h"
#include "core/levels/rating/windows.h"
#include "models/player/q_learning.h"
#include "models/player/q_network.h"
#include "models/rating/paper_network.h"
#include "models/rating/rating_training.h"
#include "tests/models/networks/networks.h"

#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

using namespace triptych;
using namespace triptych::levels;

namespace {

Sketches practiceWindows(torch::Device device) {
    Random random(1);
    std::vector<TileGrid> windows(96);
    std::ranges::generate(windows, [&] { return soleWindowOf(makePracticeLevel(random)); });
    return Sketches::of(windows, device);
}

Percepts practiceViews(torch::Device device) {
    constexpr int kLanes = 32;
    const TrainingGround ground({}, kLanes, 1);
    std::vector<play::Observation> seen(kLanes);
    std::ranges::generate(seen, [&, lane = 0] mutable { return ground.observe(lane++); });
    return Percepts::of(seen, device);
}

} // namespace

TEST_CASE("Auto takes the faster device if it is there, and an absent one is refused") {
    CHECK(resolveDevice(Device::Auto, Device::Cpu) == Device::Cpu);
    CHECK(resolveDevice(Device::Cpu, Device::Cuda) == Device::Cpu);
    CHECK(resolveDevice(Device::Auto, Device::Cuda) == (hasCuda() ? Device::Cuda : Device::Cpu));
    if (hasCuda()) {
        CHECK(resolveDevice(Device::Cuda, Device::Cpu) == Device::Cuda);
    } else {
        CHECK_THROWS_WITH(resolveDevice(Device::Cuda, Device::Cpu), Catch::Matchers::ContainsSubstring("--device cpu"));
    }
}

TEST_CASE("The CPU and CUDA give the same ratings and weights", "[cuda]") {
    const torch::Device gpu = test::gpu();
    RatingNetwork network;
    test::shippedWeights("level-rating").restore(network);
    const std::string bytes = test::bytesOf(network);
    const torch::Tensor onCpu = network.forward(practiceWindows(torch::kCPU));
    network.to(gpu);
    CHECK(test::largestDifference(network.forward(practiceWindows(gpu)), onCpu) < 1e-3);
    CHECK((test::bytesOf(network) == bytes));
}

TEST_CASE("The CPU and CUDA give the same action values and weights", "[cuda]") {
    const torch::Device gpu = test::gpu();
    QNetwork network;
    test::shippedWeights("level-player").restore(network);
    const std::string bytes = test::bytesOf(network);
    const torch::Tensor onCpu = network.forward(practiceViews(torch::kCPU));
    network.to(gpu);
    CHECK(test::largestDifference(network.forward(practiceViews(gpu)), onCpu) < 1e-4);
    CHECK((test::bytesOf(network) == bytes));
}

TEST_CASE("The rating network learns on CUDA what it learns on the CPU, repeatably", "[cuda]") {
    const auto train = [](torch::Device device) {
        RatingNetwork teacher;
        test::shippedWeights("level-rating").restore(teacher);
        const Sketches windows = practiceWindows(device);
        const torch::Tensor ratings = teacher.forward(practiceWindows(torch::kCPU)).detach().to(device);
        const auto rows = torch::arange(8, device);
        torch::manual_seed(0);
        RatingNetwork network;
        network.to(device);
        fitRatings(network, {windows, ratings, torch::ones_like(ratings), windows.rows(rows), windows.rows(rows + 8)},
                   5, 0, {});
        return network.forward(windows).detach();
    };
    const torch::Tensor onGpu = train(test::gpu());
    CHECK(test::largestDifference(onGpu, train(torch::kCPU)) < 0.02);
    CHECK(onGpu.equal(train(test::gpu())));
}

TEST_CASE("The player learns on CUDA, repeatably", "[cuda]") {
    const auto train = [](int updates) {
        torch::manual_seed(0);
        QNetwork network;
        network.to(test::gpu());
        learnToPlay(network, {}, {.updates = updates}, [](int) {}, {});
        return test::bytesOf(network);
    };
    const std::string trained = train(50);
    CHECK((trained != train(0)));
    CHECK((trained == train(50)));
}

TEST_CASE("The paper's networks learn side by side, each from its own split alone") {
    const Device device = GENERATE(Device::Cpu, Device::Auto);
    Rows maps;
    std::vector<double> heights;
    for (int level = 0; level < 60; ++level) {
        heights.push_back(1 + (level % 9));
        std::fill_n(maps.emplace_back(kPaperColumns * kPaperRows).begin(), (1 + (level % 9)) * kPaperColumns, 1.0F);
    }
    const std::array splits{Split::random(maps.size(), 0), Split::random(maps.size(), 1)};
    const auto predict = [&] { return paperNetwork(40, 0, device)(maps, Rows(maps.size()), heights, splits).bySplit; };
    const auto predictions = predict();
    for (std::size_t split = 0; split < splits.size(); ++split) {
        CHECK(Accuracy::of(predictions[split], select(heights, splits[split].test)).rSquared > 0.7);
    }
    for (const std::size_t unseen : splits[0].test) {
        heights[unseen] = 100;
    }
    CHECK(predict()[0] == predictions[0]);
}
