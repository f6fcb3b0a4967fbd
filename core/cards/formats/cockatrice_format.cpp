#include "core/cards/formats/cockatrice_format.h"

#include "core/cards/magic/keys.h"
#include "core/cards/magic/layout.h"
#include "core/cards/magic/mana.h"
#include "core/cards/magic/type_line.h"
#include "core/cards/rules_text.h"
#include "core/io/text.h"
#include "core/io/xml.h"

#include <fmt/format.h>

#include <algorithm>
#include <sstream>

namespace triptych::cards {
namespace {

Record recordOf(pugi::xml_node card) {
    const pugi::xml_node properties = card.child("prop").empty() ? card : card.child("prop");
    Record record;
    const auto take = [&](const std::string& key, const auto& source, const char* text) {
        if (!source.empty()) {
            record.emplace_back(key, trim(text));
        }
    };
    for (const char* name : {"name", "text"}) {
        take(name, card.child(name), card.child_value(name));
    }
    for (const char* name : {"manacost", "type", "pt", "loyalty", "defense", "layout"}) {
        take(name, properties.child(name), properties.child_value(name));
    }
    // Colours and mana value follow from a cost, and those of a split card are for both halves.
    if (trim(properties.child_value("manacost")).empty()) {
        std::string colors = properties.child_value("colors");
        for (const pugi::xml_node color : properties.children("color")) {
            colors += color.text().get();
        }
        take(key::kColors, colors, colors.c_str());
        take(key::kManaValue, properties.child("cmc"), properties.child_value("cmc"));
    }
    const pugi::xml_node printing = card.child("set");
    take(key::kRarity, printing.attribute("rarity"), printing.attribute("rarity").value());
    take(key::kNumber, printing.attribute("num"), printing.attribute("num").value());
    return record;
}

/// Cockatrice writes "2G/W", and keeps braces only where they are needed.
std::string bareCost(const std::string& cost) {
    std::string bare;
    for (const std::string& symbol : symbolsOf(cost)) {
        bare += symbol.contains('/') ? "{" + symbol + "}" : symbol;
    }
    return bare.empty() ? cost : bare;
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
int tableRow(const Face& face) {
    const std::string type = mainType(face);
    return type == "Land" ? 0 : (type == "Creature" ? 2 : (isPermanent(face) ? 1 : 3));
}

/// `parts` are the faces printed on this side.
pugi::xml_node writeSide(pugi::xml_node cards, const std::string& name, std::span<const Face> parts,
                         const std::string& setCode) {
    const auto joined = [&](std::string_view separator, const auto& valueOf) {
        std::vector<std::string> values;
        std::ranges::transform(parts, std::back_inserter(values), valueOf);
        return join(values, separator);
    };
    Face first = parts.front();
    deriveFromCost(first);
    pugi::xml_node card = cards.append_child("card");
    card.append_child("name").text() = name;
    if (first.has(key::kText)) {
        card.append_child("text").text() =
            joined(kPartSeparator, [](const Face& face) { return withNameInPlace(face[key::kText], face); });
    }
    pugi::xml_node properties = card.append_child("prop");
    const auto add = [&](const char* element, const std::string& value) {
        if (!value.empty()) {
            properties.append_child(element).text() = value;
        }
    };
    add("layout", first[key::kLayout].empty() ? "normal" : first[key::kLayout]);
    add("type", joined(" // ", typeLineOf));
    add("maintype", mainType(first));
    add("manacost", joined(" // ", [](const Face& face) { return bareCost(face[key::kManaCost]); }));
    add("cmc", first[key::kManaValue]);
    add("colors", first[key::kColors]);
    add("pt", first[key::kPower].empty() ? "" : first[key::kPower] + "/" + first[key::kToughness]);
    add("loyalty", first[key::kLoyalty]);
    add("defense", first[key::kDefense]);

    pugi::xml_node printing = card.append_child("set");
    printing.text() = setCode;
    for (const auto& [attribute, key] : {std::pair("rarity", key::kRarity), std::pair("num", key::kNumber)}) {
        if (!first[key].empty()) {
            printing.append_attribute(attribute) = first[key];
        }
    }
    if (first.hasWord(key::kSupertypes, "Token") || first.hasWord(key::kTypes, "Emblem")) {
        card.append_child("token").text() = 1;
    }
    card.append_child("tablerow").text() = tableRow(first);
    return card;
}

} // namespace

void importCockatrice(const std::filesystem::path& file, Import& into) {
    const std::string text = readTextFile(file);
    const pugi::xml_document document = parseXml(text, file);
    const pugi::xml_node database = document.child("cockatrice_carddatabase");
    if (database.empty()) {
        throw Error({file}, fmt::format("this is not a Cockatrice card database: its root is <{}>",
                                        document.document_element().name()));
    }
    into.set.title = database.child("sets").child("set").child_value("longname");
    into.set.code = database.child("sets").child("set").child_value("name");

    std::map<std::string, std::size_t> awaitedBacks;
    Place place{file, 1};
    const char* counted = text.data();
    for (const pugi::xml_node card : database.child("cards").children("card")) {
        const char* start = text.data() + card.offset_debug();
        place.line += static_cast<int>(std::count(std::exchange(counted, start), start, '\n'));
        if (auto front = awaitedBacks.extract(card.child_value("name"))) {
            into.addFace(front.mapped(), recordOf(card), place);
            continue;
        }
        into.addCard(recordOf(card), place);
        const pugi::xml_node back = card.find_child_by_attribute("related", "attach", "transform");
        if (!back.empty() && std::string_view(card.child("prop").child_value("side")) != "back") {
            awaitedBacks[back.text().get()] = into.set.cards.size() - 1;
        }
    }
}

std::string cockatriceName(const CardSet& set, std::size_t card, std::size_t side) {
    const Card& named = set.cards.at(card);
    const std::string name = sharesOneSide(named) ? named.name() : named.faces.at(side)[key::kName];
    return name.empty() ? fmt::format("Unnamed {}{}", card + 1, side > 0 ? " back" : "") : name;
}

std::string formatCockatrice(const CardSet& set) {
    const std::string code = set.code.empty() ? "CUS" : set.code;
    pugi::xml_document document;
    pugi::xml_node declaration = document.append_child(pugi::node_declaration);
    declaration.append_attribute("version") = "1.0";
    declaration.append_attribute("encoding") = "UTF-8";
    pugi::xml_node database = document.append_child("cockatrice_carddatabase");
    database.append_attribute("version") = 4;
    pugi::xml_node about = database.append_child("sets").append_child("set");
    about.append_child("name").text() = code;
    about.append_child("longname").text() = set.title;
    about.append_child("settype").text() = "Custom";

    const pugi::xml_node cards = database.append_child("cards");
    for (std::size_t index = 0; index < set.cards.size(); ++index) {
        const std::span<const Face> faces = set.cards[index].faces;
        if (faces.size() == 1 || sharesOneSide(set.cards[index])) {
            writeSide(cards, cockatriceName(set, index, 0), faces, code);
            continue;
        }
        for (const std::size_t side : {0, 1}) {
            pugi::xml_node card = writeSide(cards, cockatriceName(set, index, side), faces.subspan(side, 1), code);
            card.child("prop").append_child("side").text() = side == 0 ? "front" : "back";
            pugi::xml_node related = card.insert_child_after("related", card.child("set"));
            related.append_attribute("attach") = "transform";
            related.text() = cockatriceName(set, index, 1 - side);
        }
    }
    std::ostringstream text;
    document.save(text, "  ", pugi::format_default | pugi::format_skip_control_chars);
    return text.str();
}

} // namespace triptych::cards
