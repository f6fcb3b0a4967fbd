#include "core/cards/completion/prompt.h"

#include "core/cards/game_rules.h"
#include "core/common/mapped.h"
#include "core/io/text.h"

#include <algorithm>

namespace triptych::cards {
namespace {

Prompt parsePrompt(std::string_view items) {
    Prompt prompt;
    for (const std::string_view item : split(items, ';')) {
        const std::size_t sign = item.find('=');
        if (sign == std::string_view::npos) {
            prompt.mentions.emplace_back(item);
        } else if (const std::string key(item.substr(0, sign)); key == key::kText) {
            prompt.opening = item.substr(sign + 1);
        } else if (key == "then") {
            prompt.sequel = item.substr(sign + 1);
        } else {
            prompt.face.fields[key] = item.substr(sign + 1);
        }
    }
    return prompt;
}

} // namespace

std::vector<Prompt> promptsOf(const Effect& effect) {
    return mapped(split(effect.prompts, '|'), parsePrompt);
}

Part partOf(const Effect* effect) {
    const Prompt way = parsePrompt(split(effect->prompts, '|').front());
    if (way.opening.ends_with('\n') || (way.opening.empty() && way.mentions.empty())) {
        return Part::Outline;
    }
    return way.opening.starts_with("When") || way.opening.starts_with("At ") ? Part::Trigger : Part::Result;
}

const Effect* findEffect(const GameRules& rules, std::string_view name) {
    const auto effects = rules.effects();
    const auto found = std::ranges::find(effects, name, &Effect::name);
    return found == effects.end() ? nullptr : &*found;
}

} // namespace triptych::cards
