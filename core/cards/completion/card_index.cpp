#include "core/cards/completion/card_index.h"

#include "core/cards/game_rules.h"
#include "core/cards/rules_text.h"
#include "core/common/mapped.h"
#include "core/io/text.h"

#include <algorithm>
#include <cmath>
#include <set>

namespace triptych::cards {
namespace {

/// The amounts in the rules text, in their order.
std::vector<int> quantitiesOf(const GameRules& rules, const Face& face) {
    static const auto numerals = split("one two three four five six seven eight nine ten", ' ');
    std::vector<int> quantities;
    for (const std::string& word : splitRulesText(toLower(rules.canonicalText(face)))) {
        const auto numeral = std::ranges::find(numerals, word == "a" || word == "an" ? "one" : word);
        if (numeral != numerals.end()) {
            quantities.push_back(static_cast<int>(numeral - numerals.begin()) + 1);
        } else if (const auto number = parseInteger(word.starts_with('{') ? word.substr(1, word.size() - 2) : word)) {
            quantities.push_back(*number);
        }
    }
    return quantities;
}

/// 1 for equal amounts, and less as one becomes a multiple of the other.
double nearnessOf(double first, double second) {
    return (std::min(std::abs(first), std::abs(second)) + 1) / (std::max(std::abs(first), std::abs(second)) + 1);
}

double nearnessOf(const std::vector<int>& first, const std::vector<int>& second) {
    double sum = 0;
    for (std::size_t index = 0; index < std::min(first.size(), second.size()); ++index) {
        sum += nearnessOf(first[index], second[index]);
    }
    return first == second ? 1 : sum / static_cast<double>(std::max(first.size(), second.size()));
}

double nearnessOf(const std::string& first, const std::string& second) {
    const auto number = first == second ? std::nullopt : parseInteger(first);
    const auto other = number ? parseInteger(second) : std::nullopt;
    return other ? nearnessOf(*number, *other) : (first == second ? 1 : 0);
}

} // namespace

CardIndex::CardIndex(CardSet database) : schema_(database.schema) {
    std::set<std::string> names;
    for (Card& card : database.cards) {
        for (Face& face : card.faces) {
            if (names.insert(face[key::kName]).second) { // Not the reprints.
                gists_.push_back(gistOf(*schema_->rules, face));
                quantities_.push_back(quantitiesOf(*schema_->rules, face));
                faces_.push_back(std::move(face));
            }
        }
    }
}

std::vector<CardIndex::Neighbor> CardIndex::nearest(const Face& face, std::size_t count) const {
    const Gist gist = gistOf(*schema_->rules, face);
    const std::vector<int> quantities = quantitiesOf(*schema_->rules, face);
    std::vector<std::pair<std::string, std::string>> compared;
    for (const Field& field : schema_->fields) {
        if (field.isModelled() && field.key != key::kName && field.key != key::kText && !face[field.key].empty()) {
            compared.emplace_back(field.key, face[field.key]);
        }
    }
    std::vector<std::pair<double, std::size_t>> ranked;
    ranked.reserve(faces_.size());
    for (std::size_t index = 0; index < faces_.size(); ++index) {
        double ofFields = compared.empty() ? 1 : 0;
        for (const auto& [key, value] : compared) {
            ofFields += nearnessOf(value, faces_[index][key]) / static_cast<double>(compared.size());
        }
        const double ofText =
            similarity(gist, gists_[index]) * std::lerp(nearnessOf(quantities, quantities_[index]), 1, 0.5);
        ranked.emplace_back((0.8 * ofText) + (0.2 * ofFields), index);
    }
    count = std::min(count, ranked.size());
    std::ranges::partial_sort(ranked, ranked.begin() + static_cast<std::ptrdiff_t>(count), std::greater());
    return mapped(std::span(ranked).first(count),
                  [this](auto near) { return Neighbor{faces_[near.second], near.first}; });
}

} // namespace triptych::cards
