#include "core/io/text.h"

#include "core/io/encoding.h"
#include "core/io/files.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <limits>

namespace triptych {
namespace {

constexpr std::string_view kWhiteSpace = " \t\n\r\f\v";
constexpr std::string_view kNoBreakSpace = "\u00a0";

bool startsWithSpace(std::string_view text) {
    return !text.empty() && (kWhiteSpace.contains(text.front()) || text.starts_with(kNoBreakSpace));
}

std::string shiftLetters(std::string_view text, char from, char to) {
    std::string shifted(text);
    for (char& letter : shifted) {
        if (letter >= from && letter < from + 26) {
            letter = static_cast<char>(letter - from + to);
        }
    }
    return shifted;
}

} // namespace

std::string decodeText(std::string_view bytes, const std::filesystem::path& file) {
    std::string text = replaceAll(toUtf8(bytes, file), "\r\n", "\n");
    std::ranges::replace(text, '\r', '\n');
    while (text.starts_with("\ufeff")) { // Converting a file can leave it with two marks.
        text.erase(0, 3);
    }
    if (text.ends_with('\x1a')) { // The end-of-file mark of DOS.
        text.pop_back();
    }
    if (const auto zero = text.find('\0'); zero != std::string::npos) {
        throw Error(placeAt(text, zero, file), "this is not a text file: it holds a zero byte");
    }
    return text;
}

std::string readTextFile(const std::filesystem::path& file) {
    return decodeText(readFile(file), file);
}

Place placeAt(std::string_view text, std::size_t offset, const std::filesystem::path& file) {
    const std::string_view before = text.substr(0, offset);
    const std::string_view line = before.substr(before.rfind('\n') + 1);
    const auto startsCharacter = [](unsigned char byte) { return (byte & 0xc0U) != 0x80; };
    return {file, static_cast<int>(std::ranges::count(before, '\n')) + 1,
            static_cast<int>(std::ranges::count_if(line, startsCharacter)) + 1};
}

std::vector<std::string_view> split(std::string_view text, char separator) {
    std::vector<std::string_view> pieces;
    for (std::size_t end = text.find(separator); end != std::string_view::npos; end = text.find(separator)) {
        pieces.push_back(text.substr(0, end));
        text.remove_prefix(end + 1);
    }
    pieces.push_back(text);
    return pieces;
}

std::vector<std::string_view> splitLines(std::string_view text) {
    auto lines = split(text, '\n');
    if (lines.back().empty()) {
        lines.pop_back();
    }
    return lines;
}

std::vector<std::string> splitWords(std::string_view text) {
    std::vector<std::string> words;
    while (!(text = trim(text)).empty()) {
        std::size_t end = 1;
        while (end < text.size() && !startsWithSpace(text.substr(end))) {
            ++end;
        }
        words.emplace_back(text.substr(0, end));
        text.remove_prefix(end);
    }
    return words;
}

std::string join(std::span<const std::string> pieces, std::string_view separator) {
    std::string joined;
    for (const std::string& piece : pieces) {
        joined.append(&piece == pieces.data() ? "" : separator).append(piece);
    }
    return joined;
}

std::string_view trim(std::string_view text) {
    while (startsWithSpace(text)) {
        text.remove_prefix(text.starts_with(kNoBreakSpace) ? kNoBreakSpace.size() : 1);
    }
    while (!text.empty() && (kWhiteSpace.contains(text.back()) || text.ends_with(kNoBreakSpace))) {
        text.remove_suffix(text.ends_with(kNoBreakSpace) ? kNoBreakSpace.size() : 1);
    }
    return text;
}

std::string toLower(std::string_view text) {
    return shiftLetters(text, 'A', 'a');
}

std::string toUpper(std::string_view text) {
    return shiftLetters(text, 'a', 'A');
}

std::string replaceAll(std::string text, std::string_view from, std::string_view to) {
    if (from.empty() || !text.contains(from)) {
        return text;
    }
    std::string replaced;
    std::size_t done = 0;
    for (std::size_t at = text.find(from); at != std::string::npos; at = text.find(from, done)) {
        replaced.append(text, done, at - done).append(to);
        done = at + from.size();
    }
    return replaced.append(text, done);
}

std::optional<double> parseNumber(std::string_view text) {
    text = trim(text);
    std::string plain = replaceAll(std::string(text.substr(text.starts_with('+') ? 1 : 0)), "\u2212", "-");
    if (const std::size_t comma = plain.find(','); comma != std::string::npos) {
        const std::size_t first = plain.starts_with('-') ? 1 : 0;
        if (plain.size() == comma + 4 && comma > first && comma - first <= 3 && plain[first] != '0') {
            return std::nullopt; // "1,000" is one or a thousand, by where it was written.
        }
        plain[comma] = '.';
    }
    double value = 0;
    const char* const end = plain.data() + plain.size();
    const auto [stop, problem] = std::from_chars(plain.data(), end, value);
    if (problem != std::errc() || stop != end || !std::isfinite(value)) {
        return std::nullopt;
    }
    return value;
}

std::optional<int> parseInteger(std::string_view text) {
    const auto value = parseNumber(text);
    if (!value || std::trunc(*value) != *value || std::abs(*value) > std::numeric_limits<int>::max()) {
        return std::nullopt;
    }
    return static_cast<int>(*value);
}

} // namespace triptych
