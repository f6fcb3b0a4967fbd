#include "core/cards/magic/judge/color_evidence.h"

#include "core/cards/magic/judge/classifier.h"
#include "core/cards/magic/keys.h"
#include "core/cards/magic/rules/lines.h"
#include "core/cards/mana_cost.h"
#include "core/cards/rules_text.h"
#include "core/io/text.h"

#include <fmt/format.h>

#include <cmath>

namespace triptych::cards {
namespace {

Features featuresOf(const Face& face) {
    std::vector<std::string> features = phrasesOf(splitRulesText(toLower(oracleText(face))), 2);
    for (const std::string& key : {key::kSupertypes, key::kTypes, key::kSubtypes, key::kRarity}) {
        for (const std::string& word : splitWords(face[key])) {
            // Twice, since a word of the type line says more than one of the text.
            features.push_back("<type> " + word);
            features.push_back("<kind> " + word);
        }
    }
    features.push_back(fmt::format("<size> {}/{}", face[key::kPower], face[key::kToughness]));
    return hashFeatures(features);
}

std::string tableOf(char color) {
    return fmt::format("evidence_{}", color);
}

} // namespace

void learnColorEvidence(std::span<const Face> faces, JudgeTables& tables) {
    std::map<char, std::vector<Labelled>> examples;
    for (const Face& face : faces) {
        const Features features = featuresOf(face);
        for (const char color : face[key::kManaCost].empty() ? "" : kColorLetters) {
            examples[color].push_back({features, colorsOf(face[key::kManaCost]).contains(color) ? 1 : 0});
        }
    }
    for (auto& [color, labelled] : examples) {
        const std::vector<float> weights = learnClasses(std::move(labelled), 2);
        std::vector<float>& table = tables.numbers[tableOf(color)];
        for (std::size_t at = 0; at < weights.size(); at += 2) {
            table.push_back(weights[at + 1] - weights[at]);
        }
    }
}

std::map<char, double> colorEvidenceOf(const JudgeTables& tables, const Face& face) {
    const Features features = featuresOf(face);
    std::map<char, double> evidence;
    for (const char color : kColorLetters) {
        if (tables.numbers.contains(tableOf(color))) {
            evidence[color] = amountOf(tables.at(tableOf(color), kBuckets), features) / std::sqrt(features.size());
        }
    }
    return evidence;
}

} // namespace triptych::cards
