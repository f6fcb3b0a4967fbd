#include "core/games/explain/wording.h"

#include "core/games/graph/sentences.h"
#include "core/io/text.h"

#include <fmt/format.h>

#include <cmath>

namespace triptych::games {
namespace {

std::string digits(double value) {
    return numberText(static_cast<float>(value), Unit::None);
}

/// For the changes whose sign is a direction.
std::string_view bearing(const Word& word, float value) {
    const auto is = [&word](Change change) { return word.key == wordFor(change).key; };
    if (value != 0 && (is(Change::AddX) || is(Change::SetX))) {
        return value < 0 ? " leftward" : " rightward";
    }
    if (value != 0 && (is(Change::AddY) || is(Change::SetY))) {
        return value < 0 ? " upward" : " downward";
    }
    return "";
}

bool slows(float value, const Word& word) {
    return word.unit == Unit::Factor && value > 0 && value < 1;
}

/// A word's own phrase tells of one tick, which would be untrue of a number that is given by the second.
std::string realPhrase(const GameGraph& game, float value, const Word& word) {
    std::string phrase(word.phrase);
    if (word.key == wordFor(Change::AddX).key || word.key == wordFor(Change::AddY).key) {
        phrase = "{it} accelerates at {n}";
    } else if (slows(value, word)) {
        phrase = replaceAll(phrase, "is multiplied by", "halves every");
    } else if (word.unit == Unit::Chance && value > 0) {
        phrase = "chance has it (about {n})";
    } else if (word.unit == Unit::Factor) {
        return phrase;
    }
    return replaceAll(phrase, "{n}", realText(game, value, word));
}

} // namespace

std::string inWords(std::vector<std::string> parts, std::size_t most) {
    if (parts.size() > most + 1) {
        parts[most] = fmt::format("{} more", parts.size() - most);
        parts.resize(most + 1);
    }
    if (parts.size() < 2) {
        return join(parts, "");
    }
    return join(std::span(parts).first(parts.size() - 1), ", ") + " and " + parts.back();
}

double realScale(const GameGraph& game, Unit unit) {
    const double rate = game.ticksPerSecond;
    switch (unit) {
    case Unit::Pixels:
        return 1.0 / game.tileSize;
    case Unit::Speed:
        return rate / game.tileSize;
    case Unit::Acceleration:
        return rate * rate / game.tileSize;
    case Unit::Ticks:
        return 1 / rate;
    case Unit::Chance:
        return rate;
    default:
        return 1;
    }
}

std::string_view realUnit(Unit unit) {
    switch (unit) {
    case Unit::Pixels:
        return "tiles";
    case Unit::Speed:
        return "tiles/s";
    case Unit::Acceleration:
        return "tiles/s²";
    case Unit::Ticks:
        return "s";
    case Unit::Chance:
        return "times a second";
    default:
        return {};
    }
}

std::string realText(const GameGraph& game, float value, const Word& word) {
    const double real = std::abs(value) * realScale(game, word.unit);
    if (slows(value, word)) {
        return fmt::format("{} s", digits(-1 / (std::log2(value) * game.ticksPerSecond)));
    }
    if (word.unit == Unit::Chance && value > 0) {
        return fmt::format("once in {} s", digits(1 / real));
    }
    if (realUnit(word.unit).empty() || word.unit == Unit::Chance) {
        return numberText(value, word.unit);
    }
    const std::string number = digits(real);
    return fmt::format("{} {}{}", number, number == "1" && word.unit == Unit::Pixels ? "tile" : realUnit(word.unit),
                       bearing(word, value));
}

std::string realSentence(const GameGraph& game, NodeId owner, const Rule& rule) {
    constexpr std::string_view kAlways = "Every tick, ";
    const std::string text =
        sentence(game, owner, rule, [&](float value, const Word& word) { return realPhrase(game, value, word); });
    return rule.conditions.empty() && text.starts_with(kAlways) ? "All the time, " + text.substr(kAlways.size()) : text;
}

std::string realSentence(const GameGraph& game, RuleRef which) {
    return realSentence(game, which.node, game.rule(which));
}

} // namespace triptych::games
