#include "core/cards/formats/plain_text_format.h"

#include "core/cards/magic/keys.h"
#include "core/cards/magic/mana.h"
#include "core/cards/magic/type_line.h"
#include "core/io/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace triptych::cards {
namespace {

/// "2uu" and "{R}" are costs, but "Grub" is a word.
bool looksLikeCost(std::string_view word) {
    if (word.empty() || (word != toUpper(word) && word.find_first_of("0123456789{") == std::string_view::npos)) {
        return false;
    }
    try {
        return std::ranges::all_of(splitTypedSymbols(word),
                                   [](const auto& piece) { return manaSymbol(piece).has_value(); });
    } catch (const Error&) {
        return false;
    }
}

bool looksLikeTypeLine(std::string_view line) {
    Face typed;
    setTypeLine(typed, line);
    const auto types = splitWords(typed[key::kTypes]);
    const bool hasDash = line.contains('-') || line.contains("—") || line.contains("–");
    return !types.empty() && std::ranges::all_of(types, isCardType) && !line.ends_with('.') &&
           (hasDash || typed[key::kSubtypes].empty());
}

bool looksLikeStats(std::string_view line) {
    return line.size() <= 11 && std::ranges::count(line, '/') == 1 &&
           line.find_first_not_of("0123456789*+-X/ []") == std::string_view::npos;
}

class BlockReader {
public:
    explicit BlockReader(const Schema& schema) : schema_(schema) {}

    void read(std::string_view line, bool isLast) {
        const bool isFirst = record_.empty() && text_.empty();
        const std::size_t colon = line.find(':');
        if (colon != std::string_view::npos && colon > 1 && !keyForColumn(schema_, line.substr(0, colon)).empty() &&
            !line.starts_with('{')) {
            record_.emplace_back(line.substr(0, colon), trim(line.substr(colon + 1)));
        } else if (schema_.usesMagicRules && readMagicLine(line, isFirst, isLast)) {
            return;
        } else if (isFirst) {
            record_.emplace_back(key::kName, line);
        } else {
            text_.emplace_back(line);
        }
    }

    Record finish() {
        if (!text_.empty()) {
            record_.emplace_back(key::kText, join(text_, "\n"));
        }
        return record_;
    }

private:
    bool readMagicLine(std::string_view line, bool isFirst, bool isLast) {
        constexpr std::array<std::string_view, 8> kRarities{"c", "u", "r", "m", "common", "uncommon", "rare", "mythic"};
        const std::size_t open = line.find_last_of("([");
        const std::string bracketed =
            open == std::string_view::npos ? "" : toLower(line.substr(open + 1, line.size() - open - 2));
        const bool endsInRarity = std::ranges::contains(kRarities, bracketed);
        const std::string_view beforeRarity = trim(line.substr(0, endsInRarity ? open : line.size()));
        const std::size_t lastWord = line.find_last_of(" \t") + 1;

        if (text_.empty() && !hasType_ && looksLikeTypeLine(beforeRarity)) {
            hasType_ = true;
            record_.emplace_back(kTypeLineColumn, beforeRarity);
            if (endsInRarity) {
                record_.emplace_back(key::kRarity, bracketed);
            }
        } else if (looksLikeStats(line) && (isLast || text_.empty() || !text_.back().starts_with("LEVEL"))) {
            record_.emplace_back(kPowerToughnessColumn, replaceAll(replaceAll(std::string(line), "[", ""), "]", ""));
        } else if (isLast && hasType_ && parseInteger(line)) {
            record_.emplace_back(key::kLoyalty, line);
        } else if (!hasType_ && text_.empty() && (isFirst || lastWord == 0) && looksLikeCost(line.substr(lastWord))) {
            record_.emplace_back(key::kManaCost, line.substr(lastWord));
            if (lastWord > 0) {
                record_.emplace_back(key::kName, trim(line.substr(0, lastWord)));
            }
        } else {
            return false;
        }
        return true;
    }

    const Schema& schema_;
    Record record_;
    std::vector<std::string> text_;
    bool hasType_ = false;
};

std::string formatFace(const Schema& schema, const Face& face) {
    std::vector<std::string> lines;
    if (schema.usesMagicRules) {
        const std::string rarity = face[key::kRarity].empty() ? "" : " (" + face[key::kRarity] + ")";
        lines = {std::string(trim(face[key::kName] + " " + face[key::kManaCost])), typeLineOf(face) + rarity,
                 face[key::kText], face[key::kPower].empty() ? "" : face[key::kPower] + "/" + face[key::kToughness]};
    } else {
        lines = {face[key::kName], face[key::kText]};
    }
    for (const Field& field : schema.fields) {
        const bool isShown = schema.usesMagicRules ? field.key != key::kLoyalty && field.key != key::kDefense
                                                   : field.key == key::kName || field.key == key::kText;
        if (!isShown && field.isModelled() && !face[field.key].empty()) {
            lines.push_back(fmt::format("{}: {}", field.label, face[field.key]));
        }
    }
    std::erase(lines, "");
    return join(lines, "\n");
}

} // namespace

void importPlainText(std::string_view text, const std::filesystem::path& file, Import& into) {
    const auto lines = splitLines(text);
    const auto isGap = [](std::string_view line) {
        return trim(line).find_first_not_of("-=_") == std::string_view::npos;
    };
    for (auto first = std::ranges::find_if_not(lines, isGap); first != lines.end();) {
        const auto end = std::find_if(first, lines.end(), isGap);
        const Place place{file, static_cast<int>(first - lines.begin()) + 1};
        // A line "//" starts the card's next face.
        for (auto start = first; start < end;) {
            const auto faceEnd = std::find_if(start, end, [](std::string_view line) { return trim(line) == "//"; });
            BlockReader reader(*into.set.schema);
            for (auto line = start; line != faceEnd; ++line) {
                reader.read(trim(*line), std::next(line) == faceEnd);
            }
            if (start == first) {
                into.addCard(reader.finish(), place);
            } else {
                into.addFace(into.set.cards.size() - 1, reader.finish(), place);
            }
            start = faceEnd == end ? end : std::next(faceEnd);
        }
        first = std::find_if_not(end, lines.end(), isGap);
    }
}

std::string formatPlainText(const Schema& schema, const Card& card) {
    std::vector<std::string> faces;
    faces.reserve(card.faces.size());
    for (const Face& face : card.faces) {
        faces.push_back(formatFace(schema, face));
    }
    return join(faces, "\n//\n");
}

} // namespace triptych::cards
