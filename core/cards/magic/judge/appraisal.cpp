#include "core/cards/magic/judge/appraisal.h"

#include "core/cards/magic/colors.h"
#include "core/cards/magic/keys.h"
#include "core/cards/rules_text.h"
#include "core/common/mapped.h"
#include "core/io/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace triptych::cards {
namespace {

/// A judge counts the first effects of the game's table.
constexpr std::size_t kJudgedEffects = 69;

constexpr int kDearest = 16;
/// More than fits on a card. Attention takes time by the square of the length.
constexpr std::size_t kLongestText = 1500;
constexpr double kTrustInRegression = 0.35;
constexpr double kDoubtOfDeviation = 0.6;
/// The first of an appraisal's traits.
enum Trait { IsCreature, Power, Toughness };

/// The face with only its mana value, cost and name left to fill.
Face questionOf(const Schema& schema, const Face& face) {
    Face question;
    for (const Field& field : schema.fields) {
        question.fields[field.key] = face[field.key];
    }
    question.fields[key::kText] = schema.rules->canonicalText(face).substr(0, kLongestText);
    question.fields[key::kColors] = face[key::kManaCost].empty() ? face[key::kColors] : colorsOf(face[key::kManaCost]);
    if (!std::ranges::contains(schema.find(key::kRarity)->choices, face[key::kRarity])) {
        question.fields[key::kRarity] = "uncommon";
    }
    for (const std::string& key : {key::kManaValue, key::kManaCost, key::kName}) {
        question.fields.erase(key);
    }
    return question;
}

std::vector<float> traitsOf(const Schema& schema, const Face& question, const std::string& cost) {
    const auto& rarities = schema.find(key::kRarity)->choices;
    const auto rarity = std::ranges::find(rarities, question[key::kRarity]) - rarities.begin();
    const auto statOf = [&](const std::string& key) {
        return std::clamp(parseInteger(question[key]).value_or(0), 0, 8);
    };
    const std::string& text = question[key::kText];
    std::vector<float> traits;
    const auto add = [&](auto... values) { (traits.push_back(static_cast<float>(values)), ...); };
    add(question.hasWord(key::kTypes, "Creature"), statOf(key::kPower), statOf(key::kToughness), rarity, rarity >= 2,
        question[key::kColors].size(), question[key::kColors].empty(), cost.contains('X'),
        std::ranges::count_if(symbolsOf(cost), [](const std::string& symbol) { return !parseInteger(symbol); }),
        std::sqrt(std::min<double>(splitRulesText(text).size(), 150)), std::min<int>(std::ranges::count(text, '\n'), 8),
        question.hasWord(key::kSupertypes, "Legendary"));
    for (const char* type : {"Instant", "Sorcery", "Land", "Artifact", "Enchantment", "Planeswalker"}) {
        add(question.hasWord(key::kTypes, type));
    }
    return traits;
}

/// The mean and the deviation of the mana value.
std::pair<double, double> forecastOf(const Vocabulary& vocabulary, const std::vector<float>& prediction) {
    double total = 1e-30;
    double sum = 0;
    double squares = 0;
    for (int value = 0; value <= kDearest; ++value) {
        if (const TokenId token = vocabulary.find(std::to_string(value)); token != Vocabulary::kUnknown) {
            const double chance = std::exp(prediction[token]);
            total += chance;
            sum += chance * value;
            squares += chance * value * value;
        }
    }
    const double mean = sum / total;
    return {mean, std::sqrt(std::max((squares / total) - (mean * mean), 0.0))};
}

/// Phrases, the words of the type line, and a feature for each step that a number has climbed.
Features priceFeaturesOf(const Face& question) {
    std::vector<std::string> features = phrasesOf(splitRulesText(toLower(question[key::kText])), 3);
    features.push_back("<rarity> " + question[key::kRarity]);
    features.push_back(fmt::format("<colours> {}", question[key::kColors].size()));
    features.emplace_back("<any>");
    for (const std::string& key : {key::kSupertypes, key::kTypes, key::kSubtypes}) {
        features.append_range(splitWords(question[key]));
    }
    for (const std::string& key : {key::kPower, key::kToughness, key::kLoyalty}) {
        for (int step = 0; step <= std::min(parseInteger(question[key]).value_or(-1), kDearest); ++step) {
            features.push_back(fmt::format("<{}> {}", key, step));
        }
    }
    return hashFeatures(features);
}

} // namespace

std::vector<float> Appraisal::numbersAt(double value) const {
    std::vector<float> numbers = traits;
    const auto ofCreature = [&](double number) { return traits[IsCreature] * number; };
    for (const double number :
         {std::min(value, 8.0), ofCreature((traits[Power] + traits[Toughness]) / (value + 1)),
          ofCreature(std::clamp(traits[Power] - value, -4.0, 4.0)),
          ofCreature(std::clamp(traits[Toughness] - value, -4.0, 4.0)), std::clamp(likelyValue - value, -3.0, 3.0),
          std::log((likelyValue + 1) / (value + 1))}) {
        numbers.push_back(static_cast<float>(number));
    }
    return numbers;
}

void learnPrices(const Schema& schema, std::span<const Face> faces, JudgeTables& tables) {
    std::vector<Labelled> examples;
    for (const Face& face : faces) {
        if (hasPrice(face)) {
            examples.push_back(
                {priceFeaturesOf(questionOf(schema, face)), std::min(manaValueOf(face[key::kManaCost]), 10)});
        }
    }
    tables.numbers["prices"] = learnAmounts(examples);
}

std::vector<Appraisal> appraise(const CardModel& model, const JudgeTables& tables, std::span<const Face> faces) {
    const Schema& schema = *model.language().schema;
    const Vocabulary& vocabulary = model.language().vocabulary;
    const GameRules& rules = *schema.rules;
    std::vector<Appraisal> appraisals;
    std::vector<Tokens> inputs;
    for (const Face& face : faces) {
        const Face question = questionOf(schema, face);
        Random unused;
        const Example example =
            encoderInput(encodeCard(schema, vocabulary, question), vocabulary, Recipe::Studio, {}, unused);
        inputs.push_back(mapped(example.steps, &Example::Step::input));
        inputs.back().push_back(vocabulary.markerOf(*schema.find(key::kManaValue)));

        const std::vector<std::string> words = splitRulesText(toLower(question[key::kText]));
        const std::vector<const Effect*> effects = rules.effectsOf(face);
        appraisals.push_back(
            {.likelyValue = std::max(amountOf(tables.at("prices", kBuckets), priceFeaturesOf(question)), 0.0),
             .manaValue = manaValueOf(face[key::kManaCost]),
             .isUnderstood = std::ranges::none_of(
                 words, [&](const std::string& word) { return vocabulary.find(word) == Vocabulary::kUnknown; }),
             .traits = traitsOf(schema, question, face[key::kManaCost]),
             .effects =
                 mapped(rules.effects().first(kJudgedEffects),
                        [&](const Effect& effect) { return std::ranges::contains(effects, &effect) ? 1.F : 0.F; }),
             .phrases = hashFeatures(phrasesOf(words, 3))});
    }
    std::vector<CardReading> readings = model.read(inputs);
    for (std::size_t index = 0; index < readings.size(); ++index) {
        const auto [mean, deviation] = forecastOf(vocabulary, readings[index].prediction);
        appraisals[index].likelyValue =
            std::lerp(mean, appraisals[index].likelyValue, hasPrice(faces[index]) ? kTrustInRegression : 0);
        appraisals[index].doubt = kDoubtOfDeviation * deviation;
        appraisals[index].reading = std::move(readings[index].state);
    }
    return appraisals;
}

bool hasPrice(const Face& face) {
    return !face[key::kManaCost].empty() && !face.hasWord(key::kTypes, "Land");
}

std::string costWithValue(const std::string& cost, int value) {
    std::vector<std::string> symbols = symbolsOf(cost);
    std::erase_if(symbols, [](const std::string& symbol) { return parseInteger(symbol).has_value(); });
    const auto printed = [&] { return symbols.empty() ? "" : "{" + join(symbols, "}{") + "}"; };
    const auto isRepeat = [](const std::string& first, const std::string& second) {
        return first == second && first != "X";
    };
    while (manaValueOf(printed()) > value && std::ranges::adjacent_find(symbols, isRepeat) != symbols.end()) {
        symbols.erase(std::ranges::adjacent_find(symbols, isRepeat));
    }
    if (const int generic = value - manaValueOf(printed()); generic > 0 || symbols.empty()) {
        symbols.insert(std::ranges::find_if(symbols, [](const std::string& symbol) { return symbol != "X"; }),
                       std::to_string(std::max(generic, 0)));
    }
    return printed();
}

} // namespace triptych::cards
