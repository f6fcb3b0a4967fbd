#pragma once

#include "core/cards/completion/completer.h"
#include "core/cards/completion/decoder.h"
#include "core/cards/completion/prompt.h"

namespace triptych::cards {

/// Unless the designer wants it wild, a rules text should read as today's cards do, be as long as its rarity allows,
/// and have nothing that belongs to some other set.
class HouseStyle {
public:
    HouseStyle(const Language& language, const CompletionRequest& request);

    /// Asks the model for that. Later rounds ask for less, in case the style is what stands in the way.
    Tokens drawTags(const Prompt& prompt, std::span<const std::string> keywords, int round, Random& random) const;
    /// To add to the log-probabilities of the field's tokens: a legend is seldom wanted unless it is asked for.
    void addBoosts(const Field& field, std::map<TokenId, double>& boosts) const;
    /// How often the draft departs from it all the same. What the designer asked for is not held against it.
    int countOddities(const Draft& draft) const;

private:
    int countBorrowings(const Draft& draft) const;
    bool straysFromColors(const Face& face) const;

    const Language* language_;
    const CompletionRequest* request_;
    bool isWild_;
    /// Whether the model writes the whole text.
    bool applies_;
};

} // namespace triptych::cards
