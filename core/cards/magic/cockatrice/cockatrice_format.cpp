#include "core/cards/magic/cockatrice/cockatrice_format.h"

#include "core/cards/magic/cockatrice/card_element.h"
#include "core/cards/magic/tokens.h"
#include "core/io/text.h"
#include "core/io/xml.h"

#include <fmt/format.h>

#include <algorithm>
#include <sstream>

namespace triptych::cards {
namespace {

using namespace cockatrice;

/// Names in `preserved`: a set's database without its cards, and the <card> elements of a card.
const std::string kDatabase = "cockatrice/database";
const std::string kElements = "cockatrice/card";
constexpr const char* kRoot = "cockatrice_carddatabase";

std::string textOf(pugi::xml_node node) {
    std::ostringstream text;
    node.print(text, "", pugi::format_raw);
    return text.str();
}

pugi::xml_document documentIn(const std::map<std::string, std::string>& preserved, const std::string& name) {
    const auto found = preserved.find(name);
    return found == preserved.end() ? pugi::xml_document() : parseXml(found->second, {});
}

bool isBack(pugi::xml_node card) {
    return trim(card.child("prop").child_value("side")) == "back";
}

/// For each <card>, the index of the one that is its back, or -1. A back may come anywhere in the file.
std::vector<int> findBacks(const std::vector<pugi::xml_node>& cards) {
    std::multimap<std::string_view, int> unpaired;
    for (int index = 0; index < std::ssize(cards); ++index) {
        unpaired.emplace(cards[index].child_value("name"), index);
    }
    std::vector backs(cards.size(), -1);
    std::vector isPaired(cards.size(), false);
    for (int index = 0; index < std::ssize(cards); ++index) {
        for (const pugi::xml_node related : cards[index].children("related")) {
            const bool transforms = std::string_view(related.attribute("attach").value()) == "transform";
            auto [named, end] = unpaired.equal_range(related.text().get());
            for (; named != end && !isPaired[index] && !isBack(cards[index]); ++named) {
                const int other = named->second;
                if (other != index && !isPaired[other] && (transforms || isBack(cards[other]))) {
                    backs[index] = other;
                    isPaired[index] = isPaired[other] = true;
                }
            }
        }
    }
    return backs;
}

std::vector<Side> sidesOf(const Card& card, const std::function<std::string(std::size_t)>& nameOf) {
    const std::span<const Face> faces = card.faces;
    if (faces.size() == 1 || sharesOneSide(card)) {
        return {{nameOf(0), faces}};
    }
    return {{nameOf(0), faces.first(1)}, {nameOf(1), faces.subspan(1, 1)}};
}

/// A card as it was imported.
struct Original {
    Original(const CardSet& set, const Card& edited) : document(documentIn(edited.preserved, kElements)) {
        elements.assign(document.begin(), document.end());
        elements.resize(std::min<std::size_t>(elements.size(), 2));
        if (elements.empty()) {
            return;
        }
        Import scratch{.set = {.schema = set.schema}};
        readCard(elements, {}, scratch);
        card = scratch.set.cards.front();
        const std::span<const Face> faces = card.faces;
        sides.push_back(
            {std::string(trim(elements[0].child_value("name"))), faces.first(faces.size() + 1 - elements.size())});
        if (elements.size() == 2) {
            sides.push_back({std::string(trim(elements[1].child_value("name"))), faces.last(1)});
        }
    }

    pugi::xml_document document;
    std::vector<pugi::xml_node> elements;
    Card card;
    std::vector<Side> sides;
};

class DatabaseWriter {
public:
    explicit DatabaseWriter(const CardSet& set) : set_(set), document_(documentIn(set.preserved, kDatabase)) {}

    std::string write() {
        pugi::xml_node database = childOf(document_, kRoot);
        if (database.attribute("version").empty()) {
            database.append_attribute("version") = 4;
        }
        describeSet(database);
        cards_ = childOf(database, "cards");
        for (std::size_t index = 0; index < set_.cards.size(); ++index) {
            addCard(index);
        }
        followRenamings();
        relateTokens();
        std::ostringstream text;
        text << R"(<?xml version="1.0" encoding="UTF-8"?>)" << '\n';
        document_.save(text, "  ", pugi::format_indent | pugi::format_no_declaration | pugi::format_skip_control_chars);
        return text.str();
    }

private:
    void describeSet(pugi::xml_node database) {
        if (database.child("sets").empty()) {
            database.insert_child_before("sets", childOf(database, "cards"));
        }
        const bool isNew = database.child("sets").child("set").empty();
        const pugi::xml_node about = childOf(database.child("sets"), "set");
        formerCode_ = about.child_value("name");
        code_ = set_.code.empty() ? "CUS" : set_.code;
        childOf(about, "name").text() = code_.c_str();
        if (set_.title != about.child_value("longname")) {
            childOf(about, "longname").text() = set_.title.c_str();
        }
        if (isNew) {
            childOf(about, "settype").text() = "Custom";
        }
    }

    void addCard(std::size_t index) {
        const Card& card = set_.cards[index];
        Original was(set_, card);
        auto sides = sidesOf(card, [&](std::size_t side) { return nameOfSide(set_, index, side); });
        if (was.elements.size() == 1 && was.card.faces.size() == card.faces.size()) {
            sides = {{card.name() == was.card.name() ? was.sides[0].name : sides[0].name, card.faces}};
        }
        was.sides.resize(2);
        for (std::size_t side = 0; side < sides.size(); ++side) {
            const pugi::xml_node element =
                side < was.elements.size() ? cards_.append_copy(was.elements[side]) : cards_.append_child("card");
            if (side == 0) {
                fronts_.push_back({element, was.card.faces != card.faces});
            }
            updateSide(element, sides[side], was.sides[side]);
            const std::string other = sides.size() == 2 ? sides[1 - side].name : "";
            if (const std::string& formerOther = was.sides[1 - side].name; other != formerOther) {
                linkSide(element, side == 1, other, formerOther);
            }
            childOf(element, "set");
            for (const pugi::xml_node printing : element.children("set")) {
                if (printing.text().get() == formerCode_ || printing.text().empty()) {
                    printing.text() = code_.c_str();
                }
            }
            newNames_.emplace(was.sides[side].name, sides[side].name);
            names_.insert(sides[side].name);
        }
    }

    /// Cards are related by name.
    void followRenamings() {
        for (const pugi::xml_node card : cards_) {
            for (const char* relation : {"related", "reverse-related"}) {
                for (const pugi::xml_node related : card.children(relation)) {
                    const std::string name = related.text().get();
                    if (!name.empty() && !names_.contains(name) && newNames_.contains(name)) {
                        related.text() = newNames_[name].c_str();
                    }
                }
            }
        }
    }

    /// Cards that are as they were imported keep the relations that they came with, and get no others.
    void relateTokens() {
        for (const auto& [maker, tokens] : linkTokens(set_).tokensOf) {
            for (const std::size_t token : tokens) {
                if (fronts_[maker].isEdited || fronts_[token].isEdited) {
                    relateToken(fronts_[token].element, fronts_[maker].element);
                }
            }
        }
    }

    struct Front {
        pugi::xml_node element;
        bool isEdited = false;
    };

    const CardSet& set_;
    std::vector<Front> fronts_;
    pugi::xml_document document_;
    pugi::xml_node cards_;
    std::string code_;
    std::string formerCode_;
    std::map<std::string, std::string> newNames_;
    std::set<std::string> names_;
};

} // namespace

void importCockatrice(const std::filesystem::path& file, Import& into) {
    const std::string text = readTextFile(file);
    const pugi::xml_document document = parseXml(text, file);
    pugi::xml_node database = document.child(kRoot);
    if (database.empty()) {
        throw Error({file}, fmt::format("this is not a Cockatrice card database: its root is <{}>",
                                        document.document_element().name()));
    }
    into.set.title = database.child("sets").child("set").child_value("longname");
    into.set.code = database.child("sets").child("set").child_value("name");

    const auto listed = database.child("cards").children("card");
    const std::vector<pugi::xml_node> cards(listed.begin(), listed.end());
    std::vector<int> lines;
    const char* counted = text.data();
    for (const pugi::xml_node card : cards) {
        const char* start = text.data() + card.offset_debug();
        lines.push_back((lines.empty() ? 1 : lines.back()) +
                        static_cast<int>(std::count(std::exchange(counted, start), start, '\n')));
        if (card.child("prop").empty()) {
            upgrade(card);
        }
    }
    const std::vector<int> backs = findBacks(cards);
    const std::set<int> joined(backs.begin(), backs.end());
    for (int index = 0; index < std::ssize(cards); ++index) {
        if (!joined.contains(index)) {
            const std::array sides{cards[index], backs[index] < 0 ? pugi::xml_node() : cards[backs[index]]};
            readCard(std::span(sides).first(sides[1].empty() ? 1 : 2), {file, lines[index]}, into);
            into.set.cards.back().preserved[kElements] = textOf(sides[0]) + textOf(sides[1]);
        }
    }
    database.child("cards").remove_children();
    if (database.attribute("version").as_int() != 4) {
        database.remove_attributes(); // They name the old version's schema.
    }
    into.set.preserved[kDatabase] = textOf(database);
}

bool hasCockatricePicture(const CardSet& set, std::size_t card) {
    const Original was(set, set.cards.at(card));
    const auto hasAddress = [](pugi::xml_node element) {
        const pugi::xml_node printing = element.child("set");
        return *printing.attribute("picurl").value() != 0 || *printing.attribute("picURL").value() != 0;
    };
    return !was.elements.empty() && std::ranges::all_of(was.elements, hasAddress) &&
           was.card.faces == set.cards[card].faces;
}

std::string formatCockatrice(const CardSet& set) {
    return DatabaseWriter(set).write();
}

} // namespace triptych::cards
