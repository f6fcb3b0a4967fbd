#include "core/cards/magic/colors.h"
#include "core/cards/magic/keys.h"
#include "core/cards/magic/rules/magic_rules.h"
#include "core/cards/magic/type_line.h"
#include "core/cards/printed_text.h"
#include "core/cards/set_survey.h"

#include <cmath>

namespace triptych::cards {
namespace {

using Frame = GameRules::Frame;

Frame frame(std::uint32_t body, std::uint32_t trim, std::uint32_t paper, std::uint32_t sky) {
    return {body, body, trim, paper, sky};
}

Frame frameOfColor(char letter) {
    const std::array frames{
        frame(0x8f8264, 0xfff6dc, 0xfdfaf0, 0xfff0c4), frame(0x174a7c, 0xa9d6f5, 0xedf5fb, 0xa8dcf2),
        frame(0x2b2236, 0xc3b0da, 0xf0edf3, 0xb79ccf), frame(0x8c2a1e, 0xffc19c, 0xfcf0e9, 0xffb680),
        frame(0x1f5a38, 0xbfe3a6, 0xf0f6ea, 0xd3eca4)};
    return frames.at(kColorLetters.find(letter));
}

std::uint32_t tinged(std::uint32_t color, std::uint32_t tinge) {
    std::uint32_t mixed = 0;
    for (const unsigned shift : {0, 8, 16}) {
        mixed |=
            static_cast<std::uint32_t>(std::lround(std::lerp((color >> shift) & 0xffU, (tinge >> shift) & 0xffU, 0.4)))
            << shift;
    }
    return mixed;
}

/// Earth, tinged with the one or two colours of mana that the land names.
Frame landFrame(const Face& face) {
    constexpr std::array kBasicTypes{"Plains", "Island", "Swamp", "Mountain", "Forest"};
    std::string colors;
    for (std::size_t index = 0; index < kBasicTypes.size(); ++index) {
        if (face.hasWord(key::kSubtypes, kBasicTypes[index]) ||
            face[key::kText].contains(std::string{'{', kColorLetters[index], '}'})) {
            colors += kColorLetters[index];
        }
    }
    Frame land = frame(0x5c4532, 0xe6c9a3, 0xf7f1e8, 0xf2d2a9);
    if (colors.size() == 1 || colors.size() == 2) {
        land.left = tinged(land.left, frameOfColor(colors.front()).left);
        land.right = tinged(land.right, frameOfColor(colors.back()).left);
        land.sky = frameOfColor(colors.front()).sky;
    }
    return land;
}

} // namespace

void MagicRules::print(const Schema& /*schema*/, const Face& face, PrintedText& text) const {
    text.cost = symbolsOf(face[key::kManaCost]);
    text.typeLine = typeLineOf(face);
    text.stats = {face[key::kLoyalty], face[key::kDefense]};
    if (!face[key::kPower].empty() || !face[key::kToughness].empty()) {
        text.stats.push_back(face[key::kPower] + "/" + face[key::kToughness]);
    }
    std::erase(text.stats, "");
}

std::optional<Frame> MagicRules::frameOf(const Face& face) const {
    const std::string colors = printedColors(face);
    if (colors.size() == 1) {
        return frameOfColor(colors[0]);
    }
    if (colors.size() > 1) {
        Frame gold = frame(0x7d5a14, 0xffdf85, 0xfcf6e3, 0xffdd8f);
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

bool MagicRules::countsInSet(const Face& face) const {
    return !face.hasWord(key::kSupertypes, "Token") && !face.hasWord(key::kTypes, "Emblem");
}

void MagicRules::addTallies(std::span<const Face* const> faces, std::vector<Tally>& tallies) const {
    Tally tally{
        key::kColors, "Colours", {{"W", 0}, {"U", 0}, {"B", 0}, {"R", 0}, {"G", 0}, {"Multi", 0}, {"None", 0}}, true};
    for (const Face* face : faces) {
        const std::string colors = printedColors(*face);
        if (face->has(key::kManaCost) || face->has(key::kColors)) {
            tally.count(colors.empty() ? "None" : (colors.size() > 1 ? "Multi" : colors));
        }
    }
    tallies.push_back(std::move(tally));
}

} // namespace triptych::cards
