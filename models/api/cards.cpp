#include "core/cards/checker/checker.h"
#include "core/cards/completion/completer.h"
#include "core/cards/completion/judge.h"
#include "core/cards/games/games.h"
#include "core/cards/printed_text.h"
#include "core/cards/record.h"
#include "core/common/mapped.h"
#include "models/cards/lstm_card_model.h"
#include <triptych/cards.h>

#include <fmt/format.h>

#include <algorithm>

namespace triptych {
namespace {

cards::Face faceOf(const CardFields& fields, const std::shared_ptr<const cards::Schema>& schema) {
    cards::Import import{.set = {.schema = schema}};
    cards::Face face = import.addCard({fields.begin(), fields.end()}, {});
    if (!import.badCards.empty()) {
        throw Error(import.badCards.front().error.cause());
    }
    return face;
}

CardFinding findingOf(const cards::Finding& finding) {
    return {finding.rule, finding.field, finding.message};
}

CardVerdict verdictOf(const cards::Verdict& verdict) {
    CardVerdict told{.strength = {verdict.strength.value, verdict.strength.low, verdict.strength.high},
                     .fairCost = verdict.fairCost,
                     .offColour = mapped(verdict.offColor, &cards::OffColor::message)};
    if (verdict.balance != cards::Balance::Fair) {
        told.balance = verdict.balance == cards::Balance::Weak ? CardBalance::Weak : CardBalance::Strong;
    }
    return told;
}

} // namespace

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
    const cards::Face face = faceOf(given, schema);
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

CardJudge::CardJudge(const Completer& completer) : completer_(completer) {}

CardReport CardJudge::judge(const CardFields& card) const {
    const cards::CardModel& model = *completer_.model_->network;
    const cards::Language& language = model.language();
    const cards::Face face = faceOf(card, language.schema);
    return {mapped(cards::findProblems(*language.schema, face), findingOf),
            mapped(cards::findAdvice(*language.schema, face, language.facts), findingOf),
            cards::verdictOn(model, face).transform(verdictOf)};
}

} // namespace triptych
