#include "core/games/graph/sentences.h"

#include "core/common/mapped.h"
#include "core/io/text.h"

#include <fmt/format.h>

#include <cmath>

namespace triptych::games {
namespace {

bool fill(std::string& text, std::string_view blank, std::string_view value) {
    const std::size_t at = text.find(blank);
    if (at != std::string::npos) {
        text.replace(at, blank.size(), value);
    }
    return at != std::string::npos;
}

/// Names the owner at its first mention, and says "it" until another thing has been named.
class Narrator {
public:
    Narrator(const GameGraph& graph, NodeId owner, const Phraser& phrase)
        : graph_(&graph), owner_(owner), phrase_(&phrase) {}

    std::string say(const Word& word, Button button, NodeId other, float value) {
        std::string text = *phrase_ ? (*phrase_)(value, word) : std::string(word.phrase);
        const std::string& name = graph_->nodes[owner_].name;
        if (named_) {
            fill(text, "the timer of {it}", "its timer");
        }
        named_ |= fill(text, "{it}", named_ ? "it" : name);
        named_ |= fill(text, "{its}", named_ ? "its" : name + "’s");
        if (value == 1) {
            fill(text, "is multiplied by {n}", "stays as it is");
        }
        fill(text, "{button}", buttonName(button));
        fill(text, "{n}", numberText(value, word.unit));
        named_ &=
            !fill(text, "{other}", other >= 0 && other < graph_->nodeCount() ? graph_->nodes[other].name : "nothing");
        return text;
    }

private:
    const GameGraph* graph_;
    NodeId owner_;
    const Phraser* phrase_;
    bool named_ = false;
};

std::string listed(std::span<const std::string> parts) {
    return parts.size() < 2 ? join(parts, "") : join(parts.first(parts.size() - 1), ", ") + " and " + parts.back();
}

} // namespace

std::string numberText(float value, Unit unit) {
    const float size = std::abs(unit == Unit::Chance ? 100 * value : value);
    if (unit == Unit::Factor && size != 1 && std::abs(size - 1) < 0.005F) {
        return fmt::format("{}{:.4f}", value < 0 ? "−" : "", size); // Three digits would make it 1.
    }
    const std::string digits =
        size >= 100 ? fmt::format("{:.0f}", size) : fmt::format("{:.3g}", size < 1e-3F ? 0 : size);
    std::string number = (value < 0 && digits != "0" ? "−" : "") + digits;
    switch (unit) {
    case Unit::Pixels:
        return number + " px";
    case Unit::Ticks:
        return number + (number == "1" ? " tick" : " ticks");
    case Unit::Chance:
        return number + "%";
    case Unit::Hits:
        return number + (number == "1" ? " hit point" : " hit points");
    case Unit::Points:
        return number + (number == "1" ? " point" : " points");
    case Unit::Form:
        return "form " + number;
    default:
        return number;
    }
}

std::string sentence(const GameGraph& graph, NodeId owner, const Rule& rule, const Phraser& phrase) {
    Narrator narrator(graph, owner, phrase);
    const auto conditions = mapped(rule.conditions, [&](const Condition& condition) {
        return narrator.say(wordFor(condition.fact), condition.button, condition.other, condition.value);
    });
    const auto effects = mapped(rule.effects, [&](const Effect& effect) {
        return narrator.say(wordFor(effect.change), Button::Left, effect.other, effect.value);
    });
    const bool isStanding =
        std::ranges::all_of(rule.effects, [](const Effect& effect) { return effect.change == Change::Endure; });
    const std::string always = isStanding && !effects.empty() ? "" : "Every tick, ";
    return (conditions.empty() ? always : "When " + listed(conditions) + ", ") + listed(effects) +
           (rule.assumed ? " (assumed, not seen on film)." : ".");
}

std::string describe(const GameGraph& game, NodeId node) {
    const Node& named = game.nodes[node];
    return named.name == game.name ? fmt::format("{}’s {}", game.name, roleName(named.role))
                                   : fmt::format("{} of {}", named.name, game.name);
}

std::string menuPhrase(const Word& word) {
    std::string text(word.phrase);
    fill(text, "the timer of {it}", "its timer");
    fill(text, "{it}", "it");
    fill(text, "{its}", "its");
    fill(text, "{button}", "a button");
    fill(text, "{other}", "another node");
    fill(text, "{n}", "…");
    return text;
}

} // namespace triptych::games
