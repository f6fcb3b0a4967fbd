#include "core/cards/magic/cockatrice/card_element.h"

#include "core/cards/magic/colors.h"
#include "core/cards/magic/keys.h"
#include "core/cards/magic/type_line.h"
#include "core/cards/rules_text.h"
#include "core/common/mapped.h"
#include "core/io/text.h"

#include <algorithm>
#include <array>

namespace triptych::cards::cockatrice {
namespace {

constexpr std::array<std::string_view, 10> kOrder{
    "name", "text", "prop", "set", "related", "reverse-related", "token", "tablerow", "cipt", "upsidedown"};

std::ptrdiff_t rankOf(pugi::xml_node child) {
    return std::ranges::find(kOrder, child.name()) - kOrder.begin();
}

void sortChildren(pugi::xml_node card) {
    std::vector children(card.begin(), card.end());
    std::ranges::stable_sort(children, {}, rankOf);
    for (const pugi::xml_node child : children) {
        card.append_move(child);
    }
}

/// Exporters end a side's text with a rule and "(Back): NAME". Gives where that starts, or the text's size.
std::size_t footerStart(std::string_view text) {
    const std::size_t rule = std::min(text.rfind("---\n(Back): "), text.rfind("---\n(Front): "));
    return rule == std::string_view::npos ? text.size() : rule - (rule > 0 && text[rule - 1] == '\n' ? 1 : 0);
}

/// Without a dash, words that are no types of Magic's would be taken for subtypes.
bool hasOnlyOwnTypes(const std::string& line) {
    const auto words = splitWords(line);
    return !line.contains('-') && !line.contains("—") && !line.contains('/') &&
           std::ranges::none_of(words, [](const std::string& word) { return isCardType(capitalised(toLower(word))); });
}

Record recordOf(pugi::xml_node card, bool hasOtherSide) {
    const pugi::xml_node properties = card.child("prop");
    Record record;
    const auto take = [&](const std::string& key, const auto& source, std::string_view text) {
        if (!source.empty()) {
            record.emplace_back(key, trim(text));
        }
    };
    const std::string_view text = card.child_value("text");
    take(key::kName, card.child("name"), card.child_value("name"));
    take(key::kText, card.child("text"), text.substr(0, hasOtherSide ? footerStart(text) : text.size()));
    for (const char* name : {"manacost", "type", "pt", "loyalty", "defense", "layout"}) {
        take(name, properties.child(name), properties.child_value(name));
    }
    // Colours and mana value follow from a cost, and those of a split card are for both halves.
    if (trim(properties.child_value("manacost")).empty()) {
        take(key::kColors, properties.child("colors"), properties.child_value("colors"));
        take(key::kManaValue, properties.child("cmc"), properties.child_value("cmc"));
    }
    const pugi::xml_node printing = card.child("set");
    take(key::kRarity, printing.attribute("rarity"), printing.attribute("rarity").value());
    take(key::kNumber, printing.attribute("num"), printing.attribute("num").value());
    return record;
}

/// Cockatrice writes "2G/W", and keeps braces only where they are needed.
std::string bareCost(const Face& face) {
    std::string bare;
    for (const std::string& symbol : symbolsOf(face[key::kManaCost])) {
        bare += symbol.contains('/') ? "{" + symbol + "}" : symbol;
    }
    return bare.empty() ? face[key::kManaCost] : bare;
}

std::string mainType(const Face& face) {
    for (const char* type :
         {"Planeswalker", "Creature", "Land", "Sorcery", "Instant", "Artifact", "Enchantment", "Battle"}) {
        if (face.hasWord(key::kTypes, type)) {
            return type;
        }
    }
    return face[key::kTypes];
}

/// Lands lie in row 0 of the table, other permanents in 1, creatures in 2 and spells in 3.
std::string tableRow(const Face& face) {
    const std::string type = mainType(face);
    return type == "Land" ? "0" : (type == "Creature" ? "2" : (isPermanent(face) ? "1" : "3"));
}

struct Value {
    enum class Holder { Card, Properties, Printing };
    Holder holder;
    const char* name;
    std::string text;
};

/// All that Cockatrice is told of a side, always in one order.
std::vector<Value> valuesOf(const Side& side) {
    const auto joined = [&](std::string_view separator, const auto& valueOf) {
        const auto values = mapped(side.faces, valueOf);
        return std::ranges::all_of(values, &std::string::empty) ? "" : join(values, separator);
    };
    const auto stats = [](const Face& face) {
        return (face[key::kPower] + face[key::kToughness]).empty() ? ""
                                                                   : face[key::kPower] + "/" + face[key::kToughness];
    };
    const bool exists = !side.faces.empty();
    Face first = exists ? side.faces.front() : Face();
    deriveFromCost(first);
    const bool hasLaterStats = side.faces.size() > 1 && !stats(side.faces[1]).empty();
    const std::string text =
        joined("\n\n---\n\n", [](const Face& face) { return withNameInPlace(face[key::kText], face); });
    const std::string costs = joined("", [](const Face& face) { return face[key::kManaCost]; });
    const bool isToken = first.hasWord(key::kSupertypes, "Token") || first.hasWord(key::kTypes, "Emblem");
    const bool isSplit = first[key::kLayout] == "split" && !costs.empty();
    using enum Value::Holder;
    return {{Card, "name", side.name},
            {Card, "text", text},
            {Properties, "layout", exists && first[key::kLayout].empty() ? "normal" : first[key::kLayout]},
            {Properties, "type", joined(" // ", typeLineOf)},
            {Properties, "maintype", mainType(first)},
            {Properties, "manacost", joined(" // ", bareCost)},
            {Properties, "cmc", isSplit ? std::to_string(manaValueOf(costs)) : first[key::kManaValue]},
            {Properties, "colors", isSplit ? colorsOf(costs) : first[key::kColors]},
            {Properties, "coloridentity", colorsOf(costs + text + "{" + first[key::kColors] + "}")},
            {Properties, "pt", hasLaterStats ? joined(" // ", stats) : stats(first)},
            {Properties, "loyalty", first[key::kLoyalty]},
            {Properties, "defense", first[key::kDefense]},
            {Printing, "rarity", first[key::kRarity]},
            {Printing, "num", first[key::kNumber]},
            {Card, "token", isToken ? "1" : ""},
            {Card, "tablerow", exists ? tableRow(first) : ""}};
}

void write(pugi::xml_node card, const Value& value) {
    if (value.holder == Value::Holder::Printing) {
        pugi::xml_node printing = childOf(card, "set");
        if (value.text.empty()) {
            printing.remove_attribute(value.name);
        } else {
            const pugi::xml_attribute known = printing.attribute(value.name);
            pugi::xml_attribute attribute = known.empty() ? printing.append_attribute(value.name) : known;
            attribute = value.text.c_str();
        }
        return;
    }
    pugi::xml_node parent = value.holder == Value::Holder::Card ? card : childOf(card, "prop");
    if (value.text.empty()) {
        parent.remove_child(value.name);
    } else {
        childOf(parent, value.name).text() = value.text.c_str();
    }
}

} // namespace

pugi::xml_node childOf(pugi::xml_node card, const char* name) {
    if (card.child(name).empty()) {
        card.append_child(name);
        if (std::string_view(card.name()) == "card") {
            sortChildren(card);
        }
    }
    return card.child(name);
}

void upgrade(pugi::xml_node card) {
    for (const pugi::xml_node child : std::vector(card.begin(), card.end())) {
        if (std::string_view(child.name()) == "color") {
            pugi::xml_text colors = childOf(childOf(card, "prop"), "colors").text();
            colors = (colors.get() + std::string(trim(child.text().get()))).c_str();
            card.remove_child(child);
        } else if (rankOf(child) == std::ssize(kOrder)) {
            childOf(card, "prop").append_move(child);
        }
    }
    for (const pugi::xml_node printing : card.children("set")) {
        printing.attribute("muId").set_name("muid");
        printing.attribute("uuId").set_name("uuid");
    }
    if (const pugi::xml_node properties = card.child("prop"); !properties.child("type").empty()) {
        Face typed;
        setTypeLine(typed, properties.child_value("type"));
        write(card, {Value::Holder::Properties, "maintype", mainType(typed)});
    }
    sortChildren(card);
}

void readCard(std::span<const pugi::xml_node> sides, const Place& place, Import& into) {
    for (const pugi::xml_node& side : sides) {
        const Record record = recordOf(side, sides.size() > 1);
        Face& face = &side == sides.data() ? into.addCard(record, place)
                                           : into.addFace(into.set.cards.size() - 1, record, place);
        if (const std::string line = typeLineOf(face);
            !face[key::kSubtypes].empty() && hasOnlyOwnTypes(side.child("prop").child_value("type"))) {
            setTypeLine(face, replaceAll(line, " — ", " ") + " —");
            face.fields[key::kSubtypes] = "";
        }
    }
}

void updateSide(pugi::xml_node card, const Side& side, const Side& was) {
    const std::string text = card.child_value("text");
    const std::string footer =
        was.faces.empty() || was.faces[0][key::kText].contains("---\n(") ? "" : text.substr(footerStart(text));
    const std::vector<Value> before = valuesOf(was);
    std::vector<Value> values = valuesOf(side);
    for (std::size_t index = 0; index < values.size(); ++index) {
        if (Value& value = values[index]; value.text != before[index].text) {
            value.text += std::string_view(value.name) == "text" ? footer : "";
            write(card, value);
        }
    }
    if (was.faces.empty() && side.faces.front().has(key::kText)) {
        childOf(card, "text"); // An empty one means none.
    }
}

void linkSide(pugi::xml_node card, bool isBack, const std::string& other, const std::string& formerOther) {
    const std::string text = card.child_value("text");
    if (const std::size_t footer = footerStart(text); footer < text.size() && !formerOther.empty()) {
        const std::string renamed = text.substr(footer, text.find("): ", footer) + 3 - footer) + other;
        card.child("text").text() = (text.substr(0, footer) + (other.empty() ? "" : renamed)).c_str();
    }
    if (other.empty()) {
        card.remove_child(card.find_child([&](pugi::xml_node child) {
            return std::string_view(child.name()) == "related" && child.text().get() == formerOther;
        }));
    } else if (formerOther.empty()) {
        write(card, {Value::Holder::Properties, "side", isBack ? "back" : "front"});
        pugi::xml_node related = card.append_child("related");
        related.append_attribute("attach") = "transform";
        related.text() = other.c_str();
        sortChildren(card);
    }
}

void relateToken(pugi::xml_node token, pugi::xml_node maker) {
    const auto names = [](pugi::xml_node card, const char* relation, pugi::xml_node other) {
        return !card.find_child([&](pugi::xml_node child) {
                        return std::string_view(child.name()) == relation &&
                               std::string_view(child.text().get()) == other.child_value("name");
                    })
                    .empty();
    };
    if (!names(token, "reverse-related", maker) && !names(maker, "related", token)) {
        token.append_child("reverse-related").text() = maker.child_value("name");
        sortChildren(token);
    }
}

} // namespace triptych::cards::cockatrice
