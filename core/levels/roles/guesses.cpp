#include "core/levels/roles/guesses.h"

#include "core/levels/map/roles.h"

#include <ranges>

namespace triptych::levels {

std::vector<RoleGuess> listGuesses(const Map& map) {
    std::map<std::string, RoleGuess> byKey;
    for (const Layer& layer : map.layers) {
        layer.cells.area().forEach([&](Cell cell) {
            if (const TileId id = layer.cells.at(cell); id != 0) {
                const std::string key = roleKeyOf(layer);
                byKey.try_emplace(key, RoleGuess{.key = key, .label = layer.name, .role = roleOf(map, layer, id)})
                    .first->second.cells.push_back(cell + map.shiftOf(layer));
            }
        });
        for (const MapObject& object : layer.objects) {
            const std::string key = roleKeyOf(map, layer, object);
            const Tile role = roleOf(map, layer, object);
            byKey.try_emplace(key, RoleGuess{.key = key, .label = key.substr(key.find(':') + 1), .role = role})
                .first->second.cells.append_range(cellsOf(map, layer, object, role));
        }
    }
    return std::ranges::to<std::vector>(std::views::values(byKey));
}

} // namespace triptych::levels
