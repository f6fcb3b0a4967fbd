#include "core/cards/magic/judge/appraisal.h"

#include "core/cards/magic/colors.h"
#include "core/cards/magic/judge/familiarity.h"
#include "core/cards/magic/keys.h"
#include "core/cards/pattern.h"
#include "core/cards/rules_text.h"
#include "core/common/mapped.h"
#include "core/io/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace triptych::cards {
namespace {

constexpr int kDearest = 16;
/// More than fits on a card. Attention takes time by the square of the length.
constexpr std::size_t kLongestText = 1500;
constexpr double kDoubtOfDeviation = 0.35;
constexpr double kDoubtOfStrangeness = 10;
constexpr double kMostDoubtOfStrangeness = 2.5;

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
Features priceFeaturesOf(const Face& question, std::vector<std::string> features = {}) {
    features.append_range(phrasesOf(splitRulesText(toLower(question[key::kText])), 3));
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

Offer offerOf(const Face& face, Face question, const Anatomy& anatomy) {
    if (face.hasWord(key::kTypes, "Land")) {
        question.fields[key::kTypes] = replaceAll(face[key::kTypes], "Land", "Artifact");
        question.fields[key::kSubtypes] = "";
    }
    Offer offer{priceFeaturesOf(question, {"<layout> " + face[key::kLayout],
                                           fmt::format("<x> {}", std::ranges::count(face[key::kManaCost], 'X'))}),
                anatomy.details()};
    offer.measures.append_range(anatomy.totalsAt(0));
    return offer;
}

/// The mana that a land gives for nothing but a tap, if that is two or more. No real land does, so it cannot be
/// learned.
int freeManaOf(const Face& question) {
    static const Pattern freely(R"(\A(?!(?s:.*)(enter|[Ss]acrifice|untap))(?s:.*)^\{T\}: Add \K(\{\w\}){2,}(?=\.$))");
    return static_cast<int>(std::ranges::count(freely.firstMatchIn(question[key::kText]), '{'));
}

/// What the first judges knew in place of a price network and an anatomy.
void addForecast(const Language& language, const JudgeTables& tables, const Face& face, const CardReading& reading,
                 Appraisal& card) {
    constexpr double kTrustInRegression = 0.35;
    constexpr double kDoubtOfForecast = 0.6;
    constexpr std::size_t kEffects = 69; // The game had no more then.
    const GameRules& rules = *language.schema->rules;
    const Features features = priceFeaturesOf(questionOf(*language.schema, face));
    const auto [mean, deviation] = forecastOf(language.vocabulary, reading.prediction);
    card.likelyValue = std::lerp(mean, std::max(amountOf(tables.at("prices", kBuckets), features), 0.0),
                                 card.hasPrice ? kTrustInRegression : 0);
    card.doubt = kDoubtOfForecast * deviation;
    const std::vector<const Effect*> effects = rules.effectsOf(face);
    card.effects = mapped(rules.effects().first(kEffects),
                          [&](const Effect& effect) { return std::ranges::contains(effects, &effect) ? 1.F : 0.F; });
}

Tokens encoderInputOf(const Language& language, const Face& face) {
    const Schema& schema = *language.schema;
    Random unused;
    const Example example = encoderInput(encodeCard(schema, language.vocabulary, questionOf(schema, face)),
                                         language.vocabulary, Recipe::Studio, {}, unused);
    Tokens input = mapped(example.steps, &Example::Step::input);
    input.push_back(language.vocabulary.markerOf(*schema.find(key::kManaValue)));
    return input;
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

std::pair<std::vector<Offer>, std::vector<int>> offersOf(const Schema& schema, std::span<const Face> faces) {
    std::pair<std::vector<Offer>, std::vector<int>> offers;
    for (const Face& face : faces) {
        if (hasPrice(face)) {
            offers.first.push_back(offerOf(face, questionOf(schema, face), Anatomy(face)));
            offers.second.push_back(manaValueOf(face[key::kManaCost]));
        }
    }
    return offers;
}

Appraiser::Appraiser(const JudgeTables& tables) : tables_(&tables) {
    if (PriceNetwork::isIn(tables)) {
        network_.emplace(tables);
    }
}

Appraisal Appraiser::describe(const Schema& schema, const Face& face) const {
    const Face question = questionOf(schema, face);
    Appraisal card{.manaValue = manaValueOf(face[key::kManaCost]),
                   .hasPrice = hasPrice(face),
                   .isLand = face.hasWord(key::kTypes, "Land"),
                   .colors = question[key::kColors],
                   .traits = traitsOf(schema, question, face[key::kManaCost]),
                   .phrases = hashFeatures(phrasesOf(splitRulesText(toLower(question[key::kText])), 3))};
    if (network_) {
        card.anatomy = Anatomy(face);
        const Price price = network_->priceOf(offerOf(face, question, card.anatomy));
        const double strangeness = strangenessOf(*tables_, question[key::kText]);
        const int freeMana = card.isLand ? freeManaOf(question) : 0;
        card.likelyValue = freeMana > 0 ? std::max(price.mean, 2.0 + freeMana) : price.mean;
        card.doubt = (kDoubtOfDeviation * price.deviation) +
                     std::min(kDoubtOfStrangeness * strangeness, kMostDoubtOfStrangeness);
    }
    return card;
}

std::vector<Appraisal> Appraiser::price(const CardModel& model, std::span<const Face> faces) const {
    return network_ ? mapped(faces, [&](const Face& face) { return describe(*model.language().schema, face); })
                    : appraise(model, faces);
}

std::vector<Appraisal> Appraiser::appraise(const CardModel& model, std::span<const Face> faces) const {
    const Language& language = model.language();
    std::vector<CardReading> readings =
        model.read(mapped(faces, [&](const Face& face) { return encoderInputOf(language, face); }));
    return mapped(faces, [&](const Face& face) {
        CardReading& reading = readings[&face - faces.data()];
        Appraisal card = describe(*language.schema, face);
        if (!network_) {
            addForecast(language, *tables_, face, reading, card);
        }
        card.reading = std::move(reading.state);
        return card;
    });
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
