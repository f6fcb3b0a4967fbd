#include "core/cards/magic/layout.h"

#include "core/cards/magic/keys.h"
#include "core/cards/magic/type_line.h"

#include <algorithm>
#include <array>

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

bool sharesOneSide(const Card& card) {
    return std::ranges::contains(std::array{"split", "adventure", "aftermath", "flip"}, card.front()[key::kLayout]);
}

void addSecondFace(Card& card, const std::string& layout) {
    Face back;
    if (layout == "transform") {
        back.fields[key::kManaCost] = "";
    } else if (layout == "adventure") {
        setTypeLine(back, "Sorcery — Adventure");
    }
    if (card.front().has(key::kRarity)) {
        back.fields[key::kRarity] = card.front()[key::kRarity];
    }
    card.front().fields[key::kLayout] = layout;
    card.faces.push_back(std::move(back));
    settleLayout(card);
}

void removeLastFace(Card& card) {
    card.faces.resize(std::max<std::size_t>(card.faces.size() - 1, 1));
    if (card.faces.size() == 1) {
        card.front().fields.erase(key::kLayout);
    }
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
