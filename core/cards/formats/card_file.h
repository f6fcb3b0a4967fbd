#pragma once

#include "core/cards/formats/record.h"

#include <span>

namespace triptych::cards {

struct CardFormat {
    std::string_view title;
    std::vector<std::string_view> suffixes;
    bool isWritable = false;
};

/// Triptych's own first.
std::span<const CardFormat> cardFormats();
/// The suffix that names the file's format. A Magic Set Editor folder, and the "set" in one, count as ".mse-set".
std::string cardSuffixOf(const std::filesystem::path& file);
bool isCardFile(const std::filesystem::path& file);

/// Reads a file in the format that its suffix names, or every card file in a folder. A .cardset brings its own game;
/// all else is read as `schema`'s. Throws Error if the file as a whole cannot be read.
Import readCardFile(const std::filesystem::path& file, std::shared_ptr<const Schema> schema, const Job& job = {});

/// Writes atomically, in the format that the suffix names. Returns a sentence on what that format leaves out, or "".
std::string writeCardFile(const CardSet& set, const std::filesystem::path& file);

} // namespace triptych::cards
