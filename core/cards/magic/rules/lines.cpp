#include "core/cards/magic/rules/lines.h"

#include "core/cards/rules_text.h"
#include "core/io/text.h"

#include <algorithm>

namespace triptych::cards {

namespace {

/// A legend goes by the start of its name, and any permanent by "this creature" or the like.
std::string withNicknamesMarked(std::string text, const Face& face) {
    const std::string& name = face[key::kName];
    text = replaceWords(text, "LEGENDNAME", kSelf);
    if (face.hasWord(key::kSupertypes, "Legendary")) {
        for (const char* beforeTitle : {",", " the ", " of "}) {
            if (const std::size_t end = name.find(beforeTitle); end != std::string::npos && end > 2) {
                text = replaceWords(text, name.substr(0, end), kSelf);
                break;
            }
        }
    }
    if (toLower(text).contains("this ")) {
        for (const std::string kind :
             {"creature", "artifact", "enchantment", "land", "permanent", "planeswalker", "battle", "Aura", "Equipment",
              "Vehicle", "Saga", "Class", "Case", "Siege", "Spacecraft", "Mount"}) {
            text = replaceWords(replaceWords(text, "this " + kind, kSelf, true), "This " + kind, kSelf, true);
        }
    }
    return text;
}

} // namespace

std::string oracleText(const Face& face) {
    std::string text = plainWording(withNicknamesMarked(withSelfMarked(face), face));
    for (const std::string verb : {"enters", "enter", "entered", "entering"}) {
        text = replaceAll(std::move(text), verb + " the battlefield", verb);
    }
    text = replaceAll(std::move(text), "converted mana cost", "mana value");
    // Loyalty costs are printed "+1:" on cards and stored "[+1]:" in MTGJSON.
    std::vector<std::string> lines;
    for (const std::string_view line : splitLines(text)) {
        const std::string cost =
            replaceAll(replaceAll(std::string(line.substr(0, line.find(':'))), "-", "−"), "—", "−");
        const bool isSigned = cost.starts_with('+') || cost.starts_with("−");
        const bool isLoyalty =
            line.contains(':') && (cost == "0" || (isSigned && cost.size() <= 5 && !cost.contains(' ')));
        lines.push_back(isLoyalty ? "[" + cost + "]" + std::string(line.substr(line.find(':'))) : std::string(line));
    }
    return replaceAll(join(lines, "\n"), "[-", "[−");
}

bool containsAny(std::string_view text, Phrases phrases) {
    return std::ranges::any_of(phrases, [&](std::string_view phrase) { return text.contains(phrase); });
}

bool startsWithAny(std::string_view text, Phrases phrases) {
    return std::ranges::any_of(phrases, [&](std::string_view phrase) { return text.starts_with(phrase); });
}

Lines::Lines(const Face& face) : whole(toLower(oracleText(face))) {
    for (const std::string_view line : splitLines(whole)) {
        std::string& kept = own.emplace_back();
        bool isQuoted = false;
        for (const char letter : line) {
            isQuoted = isQuoted != (letter == '"');
            if (!isQuoted || letter == '"') {
                kept += letter;
            }
        }
    }
}

bool Lines::anyContains(Phrases phrases) const {
    return std::ranges::any_of(own, [&](const std::string& line) { return containsAny(line, phrases); });
}

bool Lines::anyStartsWith(Phrases phrases) const {
    return std::ranges::any_of(own, [&](const std::string& line) { return startsWithAny(line, phrases); });
}

} // namespace triptych::cards
