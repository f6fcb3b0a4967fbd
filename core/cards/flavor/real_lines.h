#pragma once

#include "core/cards/flavor/flavor_words.h"

#include <cstdint>

namespace triptych::cards {

/// Two lines are near copies if they share one of these: a run of six words, or a sentence of four words or more but
/// for one word that is changed, added or left out, or a whole line. Marks do not count.
std::vector<std::uint64_t> copyMarksOf(const Words& line);

/// What a flavour model remembers of real lines. It is a Bloom filter, so it holds no text, never misses a copy, and
/// takes a few new lines for copies.
class RealLines {
public:
    RealLines();
    /// Throws Error if there are none.
    explicit RealLines(std::vector<std::uint64_t> bits);

    const std::vector<std::uint64_t>& bits() const { return bits_; }

    void forbid(const Words& line);
    bool isNearCopy(const Words& line) const;

    /// Notes the line's runs of three words as English.
    void attest(const Words& line);
    /// The share of the line's runs of three that are.
    double attestedShare(const Words& line) const;

private:
    void insert(std::uint64_t hash);
    bool contains(std::uint64_t hash) const;

    std::vector<std::uint64_t> bits_;
};

} // namespace triptych::cards
