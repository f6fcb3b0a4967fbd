#include "core/cards/formats/mse_text.h"

#include "core/cards/magic/mana.h"
#include "core/cards/rules_text.h"
#include "core/io/text.h"

#include <fmt/format.h>

namespace triptych::cards {
namespace {

/// MSE holds a literal "<" as this byte, and writes it as "\<" in files.
constexpr std::string_view kEscapedAngle = "\x01";

std::string bracedSymbols(std::string_view typed) {
    if (typed.find_first_of("{(") != std::string_view::npos) {
        return std::string(typed);
    }
    std::string braced;
    for (const std::string& piece : splitTypedSymbols(typed)) {
        braced += "{" + manaSymbol(piece).value_or(piece) + "}";
    }
    return braced;
}

} // namespace

std::vector<MseEntry> parseMseEntries(std::string_view text, Place start) {
    std::vector<MseEntry> entries;
    for (const std::string_view line : splitLines(text)) {
        if (line.starts_with('\t') && !entries.empty()) {
            MseEntry& open = entries.back();
            open.value.append(open.isBlock || !open.value.empty() ? "\n" : "").append(line.substr(1));
            open.isBlock = true;
        } else if (!trim(line).empty() && !line.starts_with('#')) {
            const std::size_t colon = line.find(':');
            if (colon == std::string_view::npos) {
                throw Error(start, fmt::format(R"(expected "key: value", as Magic Set Editor writes, not "{}")",
                                               line.substr(0, 60)));
            }
            entries.push_back({.key = replaceAll(std::string(trim(line.substr(0, colon))), " ", "_"),
                               .value = std::string(trim(line.substr(colon + 1))),
                               .line = start.line});
        }
        ++start.line;
    }
    return entries;
}

std::string formatMseEntries(const std::vector<MseEntry>& entries) {
    std::string text;
    for (const MseEntry& entry : entries) {
        std::string_view value = entry.value;
        value.remove_suffix(value.ends_with('\n') ? 1 : 0);
        const bool isBlock = entry.isBlock || value.contains('\n');
        text += entry.key + (isBlock ? ":\n\t" : ": ") + replaceAll(std::string(value), "\n", "\n\t") + '\n';
    }
    return text;
}

std::string fromMseMarkup(std::string_view tagged) {
    const std::string escaped = replaceAll(std::string(tagged), "\\<", kEscapedAngle);
    std::string plain;
    std::size_t opened = 0;
    std::string_view rest = escaped;
    for (std::size_t open = rest.find('<'); open != std::string_view::npos && rest.substr(open).contains('>');
         open = rest.find('<')) {
        const std::size_t close = rest.find('>', open);
        const std::string_view tag = rest.substr(open + 1, close - open - 1);
        plain += rest.substr(0, open);
        rest.remove_prefix(close + 1);
        opened = std::min(opened, plain.size());
        if (tag.starts_with("sym") || tag == "soft-line" || tag == "sep-soft") {
            opened = plain.size();
        } else if (tag.starts_with("/sym")) {
            plain = plain.substr(0, opened) + bracedSymbols(plain.substr(opened));
        } else if (tag == "/soft-line") { // A line break inside one ability, which only modes need.
            plain = plain.substr(0, opened) + (fromMseMarkup(rest.substr(0, 40)).starts_with("•") ? "\n" : " ");
        } else if (tag == "/sep-soft") {
            plain.resize(opened);
        }
    }
    return std::string(trim(replaceAll(plain.append(rest), kEscapedAngle, "<")));
}

std::string toMseMarkup(std::string_view plain) {
    std::string tagged = replaceAll(std::string(plain), "<", "\\<");
    for (const std::string& token : splitRulesText(plain)) {
        if (token.size() > 2 && token.starts_with('{')) {
            const std::string symbol = toUpper(token.substr(1, token.size() - 2));
            const bool isPhyrexian = symbol.ends_with("/P");
            tagged = replaceAll(
                tagged, token,
                fmt::format("<sym>{}</sym>", isPhyrexian ? "H/" + symbol.substr(0, symbol.size() - 2) : symbol));
        }
    }
    return tagged;
}

} // namespace triptych::cards
