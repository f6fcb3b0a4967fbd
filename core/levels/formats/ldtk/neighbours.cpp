#include "core/levels/formats/ldtk/neighbours.h"

#include "core/levels/formats/common/role_guess.h"

namespace triptych::levels::ldtk {
namespace {

using Room = Project::Level;

/// In the world's pixels.
Area boxOf(const Room& room) {
    const auto number = [&](const char* key) {
        const Json& value = valueAt(*room.entry, key);
        return value.is_number() ? static_cast<int>(std::clamp(value.get<double>(), -1e8, 1e8)) : 0;
    };
    return {number("worldX"), number("worldY"), number("pxWid"), number("pxHei")};
}

/// The outermost pixels of a room along another. Empty if the two do not touch side by side.
Area borderWith(const Room& room, const Room& other) {
    const Area own = boxOf(room);
    const Area box = boxOf(other);
    if (room.world != other.world || valueAt(*room.entry, "worldDepth") != valueAt(*other.entry, "worldDepth") ||
        !own.intersected(box).empty()) {
        return {};
    }
    const Area beside = own.intersected({box.x - 1, box.y, box.width + 2, box.height});
    return beside.empty() ? own.intersected({box.x, box.y - 1, box.width, box.height + 2}) : beside;
}

bool marks(const Project& project, Room& room, Tile marker) {
    bool found = false;
    try {
        forEachEntity(room.json(), [&](const Json& entity, const Json&) {
            found = found || roleOfEntity(project.definition("entities", valueAt(entity, "defUid"))) == marker;
        });
    } catch (const Error&) {
        return false; // A damaged room says so when it is opened, and must not keep its neighbours shut.
    }
    return found;
}

/// Which rooms touch, and through which of those borders there is a way.
class Floorplan {
public:
    explicit Floorplan(Project& project) : project_(&project), rooms_(project.presentLevels()) {}

    /// The rooms that can be reached from one, the nearest first, each with the room before it. Those with no way in
    /// come last.
    std::vector<std::pair<Room*, Room*>> from(Room* first) {
        std::vector<std::pair<Room*, Room*>> reached{{first, nullptr}};
        std::set<const Room*> seen{first};
        for (const bool throughWalls : {false, true}) {
            for (std::size_t next = 0; next < reached.size(); ++next) {
                Room* const before = reached[next].first;
                for (Room* room : rooms_) {
                    if (!seen.contains(room) && !borderWith(*before, *room).empty() &&
                        (throughWalls || isOpen(*before, *room))) {
                        seen.insert(room);
                        reached.emplace_back(room, before);
                    }
                }
            }
        }
        return reached;
    }

    int neighbourCount(const Room& room) const {
        return static_cast<int>(
            std::ranges::count_if(rooms_, [&](const Room* other) { return !borderWith(room, *other).empty(); }));
    }

private:
    /// A room's solid cells, as far as the names of its IntGrids tell.
    struct Walls {
        Grid<std::uint8_t> cells;
        int side = 1;
    };

    bool isOpen(Room& room, Room& other) {
        const Area own = borderWith(room, other);
        const Cell across = borderWith(other, room).corner() - own.corner();
        const auto isWall = [&](Room& which, Cell pixel) {
            const auto& [cells, side] = wallsOf(which);
            const auto [x, y] = pixel - boxOf(which).corner();
            return cells.at({x / side, y / side}) != 0;
        };
        bool open = false;
        own.intersected({own.x, own.y, kLongestBorder, kLongestBorder}).forEach([&](Cell pixel) {
            open = open || (!isWall(room, pixel) && !isWall(other, pixel + across));
        });
        return open;
    }

    const Walls& wallsOf(Room& room) {
        const auto [entry, isNew] = walls_.try_emplace(&room);
        Walls& walls = entry->second;
        try {
            for (const Json& layer : isNew ? valueAt(room.json(), "layerInstances") : valueAt(*room.entry, "")) {
                if (textAt(layer, "__type") == "IntGrid" && walls.cells.width() == 0) {
                    readWalls(layer, walls);
                }
            }
        } catch (const std::exception&) {
            walls = {}; // A damaged room says so when it is opened.
        }
        return walls;
    }

    void readWalls(const Json& layer, Walls& walls) const {
        std::set<int> solid;
        for (const Json& value :
             valueAt(project_->definition("layers", valueAt(layer, "layerDefUid")), "intGridValues")) {
            if (guessRole(textAt(value, "identifier")).or_else([&] {
                    return guessRole(textAt(layer, "__identifier"));
                }) == Tile::Ground) {
                solid.insert(value.value("value", 1));
            }
        }
        if (solid.empty()) {
            return;
        }
        const std::vector<int> values = intGridOf(layer);
        walls = {{layer.at("__cWid"), layer.at("__cHei")}, std::max(1, layer.at("__gridSize").get<int>())};
        walls.cells.area().forEach([&](Cell cell) {
            walls.cells[cell] = solid.contains(values[(cell.y * walls.cells.width()) + cell.x]) ? 1 : 0;
        });
    }

    static constexpr int kLongestBorder = 1 << 18;

    Project* project_;
    std::vector<Room*> rooms_;
    std::map<const Room*, Walls> walls_;
};

} // namespace

std::pair<std::optional<Join>, std::optional<Join>> joinsOf(Project& project, Room& room, const Map& map) {
    if (marks(project, room, Tile::Start) && marks(project, room, Tile::Exit)) {
        return {};
    }
    Floorplan plan(project);
    std::vector<Room*> rooms;
    for (const auto& [near, before] : plan.from(&room)) {
        rooms.push_back(near);
    }
    const auto marked = [&](Tile marker) {
        const auto found = std::ranges::find_if(rooms, [&](Room* each) { return marks(project, *each, marker); });
        return found == rooms.end() ? nullptr : *found;
    };
    Room* const first = marked(Tile::Start);
    const auto route = plan.from(first != nullptr ? first : std::ranges::min(rooms));
    Room* const marksExit = marked(Tile::Exit);
    const auto onward = plan.from(marksExit != nullptr ? marksExit : route.back().first);
    const bool isChain = first != nullptr && marksExit != nullptr &&
                         plan.neighbourCount(room) <= (&room == first || &room == marksExit ? 1 : 2);
    const auto joinIn = [&](const auto& order) -> std::optional<Join> {
        const Room* other = std::ranges::find(order, &room, &std::pair<Room*, Room*>::first)->second;
        if (other == nullptr) {
            return std::nullopt;
        }
        const Area border = borderWith(room, *other);
        const auto cellAt = [&](Cell pixel) {
            const auto [x, y] = pixel - boxOf(room).corner();
            return Cell{x / map.tileWidth, y / map.tileHeight};
        };
        return Join{other->name,
                    Area::spanning(cellAt(border.corner()), cellAt({border.right() - 1, border.bottom() - 1})),
                    isChain};
    };
    return {joinIn(route), joinIn(onward)};
}

} // namespace triptych::levels::ldtk
