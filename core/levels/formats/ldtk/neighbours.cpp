#include "core/levels/formats/ldtk/neighbours.h"

#include "core/io/text.h"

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

/// The rooms that can be reached from one, the nearest first, each with the room before it.
std::vector<std::pair<Room*, Room*>> roomsFrom(Room* first, const std::vector<Room*>& rooms) {
    std::vector<std::pair<Room*, Room*>> reached{{first, nullptr}};
    std::set<const Room*> seen{first};
    for (std::size_t next = 0; next < reached.size(); ++next) {
        Room* const from = reached[next].first;
        for (Room* room : rooms) {
            if (!seen.contains(room) && !borderWith(*from, *room).empty()) {
                seen.insert(room);
                reached.emplace_back(room, from);
            }
        }
    }
    return reached;
}

} // namespace

std::pair<std::optional<Join>, std::optional<Join>> joinsOf(Project& project, Room& room, const Map& map) {
    if (marks(project, room, Tile::Start) && marks(project, room, Tile::Exit)) {
        return {};
    }
    std::vector<Room*> rooms;
    for (const auto& [near, before] : roomsFrom(&room, project.presentLevels())) {
        rooms.push_back(near);
    }
    const auto marked = [&](Tile marker) {
        const auto found = std::ranges::find_if(rooms, [&](Room* each) { return marks(project, *each, marker); });
        return found == rooms.end() ? nullptr : *found;
    };
    Room* const first = marked(Tile::Start);
    const auto route = roomsFrom(first != nullptr ? first : std::ranges::min(rooms), rooms);
    Room* const marksExit = marked(Tile::Exit);
    const auto onward = roomsFrom(marksExit != nullptr ? marksExit : route.back().first, rooms);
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
                    Area::spanning(cellAt(border.corner()), cellAt({border.right() - 1, border.bottom() - 1}))};
    };
    return {joinIn(route), joinIn(onward)};
}

} // namespace triptych::levels::ldtk
