#pragma once

#include "core/cards/completion/completer.h"
#include "core/cards/themes/mechanic.h"

namespace triptych::cards {

/// What a set asks of one card.
struct CardTheme {
    /// Null for none.
    const Archetype* archetype = nullptr;
    const Mechanic* mechanic = nullptr;
};

/// Completes cards with their set's mechanics and archetypes.
class SetThemes {
public:
    /// Reads the keywords that have a share, that an archetype names, or that the request asks for or leans on.
    SetThemes(const CardModel& model, const CompletionRequest& request);

    /// Each result has a theme by chance, at the rate that would give a whole set its shares.
    std::vector<Completion> complete(const CompletionRequest& request, const Job& job) const;
    std::vector<Completion> complete(CompletionRequest request, const CardTheme& theme, const Job& job) const;

    /// A theme for each card, so that the set gets each mechanic's share as far as its blank cards suit it.
    std::vector<CardTheme> allot(const CardSet& set, Random& random) const;
    /// A sentence for each mechanic of which the set has less than its share.
    std::vector<std::string> findShortfalls(const CardSet& set) const;

private:
    const Mechanic* mechanicNamed(std::string_view words) const;
    const Archetype* drawArchetype(const Face& face, Random& random) const;
    /// The archetype's, if it suits the face.
    const Mechanic* mechanicOf(const Archetype* archetype, const Face& face) const;
    const Mechanic* drawMechanic(const Face& face, Random& random) const;

    const CardModel* model_;
    std::shared_ptr<const SetContext> set_;
    std::vector<Mechanic> mechanics_;
    /// Of each mechanic, from 0 to 1.
    std::vector<double> shares_;
};

/// completeCard(), with the themes of the request's set.
std::vector<Completion> completeInSet(const CardModel& model, const CompletionRequest& request, const Job& job = {});

} // namespace triptych::cards
