#pragma once

#include "core/cards/completion/card_model.h"

namespace triptych::cards {

/// Which tokens may come next in one field, given the rest of the card. Decoding draws only from these, so it cannot
/// give a malformed cost, an unknown word, or power on a sorcery.
class FieldGrammar {
public:
    /// `face` holds the given fields and those decoded so far. The designer wrote the field's first `given` tokens.
    FieldGrammar(const Language& language, const Field& field, Face face, std::size_t given);

    /// `token` is one of the field's own, or its end.
    bool allows(const Tokens& written, TokenId token) const;

private:
    bool mayEnd(const Tokens& written) const;
    bool mayFollow(const Tokens& written, TokenId token) const;
    bool mayFollowInName(const Tokens& written, TokenId token) const;
    Face with(const Tokens& written) const;

    const Language* language_;
    const Field* field_;
    Face face_;
    std::size_t longest_;
    bool belongs_;
    const GameRules* rules_;
    GameRules::Naming naming_;
    /// For a short field, a test of its whole value so far is cheap enough to make for every token.
    bool isShort_;
};

} // namespace triptych::cards
