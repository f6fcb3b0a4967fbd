#include "core/cards/completion/completer.h"
#include "core/cards/games/games.h"
#include "core/cards/printed_text.h"
#include "core/cards/record.h"
#include "models/cards/lstm_card_model.h"
#include <triptych/triptych.h>

#include <fmt/format.h>

#include <algorithm>

namespace triptych {

struct Completer::Model {
    std::shared_ptr<const cards::CardModel> network;
};

Completer::Completer(const std::string& game, const std::filesystem::path& weights) {
    const cards::Schema schema = cards::loadSchema(game);
    model_ = std::make_shared<Model>(
        cards::loadCardModel(weights.empty() ? cards::defaultCardModelPath(schema) : weights, Device::Cpu));
    if (const cards::Schema& own = *model_->network->language().schema; own.id != schema.id) {
        throw Error({weights}, fmt::format("this is a model of {}, not of {}", own.title, schema.title));
    }
}

std::vector<CardFields> Completer::complete(const CardFields& given, const CompletionOptions& options) const {
    if (options.count < 1 || std::clamp(options.wildness, 0.0, 1.0) != options.wildness) {
        throw Error("count should be 1 or more, and wildness from 0 to 1");
    }
    const auto& schema = model_->network->language().schema;
    cards::Import import{.set = {.schema = schema}};
    const cards::Face face = import.addCard({given.begin(), given.end()}, {});
    if (!import.badCards.empty()) {
        throw Error(import.badCards.front().error.cause());
    }
    std::vector<CardFields> completed;
    for (const cards::Completion& completion : cards::completeCard(
             *model_->network,
             {.given = face, .count = options.count, .seed = options.seed, .wildness = options.wildness})) {
        CardFields& fields = completed.emplace_back(completion.face.fields.begin(), completion.face.fields.end());
        if (const auto& traits = schema->rules->traits(); !traits.typeLineKeys.empty()) {
            fields[traits.columns.front().key] = cards::printedTextOf(*schema, completion.face, {}).typeLine;
        }
    }
    return completed;
}

} // namespace triptych
