#include "core/games/learning/naming.h"

#include "core/common/mapped.h"
#include "core/io/text.h"

#include <algorithm>
#include <cmath>

namespace triptych::games {
namespace {

std::string_view hueName(float hue, bool dark) {
    if (hue < 14 || hue >= 340) {
        return dark ? "Maroon" : "Red";
    }
    if (hue < 42) {
        return dark ? "Brown" : "Orange";
    }
    if (hue < 68) {
        return dark ? "Olive" : "Yellow";
    }
    if (hue < 165) {
        return "Green";
    }
    if (hue < 195) {
        return "Teal";
    }
    if (hue < 255) {
        return "Blue";
    }
    return hue < 300 ? "Violet" : "Pink";
}

std::string_view colourName(const Picture& picture) {
    const Palette palette = paletteOf(picture);
    // Black is mostly outline and shadow, so it names only what has nothing else.
    const auto main =
        std::ranges::find_if(palette, [](const Swatch& s) { return luma(s.colour) > 24 && s.share > 0.08F; });
    if (main == palette.end()) {
        return "Black";
    }
    const auto r = static_cast<float>(red(main->colour));
    const auto g = static_cast<float>(green(main->colour));
    const auto b = static_cast<float>(blue(main->colour));
    const auto [least, most] = std::minmax({r, g, b});
    if (most - least < 0.14F * most + 6) {
        return most > 205 ? "White" : "Grey";
    }
    const float hue = std::atan2(std::sqrt(3.0F) * (g - b), 2 * r - g - b) * 180 / 3.1416F;
    return hueName(hue < 0 ? hue + 360 : hue, most < 165);
}

/// The runs of three or more letters in a file name, split at capitals too.
std::vector<std::string> wordsIn(const std::string& name) {
    std::string spaced;
    for (const char letter : name) {
        const bool isUpper = letter >= 'A' && letter <= 'Z';
        if (isUpper && !spaced.empty() && spaced.back() >= 'a') {
            spaced += ' ';
        }
        spaced += isUpper || (letter >= 'a' && letter <= 'z') || (letter & 0x80) != 0 ? letter : ' ';
    }
    std::vector<std::string> words = splitWords(toLower(spaced));
    std::erase_if(words, [](const std::string& word) {
        return word.size() < 3 || word == "left" || word == "right" || word == "flip" || word == "tile";
    });
    return words;
}

/// The words that begin most of a node's sprite names.
std::vector<std::string> stemOf(const Node& node) {
    if (node.poses.empty()) {
        return {};
    }
    std::vector<std::string> stem = wordsIn(node.poses.front().sprite);
    stem.resize(std::min<std::size_t>(stem.size(), 2));
    const auto sharing = std::ranges::count_if(node.poses, [&](const Pose& pose) {
        const std::vector<std::string> words = wordsIn(pose.sprite);
        return std::ranges::mismatch(stem, words).in1 == stem.end();
    });
    if (stem.size() == 2 && (sharing < std::ssize(node.poses) || stem[1].ends_with("ing"))) {
        stem.pop_back();
    }
    return stem;
}

} // namespace

void nameNodes(GameGraph& game) {
    constexpr int kMostNamesakes = 4;
    const auto stems = mapped(game.nodes, [](const Node& node) { return join(stemOf(node), " "); });
    for (NodeId id = 0; id < game.nodeCount(); ++id) {
        Node& node = game.nodes[id];
        const std::string& stem = stems[id];
        if (!stem.empty() && std::ranges::count(stems, stem) <= kMostNamesakes) {
            node.name = toUpper(stem.substr(0, 1)) + stem.substr(1);
        } else if (node.role == Role::Player) {
            node.name = "Player";
        } else {
            node.name = std::string(colourName(node.picture)) + ' ' + std::string(roleName(node.role));
        }
    }
    makeNamesDistinct(game);
}

} // namespace triptych::games
