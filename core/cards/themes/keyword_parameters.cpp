#include "core/cards/themes/keyword_parameters.h"

#include "core/cards/magic/colors.h"
#include "core/cards/magic/keys.h"
#include "core/cards/pattern.h"
#include "core/common/mapped.h"
#include "core/io/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace triptych::cards {
namespace {

std::string placeholder(std::size_t index) {
    return fmt::format("{{param{}}}", index + 1);
}

int valueOf(const Face& face) {
    return manaValueOf(face[key::kManaCost]);
}

bool isMana(const std::string& parameter) {
    static const Pattern mana(R"(\A(\{[\dWUBRG/]+\})+\z)");
    return mana.isIn(parameter);
}

/// One symbol of each colour that it has room for, and the rest generic.
std::string costOf(int value, std::string_view colors) {
    const std::string_view shown = colors.substr(0, value);
    const int generic = value - static_cast<int>(shown.size());
    return parseManaCost((generic > 0 || shown.empty() ? std::to_string(generic) : "") + std::string(shown));
}

/// Whether the cost, which the reminder has as "@", is paid in place of the card's own.
bool replacesCost(const std::string& reminder) {
    static const Pattern instead(
        R"(\b(cast|play) (this|it|~)\b.*\bfor (@|its)|rather than|@.*: (return|put) (this|~))");
    return instead.isIn(reminder) && !reminder.contains("additional");
}

std::string costFor(const std::string& reminder, const Face& face, Random& random) {
    static const Pattern generic(R"(@ (less|more)|unless .* pays? @)");
    const std::string colors = printedColors(face);
    const int value = valueOf(face);
    if (generic.isIn(reminder)) {
        return costOf(value > 3 ? 2 : 1, "");
    }
    if (replacesCost(reminder)) {
        const bool isSecondUse = reminder.contains("graveyard");
        return costOf(isSecondUse ? value + random.between(1, 2) : std::max(value - (value > 4 ? 2 : 1), 1), colors);
    }
    if (reminder.contains("discard this")) {
        return costOf(2, random.chance(0.5) ? colors : "");
    }
    return costOf(reminder.contains("additional") ? random.between(1, 3) : random.between(2, 3) + (value / 4), colors);
}

int numberFor(const std::string& reminder, int size, Random& random) {
    static const Pattern weighty(R"(draws? @|discards? @|creates? @|\+@/|-@/|@ (extra|target))");
    static const Pattern slight(R"(\A[^@]*(@ life|mills? @|top @|power @)[^@]*\z)");
    if (weighty.isIn(reminder)) {
        return size >= 5 && random.chance(0.5) ? 2 : 1;
    }
    return std::clamp(((size + random.between(0, 2)) / 3) + (slight.isIn(reminder) ? 1 : 0), 1, 4);
}

std::string fromReminder(const std::string& reminder, const Face& face, int size, Random& random) {
    static const Pattern cost(
        R"((\bfor|\bpays?|\bcosts?|additional) @(?! (life|cards?|counters?|times|turns|energy))|@(, [^.:]*)?:)");
    static const Pattern counted(R"(\b(?!for |pays? )[a-z]+ @, [^.:]*:)");
    static const Pattern kind(R"(\b(an?|another|each|other|no) @(?! (life|damage|mana))|@s\b|@ you control)");
    if (cost.isIn(reminder) && !counted.isIn(reminder) && face.has(key::kManaCost)) {
        return costFor(reminder, face, random);
    }
    if (kind.isIn(reminder)) {
        const auto subtypes = splitWords(face[key::kSubtypes]);
        return subtypes.empty() ? "creature" : subtypes.front();
    }
    return std::to_string(numberFor(reminder, size, random));
}

std::string fromExample(const KeywordExample& example, const std::string& parameter, const std::string& reminder,
                        const Face& face) {
    if (!isMana(parameter)) {
        return parameter;
    }
    const int shift = replacesCost(reminder) ? valueOf(face) - valueOf(example.face) : 0;
    const int value = std::max(manaValueOf(parameter) + shift, std::min(manaValueOf(parameter), 1));
    return costOf(value, colorsOf(parameter).empty() ? "" : printedColors(face));
}

} // namespace

std::vector<std::string> drawParameters(const Keyword& keyword, std::span<const KeywordExample> examples,
                                        const Face& face, int size, Random& random) {
    const std::string match = matchOf(keyword);
    std::vector<std::string> parameters;
    for (std::size_t index = 0; match.contains(placeholder(index)); ++index) {
        std::string reminder = replaceAll(toLower(withNumberedParameters(keyword.reminder)), placeholder(index), "@");
        const auto weights = mapped(examples, [&](const KeywordExample& example) {
            // An X means what its own card says.
            const bool isUsable = index < example.parameters.size() && !example.parameters[index].contains('X');
            return isUsable ? std::exp(-std::abs(valueOf(example.face) - size)) : 0;
        });
        const bool isCost =
            keyword.reminder.contains("{cost}") && (index == 1 || !keyword.reminder.contains("{number}"));
        if (!weights.empty() && std::ranges::max(weights) > 0) {
            const KeywordExample& example = examples[random.weighted(weights)];
            parameters.push_back(fromExample(example, example.parameters[index], reminder, face));
        } else if (index == 0 && keyword.reminder.contains("{number}")) {
            parameters.push_back(std::to_string(numberFor(reminder, size, random)));
        } else {
            parameters.push_back(isCost ? costFor(reminder, face, random) : fromReminder(reminder, face, size, random));
        }
    }
    return parameters;
}

std::string withParameters(std::string text, std::span<const std::string> parameters) {
    for (std::size_t index = 0; index < parameters.size(); ++index) {
        text = replaceAll(std::move(text), placeholder(index), parameters[index]);
    }
    return text;
}

} // namespace triptych::cards
