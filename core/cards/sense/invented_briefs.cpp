#include "core/cards/sense/invented_briefs.h"

#include "core/cards/game_rules.h"
#include "core/io/json.h"
#include "core/io/resources.h"
#include "core/io/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace triptych::cards {
namespace {

/// Draws phrases from templates, in which "a|b" is a choice, braces group, and "$NAME" is a template of that name.
class Phraser {
public:
    Phraser(const Schema& schema, Random& random) : random_(&random) {
        const auto file = resourcePath(fmt::format("cards/effects/{}.json", schema.id));
        parseJson(readTextFile(file), {file}).at("phrases").get_to(named_);
    }

    std::string operator()(std::string_view choices) const {
        std::string_view rest = random_->pick(optionsIn(choices));
        std::string phrase;
        while (!rest.empty()) {
            std::size_t length = 1;
            if (rest.front() == '{') {
                length = endOfGroup(rest);
                phrase += (*this)(rest.substr(1, length - 2));
            } else if (rest.front() == '$') {
                length = std::min(rest.find_first_not_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ", 1), rest.size());
                phrase += (*this)(named_.at(std::string(rest.substr(1, length - 1))));
            } else {
                phrase += rest.front();
            }
            rest.remove_prefix(length);
        }
        return phrase;
    }

private:
    static std::size_t endOfGroup(std::string_view text) {
        std::size_t end = 1;
        while (text.at(end) != '}') {
            end += text[end] == '{' ? endOfGroup(text.substr(end)) : 1;
        }
        return end + 1;
    }

    static std::vector<std::string_view> optionsIn(std::string_view choices) {
        std::vector<std::string_view> options;
        std::size_t start = 0;
        for (std::size_t at = 0; at < choices.size(); at += choices[at] == '{' ? endOfGroup(choices.substr(at)) : 1) {
            if (choices[at] == '|') {
                options.push_back(choices.substr(start, at - start));
                start = at + 1;
            }
        }
        options.push_back(choices.substr(start));
        return options;
    }

    Random* random_;
    std::map<std::string, std::string> named_;
};

bool startsWithVerb(const std::string& clause) {
    const std::string first = splitWords(clause).front();
    return first.ends_with('s') && first != "as";
}

/// "draws a card" as in "that draws a card", "to draw a card" or "for drawing a card".
std::string linked(std::string clause, bool isFirst, const Phraser& phrase, Random& random) {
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
    const Phraser phrase(schema, random);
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
                after += " " + linked(cue, after.empty(), phrase, random);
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
