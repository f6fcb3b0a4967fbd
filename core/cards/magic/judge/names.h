#pragma once

#include "core/cards/completion/judge.h"

namespace triptych::cards {

/// Learns from `training` which kind of card a name goes with, and from `all` which words of real names are missing
/// from a dictionary's lower-case `words`.
void learnNames(std::span<const Face> training, std::span<const Face> all, const std::set<std::string>& words,
                JudgeTables& tables);

/// Refers to the tables.
class NameSense {
public:
    explicit NameSense(const JudgeTables& tables);

    std::vector<Guess> guess(const std::string& name) const;
    double fit(const Face& face) const;
    bool hasCoinedWord(const std::string& name) const;

private:
    std::span<const float> weights_;
    std::span<const std::uint64_t> coinedWords_;
};

/// Whether the faces are alike as far as a name can tell: both Equipment, say, or both instants or sorceries.
bool isSameKind(const Face& first, const Face& second);

} // namespace triptych::cards
