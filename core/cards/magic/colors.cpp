#include "core/cards/magic/colors.h"

#include "core/cards/magic/keys.h"
#include "core/common/mapped.h"
#include "core/io/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace triptych::cards {
namespace {

constexpr std::array<std::string_view, 5> kColorNames{"white", "blue", "black", "red", "green"};

} // namespace

std::string printedColors(const Face& face) {
    const std::string ofCost = colorsOf(face[key::kManaCost]);
    const std::string& stated = face[key::kColors];
    return ofCost.empty() && stated.find_first_not_of(kColorLetters) == std::string::npos ? stated : ofCost;
}

void deriveFromCost(Face& face) {
    // A cost that could not be understood is kept as typed, without braces, and settles nothing.
    if (face.has(key::kManaCost) && (face[key::kManaCost].empty() || face[key::kManaCost].contains('{'))) {
        const bool isDevoid = toLower(face[key::kText]).starts_with("devoid");
        face.fields.emplace(key::kManaValue, std::to_string(manaValueOf(face[key::kManaCost])));
        face.fields.emplace(key::kColors, isDevoid ? "" : colorsOf(face[key::kManaCost]));
    }
}

std::string parseColors(std::string_view typed) {
    std::string spaced = toLower(typed);
    std::ranges::replace_if(spaced, [](char letter) { return std::string_view(",/{}[]'\"+-").contains(letter); }, ' ');
    std::string letters;
    for (const std::string& word : splitWords(spaced)) {
        if (const auto* named = std::ranges::find(kColorNames, word); named != kColorNames.end()) {
            letters += kColorLetters[named - kColorNames.begin()];
        } else if (word.find_first_not_of("wubrgc") == std::string::npos) {
            letters += toUpper(word);
        } else if (!std::ranges::contains(std::array{"colorless", "colourless", "and", "artifact", "land"}, word)) {
            throw Error(fmt::format(
                "\"{}\" is not a colour: use letters from WUBRG, several for gold, or C for colourless", typed));
        }
    }
    return colorsAmong(letters);
}

std::string describeColors(std::string_view letters) {
    const auto names =
        mapped(colorsAmong(letters), [](char color) { return std::string(kColorNames.at(kColorLetters.find(color))); });
    return names.empty() ? "colourless" : join(names, names.size() == 2 ? " and " : ", ");
}

} // namespace triptych::cards
