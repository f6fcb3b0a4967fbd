#pragma once

#include "core/cards/card_set.h"

#include <cstdint>
#include <map>
#include <set>

namespace triptych::cards {

/// The words of a face's rules text, in pairs, with every number and symbol made alike. Sorted.
using Gist = std::vector<std::uint64_t>;
Gist gistOf(const GameRules& rules, const Face& face);
/// From 0 to 1, which means that they differ in numbers at most.
double similarity(const Gist& first, const Gist& second);

/// What completion needs to know of a set: what it leans toward, and what it already has.
struct SetContext {
    std::vector<Keyword> ownKeywords;
    Archetypes archetypes;
    World world;
    /// The faces that have one of `ownKeywords`, without their art.
    std::vector<Face> keywordExamples;
    int faceCount = 0;
    std::map<std::string, int> subtypeCounts;
    std::map<std::string, int> keywordCounts;
    std::set<std::uint64_t> names;
    std::vector<Gist> gists;

    static SetContext of(const CardSet& set);
    void add(const GameRules& rules, const Face& face);
    /// Notes only the name and the text.
    void avoid(const GameRules& rules, const Face& face);
    /// Whether a card here has this name, or more than a few words of nearly this text.
    bool hasName(std::string_view name) const;
    bool hasNearly(const Gist& gist) const;
};

} // namespace triptych::cards
