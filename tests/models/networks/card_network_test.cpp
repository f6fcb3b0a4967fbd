#include "models/cards/trainer.h"
#include "tests/models/networks/networks.h"

#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_floating_point.hpp>
#include <nlohmann/json.hpp>

using namespace triptych;
using namespace triptych::cards;
using Catch::Matchers::WithinRel;

namespace {

constexpr int kEncoderSteps = 5;

/// Each token is three more than the last, from a random start, and the last one read is a piece of a name.
std::vector<Example> countingExamples(int count) {
    Random random(1);
    std::vector<Example> examples(count, {.encoderSteps = kEncoderSteps});
    for (Example& example : examples) {
        int token = random.between(0, 29);
        for (int step = 0, length = random.between(8, 14); step < length; ++step, token = (token + 3) % 30) {
            const float weight = step < kEncoderSteps ? 0 : 1;
            example.steps.push_back({token, step + 1 == length ? 30 + (token % 7) : (token + 3) % 30, weight});
        }
    }
    return examples;
}

/// Of an odd width, so that the 8-bit matrices need their padding.
std::unique_ptr<Network> trainedNetwork(bool sharesLayers, torch::Device device) {
    torch::manual_seed(0);
    auto network = std::make_unique<Network>(NetworkShape{37, 30, 27, 2, sharesLayers ? 1 : 2, sharesLayers}, 0.1);
    network->to(device);
    Trainer trainer(*network);
    constexpr int kSteps = 120;
    for (int step = 0; step < kSteps; ++step) {
        trainer.learn(countingExamples(24), static_cast<double>(step) / kSteps);
    }
    network->eval();
    return network;
}

std::unique_ptr<Network> shippedNetwork() {
    const Weights weights = test::shippedWeights("card-magic");
    const auto shape = nlohmann::json::parse(weights.text("network"));
    auto network = std::make_unique<Network>(
        NetworkShape{static_cast<int>(weights.tensor("embedding").size(0)),
                     nlohmann::json::parse(weights.text("vocabulary"))["nameStart"], shape["width"], shape["layers"],
                     shape["attentionAfter"], shape["sharesLayers"]});
    weights.restore(*network);
    network->eval();
    return network;
}

double lossStepByStep(auto& network, const Example& example, int nameStart) {
    std::vector<int> read;
    for (const Example::Step& step : std::span(example.steps).first(kEncoderSteps)) {
        read.push_back(step.input);
    }
    std::vector memory{network.encode(read)};
    double loss = 0;
    for (const Example::Step& step : std::span(example.steps).subspan(kEncoderSteps)) {
        const bool isName = step.label >= nameStart;
        loss -= network.step(memory, {&step.input, 1}, isName).at(0).at(step.label - (isName ? nameStart : 0));
    }
    return loss;
}

/// The probabilities of rules tokens and then of names, over 40 steps of five cards at once.
torch::Tensor decodeFiveCards(auto& network) {
    Random random(2);
    const auto tokens = [&](std::size_t count) {
        std::vector<int> drawn(count);
        std::ranges::generate(drawn, [&] { return random.between(4, 300); });
        return drawn;
    };
    std::vector memories(5, network.encode(tokens(12)));
    std::vector<torch::Tensor> chances;
    for (int step = 0; step < 40; ++step) {
        for (const std::vector<float>& row : network.step(memories, tokens(memories.size()), step >= 35)) {
            chances.push_back(torch::tensor(row).exp());
        }
    }
    return torch::cat(chances);
}

} // namespace

TEST_CASE("Plain and fused steps agree with the card network as it is trained") {
    const auto network = trainedNetwork(GENERATE(true, false), torch::kCPU);
    const FusedNetwork fused = network->fused();
    const auto examples = countingExamples(19);
    const auto exact = network->losses(examples);
    const auto batched = fused.losses(examples);
    for (std::size_t index = 0; index < examples.size(); ++index) {
        CHECK_THAT(lossStepByStep(*network, examples[index], 30), WithinRel(exact[index], 1e-4));
        CHECK_THAT(lossStepByStep(fused, examples[index], 30), WithinRel(exact[index], 0.02));
        CHECK_THAT(batched[index], WithinRel(exact[index], 0.02));
    }
}

TEST_CASE("Fused steps give the shipped card network's probabilities") {
    const auto network = shippedNetwork();
    const FusedNetwork fused = network->fused();
    CHECK(test::largestDifference(decodeFiveCards(fused), decodeFiveCards(*network)) < 0.08);
}

TEST_CASE("The CPU and CUDA give the card network the same probabilities and weights", "[cuda]") {
    const torch::Device gpu = test::gpu();
    const auto onCpu = shippedNetwork();
    const auto onGpu = shippedNetwork();
    onGpu->to(gpu);
    CHECK(test::largestDifference(decodeFiveCards(*onGpu), decodeFiveCards(*onCpu)) < 1e-3);
    CHECK((test::bytesOf(*onGpu) == test::bytesOf(*onCpu)));
}

TEST_CASE("The card network learns on CUDA, repeatably, and knows the same on the CPU", "[cuda]") {
    const bool sharesLayers = GENERATE(true, false);
    const auto network = trainedNetwork(sharesLayers, test::gpu());
    CHECK((test::bytesOf(*network) == test::bytesOf(*trainedNetwork(sharesLayers, test::gpu()))));
    const double onGpu = totalLoss(*network, countingExamples(24));
    CHECK(onGpu < totalLoss(*std::make_unique<Network>(network->shape()), countingExamples(24)) / 2);
    network->to(torch::kCPU);
    CHECK_THAT(totalLoss(*network, countingExamples(24)), WithinRel(onGpu, 1e-3));
}
