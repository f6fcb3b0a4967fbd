#include "core/cards/magic/layout.h"

#include "core/cards/magic/keys.h"
#include "core/cards/magic/type_line.h"

namespace triptych::cards {
namespace {

std::string guessLayout(const Face& front, const Face& back) {
    if (back.hasWord(key::kSubtypes, "Adventure") || back.hasWord(key::kSubtypes, "Omen")) {
        return "adventure";
    }
    if ((!isPermanent(front) && !isPermanent(back)) || back.hasWord(key::kSubtypes, "Room")) {
        return "split";
    }
    return back[key::kManaCost].empty() && isPermanent(front) ? "transform" : "modal_dfc";
}

} // namespace

std::string frameLayoutOf(const Face& face) {
    const std::string& layout = face[key::kLayout];
    if (layout == "split" || layout == "aftermath") {
        return "split";
    }
    if (layout == "adventure" || layout == "flip") {
        return layout;
    }
    if (face.hasWord(key::kTypes, "Planeswalker")) {
        return "planeswalker";
    }
    if (face.hasWord(key::kSubtypes, "Saga")) {
        return "saga";
    }
    if (!face[key::kManaCost].empty()) {
        return "normal";
    }
    const std::string& text = face[key::kText];
    const bool isToken = face.hasWord(key::kSupertypes, "Token") || face.hasWord(key::kTypes, "Emblem");
    const bool isBasic = face.hasWord(key::kSupertypes, "Basic");
    const bool saysNothing =
        text.empty() || (isBasic && (text.size() <= 3 || (text.starts_with('(') && text.ends_with(')'))));
    if ((isToken || isBasic) && saysNothing && face[key::kFlavor].empty()) {
        return "bare";
    }
    return isToken ? "token" : (face.hasWord(key::kTypes, "Land") ? "land" : "normal");
}

void settleLayout(Card& card) {
    if (card.faces.size() < 2) {
        return;
    }
    const std::string& stated = card.front()[key::kLayout];
    const std::string layout = stated.empty() ? guessLayout(card.faces[0], card.faces[1]) : stated;
    for (Face& face : card.faces) {
        face.fields[key::kLayout] = layout;
    }
}

} // namespace triptych::cards
