#include "core/cards/card.h"

#include "core/io/text.h"

#include <algorithm>
#include <array>

namespace triptych::cards {

ArtView ArtView::clamped() const {
    return {std::clamp(zoom, 1.0, kMostZoom), std::clamp(x, 0.0, 1.0), std::clamp(y, 0.0, 1.0)};
}

const std::string& Face::operator[](std::string_view key) const {
    static const std::string nothing;
    const auto found = fields.find(key);
    return found == fields.end() ? nothing : found->second;
}

bool Face::hasWord(std::string_view key, std::string_view word) const {
    return std::ranges::contains(split((*this)[key], ' '), word);
}

Face Face::withoutGenerated() const {
    Face own = *this;
    std::erase_if(own.fields, [this](const auto& field) { return generated.contains(field.first); });
    own.generated.clear();
    return own;
}

std::string Card::name() const {
    std::vector<std::string> names;
    for (const Face& face : faces) {
        if (!face[key::kName].empty()) {
            names.push_back(face[key::kName]);
        }
    }
    return join(names, " // ");
}

bool sharesOneSide(const Card& card) {
    return std::ranges::contains(std::array{"split", "adventure", "aftermath", "flip"}, card.front()[key::kLayout]);
}

void giveArt(Face& face, std::string art) {
    if (art != face.art) {
        face.art = std::move(art);
        face.artView = {};
    }
}

void addSecondFace(Card& card, const std::string& layout, Face back) {
    if (card.front().has(key::kRarity)) {
        back.fields[key::kRarity] = card.front()[key::kRarity];
    }
    card.front().fields[key::kLayout] = back.fields[key::kLayout] = layout;
    card.faces.push_back(std::move(back));
}

void removeLastFace(Card& card) {
    card.faces.resize(std::max<std::size_t>(card.faces.size() - 1, 1));
    if (card.faces.size() == 1) {
        card.front().fields.erase(key::kLayout);
    }
}

} // namespace triptych::cards
