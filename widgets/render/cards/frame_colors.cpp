#include "widgets/render/cards/frame_colors.h"

#include "core/cards/magic/keys.h"
#include "core/cards/magic/mana.h"
#include "core/common/random.h"
#include "core/io/text.h"

#include <fmt/format.h>

#include <array>
#include <cmath>

namespace triptych::cards {
namespace {

FrameColors frame(QRgb body, QRgb trim, QRgb paper, QRgb sky) {
    return {QColor(body), QColor(body), QColor(trim), QColor(paper), QColor(sky)};
}

FrameColors frameOfColor(char letter) {
    switch (letter) {
    case 'W':
        return frame(0x8f8264, 0xfff6dc, 0xfdfaf0, 0xfff0c4);
    case 'U':
        return frame(0x174a7c, 0xa9d6f5, 0xedf5fb, 0xa8dcf2);
    case 'B':
        return frame(0x2b2236, 0xc3b0da, 0xf0edf3, 0xb79ccf);
    case 'R':
        return frame(0x8c2a1e, 0xffc19c, 0xfcf0e9, 0xffb680);
    default:
        return frame(0x1f5a38, 0xbfe3a6, 0xf0f6ea, 0xd3eca4);
    }
}

/// Earth, tinged with the one or two colours of mana that the land names.
FrameColors landFrame(const Face& face) {
    constexpr std::array kBasicTypes{"Plains", "Island", "Swamp", "Mountain", "Forest"};
    std::string colors;
    for (std::size_t index = 0; index < kBasicTypes.size(); ++index) {
        if (face.hasWord(key::kSubtypes, kBasicTypes[index]) ||
            face[key::kText].contains(fmt::format("{{{}}}", kColorLetters[index]))) {
            colors += kColorLetters[index];
        }
    }
    FrameColors land = frame(0x5c4532, 0xe6c9a3, 0xf7f1e8, 0xf2d2a9);
    if (colors.size() == 1 || colors.size() == 2) {
        land.left = mixed(land.left, frameOfColor(colors.front()).left, 0.4);
        land.right = mixed(land.right, frameOfColor(colors.back()).left, 0.4);
        land.sky = frameOfColor(colors.front()).sky;
    }
    return land;
}

FrameColors magicFrame(const Face& face) {
    const std::string colors = printedColors(face);
    if (colors.size() == 1) {
        return frameOfColor(colors[0]);
    }
    if (colors.size() > 1) {
        FrameColors gold = frame(0x7d5a14, 0xffdf85, 0xfcf6e3, 0xffdd8f);
        if (colors.size() == 2) {
            gold.left = frameOfColor(colors[0]).left;
            gold.right = frameOfColor(colors[1]).left;
        }
        return gold;
    }
    if (face.hasWord(key::kTypes, "Land")) {
        return landFrame(face);
    }
    return face.hasWord(key::kTypes, "Artifact") ? frame(0x46565f, 0xcfe0e6, 0xf0f3f4, 0xc9dfe3)
                                                 : frame(0x55535c, 0xdcdae2, 0xf4f3f5, 0xdedbe6);
}

} // namespace

FrameColors frameColorsOf(const Schema& schema, const Face& face) {
    if (schema.usesMagicRules) {
        return magicFrame(face);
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
