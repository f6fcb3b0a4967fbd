#pragma once

#include "core/cards/card_set.h"
#include "core/cards/flavor/flavor_model.h"
#include "core/common/job.h"

namespace triptych::cards {

struct FlavorRequest {
    /// Its name, types and colours steer the lines. Its own flavour text is not offered again.
    Face face;
    /// The only proper nouns that a line may have.
    World world;
    int count = 1;
    std::uint64_t seed = 0;
    /// Lines that other cards have.
    std::set<std::string> taken;
};

/// Drafts as the network writes them, with stand-ins for proper nouns.
struct FlavorDraft {
    Words words;
    LineStyle style;
    double logProbability = 0;
};
std::vector<FlavorDraft> draftFlavor(const FlavorModel& model, const FlavorRequest& request, int count, Random& random,
                                     const Job& job = {});

struct FlavorOffer {
    std::string text;
    Words words;
};
/// The best of many drafts first. None is a near copy of a real line, so there may be fewer than asked for.
std::vector<FlavorOffer> writeFlavor(const FlavorModel& model, const GameRules& rules, FlavorRequest request,
                                     const Job& job = {});

/// Marks it as the model's.
void giveFlavor(Face& face, std::string text);

/// These cards with a line on each front that has a name, room, and no flavour text but the model's. No two are alike.
std::map<std::size_t, Card> flavorCards(const FlavorModel& model, const CardSet& set,
                                        std::span<const std::size_t> places, std::uint64_t seed, const Job& job = {});

} // namespace triptych::cards
