#include "core/cards/completion/glossary.h"

#include "core/cards/completion/prompt.h"
#include "core/cards/sense/lexicon.h"
#include "core/cards/sense/templates.h"
#include "core/common/mapped.h"
#include "core/io/json.h"
#include "core/io/resources.h"
#include "core/io/text.h"

#include <fmt/format.h>

#include <algorithm>

namespace triptych::cards {
namespace {

using Words = std::span<const std::string>;
using Matches = std::vector<Glossary::Match>;

constexpr std::size_t kLongestPhrase = 10;
constexpr std::string_view kGame = "magic"; // No other game has effects.

bool isArticle(std::string_view word) {
    return word == "a" || word == "an" || word == "the";
}

std::string singular(std::string word) {
    if (word.size() > 4 && word.ends_with("ies")) {
        word.replace(word.size() - 3, 3, "y");
    } else if (word.size() > 3 && word.ends_with('s') && !word.ends_with("ss")) {
        word.pop_back();
    }
    return word;
}

/// The same for "tap", "taps" and "tapping".
std::string stemOf(std::string word) {
    word = singular(std::move(word));
    if (word.size() > 5 && word.ends_with("ing")) {
        word.resize(word.size() - 3);
    }
    if (word.size() > 3 && word.back() == 'e') {
        word.pop_back();
    }
    if (word.size() > 3 && word.back() == word[word.size() - 2]) {
        word.pop_back();
    }
    return word;
}

std::string keyOf(Words words, std::string (*form)(std::string) = stemOf) {
    std::string key;
    for (const std::string& word : words) {
        key += isArticle(word) ? "" : form(word) + " ";
    }
    return key;
}

/// Every phrase of the index that stands among the words.
Matches findAll(const Glossary::Index& index, Words words) {
    Matches matches;
    for (std::size_t start = 0; start < words.size(); ++start) {
        for (std::size_t length = 1; length <= std::min(kLongestPhrase, words.size() - start); ++length) {
            const Words phrase = words.subspan(start, length);
            const auto found = index.find(keyOf(phrase));
            if (found != index.end() && !isArticle(phrase.front()) && !isArticle(phrase.back())) {
                matches.push_back({start, length, found->second});
            }
        }
    }
    return matches;
}

/// In the order in which they stand.
Matches longestOf(Matches matches) {
    std::ranges::stable_sort(matches, std::greater(), &Glossary::Match::length);
    Matches kept;
    for (const Glossary::Match& match : matches) {
        const auto overlaps = [&](const Glossary::Match& other) {
            return match.start < other.start + other.length && other.start < match.start + match.length;
        };
        if (std::ranges::none_of(kept, overlaps)) {
            kept.push_back(match);
        }
    }
    std::ranges::sort(kept, {}, &Glossary::Match::start);
    return kept;
}

/// Items are parted by ";": "KEY=VALUE" for a field, "effect=NAME", or words for the text. "effect=*" takes a deed.
Meaning parseMeaning(std::string_view items, const GameRules& rules, const std::filesystem::path& file) {
    Meaning meaning;
    for (const std::string_view item : split(items, ';')) {
        const std::size_t sign = item.find('=');
        const std::string_view value = item.substr(sign + 1);
        if (item.empty()) {
            continue;
        }
        if (sign == std::string_view::npos) {
            meaning.words.emplace_back(item);
        } else if (!item.starts_with("effect=")) {
            meaning.face.fields[std::string(item.substr(0, sign))] = value;
        } else if (value == "*") {
            meaning.takesDeed = true;
        } else if (meaning.effects.emplace_back(findEffect(rules, value)) == nullptr) {
            throw Error({file}, fmt::format("there is no effect \"{}\"", value));
        }
    }
    return meaning;
}

/// "Mend the Wounded" and "Turn to Dust", but not "Lord of the Pit".
bool isOrder(Words name) {
    return name.size() > 2 &&
           std::ranges::contains(split("the a an to into from in with and by through away down up", ' '), name[1]);
}

const Templates& templates() {
    static const Templates named(resourcePath(fmt::format("cards/effects/{}.json", kGame)));
    return named;
}

void add(Glossary::Index& index, const std::string& key, const Meaning& meaning) {
    if (auto& known = index[key]; !std::ranges::contains(known, &meaning)) {
        known.push_back(&meaning);
    }
}

/// Tens of thousands of phrases, so they are made only when there is a brief.
struct Cues {
    explicit Cues(const GameRules& rules) {
        for (const Effect& effect : rules.effects()) {
            meanings.push_back({.effects = {&effect}});
            for (const std::string& cue : templates().all(effect.cues)) {
                const bool isOfSubject = cue.starts_with('^') || cue.starts_with('=');
                add(isOfSubject ? ofSubject : anywhere, keyOf(plainWordsOf(cue.substr(isOfSubject ? 1 : 0))),
                    meanings.back());
            }
        }
    }

    std::deque<Meaning> meanings;
    Glossary::Index anywhere;
    Glossary::Index ofSubject;
};

} // namespace

Glossary::Glossary(const GameRules& rules) : rules_(&rules) {
    const auto file = resourcePath(fmt::format("cards/glossaries/{}.json", kGame));
    const Json json = parseJson(readTextFile(file), {file});
    for (const auto& [list, index] :
         {std::pair("details", &details_), {"terms", &terms_}, {"things", &things_}, {"deeds", &deeds_}}) {
        for (const auto& [items, phrases] : json.at(list).items()) {
            meanings_.push_back(parseMeaning(items, rules, file));
            for (const std::string& phrase : templates().all(phrases.get<std::string>())) {
                // A stag is no stage.
                add(*index, keyOf(plainWordsOf(phrase), index == &things_ ? singular : stemOf), meanings_.back());
            }
        }
    }
}

const Glossary& Glossary::of(const GameRules& rules) {
    static const Glossary glossary(rules);
    return glossary;
}

Matches Glossary::cuesIn(Words words, Words plainer, std::size_t subjectLength) const {
    static const Cues cues(*rules_);
    Matches matches = findAll(cues.anywhere, words);
    matches.append_range(findAll(cues.anywhere, plainer));
    for (const Match& match : findAll(cues.ofSubject, words)) {
        if (match.start < subjectLength) {
            matches.insert(matches.begin(), match);
        }
    }
    return longestOf(std::move(matches));
}

Matches Glossary::detailsIn(Words words) const {
    return longestOf(findAll(details_, words));
}

std::vector<std::string> Glossary::termsIn(Words words) const {
    std::vector<std::string> terms;
    for (const Match& term : longestOf(findAll(terms_, words))) {
        terms.append_range(term.meanings.front()->words);
    }
    return terms;
}

std::optional<Glossary::Match> Glossary::thingAtEndOf(Words words) const {
    for (std::size_t length = std::min(words.size(), 2UZ); length > 0; --length) {
        const auto found = things_.find(keyOf(words.last(length), singular));
        if (found != things_.end() && !isArticle(words.last(length).front())) {
            return Match{words.size() - length, length, found->second};
        }
    }
    return std::nullopt;
}

Meaning Glossary::ofName(const std::string& name) const {
    const std::vector<std::string> words = plainWordsOf(name);
    const Matches deeds = longestOf(findAll(deeds_, words));
    if (name.contains(',')) {
        return {}; // "Ysolde, Blade of Dawn" is no sword.
    }
    if (isOrder(words)) {
        return !deeds.empty() && deeds.front().start == 0 ? *deeds.front().meanings.front() : Meaning();
    }
    // Only what the name is about counts: "Plague Rats" are no plague.
    const auto headLength = static_cast<std::size_t>(std::ranges::find(words, "of") - words.begin());
    const auto deed = std::ranges::find_if(
        deeds, [&](const Match& each) { return each.start < headLength && headLength <= each.start + each.length; });
    const auto thing = thingAtEndOf(Words(words).first(headLength));
    if (deed != deeds.end() && (!thing || deed->length > thing->length)) {
        return *deed->meanings.front();
    }
    Meaning meaning = thing ? *thing->meanings.front() : Meaning();
    if (meaning.takesDeed && !deeds.empty()) {
        // The thing has said what type of card it is.
        const Meaning& done = *deeds.front().meanings.front();
        std::ranges::copy_if(done.effects, std::back_inserter(meaning.effects),
                             [](const Effect* effect) { return partOf(effect) != Part::Outline; });
        meaning.words.append_range(done.words);
    }
    return meaning;
}

} // namespace triptych::cards
