#include "core/cards/language/perplexity.h"

#include "core/cards/game_rules.h"

#include <algorithm>

namespace triptych::cards {
namespace {

void add(ScoredExamples& scored, const Schema& schema, const EncodedCard& card, const Vocabulary& vocabulary,
         Recipe recipe, Random& random) {
    Example example = encoderInput(card, vocabulary, recipe, {}, random);
    for (const EncodedField& entry : card) {
        if (entry.field->kind != FieldKind::Name) {
            appendField(example, entry, vocabulary, 1);
        }
        scored.tokens += isPaperField(*entry.field) ? static_cast<double>(entry.tokens.size()) : 0;
    }
    const auto markers = std::ranges::count_if(card, [](const auto& entry) { return isPaperField(*entry.field); });
    scored.tokens += static_cast<double>(schema.rules->traits().fieldMarkers.value_or(static_cast<int>(markers))) + 1;
    scored.examples.push_back(std::move(example));
}

} // namespace

ScoredExamples wholeCards(const Schema& schema, const Vocabulary& vocabulary, std::span<const Face> faces,
                          Recipe recipe) {
    ScoredExamples scored;
    Random random;
    for (const Face& face : faces) {
        EncodedCard card = encodeCard(schema, vocabulary, face);
        for (EncodedField& entry : card) {
            entry.isBlank = true;
        }
        add(scored, schema, card, vocabulary, recipe, random);
    }
    return scored;
}

ScoredExamples corruptedCards(const Schema& schema, const Vocabulary& vocabulary, std::span<const Face> faces,
                              Recipe recipe, Random& random) {
    ScoredExamples scored;
    for (const Face& face : faces) {
        EncodedCard card = encodeCard(schema, vocabulary, face);
        corrupt(card, recipe, random);
        add(scored, schema, card, vocabulary, recipe, random);
    }
    return scored;
}

} // namespace triptych::cards
