#include "core/levels/roles/guesses.h"

#include "core/levels/map/roles.h"
#include "core/levels/roles/survey.h"

#include <fmt/format.h>

namespace triptych::levels {
namespace {

class Lister {
public:
    explicit Lister(const Map& map) : map_(&map) {}

    std::vector<RoleGuess> list() && {
        for (const Layer& layer : map_->layers) {
            addTiles(layer);
            for (const MapObject& object : layer.objects) {
                addObject(layer, object);
            }
        }
        if (isKnown(kHatchesKey)) {
            Map shut = *map_;
            shut.roles[kHatchesKey] = "solid";
            const bool isShut = map_->roles.contains(kHatchesKey) && map_->roles.at(kHatchesKey) != "ladder";
            entryFor(kHatchesKey, "Floors over ladders", isShut ? Tile::Ground : Tile::Ladder, "").cells =
                hatchesIn(flatten(shut));
        }
        // What decides the verdict comes first: the markers, then what is underfoot, then whatever there is most of.
        std::ranges::stable_sort(guesses_, {}, [&](const RoleGuess& guess) {
            return std::tuple(!guess.doubtful, !isMarker(guess.role), guess.role == Tile::Air,
                              -std::ssize(guess.cells));
        });
        return std::move(guesses_);
    }

private:
    bool isKnown(const std::string& key) const { return map_->guesses->contains(key) || map_->roles.contains(key); }

    RoleGuess& entryFor(const std::string& key, std::string label, Tile role, const std::string& usualReason) {
        const auto guess = map_->guesses->find(key);
        const bool isGuessed = guess != map_->guesses->end();
        const bool isConfirmed = map_->roles.contains(key);
        const bool isOfFamily = isGuessed && !guess->second.subject.empty();
        const auto [place, isNew] =
            places_.try_emplace({isOfFamily ? guess->second.subject : key, role}, guesses_.size());
        if (isNew) {
            guesses_.push_back({.key = key,
                                .label = std::move(label),
                                .role = role,
                                .reason = isGuessed ? guess->second.reason : usualReason,
                                .doubtful = isGuessed && guess->second.doubtful && !isConfirmed,
                                .confirmed = isConfirmed});
        }
        RoleGuess& entry = guesses_[place->second];
        if (entry.key != key && !std::ranges::contains(entry.alike, key)) {
            entry.alike.push_back(key);
        }
        return entry;
    }

    void addTiles(const Layer& layer) {
        std::map<TileId, std::vector<Cell>> uses;
        layer.cells.area().forEach([&](Cell cell) {
            if (const TileId id = layer.cells.at(cell); id != 0) {
                uses[id].push_back(cell + map_->shiftOf(layer));
            }
        });
        const Tile ofLayer = roleOf(*map_, layer, kNoSuchTile);
        for (const auto& [id, cells] : uses) {
            const TileKind* tile = map_->kindOf(id);
            const Tile role = roleOf(*map_, layer, id);
            const bool speaksForItself =
                tile != nullptr &&
                (role != ofLayer || (role != Tile::Air && isKnown(tile->key())) || !layer.onlySet.empty());
            RoleGuess& entry =
                speaksForItself
                    ? entryFor(tile->key(),
                               fmt::format("{} {}", tile->set, tile->roleName.empty() ? tile->name : tile->roleName),
                               role, tile->collision ? "By its collision shape." : "By its name or its properties.")
                    : entryFor(roleKeyOf(layer), layer.name, role,
                               layer.role ? "By its name." : "Nothing says that it is more than art.");
            entry.tile = entry.tile == 0 ? id : entry.tile;
            entry.cells.append_range(cells);
        }
    }

    void addObject(const Layer& layer, const MapObject& object) {
        const std::string own = ownRoleKeyOf(object);
        const Tile role = roleOf(*map_, layer, object);
        const std::string name = nameOf(*map_, layer, object);
        const bool isNamed = isMarker(role) && !object.name.empty() && object.name != name;
        const std::string ofClass = roleKeyOf(*map_, layer, object);
        const bool isItsOwn = map_->roles.contains(own) ||
                              (map_->guesses->contains(own) && (isMarker(role) || !map_->roles.contains(ofClass)));
        RoleGuess& entry =
            entryFor(isItsOwn ? own : ofClass, isNamed ? fmt::format("{} “{}”", name, object.name) : name, role,
                     layer.role == Tile::Air ? "By the name of its layer." : "By its name or its properties.");
        entry.tile = object.tile;
        entry.cells.append_range(cellsOf(*map_, layer, object, role));
    }

    static constexpr TileId kNoSuchTile = withoutFlips(~0U);

    const Map* map_;
    std::vector<RoleGuess> guesses_;
    std::map<std::pair<std::string, Tile>, std::size_t> places_;
};

} // namespace

std::vector<RoleGuess> listGuesses(const Map& map) {
    return Lister(map).list();
}

} // namespace triptych::levels
