#include "core/cards/draft/draftmancer.h"

#include "core/cards/emphasis.h"
#include "core/cards/game_rules.h"
#include "core/cards/mana_cost.h"
#include "core/cards/pattern.h"
#include "core/cards/printed_text.h"
#include "core/cards/set_rules.h"
#include "core/common/mapped.h"
#include "core/io/json.h"
#include "core/io/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace triptych::cards {
namespace {

/// One symbol that it does not know makes Draftmancer refuse the whole list.
bool isKnownSymbol(const std::string& symbol) {
    static const Pattern known(R"(\A(1?\d|20|[WUBRGCSXYZ]|2/[WUBRG]|[WUBRG]/P|W/[UB]|U/[BR]|B/[RG]|R/[GW]|G/[WU])\z)");
    return known.isIn(symbol);
}

/// Draftmancer finds the end of a section by counting its brackets, inside strings too.
std::string withoutBracketsInStrings(const Json& json, std::string_view brackets) {
    std::string text;
    bool isInString = false;
    bool isEscaped = false;
    char last = 0;
    for (const char letter : dumpJson(json, 1)) {
        // It also drops what looks like a trailing comma.
        const bool isHazard = brackets.contains(letter) || (letter == '}' && last == ',');
        text += isInString && isHazard ? fmt::format("\\u{:04x}", static_cast<int>(letter)) : std::string(1, letter);
        isInString = isInString != (letter == '"' && !isEscaped);
        isEscaped = letter == '\\' && !isEscaped;
        last = letter == ' ' ? last : letter;
    }
    return text;
}

Json sideOf(const CardSet& set, std::span<const Face> faces, const std::string& name, const std::string& picture) {
    const Face& face = faces.front();
    const auto texts = mapped(faces, [&](const Face& one) { return printedTextOf(*set.schema, one, set.keywords); });
    const PrintedText& printed = texts.front();
    std::string cost;
    for (const std::string& symbol : printed.cost) {
        cost += isKnownSymbol(symbol) ? "{" + symbol + "}" : "";
    }
    Json side{{"name", name},
              {"mana_cost", cost},
              {"type", printed.typeLine.substr(0, printed.typeLine.find(" — "))},
              {"subtypes", set.schema->rules->subtypesOf(face)},
              {"oracle_text", parseMarks(join(mapped(texts, &PrintedText::rules), "\n//\n")).plain}};
    for (const char* key : {"power", "toughness", "loyalty"}) {
        if (!face[key].empty()) {
            side[key] = face[key];
        }
    }
    side["image_uris"] = {{"en", picture}};
    return side;
}

std::string rarityOf(const Face& face) {
    const std::string rarity = toLower(face[key::kRarity]);
    const bool isKnown = std::ranges::contains(std::array{"common", "uncommon", "rare", "mythic"}, rarity);
    return isKnown ? rarity : (rarity.empty() ? "common" : "special");
}

} // namespace

DraftmancerList::DraftmancerList(const CardSet& set, const Boosters::Settings& settings)
    : set_(&set), boosters_(set, settings), tokensOf_(set.schema->rules->setRules().linkTokens(set).tokensOf),
      code_(Pattern(R"(\w+)").firstMatchIn(set.code + " CUS")) {
    std::set<std::size_t> listed(std::from_range, boosters_.chances() | std::views::keys);
    for (const auto& [maker, tokens] : tokensOf_) {
        listed.insert_range(tokens);
    }
    cards_.assign_range(listed);
    std::set<std::string> taken;
    for (const std::size_t card : cards_) {
        const std::string own = join(splitWords(nameOfSide(set, card, 0)), " ");
        std::string name = own;
        for (int repeat = 2; name.empty() || !taken.insert(name).second; ++repeat) {
            name = trim(fmt::format("{} {}", own, repeat));
        }
        names_[card] = name;
    }
}

/// A name alone, unless part of it would be read as a set or the mark of a foil.
std::string DraftmancerList::referenceTo(std::size_t card) const {
    static const Pattern misread(R"(\(|\s\+?F$)");
    const std::string& name = names_.at(card);
    return misread.isIn(name) ? fmt::format("{} ({}) {}", name, code_, card + 1) : name;
}

std::string DraftmancerList::omissions() const {
    std::set<std::string> symbols;
    for (const std::size_t card : cards_) {
        for (const std::string& symbol : printedTextOf(*set_->schema, set_->cards[card].front(), {}).cost) {
            if (!isKnownSymbol(symbol)) {
                symbols.insert("{" + symbol + "}");
            }
        }
    }
    const std::string unknown = fmt::format("Draftmancer has no symbol {}, so only the pictures show it.",
                                            join(std::vector(symbols.begin(), symbols.end()), " or "));
    return std::string(trim(boosters_.note() + " " + (symbols.empty() ? "" : unknown)));
}

std::string DraftmancerList::format(const Strengths& strengths, const Pictures& pictures) const {
    static const Pattern counted(R"(\A\d+\s)");
    Json cards = Json::array();
    for (const std::size_t index : cards_) {
        const Card& card = set_->cards[index];
        const std::span<const Face> faces = card.faces;
        const bool hasBack = faces.size() > 1 && !sharesOneSide(card);
        Json json = sideOf(*set_, hasBack ? faces.first(1) : faces, names_.at(index), pictures(index, 0));
        if (const Json colors = set_->schema->rules->toJson(*set_->schema, card.front()).value("colors", Json());
            colors.is_array() && std::ranges::all_of(colors, [](const Json& color) {
                return kColorLetters.contains(color.get<std::string>());
            })) {
            json["colors"] = colors;
        }
        json.update(
            {{"rarity", rarityOf(card.front())}, {"set", code_}, {"collector_number", std::to_string(index + 1)}});
        if (index < strengths.size() && strengths[index]) {
            json["rating"] = std::round(*strengths[index] * 100) / 100;
        }
        if (hasBack) {
            json["back"] = sideOf(*set_, faces.subspan(1, 1), nameOfSide(*set_, index, 1), pictures(index, 1));
        }
        if (const auto tokens = tokensOf_.find(index); tokens != tokensOf_.end()) {
            json["related_cards"] = mapped(tokens->second, [&](std::size_t token) {
                return (counted.isIn(names_.at(token)) ? "1 " : "") + referenceTo(token);
            });
        }
        cards.push_back(std::move(json));
    }
    const Json settings{{"name", set_->title.empty() ? "Custom set" : set_->title}, {"withReplacement", true}};
    std::string text = fmt::format("[CustomCards]\n{}\n[Settings]\n{}\n", withoutBracketsInStrings(cards, "[]"),
                                   withoutBracketsInStrings(settings, "{}]"));
    for (const Boosters::Slot& slot : std::views::reverse(boosters_.slots())) {
        text += fmt::format("[{}({})]\n", slot.name, slot.count);
        for (std::size_t at = 0; at < slot.cards.size(); ++at) {
            text += fmt::format("{} {}\n", slot.weights[at], referenceTo(slot.cards[at]));
        }
    }
    return text;
}

} // namespace triptych::cards
