#include "core/cards/magic/judge/coined_words.h"

#include "core/cards/magic/keys.h"
#include "core/common/random.h"
#include "core/io/text.h"

#include <algorithm>

namespace triptych::cards {
namespace {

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

} // namespace

void learnCoinedWords(std::span<const Face> faces, const std::set<std::string>& words, JudgeTables& tables) {
    std::set<std::uint64_t> coined;
    std::map<std::string, int> pairCounts;
    for (const Face& face : faces) {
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

bool hasCoinedWord(const JudgeTables& tables, const std::string& name) {
    std::vector<std::string> parts = wordsOf(name);
    parts.append_range(pairsIn(name));
    return std::ranges::any_of(parts, [&](const std::string& word) {
        return std::ranges::binary_search(tables.coinedWords, stableHash(withoutPossessive(word)));
    });
}

} // namespace triptych::cards
