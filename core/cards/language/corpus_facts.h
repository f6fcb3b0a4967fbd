#pragma once

#include "core/cards/schema.h"

#include <array>
#include <cstdint>
#include <span>

namespace triptych::cards {

/// What a model's file remembers of the real cards: hashes and counts, never their text.
struct CorpusFacts {
    /// How a keyword or a subtype is used.
    struct Usage {
        int cards = 0;
        int onSpells = 0;
        /// Among cards of exactly one colour, in the order WUBRG.
        std::array<int, 5> byColor{};
    };

    /// Sorted.
    std::vector<std::uint64_t> textHashes;
    std::vector<std::uint64_t> nameHashes;
    /// Keywords are in lower case.
    std::map<std::string, Usage> keywords;
    std::map<std::string, Usage> subtypes;

    static CorpusFacts gather(std::span<const Face> faces);

    bool isRealText(const Face& face) const;
    bool isRealName(std::string_view name) const;

    std::string serializeUsage() const;
    void parseUsage(const std::string& json);
};

/// The keywords that the face has by itself, in lower case: "flying" and "kicker" from "Flying\nKicker {2}".
std::vector<std::string> keywordsOf(const Face& face);

} // namespace triptych::cards
