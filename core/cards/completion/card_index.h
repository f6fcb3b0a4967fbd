#pragma once

#include "core/cards/completion/set_context.h"

namespace triptych::cards {

/// A user's database of real cards, searchable by likeness.
class CardIndex {
public:
    struct Neighbor {
        Face face;
        /// From 0 to 1: mostly of the rules text and its quantities, and a little of the other fields.
        double likeness = 0;
    };

    explicit CardIndex(CardSet database);

    const Schema& schema() const { return *schema_; }
    std::size_t size() const { return faces_.size(); }
    /// The most alike first.
    std::vector<Neighbor> nearest(const Face& face, std::size_t count) const;

private:
    std::shared_ptr<const Schema> schema_;
    std::vector<Face> faces_;
    std::vector<Gist> gists_;
    std::vector<std::vector<int>> quantities_;
};

} // namespace triptych::cards
