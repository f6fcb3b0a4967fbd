#pragma once

#include "core/cards/language/example.h"
#include "core/cards/language/vocabulary.h"

namespace triptych::cards {

/// A line as the flavour model reads it: words in lower case, marks, "'s", and stand-ins in angle brackets.
using Words = std::vector<std::string>;

namespace stand_in {
inline const std::string kPerson = "<person>";
inline const std::string kPlace = "<place>";
/// With its "the".
inline const std::string kFaction = "<faction>";
} // namespace stand_in

enum class LineLength { Short, Medium, Long };

/// What a line is to be like, besides suiting its card.
struct LineStyle {
    LineLength length = LineLength::Short;
    bool isSpoken = false;
    /// A word that it is to have, or "".
    std::string word;
};

/// Splits into words and marks, and keeps their case.
Words splitProse(std::string_view text);
/// With the spaces and capitals of a sentence.
std::string joinProse(const Words& words);
bool endsSentence(std::string_view word);
/// Whether it is no mark and no stand-in.
bool isPlainWord(std::string_view word);
/// Whether it is a word like "the" and "never", which says nothing of a subject.
bool isFunctionWord(std::string_view word);

/// The schema that a flavour model's file carries. Its field `kWordsKey` holds the vocabulary.
std::shared_ptr<const Schema> flavorSchema();
inline const std::string kWordsKey = "words";
/// The tokens that describe a card or a style, and are no words.
Words cueMarkers();

/// The words of the face's name and subtypes that the model knows, or of which it knows a stem.
Words subjectsOf(const Vocabulary& vocabulary, const Face& face);
/// What the encoder reads.
Tokens cuesFor(const Vocabulary& vocabulary, const Face& face, const LineStyle& style);
/// Only the line and its end are scored.
Example lineExample(const Vocabulary& vocabulary, const Tokens& cues, const Words& line);
/// The token that the decoder is started with.
TokenId lineStart(const Vocabulary& vocabulary);

} // namespace triptych::cards
