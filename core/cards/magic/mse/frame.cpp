#include "core/cards/magic/mse/frame.h"

#include "core/cards/magic/keys.h"
#include "core/io/text.h"

#include <fmt/format.h>

#include <algorithm>

namespace triptych::cards::mse {
namespace {

/// The standard frame for a card that the plain one cannot show, or "".
std::string stylesheetFor(const Card& card) {
    const Face& front = card.front();
    const std::string& layout = front[key::kLayout];
    const std::string text = "\n" + front[key::kText];
    if (card.faces.size() > 2) {
        return "m15-meld-3in1";
    }
    if (card.faces.size() == 2) {
        const bool hasOwn = layout == "adventure" || layout == "aftermath" || layout == "flip";
        return hasOwn ? "m15-" + layout : (layout == "split" ? "m15-split-fusable" : "m15-mainframe-dfc");
    }
    if (front.hasWord(key::kTypes, "Planeswalker")) {
        return "m15-mainframe-planeswalker";
    }
    if (front.hasWord(key::kSubtypes, "Saga") && (text.contains("\nI —") || text.contains("\nI, II"))) {
        return "m15-saga";
    }
    return text.contains("\nLEVEL ") ? "m15-leveler" : "";
}

} // namespace

Frame::Frame(const Block& card, const Block& header) {
    const std::string& name = (card["stylesheet"].empty() ? header : card)["stylesheet"];
    stylesheet = toLower(name);
    styling = card.has("styling_data") && card["has_styling"] != "false"
                  ? card.child("styling_data")
                  : header.child("styling").child(replaceAll(header["game"] + "-" + name, " ", "_"));
}

std::string Frame::layout() const {
    for (const char* layout : {"aftermath", "split", "adventure", "flip", "meld"}) {
        if (is(layout)) {
            return layout;
        }
    }
    if (is("dfc") || is("doublefaced")) {
        return styling["dfc_type"].contains("modal") ? "modal_dfc" : "transform";
    }
    return is("room") ? "split" : "";
}

void chooseFrame(Block& block, const Block& header, const Card& card, const Card& was) {
    const std::string wanted = stylesheetFor(card);
    const bool suits = !wanted.empty() && Frame(block, header).is(wanted.substr(wanted.rfind('-') + 1));
    if (wanted == stylesheetFor(was) || suits) {
        return;
    }
    std::erase_if(block.entries, [](const Entry& entry) {
        return entry.key.starts_with("styl") || entry.key == "has_styling" || entry.key.starts_with("level_") ||
               entry.key.starts_with("loyalty_cost") || entry.key.starts_with("chapter_text");
    });
    block.set("stylesheet", wanted);
    putFrameFirst(block);
}

void putFrameFirst(Block& block) {
    for (const char* start : {"styling_data", "has_styling", "stylesheet"}) {
        std::ranges::stable_partition(block.entries, [&](const Entry& entry) { return entry.key.starts_with(start); });
    }
}

void setStyling(Block& block, const Block& styling) {
    block.set("has_styling", "true");
    block.setChild("styling_data", styling);
    putFrameFirst(block);
}

std::string suffixOfFace(std::size_t face) {
    return face == 0 ? "" : fmt::format("_{}", face + 1);
}

} // namespace triptych::cards::mse
