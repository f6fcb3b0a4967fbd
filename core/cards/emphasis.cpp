#include "core/cards/emphasis.h"

#include "core/io/text.h"

#include <algorithm>
#include <array>
#include <cctype>

namespace triptych::cards {
namespace {

using Style = StyledText::Style;

struct Tag {
    std::string_view opening;
    std::string_view closing;
    Style style;
};

constexpr std::array kTags{Tag{"<b>", "</b>", Style::Bold}, Tag{"<i>", "</i>", Style::Italic},
                           Tag{"<strong>", "</strong>", Style::Bold}, Tag{"<em>", "</em>", Style::Italic}};
constexpr std::array kAsterisks{Tag{"**", "**", Style::Bold}, Tag{"*", "*", Style::Italic}};

bool isAlphanumeric(char byte) {
    return std::isalnum(static_cast<unsigned char>(byte)) != 0;
}

/// Where the asterisks at `at` are closed, if they open emphasis. Those of "*/*", "1+*" and "* Draw" do not.
std::size_t closingOf(std::string_view text, std::size_t at, std::string_view stars) {
    const std::size_t first = at + stars.size();
    if (first >= text.size() || std::string_view(stars.size() == 1 ? " \n/+*.," : " \n/*.,").contains(text[first]) ||
        (at > 0 && (isAlphanumeric(text[at - 1]) || std::string_view("/+*").contains(text[at - 1])))) {
        return std::string_view::npos;
    }
    const std::size_t end = text.find_first_of("*\n", first);
    if (end == std::string_view::npos || !text.substr(end).starts_with(stars) ||
        std::string_view(" /+").contains(text[end - 1])) {
        return std::string_view::npos;
    }
    return end + stars.size() < text.size() && isAlphanumeric(text[end + stars.size()]) ? std::string_view::npos : end;
}

std::string written(const StyledText& text, std::span<const Tag> tags) {
    std::string marked;
    std::uint8_t open = 0;
    for (std::size_t at = 0; at <= text.plain.size(); ++at) {
        const std::uint8_t wanted = at == text.plain.size() || text.plain[at] == '\n' ? 0 : text.styles[at];
        for (const Tag& tag : std::views::reverse(tags)) {
            marked += (open & ~wanted & tag.style) != 0 ? tag.closing : "";
        }
        for (const Tag& tag : tags) {
            marked += (wanted & ~open & tag.style) != 0 ? tag.opening : "";
        }
        open = wanted;
        marked += std::string_view(text.plain).substr(at, 1);
    }
    return marked;
}

} // namespace

StyledText parseMarks(std::string_view marked) {
    StyledText text;
    std::uint8_t style = 0;
    const auto take = [&](std::string_view words, std::uint8_t more) {
        text.plain += words;
        text.styles.resize(text.plain.size(), style | more);
    };
    for (std::size_t at = 0; at < marked.size();) {
        const std::size_t special = std::min(marked.find_first_of("<*", at), marked.size());
        take(marked.substr(at, special - at), 0);
        at = special;
        const std::string_view rest = marked.substr(at);
        const auto* tag = std::ranges::find_if(kTags, [&](const Tag& one) {
            return (rest.starts_with(one.opening) && rest.contains(one.closing)) ||
                   (rest.starts_with(one.closing) && (style & one.style) != 0);
        });
        const std::string_view stars = rest.substr(0, std::min(rest.find_first_not_of('*'), 3UZ));
        if (tag != kTags.end()) {
            style = rest.starts_with(tag->opening) ? style | tag->style : style & ~tag->style;
            at += rest.find('>') + 1;
        } else if (const auto end = stars.empty() ? std::string_view::npos : closingOf(marked, at, stars);
                   end != std::string_view::npos) {
            // One, two and three asterisks are the bits of italic, bold and both.
            take(marked.substr(at + stars.size(), end - at - stars.size()), stars.size());
            at = end + stars.size();
        } else {
            take(rest.substr(0, 1), 0);
            ++at;
        }
    }
    return text;
}

bool isMarkTag(std::string_view text) {
    return std::ranges::any_of(kTags, [&](const Tag& tag) { return text == tag.opening || text == tag.closing; });
}

std::string withTags(const StyledText& text) {
    return written(text, std::span(kTags).first(2));
}

StyledText styledTextOf(const Face& face) {
    StyledText text{face[key::kText], std::vector<std::uint8_t>(face[key::kText].size())};
    const std::string lower = face.emphases.empty() ? "" : toLower(text.plain);
    for (const Emphasis& emphasis : face.emphases) {
        const std::string words = toLower(emphasis.words);
        std::size_t at = lower.find(words);
        for (int skipped = 0; skipped < emphasis.occurrence && at != std::string::npos; ++skipped) {
            at = lower.find(words, at + 1);
        }
        if (at != std::string::npos) {
            for (std::uint8_t& style : std::span(text.styles).subspan(at, words.size())) {
                style |= emphasis.isBold ? Style::Bold : Style::Italic;
            }
        }
    }
    return text;
}

std::vector<Emphasis> emphasesOf(const StyledText& text) {
    std::vector<Emphasis> emphases;
    const std::string lower = toLower(text.plain);
    for (const Style style : {Style::Italic, Style::Bold}) {
        for (std::size_t start = 0, end = 0; start < lower.size(); start = ++end) {
            while (end < lower.size() && (text.styles[end] & style) != 0 && lower[end] != '\n') {
                ++end;
            }
            const std::string_view words = trim(std::string_view(text.plain).substr(start, end - start));
            if (words.empty()) {
                continue;
            }
            Emphasis& emphasis = emphases.emplace_back(std::string(words), 0, style == Style::Bold);
            const std::string sought = toLower(words);
            for (std::size_t at = lower.find(sought); at < start; at = lower.find(sought, at + 1)) {
                ++emphasis.occurrence;
            }
        }
    }
    return emphases;
}

std::string markedTextOf(const Face& face) {
    if (face.emphases.empty()) {
        return face[key::kText];
    }
    const StyledText text = styledTextOf(face);
    std::string starred = written(text, kAsterisks);
    return parseMarks(starred) == text ? starred : withTags(text);
}

void takeMarks(Face& face) {
    face.emphases.clear();
    if (face[key::kText].find_first_of("<*") != std::string::npos) {
        StyledText text = parseMarks(face[key::kText]);
        face.emphases = emphasesOf(text);
        face.fields[key::kText] = std::move(text.plain);
    }
}

} // namespace triptych::cards
