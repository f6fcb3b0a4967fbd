#pragma once

#include "core/cards/completion/card_model.h"

namespace triptych::cards {

/// What a brief asks for.
struct Wishes {
    /// The given fields, and those that the brief states.
    Face face;
    /// Its words, for a model that reads them itself.
    Tokens tokens;
    std::vector<const Effect*> effects;
    /// Words that the rules text is to have.
    std::vector<std::string> words;
    /// What it should have in some form: each is a list of forms, parted by "|".
    std::vector<std::string> terms;
    /// Its other words that rules texts use. A text that has them is likelier to be what was meant.
    std::vector<std::string> topics;
    /// What the brief calls the card, if that says more than its type does: the "relic" of "a relic that mills".
    std::string subject;
    /// Why the brief, or all that it says the card does, changes nothing; or "".
    std::string whyUnused;
};

/// Fields, keywords and subtypes are taken by their names, and effects as the Glossary and the WordSense read them.
Wishes readBrief(const Language& language, const Face& given);

/// The same for a face as the designer wrote it.
std::string whyBriefIsUnused(const Language& language, Face face);

/// Sets a blank field, unless that contradicts the others. Returns whether the face has the value.
bool suggest(const Schema& schema, Face& face, const std::string& key, const std::string& value);

/// Whether a word of a brief is a keyword wherever it stands. The "storm" of "a storm spirit" is none.
bool isEverydayKeyword(const Language& language, const std::string& word);

/// Whether enough cards have this keyword or subtype for a model to know it.
bool isWellKnown(const std::map<std::string, WordUsage>& usages, const std::string& word);

} // namespace triptych::cards
