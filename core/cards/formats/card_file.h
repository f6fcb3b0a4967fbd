#pragma once

#include "core/cards/card_format.h"

#include <span>

namespace triptych::cards {

/// Triptych's own first.
std::span<const CardFormat> cardFormats();
/// By the path's suffix. Null if it is in none.
const CardFormat* cardFormatOf(const std::filesystem::path& file);
bool isCardFile(const std::filesystem::path& file);
bool isWritableCardFile(const std::filesystem::path& file);
/// The id of the one game whose cards the format holds, or "".
std::string gameOf(const CardFormat& format);

/// Reads a file in the format that its suffix names, or every card file in a folder. A .cardset brings its own game;
/// all else is read as `schema`'s. Throws Error if the file as a whole cannot be read.
Import readCardFile(const std::filesystem::path& file, std::shared_ptr<const Schema> schema, const Job& job = {});

/// Writes atomically, in the format that the suffix names. Returns a sentence on what that format leaves out, or "".
std::string writeCardFile(const CardSet& set, const std::filesystem::path& file);

} // namespace triptych::cards
