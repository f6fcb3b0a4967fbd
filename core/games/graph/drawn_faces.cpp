#include "core/games/graph/drawn_faces.h"

#include <algorithm>

namespace triptych::games {
namespace {

/// Cuts a triangle with sides of `size` pixels off a left corner, from row `y` on in the direction `step`.
void cutCorner(Picture& picture, int size, int y, int step) {
    for (int along = 0; along < size; ++along, y += step) {
        for (int x = 0; x < std::min(picture.width, size - along) && y >= 0 && y < picture.height; ++x) {
            picture.at(x, y) = 0;
        }
    }
}

Picture leftEndOf(Picture picture, bool hangs) {
    const Box bounds = opaqueBounds(picture);
    cutCorner(picture, std::max(1, picture.width / 8), bounds.y, 1);
    if (hangs) {
        cutCorner(picture, 2 * bounds.height / 3, bounds.bottom() - 1, -1);
    }
    return picture;
}

} // namespace

void drawFaces(Node& node) {
    node.faces = {};
    if ((node.role != Role::Ground && node.role != Role::Platform) || node.picture.empty()) {
        return;
    }
    const bool hangs = node.role == Role::Platform;
    Picture buried;
    if (!hangs) {
        buried = node.picture;
        const auto top = std::span(node.picture.pixels).first(node.picture.index(0, (node.picture.height + 7) / 8));
        std::ranges::transform(top, top.begin(), [](Colour colour) { return mix(colour, rgb(255, 255, 255), 0.35F); });
    }
    node.faces = {leftEndOf(node.picture, hangs), mirrored(leftEndOf(mirrored(node.picture), hangs)), buried};
}

} // namespace triptych::games
