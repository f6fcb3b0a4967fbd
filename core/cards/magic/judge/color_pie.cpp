#include "core/cards/magic/judge/color_pie.h"

#include "core/cards/magic/colors.h"
#include "core/cards/magic/judge/classifier.h"
#include "core/cards/magic/judge/familiarity.h"
#include "core/cards/magic/judge/gains.h"
#include "core/cards/magic/keys.h"
#include "core/cards/magic/rules/lines.h"
#include "core/cards/magic/type_line.h"
#include "core/cards/rules_text.h"
#include "core/common/mapped.h"
#include "core/io/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <optional>

namespace triptych::cards {
namespace {

constexpr int kColors = kColorLetters.size();
constexpr std::size_t kLongestEffect = 500;

/// What follows an ability's ability word, cost, trigger and condition. Those belong to no colour.
std::string_view effectOf(std::string_view line) {
    for (const std::string_view mark : {"• ", " — ", ": "}) {
        if (const std::size_t at = line.find(mark); at < line.find('"')) {
            line.remove_prefix(at + mark.size());
        }
    }
    for (const Phrases starts : {Phrases{"When", "At the beginning"}, Phrases{"if "}}) {
        if (const std::size_t comma = line.find(", "); startsWithAny(line, starts) && comma != std::string_view::npos) {
            line.remove_prefix(comma + 2);
        }
    }
    return line;
}

/// Each keyword, and what each other ability does.
std::vector<std::string> effectsOn(const Face& face) {
    std::vector<std::string> effects;
    const std::string text = oracleText(face);
    for (const std::string_view line : splitLines(text)) {
        if (line.ends_with("—")) {
            continue; // It only introduces modes.
        }
        if (line.find_first_of(".:\"") != std::string_view::npos) {
            effects.emplace_back(effectOf(line));
            continue;
        }
        for (const std::string_view keyword : split(line, ',')) {
            effects.emplace_back(trim(keyword));
        }
    }
    return effects;
}

/// Mana symbols, colours and creature types give a real card's colour away, and say nothing of what it may do.
Features featuresOf(const std::string& effect, const Face& face) {
    const std::vector<std::string> tokens = splitRulesText(effect);
    std::vector<std::string> words{"<start>"};
    for (std::size_t index = 0; index < tokens.size(); ++index) {
        std::string word = toLower(tokens[index]);
        if (word.starts_with('{') && word != "{t}") {
            word = "{}";
        } else if (std::ranges::contains(Phrases{"white", "blue", "black", "red", "green"}, word)) {
            word = "<colour>";
        } else if (word != tokens[index] && word != "x" && isWord(word) && !startsSentence(tokens, index) &&
                   word != "treasure") {
            word = "<type>";
        }
        if (word != words.back()) {
            words.push_back(std::move(word));
        }
    }
    words.emplace_back("<end>");
    std::vector<std::string> phrases = phrasesOf(words, 4);
    phrases.emplace_back(isPermanent(face) ? "<permanent>" : "<spell>");
    return hashFeatures(phrases);
}

/// Those of the card, and of any mana that its abilities cost.
std::string colorsPaidFor(const Face& face) {
    std::string symbols = printedColors(face);
    const Lines lines(face);
    for (const std::string& line : lines.own) {
        const std::string paid = toUpper(line.substr(0, line.find("add ")));
        for (std::size_t open = paid.find('{'); open != std::string::npos; open = paid.find('{', open + 1)) {
            symbols += paid.substr(open, paid.find('}', open) - open);
        }
    }
    return colorsAmong(symbols);
}

double sumOver(std::string_view colors, const auto& shares) {
    return std::ranges::fold_left(colors, 0.0,
                                  [&](double sum, char color) { return sum + shares[kColorLetters.find(color)]; });
}

struct Reading {
    std::string effect;
    std::vector<double> chances;
    /// About the chance that the effect is of one of the card's colours.
    double fit = 0;
};

/// The share that the colours have of the real cards with the effect's least fitting gain. An effect with none that
/// is known has an even share.
double shareOfGains(std::span<const float> shares, const std::string& effect, std::string_view colors) {
    const std::vector<float> worths = gainsIn(toLower(effect));
    std::optional<double> least;
    for (std::size_t gain = 0; gain < worths.size(); ++gain) {
        if (worths[gain] > 0) {
            least = std::min(least.value_or(1), sumOver(colors, shares.subspan(gain * kColors, kColors)));
        }
    }
    return least.value_or(static_cast<double>(colors.size()) / kColors);
}

/// Nothing for a colourless card, which may do anything at a price.
std::vector<Reading> readEffects(const JudgeTables& tables, const Face& face) {
    constexpr double kTrustInGains = 0.5;
    constexpr double kDoubtOfStrangeness = 10;
    if (printedColors(face).empty()) {
        return {};
    }
    const std::string colors = colorsPaidFor(face);
    return mapped(effectsOn(face), [&](const std::string& whole) {
        const std::string effect = whole.substr(0, kLongestEffect);
        Reading reading{effect, classify(tables.at("pie", kBuckets * kColors), featuresOf(effect, face))};
        reading.fit = sumOver(colors, reading.chances);
        if (tables.numbers.contains("pie_shares")) {
            const double share = shareOfGains(tables.at("pie_shares", gains().size() * kColors), effect, colors);
            const double second = effect.contains('.') ? share : reading.fit; // A keyword has no gains.
            reading.fit = std::pow(reading.fit, 1 - kTrustInGains) * std::pow(second, kTrustInGains) *
                          std::exp(kDoubtOfStrangeness * strangenessOf(tables, capitalised(effect)));
        }
        return reading;
    });
}

} // namespace

void learnColorPie(std::span<const Face> training, std::span<const Face> unseen, double alarmShare,
                   JudgeTables& tables) {
    std::vector<Labelled> examples;
    std::vector<float> counts(gains().size() * kColors, 1);
    for (const Face& face : training) {
        if (const std::string color = colorsPaidFor(face); color.size() == 1 && color == printedColors(face)) {
            for (const std::string& effect : effectsOn(face)) {
                examples.push_back({featuresOf(effect, face), static_cast<int>(kColorLetters.find(color))});
                const std::vector<float> worths = gainsIn(toLower(effect.substr(0, kLongestEffect)));
                for (std::size_t gain = 0; gain < worths.size(); ++gain) {
                    counts[(gain * kColors) + examples.back().label] += worths[gain] > 0 ? 1 : 0;
                }
            }
        }
    }
    tables.numbers["pie"] = learnClasses(std::move(examples), kColors);
    tables.numbers["pie_shares"] = mapped(counts, [&](const float& count) {
        const auto ofGain = std::span(counts).subspan((&count - counts.data()) / kColors * kColors, kColors);
        return static_cast<float>(count / sumOver(kColorLetters, ofGain));
    });
    std::vector<double> worstFits = mapped(unseen, [&](const Face& face) {
        const auto readings = readEffects(tables, face);
        return readings.empty() ? 1 : std::ranges::min(readings, {}, &Reading::fit).fit;
    });
    std::ranges::sort(worstFits);
    tables.numbers["pie_limit"] = {static_cast<float>(worstFits.at(alarmShare * worstFits.size()))};
}

ColorPie::ColorPie(const JudgeTables& tables) : tables_(&tables), limit_(tables.at("pie_limit", 1).front()) {
    tables.at("pie", kBuckets * kColors);
}

std::vector<OffColor> ColorPie::findOffColor(const Face& face) const {
    constexpr double kUsual = 0.15;
    std::vector<OffColor> found;
    for (const Reading& reading : readEffects(*tables_, face)) {
        if (reading.fit >= limit_) {
            continue;
        }
        const auto chanceOf = [&](char color) { return reading.chances[kColorLetters.find(color)]; };
        std::string colors(kColorLetters);
        std::erase_if(colors, [&](char color) { return chanceOf(color) < kUsual; });
        std::ranges::sort(colors, std::greater(), chanceOf);
        const std::string effect = capitalised(reading.effect.substr(0, reading.effect.find_last_not_of('.') + 1));
        found.push_back({effect, colors,
                         fmt::format("\"{}\" belongs to {}, not to {}.", effect, describeColors(colors),
                                     describeColors(printedColors(face)))});
    }
    return found;
}

} // namespace triptych::cards
