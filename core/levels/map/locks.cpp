#include "core/levels/map/locks.h"

#include "core/levels/map/properties.h"

namespace triptych::levels {
namespace {

constexpr auto kColours = std::to_array<std::string_view>(
    {"red", "green", "blue", "yellow", "orange", "purple", "white", "black", "gold", "silver", "bronze"});

/// The colour with which its name or class begins or ends.
std::string colourOf(const MapObject& object) {
    for (const std::string& name : {plainName(object.name), plainName(object.type)}) {
        for (const std::string_view colour : kColours) {
            if (name.starts_with(colour) || name.ends_with(colour)) {
                return std::string(colour);
            }
        }
    }
    return {};
}

/// The property in which a door would name its key.
const Property* slotOf(const MapObject& door) {
    const auto found = std::ranges::find_if(door.properties, [](const Property& property) {
        const std::string name = plainName(property.name);
        const auto has = [&](std::string_view word) { return name.contains(word); };
        return property.value != "true" && property.value != "false" &&
               std::ranges::any_of(std::array{"key", "lock", "need", "require", "color", "colour"}, has);
    });
    return found == door.properties.end() ? nullptr : &*found;
}

std::vector<std::string> marksOf(const MapObject& object) {
    std::vector<std::string> marks = tokensOf(object);
    marks.push_back(colourOf(object));
    std::erase(marks, "");
    return marks;
}

} // namespace

Locks locksOf(std::span<const MapObject* const> keys, std::span<const MapObject* const> doors) {
    std::set<std::string> onKeys;
    for (const MapObject* key : keys) {
        onKeys.insert_range(marksOf(*key));
    }
    const bool keysDiffer = onKeys.size() > onKeys.count("key");
    Locks locks;
    std::map<std::string, int> numbers;
    for (const MapObject* door : doors) {
        const std::vector<std::string> marks = marksOf(*door);
        const auto shared = std::ranges::find_first_of(marks, onKeys);
        const Property* slot = slotOf(*door);
        const std::string asked = slot != nullptr ? plainName(slot->value) : colourOf(*door);
        if (const std::string wanted = shared != marks.end() ? *shared : (keysDiffer ? asked : ""); !wanted.empty()) {
            locks.numbers[door] = numbers.try_emplace(wanted, numbers.size() + 1).first->second;
        } else if (slot != nullptr && slot->value.empty()) {
            locks.unlocked.insert(door);
        }
    }
    for (const MapObject* key : keys) {
        for (const std::string& mark : marksOf(*key)) {
            if (numbers.contains(mark)) {
                locks.numbers.try_emplace(key, numbers[mark]);
            }
        }
    }
    if (numbers.empty()) {
        locks.unlocked.clear();
    }
    return locks;
}

} // namespace triptych::levels
