#pragma once

#include "core/cards/frame/frame.h"
#include "core/cards/printed_text.h"

namespace triptych::cards {

/// What a frame can show of a face, or depend on: its fields, what its game makes of them, and facts of its set.
class FrameValues {
public:
    /// The schema and the face must outlive this.
    FrameValues(const Schema& schema, const Face& face, const std::vector<Keyword>& keywords = {});

    void add(const std::string& key, std::string value) { values_[key] = std::move(value); }

    const Schema& schema() const { return *schema_; }
    const Face& face() const { return *face_; }
    /// Empty if there is no such value.
    const std::string& operator[](const std::string& key) const;
    bool meets(const Condition& condition) const;
    /// With values in place of "[key]", or "" if it has such keys and all are empty.
    std::string filled(std::string_view text) const;

    /// Those that are no field.
    std::vector<std::string> derivedKeys() const;

private:
    const Schema* schema_;
    const Face* face_;
    std::map<std::string, std::string> values_;
};

/// The keys between square brackets.
std::vector<std::string> keysIn(std::string_view text);
/// The game's fields, the set's extra columns and the derived values.
std::vector<std::string> frameKeysOf(const CardSet& set);

/// The first that suits a card with this many faces on the side.
const FrameLayout& layoutFor(const FrameTemplate& frame, const FrameValues& values, std::size_t faces);

} // namespace triptych::cards
