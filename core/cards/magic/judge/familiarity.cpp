#include "core/cards/magic/judge/familiarity.h"

#include "core/cards/magic/judge/classifier.h"
#include "core/cards/magic/rules/lines.h"
#include "core/cards/rules_text.h"
#include "core/io/text.h"

#include <algorithm>

namespace triptych::cards {
namespace {

Features pairsIn(std::string_view text) {
    const std::vector<std::string> tokens = splitRulesText(text);
    std::vector<std::string> pairs;
    std::string last = "\n";
    for (std::size_t index = 0; index < tokens.size(); ++index) {
        std::string word = toLower(tokens[index]);
        if (word.starts_with('{') || parseInteger(word)) {
            word = word.starts_with('{') ? "{}" : "1";
        } else if (word != tokens[index] && !startsSentence(tokens, index)) {
            word = "<type>";
        }
        pairs.push_back(last + " " + word);
        last = std::move(word);
    }
    return hashFeatures(pairs);
}

} // namespace

void learnWording(std::span<const Face> faces, JudgeTables& tables) {
    std::vector<float>& known = tables.numbers["known_pairs"] = std::vector<float>(kBuckets);
    for (const Face& face : faces) {
        for (const int bucket : pairsIn(oracleText(face))) {
            known[bucket] = 1;
        }
    }
}

double strangenessOf(const JudgeTables& tables, std::string_view text) {
    constexpr double kBenefitOfDoubt =
        5; // Pairs added to every text, lest one new keyword make a short one all strange.
    if (!tables.numbers.contains("known_pairs")) {
        return 0;
    }
    const Features pairs = pairsIn(text);
    const auto count = static_cast<double>(pairs.size());
    return (count - amountOf(tables.at("known_pairs", kBuckets), pairs)) / (count + kBenefitOfDoubt);
}

} // namespace triptych::cards
