#include "core/cards/magic/type_line.h"

#include "core/cards/magic/keys.h"
#include "core/io/text.h"

#include <algorithm>
#include <array>

namespace triptych::cards {
namespace {

std::vector<std::string> capitalisedWords(std::string_view text) {
    std::vector<std::string> words = splitWords(text);
    for (std::string& word : words) {
        const bool isShouted = word.size() > 3 && word == toUpper(word);
        word = toUpper(word.substr(0, 1)) + (isShouted ? toLower(word.substr(1)) : word.substr(1));
    }
    return words;
}

/// A hyphen inside a word, as in Assembly-Worker, is no dash, unless it follows a card type.
std::string withOneDash(std::string_view typed) {
    std::string line = std::string(typed) + " ";
    for (const char* dash : {"—", "–", "−", "---", "--", " -", "- "}) {
        line = replaceAll(line, dash, "\n");
    }
    if (const auto hyphen = line.find('-'); hyphen != std::string::npos && !line.contains('\n')) {
        const auto before = capitalisedWords(line.substr(0, hyphen));
        line[hyphen] = !before.empty() && isCardType(before.back()) ? '\n' : '-';
    }
    return line;
}

} // namespace

bool isSupertype(std::string_view word) {
    return std::ranges::contains(std::array{"Basic", "Legendary", "Snow", "World", "Token"}, word);
}

bool isCardType(std::string_view word) {
    return std::ranges::contains(std::array{"Artifact", "Battle", "Creature", "Emblem", "Enchantment", "Instant",
                                            "Kindred", "Land", "Planeswalker", "Sorcery", "Tribal"},
                                 word);
}

void setTypeLine(Face& face, std::string_view typed) {
    const std::string line = withOneDash(typed);
    const std::size_t dash = line.find('\n');
    const bool hasDash = dash != std::string::npos;
    std::vector<std::string> supertypes;
    std::vector<std::string> types;
    std::vector<std::string> subtypes = hasDash ? capitalisedWords(line.substr(dash)) : std::vector<std::string>();
    for (std::string& word : capitalisedWords(line.substr(0, dash))) {
        auto& part = isSupertype(word) ? supertypes : (hasDash || isCardType(word) ? types : subtypes);
        part.push_back(std::move(word));
    }

    const auto set = [&](const std::string& key, const std::vector<std::string>& words, bool emptyMeansNone) {
        face.generated.erase(key);
        face.fields.erase(key);
        if (!words.empty() || emptyMeansNone) {
            face.fields[key] = join(words, " ");
        }
    };
    set(key::kTypes, types, false);
    set(key::kSupertypes, supertypes, !types.empty());
    set(key::kSubtypes, subtypes, !types.empty() && !hasDash && !needsSubtype(face));
}

std::string typeLineOf(const Face& face) {
    const std::string left(trim(face[key::kSupertypes] + " " + face[key::kTypes]));
    const std::string& right = face[key::kSubtypes];
    return left + (left.empty() || right.empty() ? "" : " — ") + right;
}

std::string typedTypeLine(const Face& face) {
    const bool asksForSubtypes = face.has(key::kTypes) && !face.has(key::kSubtypes) && !needsSubtype(face);
    return typeLineOf(face) + (asksForSubtypes ? " —" : "");
}

std::vector<std::string> subtypesOf(const Face& face) {
    std::vector<std::string> subtypes;
    for (std::string& word : splitWords(face[key::kSubtypes])) {
        if (word == "Lord" && !subtypes.empty() && subtypes.back() == "Time") {
            subtypes.back() = "Time Lord";
        } else {
            subtypes.push_back(std::move(word));
        }
    }
    return subtypes;
}

bool hasOwnType(const Face& face) {
    return !std::ranges::all_of(splitWords(face[key::kTypes]), isCardType);
}

bool isPermanent(const Face& face) {
    return !face.hasWord(key::kTypes, "Instant") && !face.hasWord(key::kTypes, "Sorcery");
}

bool needsSubtype(const Face& face) {
    return std::ranges::any_of(std::array{"Creature", "Planeswalker", "Battle", "Kindred", "Tribal"},
                               [&](const char* type) { return face.hasWord(key::kTypes, type); });
}

} // namespace triptych::cards
