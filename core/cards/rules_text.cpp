#include "core/cards/rules_text.h"

#include "core/io/text.h"

#include <algorithm>
#include <array>

namespace triptych::cards {
namespace {

bool isDigit(char byte) {
    return byte >= '0' && byte <= '9';
}

/// Bytes in the character at the front.
std::size_t characterLength(std::string_view text) {
    const auto lead = static_cast<unsigned char>(text.front());
    return std::min<std::size_t>(text.size(), lead < 0xc0 ? 1 : (lead < 0xe0 ? 2 : (lead < 0xf0 ? 3 : 4)));
}

/// ASCII letters, and the accented, Greek and Cyrillic ones that UTF-8 writes in two bytes.
bool startsWithLetter(std::string_view text) {
    const auto lead = static_cast<unsigned char>(text.empty() ? 0 : text.front());
    return ((lead | 0x20U) >= 'a' && (lead | 0x20U) <= 'z') || (lead >= 0xc3 && lead <= 0xd3);
}

std::size_t tokenLength(std::string_view text) {
    if (text.front() == '{') {
        const std::size_t close = text.find_first_of("{}\n ", 1);
        return close != std::string_view::npos && text[close] == '}' ? close + 1 : 1;
    }
    if (isDigit(text.front())) {
        return std::ranges::find_if_not(text, isDigit) - text.begin();
    }
    if (!startsWithLetter(text)) {
        return characterLength(text);
    }
    std::size_t length = 0;
    const auto joinsWord = [](std::string_view rest) {
        return (rest.starts_with('\'') || rest.starts_with('&')) && startsWithLetter(rest.substr(1));
    };
    while (startsWithLetter(text.substr(length)) || joinsWord(text.substr(length))) {
        length += characterLength(text.substr(length));
    }
    return length;
}

bool isOneOf(std::string_view token, std::initializer_list<std::string_view> choices) {
    return std::ranges::contains(choices, token);
}

bool isAmount(std::string_view token) {
    return isOneOf(token, {"X", "Y", "*"}) || (!token.empty() && isDigit(token.front()));
}

/// Looks at tokens by position, with "" beyond the start and the end.
struct Tokens {
    std::span<const std::string> all;

    std::string_view operator[](std::ptrdiff_t index) const {
        return index < 0 || index >= std::ssize(all) ? std::string_view() : all[index];
    }

    bool opensQuote(std::ptrdiff_t index) const {
        return (*this)[index] == "\"" && std::ranges::count(all.first(index), "\"") % 2 == 0;
    }

    /// The first of the stops that comes at or after the index.
    std::string_view nextOf(std::ptrdiff_t index, std::initializer_list<std::string_view> stops) const {
        const auto found = std::ranges::find_first_of(all.subspan(index), stops);
        return found == all.end() ? std::string_view() : *found;
    }

    /// "Ward—Pay 2 life." and "Suspend 3—{R}" join a keyword to its cost; an ability word's dash has spaces.
    bool isTightDash(std::ptrdiff_t index) const {
        if ((*this)[index] != "—") {
            return false;
        }
        const std::string before = toLower((*this)[index - 1]);
        if (isOneOf(before, {"ward",   "equip",      "upkeep",    "escape",     "flashback", "kicker",    "buyback",
                             "morph",  "echo",       "cycling",   "evoke",      "entwine",   "escalate",  "madness",
                             "arcane", "eternalize", "recover",   "blitz",      "unearth",   "replicate", "bestow",
                             "squad",  "warp",       "offspring", "reconfigure"})) {
            return true;
        }
        return isAmount(before) &&
               isOneOf(toLower((*this)[index - 2]), {"suspend", "awaken", "reinforce", "impending"});
    }

    /// In "non-Human" and "1-2" it is a hyphen; in "gets -1/-1" a sign.
    bool isHyphen(std::ptrdiff_t index) const {
        return (*this)[index] == "-" &&
               (!isAmount((*this)[index + 1]) || (isAmount((*this)[index - 1]) && (*this)[index + 2] != "/"));
    }

    bool spaceBefore(std::ptrdiff_t index) const {
        const std::string_view previous = (*this)[index - 1];
        const std::string_view token = (*this)[index];
        if (isOneOf(previous, {"", "\n", "/", "[", "(", "-", "−", "$"}) || opensQuote(index - 1) ||
            isOneOf(token, {"\n", ".", ",", ":", ";", "/", "]", ")", "!", "?", "'", "%"})) {
            return false;
        }
        if (token == "\"") {
            return opensQuote(index);
        }
        if (previous == "+") {
            return !isAmount(token);
        }
        if (token == "+") {
            return !isAmount(previous) || (*this)[index + 2] == "/";
        }
        if (token.starts_with('{') && (previous.starts_with('{') || (isAmount(previous) && token.size() > 7))) {
            return false; // A run of symbols, or an amount with a named symbol, as in "2{credit}".
        }
        return !(previous == "'" && token == "s") && !isHyphen(index) && !isTightDash(index) && !isTightDash(index - 1);
    }
};

/// Without parenthesised sentences, and without the lines that held nothing else. "(2)" stays: it is a cost.
std::string withoutReminders(std::string_view text) {
    std::vector<std::string> kept;
    for (const std::string_view original : splitLines(text)) {
        std::string line(original);
        for (std::size_t open = line.find('('); open != std::string::npos; open = line.find('(', open)) {
            const std::size_t close = line.find(')', open);
            if (close != std::string::npos && close - open > 4) {
                line.erase(open, close - open + 1);
            } else {
                ++open;
            }
        }
        if (!trim(line).empty()) {
            kept.push_back(join(splitWords(line), " "));
        }
    }
    return join(kept, "\n");
}

} // namespace

std::string replaceWords(std::string text, std::string_view from, std::string_view to, bool outsideQuotes) {
    for (std::size_t at = from.empty() ? std::string::npos : text.find(from); at != std::string::npos;) {
        const std::string_view before = std::string_view(text).substr(0, at);
        const bool isWhole = (at == 0 || !startsWithLetter(before.substr(at - 1))) &&
                             !startsWithLetter(std::string_view(text).substr(at + from.size()));
        const bool replaces = isWhole && (!outsideQuotes || std::ranges::count(before, '"') % 2 == 0);
        if (replaces) {
            text.replace(at, from.size(), to);
        }
        at = text.find(from, at + (replaces ? to.size() : 1));
    }
    return text;
}

std::string withSelfMarked(const Face& face) {
    const std::string& name = face[key::kName];
    return replaceWords(replaceWords(face[key::kText], isMereMark(name) ? "" : name, kSelf), "CARDNAME", kSelf);
}

std::string plainWording(std::string_view text) {
    using Change = std::pair<const char*, const char*>;
    std::string plain = withoutReminders(text);
    for (const auto& [from, to] : {Change{"“", "\""},
                                   {"”", "\""},
                                   {"’", "'"},
                                   {"–", "—"},
                                   {" -- ", " — "},
                                   {" - ", " — "},
                                   {" -\n", " —\n"},
                                   {"\n* ", "\n• "}}) {
        plain = replaceAll(std::move(plain), from, to);
    }
    return plain;
}

std::string withNameInPlace(std::string text, const Face& face) {
    const std::string& name = face[key::kName];
    return name.empty() ? text : replaceAll(replaceAll(std::move(text), "CARDNAME", kSelf), kSelf, name);
}

std::vector<std::string> splitRulesText(std::string_view text) {
    std::vector<std::string> tokens;
    while (!text.empty()) {
        const std::string_view token = text.substr(0, tokenLength(text));
        if (token == "\n" || !trim(token).empty()) {
            tokens.emplace_back(token);
        }
        text.remove_prefix(token.size());
    }
    return tokens;
}

bool startsSentence(std::span<const std::string> tokens, std::size_t index) {
    const Tokens text{tokens};
    const auto at = static_cast<std::ptrdiff_t>(index);
    const std::string_view previous = text[at - 1];
    if (previous == "\"") {
        return text.opensQuote(at - 1) || text[at - 2] == ".";
    }
    if (previous == ",") { // Each part of an activated ability's cost has a capital.
        return text.nextOf(at, {":", ".", "\n", "\""}) == ":" && !isOneOf(text[at], {"and", "or", "a", "an", "then"});
    }
    return isOneOf(previous, {"", "\n", ".", ":", "•", "—", "|", "!", "{subroutine}", "→"});
}

std::string joinRulesText(std::span<const std::string> tokens, std::size_t from) {
    std::string text;
    for (std::size_t index = from; index < tokens.size(); ++index) {
        text += Tokens{tokens}.spaceBefore(static_cast<std::ptrdiff_t>(index)) ? " " : "";
        text += startsSentence(tokens, index) ? capitalised(tokens[index]) : tokens[index];
    }
    return text;
}

std::optional<std::string> unfinishedPart(std::string_view text) {
    text = trim(text);
    for (const std::string_view mark : {"…", "..."}) {
        if (text.ends_with(mark)) {
            return std::string(text.substr(0, text.size() - mark.size()));
        }
    }
    return std::nullopt;
}

bool isMereMark(std::string_view name) {
    return isOneOf(name, {"", "-", "—", "–", ".", "/", "+", "*"});
}

bool isWord(std::string_view token) {
    return startsWithLetter(token);
}

std::string capitalised(std::string word) {
    return word.replace(0, 1, toUpper(word.substr(0, 1)));
}

} // namespace triptych::cards
