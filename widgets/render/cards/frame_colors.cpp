#include "widgets/render/cards/frame_colors.h"

#include "core/cards/frame/frame_values.h"
#include "core/cards/mana_cost.h"
#include "core/common/random.h"
#include "core/io/text.h"

#include <array>
#include <cmath>

namespace triptych::cards {
namespace {

using Member = QColor FrameColors::*;

Member memberNamed(const std::string& name) {
    constexpr std::array kMembers{&FrameColors::left,  &FrameColors::right, &FrameColors::trim,
                                  &FrameColors::paper, &FrameColors::sky,   &FrameColors::rarity};
    const auto* found = std::ranges::find(kFrameColors, name);
    return found == kFrameColors.end() ? nullptr : kMembers.at(found - kFrameColors.begin());
}

/// In degrees. A value that names a colour or an element has that, and the choices of a field lie far apart.
int hueOf(const Field* field, const std::string& value) {
    static const std::map<std::string, int> hues{
        {"red", 4},      {"fire", 10}, {"orange", 26}, {"earth", 30}, {"yellow", 48}, {"gold", 42},    {"green", 130},
        {"nature", 120}, {"air", 180}, {"ice", 192},   {"blue", 214}, {"water", 208}, {"purple", 275}, {"pink", 325}};
    if (const auto named = hues.find(toLower(value)); named != hues.end()) {
        return named->second;
    }
    if (field == nullptr || !std::ranges::contains(field->choices, value)) {
        return static_cast<int>(stableHash(value) % 360);
    }
    const auto place = std::ranges::find(field->choices, value) - field->choices.begin();
    return static_cast<int>((212 + place * 360 / std::ssize(field->choices)) % 360);
}

/// Rarities with names of their own take the usual colours in the order of the game's list.
QColor rarityColorIn(const FrameValues& values) {
    constexpr std::array kUsual{"common", "uncommon", "rare", "mythic", "epic"};
    const std::string& rarity = values[key::kRarity];
    const Field* field = values.schema().findByAnyName(key::kRarity);
    const auto isKnown = [](const std::string& choice) { return rarityColor(choice) != rarityColor(""); };
    if (field == nullptr || std::ranges::any_of(field->choices, isKnown)) {
        return rarityColor(rarity);
    }
    const auto place = std::ranges::find(field->choices, rarity);
    return rarityColor(place == field->choices.end() ? rarity
                                                     : kUsual.at((place - field->choices.begin()) % kUsual.size()));
}

} // namespace

QColor FrameColors::named(const std::string& name) const {
    if (const Member member = memberNamed(name)) {
        return this->*member;
    }
    return name.starts_with('#') ? QColor::fromString(name) : (name == "frame" ? left : right.darker(150));
}

FrameColors frameColorsOf(const FrameTemplate& frame, const FrameValues& values) {
    const std::string side = frame.colorBy.empty() ? "" : values[frame.colorBy];
    const auto hue = static_cast<float>(hueOf(values.schema().find(frame.colorBy), side)) / 360;
    const float saturation = side.empty() || side.starts_with("Neutral") ? 0.08F : 0.5F;
    const auto shade = [&](float lightness) { return QColor::fromHslF(hue, saturation, lightness).toRgb(); };
    FrameColors colors{shade(0.26F), shade(0.26F), shade(0.82F), shade(0.96F), shade(0.78F), rarityColorIn(values)};
    for (const FrameLook& look : frame.looks) {
        if (values.meets(look.when)) {
            for (const auto& [name, color] : look.colors) {
                colors.*memberNamed(name) = QColor::fromString(color);
            }
        }
    }
    return colors;
}

FrameColors frameColorsOf(const Schema& schema, const Face& face) {
    return frameColorsOf(*(schema.frame ? schema.frame : defaultFrameFor(schema)), FrameValues(schema, face));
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
