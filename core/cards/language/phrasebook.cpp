#include "core/cards/language/phrasebook.h"

#include "core/cards/language/word_forms.h"
#include "core/cards/rules_text.h"
#include "core/common/mapped.h"
#include "core/common/random.h"
#include "core/io/text.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <unordered_map>

namespace triptych::cards {
namespace {

using Words = std::vector<std::string>;

/// What stands for all words of its kind, or else the word.
std::string kindOf(const std::string& word, const CorpusFacts& facts) {
    constexpr int kCommonKeyword = 100;
    constexpr std::array kNumbers{"two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"};
    constexpr std::array kColors{"white", "blue", "black", "red", "green", "colorless"};
    if (word.starts_with('{')) {
        return word == "{t}" || word == "{e}" ? word : "<mana>";
    }
    if (std::ranges::contains(kNumbers, word) || word.find_first_of("0123456789") != std::string::npos) {
        return word.starts_with('[')
                   ? "<loyalty>"
                   : (word.starts_with('+') || word.starts_with('-') ? word.substr(0, 1) : "") + "<number>";
    }
    if (std::ranges::contains(kColors, word)) {
        return "<color>";
    }
    const auto keyword = facts.keywords.find(word == "strike" ? "first strike" : word);
    if (keyword != facts.keywords.end() && keyword->second.cards >= kCommonKeyword && word != "enchant" &&
        word != "equip") {
        return "<keyword>";
    }
    const auto isSubtype = [&](const std::string& form) { return facts.subtypes.contains(capitalised(form)); };
    return std::ranges::any_of(formsOf(word), isSubtype) ? "<subtype>" : word;
}

/// The card's last type, with the two kinds of spell made one.
std::string mainTypeOf(const GameRules& rules, const Face& face) {
    const auto& keys = rules.traits().typeLineKeys;
    const std::string& types = keys.empty() ? face[key::kLayout] : face[keys.front()];
    return replaceAll(types.substr(types.rfind(' ') + 1), "Sorcery", "Instant");
}

struct Wording {
    /// Each with the mark that ends it. The last is the card's type line, which is no clause but is there for them all.
    std::vector<Words> clauses{1};
    /// For each true clause, its first words after the clause before it or, at the start of a line, the card's type.
    std::vector<std::uint64_t> steps;
};

void addWord(Words& clause, std::string kind) {
    const bool isKind = kind.starts_with('<');
    // "Flying and haste" is as "flying".
    if (isKind && clause.size() >= 2 && clause.end()[-2] == kind && (clause.back() == "and" || clause.back() == "or")) {
        clause.pop_back();
    } else if (!isKind || clause.empty() || clause.back() != kind) {
        clause.push_back(std::move(kind));
    }
}

Wording wordingOf(const GameRules& rules, const CorpusFacts& facts, const Face& face) {
    constexpr std::size_t kFirstWords = 2;
    Wording wording;
    auto& [clauses, steps] = wording;
    std::string before = mainTypeOf(rules, face);
    const std::string text = replaceAll(toLower(rules.canonicalText(face)), "first strike", "strike");
    for (const std::string& token : splitRulesText(replaceAll(text, "double strike", "strike") + ".")) {
        Words& clause = clauses.back();
        if (!std::string_view("\n.,:;\"•—").contains(token)) {
            addWord(clause, kindOf(token, facts));
        } else if (!clause.empty()) {
            steps.push_back(
                stableHash(before + " > " + join(std::span(clause).first(std::min(clause.size(), kFirstWords)), " ")));
            clause.emplace_back(token == "," || token == ":" ? token : ".");
            // Sentences follow one another more freely than the clauses of one do.
            before = clause.back() == "." ? clause.front() : join(clause, " ");
            clauses.emplace_back();
        }
        before = token == "\n" ? mainTypeOf(rules, face) : before;
    }
    for (const std::string& key : rules.traits().typeLineKeys) {
        clauses.back().append_range(splitWords(replaceAll(face[key], "Sorcery", "Instant")));
    }
    return wording;
}

/// Those at which a card is held to what real cards of no higher rarity do.
constexpr std::array<std::string_view, 2> kLowRarities{"common", "uncommon"};

std::uint64_t atRarity(std::uint64_t phrase, std::string_view rarity) {
    return phrase ^ stableHash(rarity);
}

std::uint64_t hashOf(const Words& clause) {
    return stableHash(join(clause, " "));
}

/// The sorted hashes of the words of all clauses but one, each cut to its stem.
std::vector<std::uint64_t> wordsBeside(const std::vector<Words>& clauses, const Words* own) {
    constexpr std::size_t kStem = 5;
    std::set<std::uint64_t> words;
    for (const Words& clause : clauses) {
        for (const std::string& word : &clause == own ? Words() : clause) {
            words.insert(stableHash(word.substr(0, kStem)));
        }
    }
    return {words.begin(), words.end()};
}

/// Each word with its part in the name of such a card, and each small word with its neighbours: "Wave <head> Instant",
/// "Wave of", "of the Wilds <end>".
std::vector<std::uint64_t> jointsOf(const std::string& name, const std::string& type) {
    Words words = splitWords("<start> " + replaceAll(name, ",", " <start>") + " <end>");
    const auto isSmall = [](const std::string& word) { return isWord(word) && word == toLower(word); };
    std::vector<std::uint64_t> joints;
    std::string link;
    for (std::size_t at = 1; at < words.size(); ++at) {
        const std::string& word = words[at];
        const std::string next = at + 1 < words.size() && words[at + 1] == "<end>" ? " <end>" : " <more>";
        if (isSmall(word)) {
            joints.push_back(stableHash(link.empty() ? words[at - 1] + " " + word : link + word));
            link += word + " ";
        } else if (!link.empty()) {
            joints.push_back(stableHash(std::exchange(link, "") + word + next));
        } else if (!word.starts_with('<')) {
            // Whether the word can describe the next, or can be what is described.
            const bool describes = at + 1 < words.size() && !words[at + 1].starts_with('<') && !isSmall(words[at + 1]);
            joints.push_back(stableHash(word + (describes ? " <describes> " : " <head> ") +
                                        replaceAll(type, "Planeswalker", "Creature")));
        }
    }
    return joints;
}

} // namespace

Phrasebook::Phrasebook(Tables tables) : tables_(std::move(tables)) {
    if (tables_.dependents.size() != tables_.companions.size()) {
        throw Error("its phrases are damaged");
    }
}

Phrasebook Phrasebook::gather(const GameRules& rules, const CorpusFacts& facts, std::span<const Face> faces) {
    struct Use {
        int cards = 0;
        std::map<std::uint64_t, int> beside;
    };
    std::map<std::uint64_t, Use> uses;
    std::unordered_map<std::uint64_t, double> shares;
    std::set<std::uint64_t> phrases;
    std::unordered_map<std::uint64_t, int> counts;
    const auto note = [&](std::uint64_t phrase, int fewest) {
        if (++counts[phrase] >= fewest) {
            phrases.insert(phrase);
        }
    };
    for (const Face& face : faces) {
        const auto [clauses, steps] = wordingOf(rules, facts, face);
        phrases.insert(steps.begin(), steps.end());
        for (const Words& clause : std::span(clauses).first(clauses.size() - 1)) {
            Use& use = uses[hashOf(clause)];
            ++use.cards;
            for (const std::string_view rarity :
                 std::ranges::subrange(std::ranges::find(kLowRarities, face[key::kRarity]), kLowRarities.end())) {
                note(atRarity(hashOf(clause), rarity), 2);
                note(atRarity(steps[&clause - clauses.data()], rarity), 2);
            }
            for (const std::uint64_t word : wordsBeside(clauses, &clause)) {
                ++use.beside[word];
            }
        }
        for (const std::uint64_t word : wordsBeside(clauses, nullptr)) {
            shares[word] += 1.0 / static_cast<double>(faces.size());
        }
        for (const std::uint64_t joint : jointsOf(face[key::kName], mainTypeOf(rules, face))) {
            note(joint, 3);
        }
    }

    constexpr double kNearlyAlways = 0.95;
    constexpr double kBeyondChance = 1e-3;
    Tables tables;
    for (const auto& [clause, use] : uses) {
        if (use.cards < 2) {
            continue;
        }
        phrases.insert(clause);
        for (const auto& [word, count] : use.beside) {
            if (count >= kNearlyAlways * use.cards && shares[word] < 0.6 &&
                std::pow(shares[word], count - 1) < kBeyondChance) {
                tables.dependents.push_back(clause);
                tables.companions.push_back(word);
            }
        }
    }
    tables.phrases.assign(phrases.begin(), phrases.end());
    return Phrasebook(std::move(tables));
}

std::vector<std::string> Phrasebook::oddClauses(const GameRules& rules, const CorpusFacts& facts,
                                                const Face& face) const {
    const auto [clauses, steps] = wordingOf(rules, facts, face);
    const std::string& rarity = face[key::kRarity];
    const auto isKnown = [&](std::uint64_t phrase) {
        return std::ranges::binary_search(
            tables_.phrases, std::ranges::contains(kLowRarities, rarity) ? atRarity(phrase, rarity) : phrase);
    };
    std::vector<std::string> odd;
    for (const Words& clause : std::span(clauses).first(clauses.size() - 1)) {
        const std::uint64_t hash = hashOf(clause);
        const auto needs = std::ranges::equal_range(tables_.dependents, hash);
        const auto companions =
            std::span(tables_.companions).subspan(needs.begin() - tables_.dependents.begin(), needs.size());
        const bool isRepeated = clause.size() > 3 && std::ranges::contains(clauses.data(), &clause, clause);
        if (isRepeated || !isKnown(hash) || !isKnown(steps[&clause - clauses.data()]) ||
            (!companions.empty() && !std::ranges::includes(wordsBeside(clauses, &clause), companions))) {
            odd.push_back(join(clause, " "));
        }
    }
    return odd;
}

bool Phrasebook::isIdiomatic(const GameRules& rules, const Face& face, const std::string& name) const {
    return std::ranges::all_of(jointsOf(name, mainTypeOf(rules, face)), [this](std::uint64_t joint) {
        return std::ranges::binary_search(tables_.phrases, joint);
    });
}

} // namespace triptych::cards
