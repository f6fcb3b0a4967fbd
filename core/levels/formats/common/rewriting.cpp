#include "core/levels/formats/common/rewriting.h"

#include "core/io/encoding.h"
#include "core/io/files.h"
#include "core/io/input_guard.h"
#include "core/io/text.h"

namespace triptych::levels {
namespace {

std::vector<std::string_view> lineEndsOf(std::string_view bytes) {
    std::vector<std::string_view> ends;
    char previous = 0;
    for (const char byte : bytes) {
        if (byte == '\n' && previous == '\r') {
            ends.back() = "\r\n";
        } else if (byte == '\n' || byte == '\r') {
            ends.emplace_back(byte == '\n' ? "\n" : "\r");
        }
        previous = byte == 0 ? previous : byte; // UTF-16 has a zero between the two.
    }
    return ends;
}

} // namespace

std::string encodedLike(std::string_view text, std::string_view original) {
    const std::string before = decodeText(original);
    if (text == before) {
        return std::string(original);
    }
    const std::vector<std::string_view> ends = lineEndsOf(original);
    const std::vector<std::string_view> oldLines = split(before, '\n');
    const std::vector<std::string_view> lines = split(text, '\n');
    std::string joined;
    for (std::size_t line = 0; line + 1 < lines.size(); ++line) {
        // Line ends may be mixed, and a line below an insertion is found by counting from the end.
        const auto isAt = [&](std::size_t place) { return place < oldLines.size() && oldLines[place] == lines[line]; };
        const std::size_t shifted = line + oldLines.size() - lines.size();
        const std::size_t place = !isAt(line) && isAt(shifted) ? shifted : line;
        joined.append(lines[line]).append(ends.empty() ? "\n" : ends[std::min(place, ends.size() - 1)]);
    }
    joined.append(lines.back()).append(original.ends_with('\x1a') ? "\x1a" : "");
    return fromUtf8Like(joined, original);
}

void writeIfChanged(const std::filesystem::path& file, std::string_view bytes) {
    InputGuard::claimOutput(file);
    if (std::error_code missing; file_size(file, missing) != bytes.size() || readFile(file) != bytes) {
        writeFileAtomically(file, bytes);
    }
}

} // namespace triptych::levels
