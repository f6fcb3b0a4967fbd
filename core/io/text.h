#pragma once

#include <triptych/error.h>

#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace triptych {

/// UTF-8 with "\n" line ends and no byte-order mark, from UTF-8, UTF-16, UTF-32 or Windows-1252 with any line ends.
/// Throws Error, naming `file`, if the bytes are not text.
std::string decodeText(std::string_view bytes, const std::filesystem::path& file = {});
std::string readTextFile(const std::filesystem::path& file);

/// The line and column of a byte offset.
Place placeAt(std::string_view text, std::size_t offset, const std::filesystem::path& file);

/// Every piece between separators, empty ones too.
std::vector<std::string_view> split(std::string_view text, char separator);
/// Lines without their ends. A final line end starts no further line.
std::vector<std::string_view> splitLines(std::string_view text);
/// The pieces between runs of white space.
std::vector<std::string> splitWords(std::string_view text);
std::string join(std::span<const std::string> pieces, std::string_view separator);

/// Without white space, no-break spaces included, at either end.
std::string_view trim(std::string_view text);
/// Changes ASCII letters only, so it keeps the length and ignores the locale.
std::string toLower(std::string_view text);
std::string toUpper(std::string_view text);
std::string replaceAll(std::string text, std::string_view from, std::string_view to);

/// A finite number with a decimal point or comma, under any locale; nothing if the text is anything else.
std::optional<double> parseNumber(std::string_view text);
std::optional<int> parseInteger(std::string_view text);

} // namespace triptych
