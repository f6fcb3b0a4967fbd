#pragma once

#include "core/cards/card.h"

#include <cstdint>

namespace triptych::cards {

/// Plain text, and how each of its bytes is set.
struct StyledText {
    enum Style : std::uint8_t { Italic = 1, Bold = 2 };

    std::string plain;
    std::vector<std::uint8_t> styles;

    bool operator==(const StyledText&) const = default;
};

/// Reads *italics*, **bold**, and the tags i, em, b and strong. A mark that encloses no words stays.
StyledText parseMarks(std::string_view marked);
bool isMarkTag(std::string_view text);
/// Tags are closed at the end of each line.
std::string withTags(const StyledText& text);

/// The face's rules text, with those of its emphases whose words it still has.
StyledText styledTextOf(const Face& face);
std::vector<Emphasis> emphasesOf(const StyledText& text);

/// The rules text as a designer types it: with asterisks, or with tags where those would be ambiguous.
std::string markedTextOf(const Face& face);
/// Moves the marks of the face's rules text into its emphases, so that models, checks and files get plain words.
void takeMarks(Face& face);

} // namespace triptych::cards
