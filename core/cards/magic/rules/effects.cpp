// What cards do, told from their wording by the hand-written patterns of resources/cards/effects.

#include "core/cards/magic/keys.h"
#include "core/cards/magic/rules/lines.h"
#include "core/cards/magic/rules/magic_rules.h"
#include "core/cards/mana_cost.h"
#include "core/cards/pattern.h"
#include "core/common/mapped.h"
#include "core/io/json.h"
#include "core/io/resources.h"
#include "core/io/text.h"

#include <fmt/format.h>

namespace triptych::cards {
namespace {

const Json& table() {
    static const Json rows = [] {
        const auto file = resourcePath("cards/effects/magic.json");
        return parseJson(readTextFile(file), {file}).at("effects");
    }();
    return rows;
}

std::string_view textOf(const Json& row, const char* key) {
    return row.at(key).get_ref<const std::string&>();
}

/// "creature wall 0/4 @3", then the rules text without the abilities that it grants in quotation marks.
std::string outlineOf(const Face& face) {
    constexpr std::size_t kLongestText = 1500; // Some patterns take time by the square of the length.
    return toLower(fmt::format("{} {} {}/{} @{}\n", face[key::kTypes], face[key::kSubtypes], face[key::kPower],
                               face[key::kToughness], manaValueOf(face[key::kManaCost]))) +
           join(Lines(face).own, "\n").substr(0, kLongestText);
}

} // namespace

std::span<const Effect> MagicRules::effects() const {
    static const auto effects = mapped(table(), [](const Json& row) {
        return Effect{textOf(row, "name"), row.value("role", false), textOf(row, "prompts"), textOf(row, "cues")};
    });
    return effects;
}

std::vector<const Effect*> MagicRules::effectsOf(const Face& face) const {
    static const auto patterns = mapped(table(), [](const Json& row) {
        // " .. " skips any words of one sentence.
        return Pattern(replaceAll(std::string(textOf(row, "pattern")), " .. ", R"([^.\n]*? )"));
    });
    const std::string outline = outlineOf(face);
    std::vector<const Effect*> found;
    for (std::size_t index = 0; index < patterns.size(); ++index) {
        const Effect& effect = effects()[index];
        const bool isOrdinaryLand = effect.name == "ramp" && face.hasWord(key::kTypes, "Land");
        if (patterns[index].isIn(outline) && !isOrdinaryLand) {
            found.push_back(&effect);
        }
    }
    return found;
}

} // namespace triptych::cards
