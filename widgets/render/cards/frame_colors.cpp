#include "widgets/render/cards/frame_colors.h"

#include "core/cards/game_rules.h"
#include "core/cards/mana_cost.h"
#include "core/common/random.h"
#include "core/io/text.h"

#include <array>
#include <cmath>

namespace triptych::cards {

FrameColors frameColorsOf(const Schema& schema, const Face& face) {
    if (const auto own = schema.rules->frameOf(face)) {
        return {QColor(own->left), QColor(own->right), QColor(own->trim), QColor(own->paper), QColor(own->sky)};
    }
    std::string side;
    for (const char* name : {"type", "color", "colour", "element", "faction", "class"}) {
        if (const Field* field = schema.findByAnyName(name)) {
            side = face[field->key];
        }
    }
    const auto hue = static_cast<float>(stableHash(side) % 360) / 360;
    const float saturation = side.empty() || side.starts_with("Neutral") ? 0.08F : 0.5F;
    const auto shade = [&](float lightness) { return QColor::fromHslF(hue, saturation, lightness); };
    return {shade(0.26F), shade(0.26F), shade(0.82F), shade(0.96F), shade(0.78F)};
}

QColor manaColor(char letter) {
    constexpr std::array<QRgb, 5> kColors{0xfbeeb8, 0x93cdf3, 0xbba7d2, 0xf7a183, 0x9fd597};
    const std::size_t index = kColorLetters.find(letter);
    return index == std::string_view::npos ? QColor(0xdcd8d2) : QColor(kColors.at(index));
}

QColor rarityColor(std::string_view rarity) {
    static const std::map<std::string, QRgb> colors{
        {"uncommon", 0x8fd3e8}, {"rare", 0xf3c94f}, {"mythic", 0xff8447}, {"epic", 0xc98bff}, {"legendary", 0xff8447}};
    const auto found = colors.find(toLower(rarity));
    return found == colors.end() ? QColor(0xeeeeee) : QColor(found->second);
}

QColor mixed(const QColor& from, const QColor& to, double share) {
    const auto between = [share](float first, float second) {
        return std::lerp(first, second, static_cast<float>(share));
    };
    return QColor::fromRgbF(between(from.redF(), to.redF()), between(from.greenF(), to.greenF()),
                            between(from.blueF(), to.blueF()));
}

} // namespace triptych::cards
