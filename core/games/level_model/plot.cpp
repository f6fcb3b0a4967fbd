#include "core/games/level_model/plot.h"

#include <array>

namespace triptych::games {
namespace {

/// From the back to the front.
constexpr std::array kLayers{&Plot::wallpaper, &Plot::props, &Plot::terrain, &Plot::things};

} // namespace

Plot::Plot(const Kit& of, int columns, int rows)
    : kit(&of), wallpaper(columns, rows, kNoNode), props(wallpaper), terrain(wallpaper), things(wallpaper) {}

Contact Plot::contactAt(Spot spot) const {
    const NodeId node = terrain.at(spot, kNoNode);
    return node == kNoNode ? kPassable : (*kit)[node].contact;
}

bool Plot::isFloor(Spot spot) const {
    bool isFree = carries(spot) && spot.y >= kit->headroom && (contactAt({spot.x, spot.y - 1}) & kSloped) == 0;
    for (int above = 1; isFree && above <= kit->headroom; ++above) {
        isFree = !isSolid({spot.x, spot.y - above});
    }
    return isFree;
}

void Plot::raise(int column, int floor, NodeId tile) {
    terrain.fill({column, floor, 1, ((*kit)[tile].contact & kBlocks) != 0 ? rows() - floor : 1}, tile);
}

void Plot::paste(const Plot& other, Spot corner) {
    for (const auto layer : kLayers) {
        other.area().forEach([&](Spot spot) {
            if (const NodeId node = (other.*layer)[spot]; node != kNoNode) {
                (this->*layer).set(spot + corner, node);
            }
        });
    }
}

Plot Plot::cropped(play::Area part) const {
    Plot result(*kit, part.width, part.height);
    result.paste(*this, {-part.x, -part.y});
    return result;
}

Plot Plot::mirrored() const {
    Plot result(*kit, columns(), rows());
    for (const auto layer : kLayers) {
        area().forEach([&](Spot spot) {
            NodeId node = (this->*layer)[spot];
            if (node == kNoNode) {
                return;
            }
            const int width = kit->game->footprint(node).column;
            if (const Contact contact = (*kit)[node].contact; (contact & kSloped) != 0) {
                node = (contact & kRisesRight) != 0 ? kit->downslope : kit->upslope;
            }
            (result.*layer).set({columns() - spot.x - width, spot.y}, node);
        });
    }
    return result;
}

GameLevel Plot::level() const {
    GameLevel level{columns(), rows()};
    for (const auto layer : kLayers) {
        area().forEach([&](Spot spot) {
            if (const NodeId node = (this->*layer)[spot];
                node != kNoNode && (layer == &Plot::terrain || !isSolid(spot))) {
                level.placements.push_back({node, {spot.x, spot.y}});
            }
        });
    }
    return level;
}

} // namespace triptych::games
