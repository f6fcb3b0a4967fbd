#pragma once

#include "core/cards/language/corpus_facts.h"

namespace triptych::cards {

/// How real cards are worded, as hashes. A network that knows each next word still joins halves of two sentences, or
/// writes a clause that belongs beside another, and this tells where a draft leaves the beaten path.
///
/// A clause runs from one punctuation mark to the next, with numbers, symbols, colours, subtypes and keywords made
/// alike.
class Phrasebook {
public:
    struct Tables {
        /// Sorted: the clauses that two cards have, what follows what, and how names use their words.
        std::vector<std::uint64_t> phrases;
        /// Side by side, and sorted by the first: a clause, and a word that cards with it have elsewhere.
        std::vector<std::uint64_t> dependents;
        std::vector<std::uint64_t> companions;
    };

    /// Throws Error if the tables do not match.
    explicit Phrasebook(Tables tables);
    /// `facts` has the keywords and subtypes of the faces.
    static Phrasebook gather(const GameRules& rules, const CorpusFacts& facts, std::span<const Face> faces);

    const Tables& tables() const { return tables_; }

    /// The clauses of the face's text that it repeats, that no two real cards have, that they have only beside a word
    /// that the face lacks, or that start as none does in that place. A common is compared with commons, and an
    /// uncommon with both.
    std::vector<std::string> oddClauses(const GameRules& rules, const CorpusFacts& facts, const Face& face) const;
    /// Whether three real cards of the face's kind use each word of the name in such a place, and link them so.
    bool isIdiomatic(const GameRules& rules, const Face& face, const std::string& name) const;

private:
    Tables tables_;
};

} // namespace triptych::cards
