#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace triptych::cards {

/// The English words that have a vector, each with its row.
class Lexicon {
public:
    /// The rows before those of the words.
    enum Mark { Padding, Start, End, Unknown, Marks };

    Lexicon() = default;
    /// In lower case, and sorted.
    explicit Lexicon(std::vector<std::string> words);

    const std::vector<std::string>& words() const { return words_; }

    /// The row of a word in lower case, or else of the word that it is a form of, or else Unknown.
    int find(std::string_view word) const;
    /// The rows of a text's words, between Start and End. "Stormcaller" is read as two words.
    std::vector<int> rowsOf(std::string_view text) const;

private:
    int findExactly(std::string_view word) const;

    std::vector<std::string> words_;
};

/// A text's words and commas, in lower case, with "'s" as a word of its own.
std::vector<std::string> plainWordsOf(std::string_view text);

} // namespace triptych::cards
