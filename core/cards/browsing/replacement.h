#pragma once

#include "core/cards/editing.h"

#include <memory>

class QRegularExpression;

namespace triptych::cards {

/// Find and replace. Both texts are taken letter for letter.
class Replacement {
public:
    struct Options {
        /// Without it, a capital at the start of what is found carries over to what replaces it.
        bool matchesCase = false;
        bool wholeWords = false;
    };
    struct Change {
        std::string label;
        std::string before;
        std::string after;
    };

    Replacement(const std::string& sought, std::string substitute, Options options);

    std::string in(const std::string& text) const;
    /// Changes these entries of each face as if the designer had typed the result.
    std::vector<Change> apply(const Schema& schema, Card& card, std::span<const Entry> entries) const;

private:
    std::shared_ptr<const QRegularExpression> sought_;
    std::string substitute_;
    bool keepsCapital_;
};

/// Whether an entry holds words, as costs, numbers and rarities do not.
bool holdsWords(const Schema& schema, const Entry& entry);

} // namespace triptych::cards
