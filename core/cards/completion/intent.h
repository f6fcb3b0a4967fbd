#pragma once

#include "core/cards/completion/card_model.h"

namespace triptych::cards {

std::vector<std::string> rolesOf(const GameRules& rules);

/// How one draft is set going.
struct Prompt {
    /// The given fields, and some that were blank.
    Face face;
    /// The start of the rules text.
    std::string opening;
    /// Words and pairs of words that the rules text is to have.
    std::vector<std::string> mentions;
};

/// What a card is for, as its role, its brief and its name say. A brief is read by the game's hand-written cues and
/// by the words that the model knows.
class Intent {
public:
    /// Throws Error, listing the roles, if the face has an unknown one.
    Intent(const Language& language, Face given);

    /// Whether drafts must do something, which few may.
    bool isDemanding() const { return !effects_.empty() || !words_.empty(); }
    /// Why the face's brief, or all that it says the card does, changes nothing; or "".
    const std::string& whyBriefIsUnused() const { return whyUnused_; }

    Prompt draw(Random& random) const;
    /// How many of the things asked for the face does not do.
    int countMisses(const Face& face) const;

private:
    void readRole();
    void readBrief();
    void readName();
    /// These take one word of a brief, and say whether it meant anything.
    bool readSubject(const std::string& word);
    bool readDetail(const std::string& word);
    /// Sets a blank field, unless that contradicts the others.
    bool suggest(Face& face, const std::string& key, const std::string& value) const;
    void follow(const Effect& effect, Prompt& prompt, Random& random) const;

    const Language* language_;
    const Schema* schema_;
    Face given_;
    /// `given_`, with the fields that the brief states.
    Face stated_;
    std::vector<const Effect*> effects_;
    std::vector<std::string> words_;
    /// What tells the kind of card: its name, or what the brief calls it.
    std::string title_;
    std::string whyUnused_;
};

/// The same as an Intent says, for a face as the designer wrote it.
std::string whyBriefIsUnused(const Language& language, Face face);

} // namespace triptych::cards
