#include "core/cards/language/brief_tokens.h"

#include "core/cards/language/word_forms.h"
#include "core/cards/rules_text.h"
#include "core/common/mapped.h"
#include "core/io/text.h"

#include <algorithm>
#include <ranges>

namespace triptych::cards {
namespace {

/// Each adds to the weights' size, and to the time of every step.
constexpr std::size_t kMostTags = 450;
constexpr std::size_t kFewestUses = 5;

std::string tagOf(const std::string& word) {
    return "word " + word;
}

std::vector<std::string> wordsOf(std::string_view brief) {
    return splitRulesText(replaceAll(toLower(brief), "’", "'"));
}

TokenId tokenOf(const Vocabulary& vocabulary, const std::string& word) {
    const std::vector<std::string> forms = formsOf(word);
    for (const std::string& form : forms) {
        for (const TokenId token : {vocabulary.find(form), vocabulary.findTag(tagOf(form))}) {
            if (token != Vocabulary::kUnknown) {
                return token;
            }
        }
    }
    for (const std::string& form : forms) {
        if (const TokenId token = vocabulary.findInNames(capitalised(form)); vocabulary.count(token) > 0) {
            return token;
        }
    }
    return Vocabulary::kUnknown;
}

} // namespace

bool readsBriefs(const Vocabulary& vocabulary) {
    return vocabulary.findTag(tag::kBrief) != Vocabulary::kUnknown;
}

Tokens encodeBrief(const Vocabulary& vocabulary, std::string_view brief) {
    const TokenId bracket = vocabulary.findTag(tag::kBrief);
    const std::vector<std::string> words = wordsOf(brief);
    if (bracket == Vocabulary::kUnknown || words.empty()) {
        return {};
    }
    Tokens tokens{bracket};
    for (const std::string& word : words | std::views::take(kMostWordsOfBrief)) {
        tokens.push_back(tokenOf(vocabulary, word));
    }
    tokens.push_back(bracket);
    return tokens;
}

bool isWordOfBriefs(const Vocabulary& vocabulary, const std::string& word) {
    const TokenId token = tokenOf(vocabulary, word);
    return readsBriefs(vocabulary) && token != Vocabulary::kUnknown && token < vocabulary.nameStart();
}

std::map<std::string, std::vector<std::size_t>> tagsOfBriefs(std::span<const std::string> briefs,
                                                             const std::set<std::string>& rulesWords) {
    const auto words = mapped(briefs, wordsOf);
    const auto said = words | std::views::join | std::ranges::to<std::set>();
    std::map<std::string, std::vector<std::size_t>> uses;
    for (std::size_t brief = 0; brief < briefs.size(); ++brief) {
        for (const std::string& word : words[brief]) {
            std::vector<std::string> forms = formsOf(word);
            if (std::ranges::none_of(forms, [&](const std::string& form) { return rulesWords.contains(form); })) {
                // "Kills" and "killed" go by "kill".
                std::erase_if(forms, [&](const std::string& form) { return !said.contains(form); });
                uses[tagOf(forms.back())].push_back(brief);
            }
        }
    }
    auto counts = mapped(uses, [](const auto& use) { return use.second.size(); });
    std::ranges::sort(counts, std::greater());
    const std::size_t fewest = std::max(kFewestUses, counts.size() > kMostTags ? counts[kMostTags] + 1 : 0);
    std::erase_if(uses, [&](const auto& use) { return use.second.size() < fewest; });
    return uses;
}

} // namespace triptych::cards
