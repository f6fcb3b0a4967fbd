#include "core/cards/completion/asked_effects.h"

#include "core/cards/completion/brief.h"
#include "core/cards/completion/glossary.h"
#include "core/cards/completion/prompt.h"
#include "core/cards/language/brief_tokens.h"
#include "core/cards/language/word_forms.h"
#include "core/cards/pattern.h"
#include "core/cards/rules_text.h"
#include "core/cards/sense/word_sense.h"
#include "core/common/mapped.h"
#include "core/io/text.h"

#include <algorithm>

namespace triptych::cards {
namespace {

using Words = std::vector<std::string>;
using Effects = std::vector<const Effect*>;

/// "Gives some tiny soldier +2/+0" as "gives a a creature +1/+1". It goes word for word, and articles do not count.
Words plainer(const Language& language, Words words, std::size_t subjectLength) {
    static const Pattern filler("^(some|little|tiny|baby|small|big|huge|own|whole|entire|single|also|just|really)$");
    static const Pattern bonus(R"(^\+\d/\+\d$)");
    const Glossary& glossary = Glossary::of(*language.schema->rules);
    const auto isSubtype = [&](const std::string& form) {
        return isWellKnown(language.facts.subtypes, capitalised(form));
    };
    for (std::string& word : words | std::views::drop(subjectLength)) {
        if (filler.isIn(word)) {
            word = "a";
        } else if (bonus.isIn(word)) {
            word = "+1/+1";
        } else if (std::ranges::any_of(formsOf(word), isSubtype) && glossary.termsIn({&word, 1}).empty()) {
            word = "creature";
        }
    }
    return words;
}

/// What no cue, detail or keyword accounts for.
std::string leftOver(const Language& language, Words words, std::vector<Glossary::Match> known) {
    known.append_range(Glossary::of(*language.schema->rules).detailsIn(words));
    for (const Glossary::Match& match : known) {
        std::ranges::fill(std::span(words).subspan(match.start, match.length), "");
    }
    std::erase_if(words, [&](const std::string& word) { return isEverydayKeyword(language, word); });
    return join(words, " ");
}

double chanceIn(const Associations& reading, const Effect* effect) {
    constexpr double kUnlearned = 0.05; // Of an effect that is newer than the word sense.
    const auto found = std::ranges::find(reading, effect->name, [](const auto& each) { return each.trait->value; });
    return found == reading.end() ? kUnlearned : found->chance;
}

Effects effectsOf(const Glossary::Match& cue) {
    return mapped(cue.meanings, [](const Meaning* meaning) { return meaning->effects.front(); });
}

Effects cuedEffects(const Words& words, std::span<const Glossary::Match> cues, const Associations& reading) {
    const bool isTriggered = std::ranges::any_of(
        cues, [](const Glossary::Match& cue) { return partOf(effectsOf(cue).front()) == Part::Trigger; });
    // A creature that "pumps the team" is a lord, unless it does so when it attacks.
    const auto aptness = [&](const Effect* effect) {
        return std::pair(isTriggered && !std::ranges::all_of(promptsOf(*effect), &std::string::empty, &Prompt::sequel),
                         chanceIn(reading, effect));
    };
    Effects effects;
    for (const Glossary::Match& cue : cues) {
        const Effect* effect = std::ranges::max(effectsOf(cue), {}, aptness);
        // One word alone may well be meant in another sense, unless it is the verb of "that" or "who".
        const bool isVerb = cue.start > 0 && std::ranges::contains(split("that which who", ' '), words[cue.start - 1]);
        if (cue.length > 1 || isVerb || chanceIn(reading, effect) > 0.01) {
            effects.push_back(effect);
        }
    }
    return effects;
}

/// Adds those that are likely or, for want of any result, the best guess.
void addGuesses(Effects& effects, const GameRules& rules, const Associations& ofWhole, const Associations& ofRest,
                bool saysWhen) {
    constexpr std::size_t kMostEffects = 4;
    const auto chanceOf = [&](const Effect* effect) { return chanceIn(ofWhole, effect); };
    auto guesses = mapped(rules.effects(), [](const Effect& effect) { return &effect; });
    std::erase_if(guesses,
                  [&](const Effect* effect) { return chanceOf(effect) < 0.2 || chanceIn(ofRest, effect) < 0.1; });
    std::erase_if(guesses, [&](const Effect* effect) { return partOf(effect) == Part::Trigger && !saysWhen; });
    std::ranges::sort(guesses, std::greater(), chanceOf);
    for (const Effect* effect : guesses) {
        const bool lacksResult = !std::ranges::contains(effects, Part::Result, partOf);
        if (effects.size() < kMostEffects && (lacksResult || chanceOf(effect) > 0.6)) {
            effects.push_back(effect);
        }
    }
}

} // namespace

AskedEffects findAskedEffects(const Language& language, const Words& words, std::size_t subjectLength) {
    const GameRules& rules = *language.schema->rules;
    const Glossary& glossary = Glossary::of(rules);
    auto cues = glossary.cuesIn(words, plainer(language, words, subjectLength), subjectLength);
    // The "untap" of "they miss their next untap" asks for none.
    for (const Glossary::Match& detail : glossary.detailsIn(words)) {
        std::erase_if(cues, [&](const Glossary::Match& cue) {
            return cue.length == 1 && cue.start > detail.start && cue.start < detail.start + detail.length;
        });
    }
    const std::string rest = leftOver(language, words, cues);
    const auto readings = language.sense->read(Prose::Brief, std::array{join(words, " "), rest});
    AskedEffects asked{.effects = cuedEffects(words, cues, readings[0]), .isCued = std::vector<bool>(words.size())};
    // A card that only speaks of attacking has no attack trigger.
    static const Pattern when(R"(\b(when|whenever|as|if|once|after|upon|each|every|rewards?|punish\w*|payoff)\b)");
    // A model that reads briefs does so better, where it knows their words.
    const auto isStrange = [&](const std::string& word) {
        return word.size() > 3 && !isWordOfBriefs(language.vocabulary, word);
    };
    const auto purpose = std::span(words).subspan(subjectLength < words.size() ? subjectLength : 0);
    if (!readsBriefs(language.vocabulary) || std::ranges::any_of(purpose, isStrange)) {
        addGuesses(asked.effects, rules, readings[0], readings[1], when.isIn(rest));
    }
    std::ranges::sort(asked.effects);
    asked.effects.erase(std::ranges::unique(asked.effects).begin(), asked.effects.end());
    for (const Glossary::Match& cue : cues) {
        std::fill_n(asked.isCued.begin() + static_cast<std::ptrdiff_t>(cue.start), cue.length, true);
    }
    return asked;
}

} // namespace triptych::cards
