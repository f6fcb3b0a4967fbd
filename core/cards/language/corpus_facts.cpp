#include "core/cards/language/corpus_facts.h"

#include "core/cards/language/tokenizer.h"
#include "core/cards/language/word_forms.h"
#include "core/cards/rules_text.h"
#include "core/io/json_numbers.h"
#include "core/io/text.h"

#include <algorithm>

namespace triptych::cards {
namespace {

void sortUnique(std::vector<std::uint64_t>& hashes) {
    std::ranges::sort(hashes);
    hashes.erase(std::ranges::unique(hashes).begin(), hashes.end());
}

Json toJson(const std::map<std::string, WordUsage>& usages) {
    Json json = Json::object();
    for (const auto& [word, usage] : usages) {
        json[word] = Json::array({usage.cards, usage.onSpells, usage.byColor});
    }
    return json;
}

std::map<std::string, WordUsage> fromJson(const Json& json) {
    std::map<std::string, WordUsage> usages;
    for (const auto& [word, usage] : json.items()) {
        WordUsage& read = usages[word] = {wholeNumber(usage.at(0)), wholeNumber(usage.at(1))};
        std::ranges::transform(usage.at(2).get<std::array<Json, 5>>(), read.byColor.begin(), wholeNumber);
    }
    return usages;
}

} // namespace

std::vector<std::string> keywordsOf(std::string_view canonicalText) {
    std::vector<std::string> keywords;
    const std::string text = toLower(canonicalText);
    for (const std::string_view line : splitLines(text)) {
        // A line of keywords is no sentence, and no heading of modes or levels.
        if (line.find_first_of(".:\"") != std::string_view::npos || line.ends_with("—") || !isWord(line) ||
            line.starts_with("level ")) {
            continue;
        }
        for (const std::string_view item : split(line, ',')) {
            std::vector<std::string> words = splitRulesText(item);
            const auto isArgument = [](const std::string& word) {
                return !isWord(word) || word == "x" || word == "from" || word == "for" || word == "with";
            };
            words.erase(std::ranges::find_if(words, isArgument), words.end());
            if (!words.empty() && words[0] == "enchant") {
                keywords.push_back(words[0]);
                break;
            }
            if (!words.empty() && words.size() <= 3 && words[0] != "and") {
                keywords.push_back(join(words, " "));
            }
        }
    }
    return keywords;
}

CorpusFacts CorpusFacts::gather(const GameRules& rules, std::span<const Face> faces) {
    const auto count = [&](WordUsage& usage, const Face& face) {
        ++usage.cards;
        rules.countUsage(face, usage);
    };
    CorpusFacts facts;
    for (const Face& face : faces) {
        facts.textHashes.push_back(textFingerprint(rules, face));
        facts.nameHashes.push_back(nameFingerprint(face[key::kName]));
        for (const std::string& keyword : keywordsOf(rules.canonicalText(face))) {
            count(facts.keywords[keyword], face);
        }
        for (const std::string& subtype : rules.subtypesOf(face)) {
            count(facts.subtypes[subtype], face);
        }
    }
    std::erase_if(facts.keywords, [](const auto& keyword) { return keyword.second.cards < 3; });
    sortUnique(facts.textHashes);
    sortUnique(facts.nameHashes);
    return facts;
}

bool CorpusFacts::isRealText(const GameRules& rules, const Face& face) const {
    const std::uint64_t hash = textFingerprint(rules, face);
    return hash != 0 && std::ranges::binary_search(textHashes, hash);
}

bool CorpusFacts::isRealName(std::string_view name) const {
    return !name.empty() && std::ranges::binary_search(nameHashes, nameFingerprint(name));
}

bool CorpusFacts::isMisnamed(const Face& face) const {
    constexpr int kWellKnown = 8;
    const auto isClaimed = [&](const std::string& word) {
        const auto usage = subtypes.find(word);
        return usage != subtypes.end() && usage->second.cards >= kWellKnown && !face.hasWord(key::kSubtypes, word) &&
               !face[key::kText].contains(word);
    };
    return std::ranges::any_of(splitWords(face[key::kName]),
                               [&](const std::string& word) { return std::ranges::any_of(formsOf(word), isClaimed); });
}

std::string CorpusFacts::serializeUsage() const {
    return dumpJson({{"keywords", toJson(keywords)}, {"subtypes", toJson(subtypes)}});
}

void CorpusFacts::parseUsage(const std::string& json) {
    const Json parsed = parseJson(json, {});
    keywords = fromJson(parsed.at("keywords"));
    subtypes = fromJson(parsed.at("subtypes"));
}

} // namespace triptych::cards
