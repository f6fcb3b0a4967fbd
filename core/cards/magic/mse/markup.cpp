#include "core/cards/magic/mse/markup.h"

#include "core/cards/magic/colors.h"
#include "core/cards/rules_text.h"
#include "core/io/text.h"

#include <algorithm>
#include <cctype>

namespace triptych::cards::mse {
namespace {

/// Stands for a "<" that opens no tag.
constexpr std::string_view kEscapedAngle = "\x01";
constexpr std::string_view kZeroWidthSpace = "\u200b";

/// A tag, a word, a mark, or a run that can only be kept or dropped whole: symbols, and the names and reminders that
/// Magic Set Editor writes by itself.
struct Piece {
    std::string source;
    std::string plain;
    /// Its emphasis, and kMuted.
    std::uint8_t style = 0;

    bool isTag() const { return plain.empty(); }
};

bool isInWord(char byte) {
    return std::isalnum(static_cast<unsigned char>(byte)) != 0 || static_cast<unsigned char>(byte) >= 0x80;
}

std::size_t wordLength(std::string_view text) {
    return std::max<std::size_t>(std::ranges::find_if_not(text, isInWord) - text.begin(), 1);
}

std::string braced(const std::string& symbols) {
    if (symbols.find_first_of("{(") != std::string::npos) {
        return symbols;
    }
    std::string text;
    for (const std::string& symbol : splitTypedSymbols(symbols)) {
        text +=
            symbol == "," || symbol == "." || symbol == ":" ? symbol : "{" + manaSymbol(symbol).value_or(symbol) + "}";
    }
    return text;
}

/// Tags are counted and not matched, as Magic Set Editor does: "</sym>17<sym>" is a plain number.
class Splitter {
public:
    std::vector<Piece> split(std::string_view text) {
        while (!text.empty()) {
            const std::size_t close = text.starts_with('<') ? text.find('>') : std::string_view::npos;
            const std::string_view token =
                text.substr(0, close != std::string_view::npos ? close + 1 : wordLength(text));
            text.remove_prefix(token.size());
            if (atoms_ <= 0 && symbols_ <= 0) {
                pieces_.push_back({.style = style()});
            }
            pieces_.back().source += token;
            if (close != std::string_view::npos) {
                readTag(token);
            } else {
                readText(token, text);
            }
        }
        endSymbols();
        return std::move(pieces_);
    }

private:
    bool isMuted() const { return keywords_.ends_with('0') || keywords_.ends_with('a'); }

    std::uint8_t style() const {
        return (italics_ > 0 ? StyledText::Italic : 0) | (bolds_ > 0 ? StyledText::Bold : 0) | (isMuted() ? kMuted : 0);
    }

    void readTag(std::string_view tag) {
        const int step = tag.starts_with("</") ? -1 : 1;
        const std::string_view name = tag.substr(step < 0 ? 2 : 1);
        if (name.starts_with("sym")) {
            symbols_ += step;
            if (symbols_ <= 0) {
                endSymbols();
            }
        } else if (name.starts_with("atom")) {
            atoms_ += step;
            isStaleReminder_ = name.starts_with("atom-reminder") ? step > 0 && isMuted() : isStaleReminder_;
        } else if (name.starts_with("kw-") && step > 0) {
            keywords_ += name[3];
        } else if (name.starts_with("kw-") && !keywords_.empty()) {
            keywords_.pop_back();
        } else if (name == "i>" || name == "b>") {
            (name == "i>" ? italics_ : bolds_) += step;
        } else if (name.starts_with("sep-soft")) {
            isHidden_ = step > 0;
        } else if (name.starts_with("soft-line")) {
            isSoftLine_ = step > 0;
        }
    }

    void readText(std::string_view word, std::string_view rest) {
        if (isHidden_ || isStaleReminder_) {
            return;
        }
        if (isSoftLine_ && word == "\n") { // In mid-sentence it only fits the text to its box.
            const std::string_view next = trim(rest.substr(rest.starts_with('<') ? rest.find('>') + 1 : 0));
            if (!next.empty() && next[0] >= 'a' && next[0] <= 'z') {
                word = " ";
            }
        }
        (symbols_ > 0 ? symbolRun_ : pieces_.back().plain) +=
            word == kEscapedAngle ? "<" : replaceAll(std::string(word), kZeroWidthSpace, "");
    }

    void endSymbols() {
        if (!symbolRun_.empty()) {
            pieces_.back().plain += braced(std::exchange(symbolRun_, {}));
        }
    }

    std::vector<Piece> pieces_;
    std::string symbolRun_;
    /// The last letter of each open keyword tag: "A" and "1" show the reminder, and "a" and "0" do not.
    std::string keywords_;
    int symbols_ = 0;
    int atoms_ = 0;
    int italics_ = 0;
    int bolds_ = 0;
    bool isStaleReminder_ = false;
    bool isHidden_ = false;
    bool isSoftLine_ = false;
};

/// Cuts edited text so that whatever it still has of the pieces is one word.
std::vector<std::string_view> wordsLike(const std::vector<Piece>& pieces, std::string_view plain) {
    std::vector<std::string_view> words;
    while (!plain.empty()) {
        std::size_t length = plain.starts_with('{') && plain.contains('}') ? plain.find('}') + 1 : wordLength(plain);
        for (const Piece& piece : pieces) {
            length = plain.starts_with(piece.plain) ? std::max(length, piece.plain.size()) : length;
        }
        words.push_back(plain.substr(0, length));
        plain.remove_prefix(length);
    }
    return words;
}

/// For each piece, the index of the word that it is in their longest common subsequence, or -1.
std::vector<int> align(const std::vector<Piece>& pieces, const std::vector<std::string_view>& words) {
    std::vector common(pieces.size() + 1, std::vector<std::size_t>(words.size() + 1));
    for (std::size_t piece = pieces.size(); piece-- > 0;) {
        for (std::size_t word = words.size(); word-- > 0;) {
            const std::size_t matched =
                pieces[piece].plain == words[word] ? common[piece + 1][word + 1] + words[word].size() : 0;
            common[piece][word] = std::max({matched, common[piece + 1][word], common[piece][word + 1]});
        }
    }
    std::vector matches(pieces.size(), -1);
    for (std::size_t piece = 0, word = 0; piece < pieces.size() && word < words.size();) {
        if (pieces[piece].plain == words[word]) {
            matches[piece++] = static_cast<int>(word++);
        } else {
            ++(common[piece + 1][word] >= common[piece][word + 1] ? piece : word);
        }
    }
    return matches;
}

} // namespace

std::string plainText(std::string_view tagged) {
    std::string plain;
    for (const Piece& piece : Splitter().split(tagged)) {
        plain += piece.plain;
    }
    return std::string(trim(plain));
}

std::string escaped(std::string_view plain) {
    return replaceAll(std::string(plain), "<", kEscapedAngle);
}

std::string tagged(std::string_view plain) {
    std::string text = escaped(plain);
    for (const std::string& token : splitRulesText(text)) {
        if (token.size() > 2 && token.starts_with('{') && !token.starts_with("{param")) {
            const std::string symbol = toUpper(token.substr(1, token.size() - 2));
            const bool isPhyrexian = symbol.ends_with("/P");
            text = replaceAll(text, token,
                              "<sym>" + (isPhyrexian ? "H/" + symbol.substr(0, symbol.size() - 2) : symbol) + "</sym>");
        }
    }
    return text;
}

std::string retagged(std::string_view before, std::string_view plain) {
    constexpr std::size_t kLongestAligned = 6000;
    if (plainText(before) == plain) {
        return std::string(before);
    }
    if (before.size() + plain.size() > kLongestAligned) {
        return tagged(plain);
    }
    const std::vector<Piece> pieces = Splitter().split(before);
    const std::vector<std::string_view> words = wordsLike(pieces, plain);
    const std::vector<int> matches = align(pieces, words);

    std::string text;
    std::size_t written = 0;
    std::size_t keptWords = 0;
    const auto writeNewWords = [&](std::size_t piece) {
        const auto next = std::ranges::find_if(matches.begin() + static_cast<std::ptrdiff_t>(piece), matches.end(),
                                               [](int match) { return match >= 0; });
        for (; written < (next == matches.end() ? words.size() : *next); ++written) {
            text += tagged(words[written]);
        }
    };
    for (std::size_t index = 0; index < pieces.size(); ++index) {
        const Piece& piece = pieces[index];
        if (!piece.source.starts_with("</")) { // New words go outside the tags of their neighbours.
            writeNewWords(index);
        }
        if (matches[index] >= 0) {
            keptWords += trim(piece.plain).size() > 1 ? 1 : 0;
            ++written;
        }
        if (piece.isTag() || matches[index] >= 0) {
            text += piece.source;
        } else if (const auto open = text.rfind("<kw-");
                   piece.source.starts_with("<atom-reminder") && open != std::string::npos) {
            text[open + 4] = '0'; // Or the reminder would come back.
        }
    }
    writeNewWords(pieces.size());
    return keptWords > 0 && toLower(plainText(text)) == toLower(plain) ? text : tagged(plain);
}

std::vector<std::string> paragraphsOf(std::string_view tagged) {
    std::vector<std::string> paragraphs(1);
    bool isSoft = false;
    for (const Piece& piece : Splitter().split(tagged)) {
        isSoft = piece.source == "<soft-line>" || (isSoft && piece.source != "</soft-line>");
        if (piece.source == "\n" && !isSoft) {
            paragraphs.emplace_back();
        } else {
            paragraphs.back() += piece.source;
        }
    }
    return paragraphs;
}

StyledText styledText(std::string_view tagged) {
    StyledText text;
    for (const Piece& piece : Splitter().split(tagged)) {
        text.plain += piece.plain;
        text.styles.resize(text.plain.size(), piece.style);
    }
    return text;
}

std::string withEmphasis(std::string_view tagged, const std::vector<std::uint8_t>& styles) {
    std::string text;
    std::uint8_t open = 0;
    const auto turnTo = [&](std::uint8_t wanted) {
        text += (open & ~wanted & StyledText::Italic) != 0 ? "</i>" : "";
        text += ((open ^ wanted) & StyledText::Bold) == 0 ? "" : ((wanted & StyledText::Bold) != 0 ? "<b>" : "</b>");
        text += (wanted & ~open & StyledText::Italic) != 0 ? "<i>" : "";
        open = wanted;
    };
    bool differs = false;
    std::size_t at = 0;
    for (const Piece& piece : Splitter().split(tagged)) {
        if (!piece.isTag()) {
            turnTo(styles.at(at) & ~kMuted);
            differs = differs || (open != (piece.style & ~kMuted) && !trim(piece.plain).empty());
        }
        text += piece.source.size() <= 4 && isMarkTag(piece.source) ? "" : piece.source;
        at += piece.plain.size();
    }
    turnTo(0);
    return differs ? text : std::string(tagged);
}

std::string withReminder(std::string_view tagged, std::size_t start, std::size_t length, bool isShown) {
    std::string text;
    std::size_t keywordTag = std::string::npos;
    bool wraps = false;
    std::size_t at = 0;
    for (const Piece& piece : Splitter().split(tagged)) {
        if (piece.source.starts_with("<kw-") || piece.source.starts_with("</kw-")) {
            keywordTag = piece.source[1] == '/' ? std::string::npos : text.size();
        }
        if (at <= start && start < at + piece.plain.size()) {
            wraps = keywordTag == std::string::npos;
            wraps ? text.append("<kw-0>") : text.replace(keywordTag + 4, 1, isShown ? "1" : "0");
        }
        text += piece.source;
        at += piece.plain.size();
        text += at >= start + length && std::exchange(wraps, false) ? "</kw-0>" : "";
    }
    return text;
}

} // namespace triptych::cards::mse
