#pragma once

#include "core/cards/completion/card_model.h"
#include "core/cards/completion/glossary.h"
#include "core/cards/sense/word_sense.h"

namespace triptych::cards {

/// What a card's name and flavour text suggest of the rest. Any field that is given overrules it.
class Connotation {
public:
    /// Either text may be empty.
    Connotation(const Language& language, const std::string& name, const std::string& flavor);

    bool isEmpty() const { return readings_.empty(); }

    /// Gives the face a likely type line, as far as it has none.
    void outline(Face& face, Random& random) const;
    /// What the glossary says that a card of this name does, if the face can be such a card.
    std::vector<const Effect*> deeds(Face face) const;
    /// Something that real cards with such words are apt to do, or null.
    const Effect* drawEffect(Random& random) const;
    /// Those that most of them have.
    std::vector<std::string> keywords() const;
    /// To add to the log-probabilities of the field's tokens.
    std::map<TokenId, double> boosts(const Field& field) const;
    /// How well a finished face suits the words, in nats.
    double fit(const Face& face) const;

private:
    struct Reading {
        Associations associations;
        double weight = 1;
    };

    /// Gives the face all the fields that the name means, or none. Returns which.
    bool takeMeaning(Face& face) const;

    const Language* language_;
    std::string name_;
    Meaning meaning_;
    /// The name's comes first.
    std::vector<Reading> readings_;
};

} // namespace triptych::cards
