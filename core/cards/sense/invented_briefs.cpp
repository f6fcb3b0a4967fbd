#include "core/cards/sense/invented_briefs.h"

#include "core/cards/game_rules.h"
#include "core/cards/sense/templates.h"
#include "core/io/resources.h"
#include "core/io/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace triptych::cards {
namespace {

bool startsWithVerb(const std::string& clause) {
    const std::string first = splitWords(clause).front();
    return first.ends_with('s') && first != "as";
}

/// "draws a card" as in "that draws a card", "to draw a card" or "for drawing a card".
std::string linked(std::string clause, bool isFirst, const Templates& templates, Random& random) {
    const auto phrase = [&](std::string_view choices) { return templates.draw(choices, random); };
    const std::size_t end = std::min(clause.find(' '), clause.size());
    if (!startsWithVerb(clause)) {
        return (clause.starts_with("can") || clause.starts_with("must") ? phrase(isFirst ? "that " : "and |but ")
                                                                        : "") +
               clause;
    }
    if (end > 3 && random.chance(0.25)) {
        const bool isGerund = random.chance(0.3);
        return phrase(isGerund ? "for |by |" : "to |that can |that will |and |") +
               clause.replace(end - 1, 1, isGerund ? "ing" : "");
    }
    return phrase(isFirst ? "that |that |that |which |who |that also |that {repeatedly|just|really} |"
                          : "and |and |and also |, and |but |then |, |or |") +
           clause;
}

} // namespace

std::vector<Lesson> inventBriefs(const Schema& schema, std::span<const std::string> nouns,
                                 std::span<const std::string> otherWords, std::size_t count, Random& random) {
    const Templates templates(resourcePath(fmt::format("cards/effects/{}.json", schema.id)));
    const auto phrase = [&](std::string_view choices) { return templates.draw(choices, random); };
    const auto effects = schema.rules->effects();
    std::vector<Lesson> lessons(count);
    for (auto& [text, traits] : lessons) {
        std::string before = phrase("$ADJECTIVE ||||");
        std::string subject = random.chance(0.5) ? phrase("$SUBJECT") : random.pick(nouns);
        bool isNamed = false;
        std::string after;
        for (auto wanted = random.weighted(std::array{0.06, 0.42, 0.42, 0.1}); wanted > 0; --wanted) {
            const Effect& effect = random.pick(effects);
            const std::string cue = phrase(effect.cues);
            if (cue.starts_with('^')) {
                before += cue.substr(1) + " ";
            } else if (!cue.starts_with('=')) {
                after += " " + linked(cue, after.empty(), templates, random);
            } else if (!std::exchange(isNamed, true)) {
                subject = cue.substr(1) + phrase("|||| $SUBJECT");
            } else {
                continue;
            }
            traits.push_back({std::string(Trait::kEffect), std::string(effect.name)});
        }
        if (random.chance(traits.empty() ? 0.7 : 0.08)) {
            after += phrase(" that | that | of | with | for | in the ") + random.pick(otherWords);
        }
        text = phrase("a |a |a |an |the |some |I want a |") + before + subject + after + phrase("|||||| $ASIDE");
        std::ranges::sort(traits);
    }
    return lessons;
}

} // namespace triptych::cards
