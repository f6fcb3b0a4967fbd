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
