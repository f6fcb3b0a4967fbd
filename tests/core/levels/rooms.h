#pragma once

#include "core/io/files.h"
#include "core/levels/solver/solver.h"
#include "tests/core/levels/samples.h"
#include "tests/support/files.h"

#include <fmt/format.h>

namespace triptych::test {

/// A Tiled object, placed in tiles of 16 pixels.
inline std::string object(std::string_view attributes, double x, double y, double width = 1, double height = 1,
                          std::string_view inside = "") {
    return fmt::format(R"(<object {} x="{}" y="{}" width="{}" height="{}">{}</object>)", attributes, x * 16, y * 16,
                       width * 16, height * 16, inside);
}

inline std::string piece(std::string_view type, double x, double y, double width = 1, double height = 1,
                         std::string_view inside = "") {
    return object(fmt::format(R"(type="{}")", type), x, y, width, height, inside);
}

inline std::string properties(std::initializer_list<std::pair<const char*, const char*>> values) {
    std::string xml;
    for (const auto [name, value] : values) {
        xml += fmt::format(R"(<property name="{}" value="{}"/>)", name, value);
    }
    return "<properties>" + xml + "</properties>";
}

/// A Tiled map of 48 by 24 tiles, as another game would have it.
inline levels::OpenedMap openRoom(const std::string& objects, const std::string& before = "") {
    const TempFolder folder;
    writeFileAtomically(
        folder / "room.tmx",
        fmt::format(
            R"(<map width="48" height="24" tilewidth="16" tileheight="16">{}<objectgroup name="Things">{}</objectgroup></map>)",
            before, objects));
    return levels::openMap(folder / "room.tmx");
}

inline levels::Map mapWith(const std::string& objects, const std::string& before = "") {
    return openRoom(objects, before).map;
}

inline levels::Level roomWith(const std::string& objects) {
    return flatten(mapWith(objects));
}

inline bool replaysToAWin(const levels::Level& level, std::span<const play::Buttons> inputs) {
    const auto arena = *prepare(level);
    const auto world = arena->begin();
    world->replay(inputs);
    return world->outcome() == play::Outcome::Won;
}

} // namespace triptych::test
