#include "core/levels/edit/layers.h"

#include "core/levels/map/roles.h"

namespace triptych::levels {
namespace {

using Layers = std::vector<Layer>;

/// The layers that move as one with this one, among the children of a group at this depth.
std::ranges::subrange<Layers::iterator> blockOf(Layers& layers, std::size_t index, std::size_t depth) {
    const auto own = layers.begin() + static_cast<std::ptrdiff_t>(index);
    if (own->groups.size() <= depth) {
        return {own, own + 1};
    }
    const auto isInside = [group = own->groups[depth]](const Layer& layer) {
        return std::ranges::contains(layer.groups, group);
    };
    return {std::ranges::find_if(layers, isInside), std::find_if_not(own, layers.end(), isInside)};
}

} // namespace

bool canChangeLayers(const Map& map) {
    return map.source->format == MapFormat::Tmx || map.source->format == MapFormat::TiledJson;
}

std::size_t addLayer(Map& map, Layer::Kind kind, const std::string& name, std::size_t above) {
    Layer layer{.kind = kind, .name = name, .topDown = kind == Layer::Kind::Objects};
    for (int number = 2; std::ranges::contains(map.layers, layer.name, &Layer::name); ++number) {
        layer.name = name + " " + std::to_string(number);
    }
    if (kind == Layer::Kind::Tiles) {
        layer.cells = IdGrid(map.width, map.height);
    }
    const auto place = above < map.layers.size() ? blockOf(map.layers, above, 0).end() : map.layers.end();
    const auto added = map.layers.insert(place, std::move(layer));
    return added - map.layers.begin();
}

void renameLayer(Map& map, std::size_t layer, const std::string& name, std::optional<Tile> suggested) {
    Layer& renamed = map.layers.at(layer);
    const std::string old = roleKeyOf(renamed);
    renamed.name = name;
    // The old name keeps its correction, as other levels of the game may have such a layer.
    if (map.roles.contains(old)) {
        map.roles.emplace(roleKeyOf(renamed), map.roles[old]);
    } else if (suggested && !isMarker(*suggested)) {
        renamed.role = suggested;
    } else if (renamed.role) {
        map.roles.emplace(roleKeyOf(renamed), map.game->kind(*renamed.role).key);
    }
    if (map.guesses->contains(old) && !suggested) {
        Guesses guesses = *map.guesses;
        guesses.emplace(roleKeyOf(renamed), guesses[old]);
        map.guesses = std::make_shared<const Guesses>(std::move(guesses));
    }
}

std::size_t moveLayer(Map& map, std::size_t layer, int step) {
    const std::size_t other = layer + step;
    if (other >= map.layers.size()) {
        return layer;
    }
    const std::vector<int>& groups = map.layers[layer].groups;
    const std::size_t depth = std::ranges::mismatch(groups, map.layers[other].groups).in1 - groups.begin();
    const auto behind = blockOf(map.layers, std::min(layer, other), depth);
    const auto ahead = blockOf(map.layers, std::max(layer, other), depth);
    std::rotate(behind.begin(), ahead.begin(), ahead.end());
    return step > 0 ? layer + ahead.size() : layer - behind.size();
}

} // namespace triptych::levels
