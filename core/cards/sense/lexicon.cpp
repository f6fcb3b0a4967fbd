#include "core/cards/sense/lexicon.h"

#include "core/cards/language/word_forms.h"
#include "core/io/text.h"

#include <algorithm>

namespace triptych::cards {

Lexicon::Lexicon(std::vector<std::string> words) : words_(std::move(words)) {}

int Lexicon::findExactly(std::string_view word) const {
    const auto found = std::ranges::lower_bound(words_, word);
    return found != words_.end() && *found == word ? Marks + static_cast<int>(found - words_.begin()) : Unknown;
}

int Lexicon::find(std::string_view word) const {
    for (const std::string& form : formsOf(word)) {
        if (const int row = findExactly(form); row != Unknown) {
            return row;
        }
    }
    return Unknown;
}

std::vector<int> Lexicon::rowsOf(std::string_view text) const {
    constexpr std::size_t kMostWords = 40;
    constexpr std::size_t kShortestPart = 4;
    std::vector<int> rows{Start};
    for (const std::string& word : plainWordsOf(text)) {
        if (rows.size() > kMostWords) {
            break;
        }
        rows.push_back(find(word));
        for (std::size_t cut = kShortestPart - 1; rows.back() == Unknown && cut + kShortestPart <= word.size(); ++cut) {
            const int first = findExactly(word.substr(0, cut));
            if (const int second = find(word.substr(cut)); first != Unknown && second != Unknown) {
                rows.back() = first;
                rows.push_back(second);
            }
        }
    }
    rows.push_back(End);
    return rows;
}

std::vector<std::string> plainWordsOf(std::string_view text) {
    std::string plain = replaceAll(toLower(text), "’", "'");
    std::ranges::replace_if(plain, [](char mark) { return std::string_view("-.!?:;\"()*_").contains(mark); }, ' ');
    plain = replaceAll(replaceAll(plain + " ", ",", " , "), "—", " ");
    return splitWords(replaceAll(replaceAll(plain, "s' ", "s's "), "'s ", " 's "));
}

} // namespace triptych::cards
