#include "core/io/files.h"

#include "core/cards/card_format.h"
#include "core/cards/magic/cockatrice/cockatrice_format.h"
#include "core/cards/magic/colors.h"
#include "core/cards/magic/keys.h"
#include "core/cards/magic/mse/mse_format.h"
#include "core/cards/magic/mse/package.h"
#include "core/cards/magic/rules/magic_rules.h"
#include "core/cards/magic/type_line.h"
#include "core/io/json.h"
#include "core/io/text.h"

#include <algorithm>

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

} // namespace

std::span<const CardFormat> MagicRules::formats() const {
    static const std::array formats{
        CardFormat{.title = "Magic Set Editor set",
                   .suffixes = {".mse-set", ".set"},
                   .read = importMse,
                   .write = exportMse,
                   .capacity = Capacity{.art = true,
                                        .keywords = true,
                                        .title = true,
                                        .ownData = "mse",
                                        .notes = true,
                                        .amountsWithoutCost = false,
                                        .faces = 3,
                                        .emphasis = true},
                   .isLossless = true,
                   .isFolder = mse::isFolderPackage},
        CardFormat{
            .title = "Cockatrice database",
            .suffixes = {".xml"},
            .read = importCockatrice,
            .write = [](const CardSet& set, const auto& file) { writeFileAtomically(file, formatCockatrice(set)); },
            .capacity = Capacity{.title = true, .ownData = "cockatrice", .faces = 2},
            .needsPicture = [](const CardSet& set, std::size_t card) { return !hasCockatricePicture(set, card); },
            .placeForFile = "Cockatrice's customsets folder",
            .placeForPictures = "pics/CUSTOM"}};
    return formats;
}

bool MagicRules::readPostedLine(const PostedLine& posted, Record& record) const {
    const auto [line, isFirst, isLast, rules] = posted;
    const bool hasType = std::ranges::contains(record, key::kTypeLine, &Record::value_type::first);
    constexpr std::array<std::string_view, 8> kRarities{"c", "u", "r", "m", "common", "uncommon", "rare", "mythic"};
    const std::size_t open = line.find_last_of("([");
    const std::string bracketed =
        open == std::string_view::npos ? "" : toLower(line.substr(open + 1, line.size() - open - 2));
    const bool endsInRarity = std::ranges::contains(kRarities, bracketed);
    const std::string_view beforeRarity = trim(line.substr(0, endsInRarity ? open : line.size()));
    const std::size_t lastWord = line.find_last_of(" \t") + 1;

    if (rules.empty() && !hasType && looksLikeTypeLine(beforeRarity)) {
        record.emplace_back(key::kTypeLine, beforeRarity);
        if (endsInRarity) {
            record.emplace_back(key::kRarity, bracketed);
        }
    } else if (looksLikeStats(line) && (isLast || rules.empty() || !rules.back().starts_with("LEVEL"))) {
        record.emplace_back(key::kPowerToughness, replaceAll(replaceAll(std::string(line), "[", ""), "]", ""));
    } else if (isLast && hasType && parseInteger(line)) {
        record.emplace_back(key::kLoyalty, line);
    } else if (!hasType && rules.empty() && (isFirst || lastWord == 0) && looksLikeCost(line.substr(lastWord))) {
        record.emplace_back(key::kManaCost, line.substr(lastWord));
        if (lastWord > 0) {
            record.emplace_back(key::kName, trim(line.substr(0, lastWord)));
        }
    } else {
        return false;
    }
    return true;
}

std::vector<std::string> MagicRules::postedLines(const Schema& schema, const Face& face) const {
    const std::string rarity = face[key::kRarity].empty() ? "" : " (" + face[key::kRarity] + ")";
    std::vector lines{std::string(trim(face[key::kName] + " " + face[key::kManaCost])), typeLineOf(face) + rarity,
                      face[key::kText],
                      face[key::kPower].empty() ? "" : face[key::kPower] + "/" + face[key::kToughness]};
    for (const std::string& key : {key::kLoyalty, key::kDefense}) {
        lines.push_back(face[key].empty() ? "" : schema.find(key)->label + ": " + face[key]);
    }
    return lines;
}

/// MTGJSON's order and types.
Json MagicRules::toJson(const Schema& schema, const Face& face) const {
    Face shown = face;
    deriveFromCost(shown);
    Json json;
    for (const std::string& key :
         {key::kName, key::kManaCost, key::kManaValue, key::kColors, key::kSupertypes, key::kTypes, key::kSubtypes}) {
        json[key] = nullptr;
    }
    if (shown.has(key::kTypes) && shown.has(key::kSubtypes) && shown.has(key::kSupertypes)) {
        json[key::kTypeLine] = typeLineOf(shown);
    }
    json.update(GameRules::toJson(schema, shown));
    for (const auto& [key, value] : shown.fields) {
        if (key == key::kColors && value.find_first_not_of(kColorLetters) == std::string::npos) {
            json[key] = Json::array();
            for (const char color : value) {
                json[key].push_back(std::string(1, color));
            }
        } else if (key == key::kSubtypes) {
            json[key] = subtypesOf(shown);
        } else if (key == key::kPower || key == key::kToughness || key == key::kLoyalty || key == key::kDefense) {
            json[key] = value;
        }
    }
    return json;
}

} // namespace triptych::cards
