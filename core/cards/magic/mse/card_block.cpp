#include "core/cards/magic/mse/card_block.h"

#include "core/cards/magic/colors.h"
#include "core/cards/magic/keys.h"
#include "core/cards/magic/mse/abilities.h"
#include "core/cards/magic/mse/markup.h"
#include "core/cards/magic/mse/styles.h"
#include "core/cards/magic/type_line.h"
#include "core/io/text.h"

#include <algorithm>
#include <array>

namespace triptych::cards::mse {
namespace {

/// The fields that have one key each. A battle's defence is kept as its loyalty.
const std::array<std::pair<std::string, std::string>, 9> kPlainKeys{{{"name", key::kName},
                                                                     {"flavor_text", key::kFlavor},
                                                                     {"power", key::kPower},
                                                                     {"toughness", key::kToughness},
                                                                     {"loyalty", key::kLoyalty},
                                                                     {"loyalty", key::kDefense},
                                                                     {"illustrator", key::kArtist},
                                                                     {"custom_card_number", key::kNumber},
                                                                     {"notes", key::kNotes}}};

/// The colours among the words of a frame's, such as "white, blue, multicolor".
std::string colorsIn(std::string_view words) {
    std::string colors(kColorLetters);
    std::erase_if(colors, [&](char color) { return !words.contains(describeColors({&color, 1})); });
    return colors;
}

std::size_t countFaces(const Block& block, const Frame& frame) {
    std::size_t faces = 1;
    const auto says = [&](const std::string& key) { return !plainText(block[key + suffixOfFace(faces)]).empty(); };
    while (faces < kMostFaces && !hasLevels(block, frame) &&
           (says("name") || says("super_type") || (faces == 1 && !frame.layout().empty() && says("rule_text")))) {
        ++faces;
    }
    return faces;
}

/// A card keeps the numbers of its earlier types. Those that its frame has no place for are no part of the design.
bool isShown(const std::string& key, const Face& typed, const Frame& frame) {
    const bool isWalker = typed.hasWord(key::kTypes, "Planeswalker");
    const bool isBattle = typed.hasWord(key::kTypes, "Battle");
    if (key == key::kPower || key == key::kToughness) {
        return typed.hasWord(key::kTypes, "Creature") || !(isWalker || isBattle);
    }
    if (key == key::kLoyalty) {
        return isWalker || (!isBattle && (frame.is("walker") || !typed.has(key::kTypes)));
    }
    return key != key::kDefense || (isBattle && !isWalker);
}

/// Where there is a dash, all that stands before it is a type, even if Magic lacks it.
std::string typeLineIn(const Block& block, const std::string& suffix) {
    const std::string types = plainText(block["super_type" + suffix]);
    const std::string subtypes = plainText(block["sub_type" + suffix]);
    return types.empty() && subtypes.empty() ? "" : types + " — " + subtypes;
}

Record recordOf(const Block& block, const Frame& frame, const Card& typed, std::size_t index) {
    const std::string suffix = suffixOfFace(index);
    const Face& face = typed.faces[index];
    Record record{{key::kTypeLine, typeLineIn(block, suffix)}};
    const auto add = [&](const std::string& key, std::string value) {
        if (!value.empty()) {
            record.emplace_back(key, std::move(value));
        }
    };
    for (const auto& [name, key] : kPlainKeys) {
        add(key, isShown(key, face, frame) ? plainText(block[name + suffix]) : "");
    }
    add(key::kText, readAbilities(block, frame, typed, index));
    if (face.hasWord(key::kSupertypes, "Token") && !plainText(block["name" + suffix]).empty()) {
        record.emplace_back(key::kText, ""); // Most tokens are finished without any.
    }
    // A choice that was left at its initial value is not saved.
    add(key::kRarity, index > 0 || block.has("rarity") ? block["rarity" + suffix] : "common");

    const std::string cost = plainText(block["casting_cost" + suffix]);
    const bool isBack = index > 0 && (frame.layout() == "transform" || frame.layout() == "flip");
    if (!cost.empty() || isBack || face.hasWord(key::kSupertypes, "Token") || face.hasWord(key::kTypes, "Emblem")) {
        record.emplace_back(key::kManaCost, cost);
    }
    if (cost.empty() && !face.hasWord(key::kTypes, "Land")) {
        const std::string indicated = colorsIn(block["indicator" + suffix]);
        add(key::kColors, indicated.empty() ? colorsIn(block["card_color" + suffix]) : indicated);
    }
    return record;
}

std::string layoutOf(const Block& block, const Frame& frame, const Card& typed) {
    const bool isCastEitherWay = !plainText(block["casting_cost_2"]).empty() || !isPermanent(typed.front()) ||
                                 block["transformation"].contains("modal");
    const bool isUnstated = frame.layout() == "transform" && !frame.styling.has("dfc_type");
    return isUnstated && isCastEitherWay ? "modal_dfc" : frame.layout();
}

Card cardIn(const Block& block, const Block& header, const std::shared_ptr<const Schema>& schema) {
    Import scratch{.set = {.schema = schema}};
    readCard(block, header, {}, scratch);
    return scratch.set.cards.front();
}

void updateCostAndColors(Block& block, const std::string& suffix, const Face& face, const Face& was) {
    const std::string& cost = face[key::kManaCost];
    if (cost != was[key::kManaCost]) {
        block.set("casting_cost" + suffix, replaceAll(replaceAll(tagged(cost), "<sym>", ""), "</sym>", ""));
    }
    const std::string colors = printedColors(face);
    if (colors != printedColors(was) || cost.empty() != was[key::kManaCost].empty()) {
        // Without these keys the frame follows the cost.
        block.erase("indicator" + suffix);
        block.erase("card_color" + suffix);
        if (cost.empty() && !colors.empty()) {
            block.set("card_color" + suffix,
                      replaceAll(describeColors(colors), " and ", ", ") + (colors.size() > 1 ? ", multicolor" : ""));
        }
    }
}

void updateFace(Block& block, const std::string& suffix, const Face& face, const Face& was) {
    const auto differs = [&](const std::string& key) { return face[key] != was[key]; };
    for (const auto& [name, key] : kPlainKeys) {
        const bool isOverruled = key == key::kDefense && face[key].empty() && !face[key::kLoyalty].empty();
        if (differs(key) && !isOverruled && (key != key::kNotes || suffix.empty())) {
            block.set(name + suffix,
                      key == key::kFlavor ? retagged(block[name + suffix], face[key]) : escaped(face[key]));
        }
    }
    if (differs(key::kSupertypes) || differs(key::kTypes)) {
        block.set("super_type" + suffix, escaped(trim(face[key::kSupertypes] + " " + face[key::kTypes])));
    }
    if (differs(key::kSubtypes)) {
        block.set("sub_type" + suffix, escaped(face[key::kSubtypes]));
    }
    updateCostAndColors(block, suffix, face, was);
}

void updateRarity(Block& block, const Card& card, const Card& was) {
    for (std::size_t index = 0; index < card.faces.size(); ++index) {
        const std::string key = "rarity" + suffixOfFace(index);
        const std::string& rarity = card.faces[index][key::kRarity];
        const bool followsFront = index > 0 && !block.has(key) && rarity == card.front()[key::kRarity];
        if (rarity != was.faces[index][key::kRarity] && !followsFront) {
            block.erase(key);
            block.entries.push_back({key, rarity == "mythic" ? "mythic rare" : rarity});
        }
    }
}

} // namespace

void readCard(const Block& block, const Block& header, const Place& place, Import& into) {
    const Frame frame(block, header);
    Card typed{std::vector<Face>(countFaces(block, frame))};
    for (std::size_t index = 0; index < typed.faces.size(); ++index) {
        setTypeLine(typed.faces[index], typeLineIn(block, suffixOfFace(index)));
    }
    const std::size_t badBefore = into.badCards.size();
    for (std::size_t index = 0; index < typed.faces.size(); ++index) {
        Record record = recordOf(block, frame, typed, index);
        if (index == 0 && typed.faces.size() > 1) {
            record.emplace_back(key::kLayout, layoutOf(block, frame, typed));
        }
        Face& face = index == 0 ? into.addCard(record, place) : into.addFace(into.set.cards.size() - 1, record, place);
        if (face.has(key::kTypes) && !face.has(key::kSubtypes) && !needsSubtype(face)) {
            face.fields[key::kSubtypes] = "";
        }
    }
    readStyles(block, into.set.keywords, into.set.cards.back());
    // Magic Set Editor draws any symbol or number, so one that Magic lacks is the designer's own.
    for (; into.badCards.size() > badBefore; into.badCards.pop_back()) {
        into.warnings.push_back(std::string(into.badCards.back().error.what()) + ". It is kept as written");
    }
}

void updateCard(Block& block, const Block& header, const Card& whole, const std::shared_ptr<const Schema>& schema) {
    Card card = whole;
    card.faces.resize(std::min(card.faces.size(), kMostFaces));
    Card was = cardIn(block, header, schema);
    const std::string stylesheet = block["stylesheet"];
    chooseFrame(block, header, card, was);
    const bool isReframed = block["stylesheet"] != stylesheet;
    if (card.faces.size() != was.faces.size() || (isReframed && was.faces.size() == 1)) {
        for (std::size_t gone = std::min(card.faces.size(), was.faces.size()); gone < kMostFaces; ++gone) {
            std::erase_if(block.entries, [&](const Entry& entry) {
                return entry.key.ends_with(suffixOfFace(gone)) && !entry.key.starts_with("loyalty_cost") &&
                       !entry.key.starts_with("linked");
            });
        }
    }
    was.faces.resize(card.faces.size());
    for (std::size_t index = 0; index < card.faces.size(); ++index) {
        updateFace(block, suffixOfFace(index), card.faces[index], was.faces[index]);
    }
    updateRarity(block, card, was);

    // Types and frame settle where the text goes, so it is read again.
    for (std::size_t index = 0; index < card.faces.size(); ++index) {
        const Frame frame(block, header);
        const std::string& text = card.faces[index][key::kText];
        const bool staysEmpty = text.empty() && was.faces[index][key::kText].empty();
        if (!staysEmpty && (isReframed || readAbilities(block, frame, card, index) != text)) {
            writeAbilities(block, frame, card, index);
        }
    }
}

} // namespace triptych::cards::mse
