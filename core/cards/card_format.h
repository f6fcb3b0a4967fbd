#pragma once

#include "core/cards/record.h"

#include <optional>

namespace triptych::cards {

/// What a format can hold besides the game's own fields.
struct Capacity {
    bool art = false;
    bool keywords = false;
    bool title = false;
    bool extraColumns = false;
    /// Starts the names of what this format's reader preserves.
    std::string_view ownData;
    /// Flavour text, artist and notes.
    bool notes = false;
    /// A field that follows from the cost, on a card that has none yet.
    bool amountsWithoutCost = true;
    std::size_t faces = 26;
    /// Italics and bold in rules text.
    bool emphasis = false;
};

struct CardFormat {
    std::string_view title;
    /// Only the first is written.
    std::vector<std::string_view> suffixes;
    void (*read)(const std::filesystem::path& file, Import& into) = nullptr;
    /// Null if it is only read.
    void (*write)(const CardSet& set, const std::filesystem::path& file) = nullptr;
    /// Nothing if it holds everything.
    std::optional<Capacity> capacity;
    /// Whether writing gives back all that was read, so that a file may be written over itself.
    bool isLossless = false;
    /// For a format that can be a folder: whether the path is one, or the main file of one.
    bool (*isFolder)(const std::filesystem::path& path) = nullptr;
    /// For a program that shows pictures of cards: whether it needs one of this card, and where files and pictures go.
    bool (*needsPicture)(const CardSet& set, std::size_t card) = nullptr;
    std::string_view placeForFile;
    std::string_view placeForPictures;
};

/// "This format leaves out …", naming only what the set really has; "" if nothing is lost.
std::string describeOmissions(const CardSet& set, const Capacity& capacity);

} // namespace triptych::cards
