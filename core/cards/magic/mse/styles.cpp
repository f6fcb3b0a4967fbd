#include "core/cards/magic/mse/styles.h"

#include "core/cards/keywords.h"
#include "core/cards/magic/mse/frame.h"
#include "core/cards/magic/mse/markup.h"
#include "core/io/text.h"

#include <algorithm>

namespace triptych::cards::mse {
namespace {

bool holdsRules(const Entry& entry, const Card& card, std::size_t face) {
    if (entry.key.starts_with("rule_text")) {
        return card.faces.size() == 1 || entry.key == "rule_text" + suffixOfFace(face);
    }
    return (entry.key.starts_with("level_") && entry.key.ends_with("_text")) || entry.key.starts_with("chapter_text");
}

/// Calls `visit(in the box, in the text, length)` for each line of a box that ends a line of a face's text. What
/// starts that line, such as a loyalty cost, may be kept elsewhere.
void eachSharedLine(std::string_view box, const std::string& text, const auto& visit) {
    const std::string ended = text + '\n';
    for (const std::string_view whole : splitLines(box)) {
        const std::string line = std::string(trim(whole)) + '\n';
        const std::size_t exact = ('\n' + ended).find('\n' + line);
        const std::size_t at = exact != std::string::npos ? exact : ended.find(line);
        if (line.size() > 1 && at != std::string::npos) {
            visit(trim(whole).data() - box.data(), at, line.size() - 1);
        }
    }
}

std::size_t startOf(const KeywordUse& use, std::string_view text) {
    return splitLines(text).at(use.line).data() - text.data() + use.column;
}

} // namespace

void readStyles(const Block& block, std::span<const Keyword> keywords, Card& card) {
    for (std::size_t index = 0; index < card.faces.size(); ++index) {
        Face& face = card.faces[index];
        StyledText text = styledTextOf(face);
        for (const Entry& entry : block.entries) {
            const StyledText box = holdsRules(entry, card, index) ? styledText(entry.value) : StyledText();
            eachSharedLine(box.plain, text.plain, [&](std::size_t from, std::size_t to, std::size_t length) {
                for (std::size_t at = 0; at < length; ++at) {
                    text.styles[to + at] |= box.styles[from + at];
                }
            });
        }
        face.emphases = emphasesOf(text);
        for (const KeywordUse& use : keywordUsesIn(text.plain, keywords)) {
            if ((text.styles.at(startOf(use, text.plain)) & kMuted) != 0 && use.writtenReminder.empty()) {
                face.hiddenReminders.insert(use.id);
            }
        }
    }
}

void writeStyles(Block& block, std::span<const Keyword> keywords, const Card& card, bool knowsEmphasis) {
    for (std::size_t index = 0; index < card.faces.size(); ++index) {
        const Face& face = card.faces[index];
        const StyledText text = styledTextOf(face);
        const auto uses = keywordUsesIn(text.plain, keywords);
        for (const Entry& entry : std::vector(block.entries)) {
            if (!holdsRules(entry, card, index)) {
                continue;
            }
            std::string tagged = entry.value;
            StyledText wanted = styledText(tagged);
            const std::vector<std::uint8_t> had = wanted.styles;
            eachSharedLine(wanted.plain, text.plain, [&](std::size_t from, std::size_t to, std::size_t length) {
                for (std::size_t at = 0; at < length && (knowsEmphasis || !face.emphases.empty()); ++at) {
                    wanted.styles[from + at] = text.styles[to + at];
                }
            });
            tagged = withEmphasis(tagged, wanted.styles);
            // Backwards, since a reminder that goes takes its place in the text along.
            for (const KeywordUse& use : std::views::reverse(uses)) {
                const std::size_t start = startOf(use, text.plain);
                eachSharedLine(wanted.plain, text.plain, [&](std::size_t from, std::size_t to, std::size_t length) {
                    if (start < to || start >= to + length) {
                        return;
                    }
                    const bool isOff = (had[from + start - to] & kMuted) != 0 && use.writtenReminder.empty();
                    if (isOff != face.hiddenReminders.contains(use.id)) {
                        tagged = withReminder(tagged, from + start - to, use.words.size(), isOff);
                    }
                });
            }
            if (tagged != entry.value) {
                block.set(entry.key, tagged);
            }
        }
    }
}

} // namespace triptych::cards::mse
