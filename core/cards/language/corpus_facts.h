#pragma once

#include "core/cards/game_rules.h"

#include <cstdint>
#include <span>

namespace triptych::cards {

class Phrasebook;

/// What a model's file remembers of the real cards: hashes and counts, never their text.
struct CorpusFacts {
    /// Sorted.
    std::vector<std::uint64_t> textHashes;
    std::vector<std::uint64_t> nameHashes;
    /// Keywords are in lower case.
    std::map<std::string, WordUsage> keywords;
    std::map<std::string, WordUsage> subtypes;
    /// Null for a game of so few cards that most good phrases would be missing from it.
    std::shared_ptr<const Phrasebook> phrases;

    static CorpusFacts gather(const GameRules& rules, std::span<const Face> faces);

    bool isRealText(const GameRules& rules, const Face& face) const;
    bool isRealName(std::string_view name) const;
    /// Whether the name claims a subtype that the card has nothing to do with, as "Youthful Sliver" on a Human.
    bool isMisnamed(const Face& face) const;

    std::string serializeUsage() const;
    void parseUsage(const std::string& json);
};

/// The keywords that a card has by itself, in lower case: "flying" and "kicker" from "Flying\nKicker {2}".
std::vector<std::string> keywordsOf(std::string_view canonicalText);

} // namespace triptych::cards
