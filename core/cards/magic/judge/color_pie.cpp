#include "core/cards/magic/judge/color_pie.h"

#include "core/cards/magic/colors.h"
#include "core/cards/magic/judge/classifier.h"
#include "core/cards/magic/keys.h"
#include "core/cards/magic/rules/lines.h"
#include "core/cards/magic/type_line.h"
#include "core/cards/rules_text.h"
#include "core/common/mapped.h"
#include "core/io/text.h"

#include <fmt/format.h>

#include <algorithm>

namespace triptych::cards {
namespace {

constexpr int kColors = kColorLetters.size();

/// What follows an ability's ability word, cost and trigger. Those belong to no colour.
std::string_view effectOf(std::string_view line) {
    for (const std::string_view mark : {"• ", " — ", ": "}) {
        if (const std::size_t at = line.find(mark); at < line.find('"')) {
            line.remove_prefix(at + mark.size());
        }
    }
    const std::size_t comma = line.find(", ");
    const bool isTriggered = startsWithAny(line, {"When", "At the beginning"}) && comma != std::string_view::npos;
    return isTriggered ? line.substr(comma + 2) : line;
}

/// Each keyword, and what each other ability does.
std::vector<std::string> effectsOn(const Face& face) {
    std::vector<std::string> effects;
    const std::string text = oracleText(face);
    for (const std::string_view line : splitLines(text)) {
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

struct Reading {
    std::string effect;
    std::vector<double> chances;
    /// That the effect is of one of the card's colours.
    double fit = 0;
};

/// Nothing for a colourless card, which may do anything at a price.
std::vector<Reading> readEffects(std::span<const float> weights, const Face& face) {
    if (printedColors(face).empty()) {
        return {};
    }
    const std::string colors = colorsPaidFor(face);
    return mapped(effectsOn(face), [&](const std::string& effect) {
        Reading reading{effect, classify(weights, featuresOf(effect, face))};
        for (const char color : colors) {
            reading.fit += reading.chances[kColorLetters.find(color)];
        }
        return reading;
    });
}

} // namespace

void learnColorPie(std::span<const Face> training, std::span<const Face> unseen, double alarmShare,
                   JudgeTables& tables) {
    std::vector<Labelled> examples;
    for (const Face& face : training) {
        if (const std::string color = colorsPaidFor(face); color.size() == 1 && color == printedColors(face)) {
            for (const std::string& effect : effectsOn(face)) {
                examples.push_back({featuresOf(effect, face), static_cast<int>(kColorLetters.find(color))});
            }
        }
    }
    const auto& weights = tables.numbers["pie"] = learnClasses(std::move(examples), kColors);
    std::vector<double> worstFits = mapped(unseen, [&](const Face& face) {
        const auto readings = readEffects(weights, face);
        return readings.empty() ? 1 : std::ranges::min(readings, {}, &Reading::fit).fit;
    });
    std::ranges::sort(worstFits);
    tables.numbers["pie_limit"] = {static_cast<float>(worstFits.at(alarmShare * worstFits.size()))};
}

ColorPie::ColorPie(const JudgeTables& tables)
    : weights_(tables.at("pie", kBuckets * kColors)), limit_(tables.at("pie_limit", 1).front()) {}

std::vector<OffColor> ColorPie::findOffColor(const Face& face) const {
    constexpr double kUsual = 0.15;
    std::vector<OffColor> found;
    for (const Reading& reading : readEffects(weights_, face)) {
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
