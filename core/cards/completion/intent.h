#pragma once

#include "core/cards/completion/brief.h"
#include "core/cards/completion/connotation.h"
#include "core/cards/completion/prompt.h"

namespace triptych::cards {

std::vector<std::string> rolesOf(const GameRules& rules);

/// What a card is for, as its role, its brief, its name and its flavour text say.
class Intent {
public:
    /// Throws Error, listing the roles, if the face has an unknown one.
    Intent(const Language& language, const Face& given);

    /// Whether drafts must do something, which few may.
    bool isDemanding() const { return !wishes_.effects.empty() || !wishes_.words.empty(); }
    /// As the model is to read it. Empty if there is none that it can use.
    const Tokens& brief() const { return wishes_.tokens; }
    const Connotation& connotation() const { return connotation_; }

    /// With `leads`, the text is begun for the model, even where it knows the effect's tag.
    Prompt draw(bool leads, Random& random) const;
    /// Toward what the brief calls the card: "boots that give haste" are not to be named a Blade.
    std::map<TokenId, double> boostsOfName() const;
    /// How many of the things asked for the face does not do.
    int countMisses(Face face) const;
    /// How many of the brief's terms the face has in no form.
    int countUnsaid(const Face& face) const;
    /// How well the face suits all that is only suggested, in nats.
    double fit(const Face& face) const;

private:
    /// Whether this way to an outline gives fields that a way to one of the results gives too.
    bool suitsDeeds(const Effect& effect, const Prompt& way) const;
    void follow(const Effect& effect, bool leads, Prompt& prompt, Random& random) const;
    /// Whether a trigger that was asked for triggers none of the other effects that were.
    bool isDisjointed(const Face& face) const;

    const Language* language_;
    const Schema* schema_;
    Wishes wishes_;
    Connotation connotation_;
};

} // namespace triptych::cards
