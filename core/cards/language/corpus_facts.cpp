#include "core/cards/language/corpus_facts.h"

#include "core/cards/language/tokenizer.h"
#include "core/cards/magic/keys.h"
#include "core/cards/magic/mana.h"
#include "core/cards/magic/type_line.h"
#include "core/cards/rules_text.h"
#include "core/io/json.h"
#include "core/io/text.h"

#include <algorithm>

namespace triptych::cards {
namespace {

void count(CorpusFacts::Usage& usage, const Face& face) {
    ++usage.cards;
    usage.onSpells += isPermanent(face) ? 0 : 1;
    const std::string colors = face.has(key::kColors) ? face[key::kColors] : printedColors(face);
    if (colors.size() == 1 && kColorLetters.contains(colors)) {
        ++usage.byColor.at(kColorLetters.find(colors));
    }
}

void sortUnique(std::vector<std::uint64_t>& hashes) {
    std::ranges::sort(hashes);
    hashes.erase(std::ranges::unique(hashes).begin(), hashes.end());
}

Json toJson(const std::map<std::string, CorpusFacts::Usage>& usages) {
    Json json = Json::object();
    for (const auto& [word, usage] : usages) {
        json[word] = Json::array({usage.cards, usage.onSpells, usage.byColor});
    }
    return json;
}

std::map<std::string, CorpusFacts::Usage> fromJson(const Json& json) {
    std::map<std::string, CorpusFacts::Usage> usages;
    for (const auto& [word, usage] : json.items()) {
        usages[word] = {usage.at(0).get<int>(), usage.at(1).get<int>(), usage.at(2).get<std::array<int, 5>>()};
    }
    return usages;
}

} // namespace

std::vector<std::string> keywordsOf(const Face& face) {
    std::vector<std::string> keywords;
    const std::string text = toLower(canonicalText(face));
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

CorpusFacts CorpusFacts::gather(std::span<const Face> faces) {
    CorpusFacts facts;
    for (const Face& face : faces) {
        facts.textHashes.push_back(textFingerprint(face));
        facts.nameHashes.push_back(nameFingerprint(face[key::kName]));
        for (const std::string& keyword : keywordsOf(face)) {
            count(facts.keywords[keyword], face);
        }
        for (const std::string& subtype : subtypesOf(face)) {
            count(facts.subtypes[subtype], face);
        }
    }
    std::erase_if(facts.keywords, [](const auto& keyword) { return keyword.second.cards < 3; });
    sortUnique(facts.textHashes);
    sortUnique(facts.nameHashes);
    return facts;
}

bool CorpusFacts::isRealText(const Face& face) const {
    const std::uint64_t hash = textFingerprint(face);
    return hash != 0 && std::ranges::binary_search(textHashes, hash);
}

bool CorpusFacts::isRealName(std::string_view name) const {
    return !name.empty() && std::ranges::binary_search(nameHashes, nameFingerprint(name));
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
