#include "core/cards/magic/judge/names.h"

#include "core/cards/magic/judge/classifier.h"
#include "core/cards/magic/keys.h"
#include "core/cards/magic/type_line.h"
#include "core/common/random.h"
#include "core/io/text.h"

#include <algorithm>
#include <array>

namespace triptych::cards {
namespace {

struct Kind {
    std::string_view type;
    std::string_view subtype;
};

/// A card is of the first that it fits. The last stands for sorceries too.
constexpr std::array<Kind, 9> kKinds{{{"Creature", ""},
                                      {"Planeswalker", ""},
                                      {"Land", ""},
                                      {"Artifact", "Equipment"},
                                      {"Artifact", "Vehicle"},
                                      {"Artifact", ""},
                                      {"Enchantment", "Aura"},
                                      {"Enchantment", ""},
                                      {"Instant", ""}}};
constexpr int kSpell = kKinds.size() - 1;

int kindOf(const Face& face) {
    const auto fits = [&](const Kind& kind) {
        return face.hasWord(key::kTypes, kind.type) &&
               (kind.subtype.empty() || face.hasWord(key::kSubtypes, kind.subtype));
    };
    return std::min<int>(std::ranges::find_if(kKinds, fits) - kKinds.begin(), kSpell);
}

std::vector<std::string> wordsOf(const std::string& name) {
    return splitWords(replaceAll(replaceAll(replaceAll(toLower(name), "’", "'"), ",", " ,"), "-", " "));
}

std::string withoutPossessive(const std::string& word) {
    return word.substr(0, word.ends_with("'s") ? word.size() - 2 : word.find_last_not_of("'!") + 1);
}

/// Neighbouring words, such as "storm fleet", but for those that only link others.
std::vector<std::string> pairsIn(const std::string& name) {
    const std::vector<std::string> words = wordsOf(name);
    std::vector<std::string> pairs;
    for (std::size_t second = 1; second < words.size(); ++second) {
        if (std::min(words[second - 1].size(), words[second].size()) > 3 && words[second - 1] != "from" &&
            words[second] != "from") {
            pairs.push_back(withoutPossessive(words[second - 1]) + " " + withoutPossessive(words[second]));
        }
    }
    return pairs;
}

/// A name is mostly about its head: the word before "of" or the like, or else the last.
Features featuresOf(const std::string& name) {
    const std::vector<std::string> words = wordsOf(name);
    std::vector<std::string> features{"<any>"};
    if (!words.empty()) {
        const std::array<std::string, 7> links{"of", "the", "from", "to", "in", "into", "with"};
        const auto link = std::ranges::find_first_of(words.begin() + 1, words.end(), links.begin(), links.end());
        const std::string& head = *std::prev(link);
        features.append_range(words);
        features.append_range(std::array{"<head> " + head, "<stem> " + head.substr(0, 5), "<first> " + words.front(),
                                         "<link> " + (link == words.end() ? std::to_string(words.size()) : *link)});
        for (const std::size_t letters : {2, 3, 4, 5}) {
            features.push_back("<ending> " + head.substr(head.size() - std::min(letters, head.size())));
        }
    }
    return hashFeatures(features);
}

} // namespace

void learnNames(std::span<const Face> training, std::span<const Face> all, const std::set<std::string>& words,
                JudgeTables& tables) {
    std::vector<Labelled> examples;
    for (const Face& face : training) {
        examples.push_back({featuresOf(face[key::kName]), kindOf(face)});
    }
    tables.numbers["names"] = learnClasses(std::move(examples), kKinds.size());

    std::set<std::uint64_t> coined;
    std::map<std::string, int> pairCounts;
    for (const Face& face : all) {
        // Plain words that several names share in one order are a place or a faction.
        for (const std::string& pair : pairsIn(face[key::kName])) {
            if (++pairCounts[pair] == 2) {
                coined.insert(stableHash(pair));
            }
        }
        for (const std::string& word : wordsOf(face[key::kName])) {
            if (const std::string bare = withoutPossessive(word); bare != "," && !words.contains(bare)) {
                coined.insert(stableHash(bare));
            }
        }
        // A planeswalker's own name may be a common word too.
        if (face[key::kTypes] == "Planeswalker") {
            coined.insert(stableHash(toLower(face[key::kSubtypes])));
        }
    }
    tables.coinedWords.assign_range(coined);
}

NameSense::NameSense(const JudgeTables& tables)
    : weights_(tables.at("names", kBuckets * kKinds.size())), coinedWords_(tables.coinedWords) {}

std::vector<Guess> NameSense::guess(const std::string& name) const {
    const std::vector<double> chances = classify(weights_, featuresOf(name));
    std::vector<Guess> guesses;
    for (std::size_t index = 0; index < kKinds.size(); ++index) {
        Guess& guess = guesses.emplace_back(Face(), chances[index]);
        guess.outline.fields[key::kTypes] = kKinds[index].type;
        if (!kKinds[index].subtype.empty() || kKinds[index].type == "Artifact" || kKinds[index].type == "Enchantment") {
            guess.outline.fields[key::kSubtypes] = kKinds[index].subtype;
        }
    }
    guesses.push_back({{.fields = {{key::kTypes, "Sorcery"}}}, chances[kSpell]});
    return guesses;
}

double NameSense::fit(const Face& face) const {
    return classify(weights_, featuresOf(face[key::kName]))[kindOf(face)];
}

bool NameSense::hasCoinedWord(const std::string& name) const {
    std::vector<std::string> parts = wordsOf(name);
    parts.append_range(pairsIn(name));
    return std::ranges::any_of(parts, [this](const std::string& word) {
        return std::ranges::binary_search(coinedWords_, stableHash(withoutPossessive(word)));
    });
}

bool isSameKind(const Face& first, const Face& second) {
    return kindOf(first) == kindOf(second);
}

} // namespace triptych::cards
