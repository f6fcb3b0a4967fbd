#pragma once

#include "core/cards/language/example.h"
#include "core/cards/language/vocabulary.h"
#include "core/common/random.h"

#include <string>

namespace triptych::cards {

/// How cards are shown to a network.
enum class Recipe {
    /// The encoder reads the given fields in order; the decoder writes only the blank ones.
    Studio,
    /// Mystical Tutor: the encoder reads shuffled fields with missing-field tokens; the decoder writes the whole card.
    Paper,
    /// The same without missing-field tokens.
    PaperStandard
};

std::string recipeName(Recipe recipe);
/// Throws Error.
Recipe parseRecipe(std::string_view name);

/// A card in tokens, one entry for each modelled field in the schema's order.
struct EncodedField {
    const Field* field = nullptr;
    Tokens tokens;
    bool isBlank = false;
};
using EncodedCard = std::vector<EncodedField>;

/// Absent fields come out blank. The result points into the schema.
EncodedCard encodeCard(const Schema& schema, const Vocabulary& vocabulary, const Face& face);

/// Whether the field is one that the paper's cards have: not the name, and nothing hidden or derived.
bool isPaperField(const Field& field);

/// What the encoder reads. `mentions` are tags and words that the blank rules text should have.
Example encoderInput(const EncodedCard& card, const Vocabulary& vocabulary, Recipe recipe, const Tokens& mentions,
                     Random& random);

/// Whether the decoder writes this field.
bool isDecoded(const EncodedField& field, Recipe recipe);

/// Adds the decoder's steps for one field, each with this weight.
void appendField(Example& example, const EncodedField& field, const Vocabulary& vocabulary, float weight);

/// Blanks whole fields of a finished card at random, as the recipe does in training.
void corrupt(EncodedCard& card, Recipe recipe, Random& random);

/// Now and then takes a word that occurs only once for the unknown one. A model that keeps every word of a few cards
/// would otherwise never meet a new word before its designer types one.
EncodedCard withRareWordsHidden(EncodedCard card, const Vocabulary& vocabulary, Random& random);

/// One or two words of the text, preferring rare ones, which are the keywords and mechanics.
Tokens drawMention(const Tokens& text, const Vocabulary& vocabulary, Random& random);

/// The example of a card whose fields have been blanked.
Example exampleOf(const EncodedCard& card, const Vocabulary& vocabulary, Recipe recipe, const Tokens& mentions,
                  Random& random);

/// A freshly corrupted training example of a finished card.
Example trainingExample(EncodedCard card, const Vocabulary& vocabulary, Recipe recipe, Random& random);

} // namespace triptych::cards
