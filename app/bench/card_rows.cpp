#include "app/bench/groups.h"
#include "core/cards/completion/completer.h"
#include "core/cards/games/games.h"
#include "core/cards/magic/keys.h"
#include "models/cards/lstm_card_model.h"

#include <fmt/format.h>

namespace triptych::bench {
namespace {

using namespace cards;

/// Keeps a model from working on several candidates at once.
class OneAtATime : public CardModel {
public:
    explicit OneAtATime(std::shared_ptr<const CardModel> model) : model_(std::move(model)) {}

    const Language& language() const override { return model_->language(); }
    Memory encode(std::span<const TokenId> tokens) const override { return model_->encode(tokens); }
    std::vector<double> losses(std::span<const Example> examples) const override { return model_->losses(examples); }
    std::vector<CardReading> read(std::span<const Tokens> cards) const override { return model_->read(cards); }

    std::vector<std::vector<float>> step(std::span<Memory> memories, std::span<const TokenId> tokens,
                                         bool ofNames) const override {
        std::vector<std::vector<float>> rows;
        for (std::size_t card = 0; card < memories.size(); ++card) {
            rows.append_range(model_->step(memories.subspan(card, 1), tokens.subspan(card, 1), ofNames));
        }
        return rows;
    }

private:
    std::shared_ptr<const CardModel> model_;
};

/// From nothing at all to a finished design that wants only its cost and name.
std::vector<Face> typicalRequests() {
    return {
        {},
        {.fields = {{key::kTypes, "Creature"}, {key::kSubtypes, "Vampire Warrior"}}},
        {.fields = {{key::kText, "Attacking creatures get +1/+0."}}},
        {.fields = {{key::kTypes, "Instant"}, {key::kColors, "WU"}, {key::kManaValue, "3"}}},
        {.fields = {{key::kName, "Ashen Herald"}, {key::kManaCost, "{2}{B}{B}"}}},
        {.fields = {{key::kTypes, "Enchantment"}, {key::kRarity, "rare"}}},
        {.fields = {{key::kSupertypes, "Legendary"}, {key::kTypes, "Planeswalker"}}},
        {.fields = {{key::kTypes, "Creature"},
                    {key::kText, "Flying\nWhen ~ enters, target opponent discards a card and you gain 2 life."},
                    {key::kPower, "2"},
                    {key::kToughness, "3"}}},
    };
}

} // namespace

void benchCompletion(const Bench& bench) {
    const auto weights = defaultCardModelPath(loadSchema("magic"));
    const auto model = loadCardModel(weights, bench.device);
    const OneAtATime plain(loadPlainCardModel(weights, Device::Cpu));
    const std::vector<Face> requests = typicalRequests();
    for (const auto& [count, limit] : {std::pair(1, 25.0), {8, 100.0}}) {
        const auto time = [&](const CardModel& completer) {
            return timeEach(bench.repeats(4 * static_cast<int>(requests.size())), [&](int run) {
                std::ignore = completeCard(
                    completer, {.given = requests[run % requests.size()], .count = count, .seed = bench.seed + run});
            });
        };
        bench.report({.name = fmt::format("completion-{}", count),
                      .work = count == 1 ? "One completed card" : "Eight candidates for a card",
                      .samples = time(*model),
                      .baselineWork = "the same weights through torch::nn::LSTM, one candidate at a time",
                      .baseline = time(plain),
                      .targets = {{Figure::Median, limit}, {Figure::Ratio, 5}}});
    }
}

} // namespace triptych::bench
