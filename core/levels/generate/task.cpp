#include "core/levels/generate/task.h"

#include "core/io/limits.h"
#include "core/levels/edit/strips.h"
#include "core/levels/formats/ldtk/ldtk_format.h"
#include "core/levels/map/roles.h"
#include <triptych/error.h>

#include <fmt/format.h>

namespace triptych::levels::generate {
namespace {

constexpr int kUsualContinuation = 48;
/// A level with less room than this after the place to go on from grows.
constexpr int kLeastRoom = 20;
constexpr int kShortestLevel = 12;
/// More changes of terrain than this behind the exit are work, and not just an ending.
constexpr int kMostBeyondExit = 6;

/// Which way play goes.
struct Course {
    Axis axis;
    bool isBackward = false;
};

Course courseOf(const Level& level) {
    const auto ends = findEnds(level);
    const bool isTall = level.tiles.height() > level.tiles.width();
    const Cell way = ends ? ends->exit - ends->start : (isTall ? Cell{0, -1} : Cell{1, 0});
    const Axis axis{std::abs(way.y) > std::abs(way.x)};
    return {axis, axis.turned(way).x < 0};
}

/// Without its empty sky.
int filledHeightOf(const Map& map) {
    const TileGrid tiles = flatten(map).tiles;
    const auto first = std::ranges::find_if(tiles.values(), [](Tile tile) { return tile != Tile::Air; });
    return map.height - static_cast<int>((first - tiles.values().begin()) / map.width);
}

Map blankLike(const Map& map, Cell size) {
    Map blank = map;
    if (map.source->format == MapFormat::Ldtk) {
        blank = blankLdtkLevel(map, size.x, size.y);
        blank.game = map.game;
        blank.movement = map.movement;
        blank.win = map.win;
    }
    blank.width = size.x;
    blank.height = size.y;
    for (Layer& layer : blank.layers) {
        layer.objects.clear();
        layer.cells = layer.kind == Layer::Kind::Tiles ? IdGrid(size.x, size.y) : IdGrid();
    }
    blank.roles.clear();
    blank.guesses = std::make_shared<const Guesses>();
    blank.lockedColumns.clear();
    return blank;
}

void requireResizable(const Map& map, Area area) {
    if (area != map.area() && !map.resizable()) {
        throw Error("Only LDtk can change the size of its levels. Make room there, or ask for a new level.");
    }
    if (area.width > limits::kLevelColumns || area.height > limits::kLevelRows) {
        throw Error(fmt::format("The level would be larger than the limit of {} x {} tiles.", limits::kLevelColumns,
                                limits::kLevelRows));
    }
}

void requireLocksWithin(const Map& map, Area frame) {
    if (std::ranges::any_of(map.lockedColumns, [&](int x) { return !frame.contains({x, 0}); })) {
        throw Error("The level would end before some of its locked columns.");
    }
}

/// The map grown or cropped to `frame`, in which `area` is to be written.
Site siteIn(const Map& map, Area frame, Area area, Axis axis) {
    requireResizable(map, frame);
    Site site{.canvas = map, .axis = axis, .offset = Cell{} - frame.corner()};
    if (frame != map.area()) {
        resize(site.canvas, frame);
    }
    area = Area{area.x - frame.x, area.y - frame.y, area.width, area.height}.intersected(site.canvas.area());
    for (int first = area.x, x = first; x <= area.right() && !area.empty(); ++x) {
        if (x == area.right() || site.canvas.lockedColumns.contains(x)) {
            if (x > first) {
                site.areas.push_back(axis.turned(Area{first, area.y, x - first, area.height}));
            }
            first = x + 1;
        }
    }
    if (site.areas.empty()) {
        throw Error(area.empty() ? "The area to fill lies outside the level." : "All those columns are locked.");
    }
    return site;
}

Site siteOf(const NewLevel& task, std::span<const Map> examples) {
    const Map& first = examples.front();
    Cell size{task.columns > 0 ? task.columns : first.width, first.height};
    if (task.columns > 0 && task.columns < kShortestLevel) {
        throw Error(fmt::format("A new level needs at least {} columns.", kShortestLevel));
    }
    if (!first.lockedColumns.empty()) {
        requireLocksWithin(first, {0, 0, size.x, size.y});
        return siteIn(first, {0, 0, size.x, size.y}, {0, 0, size.x, size.y}, {});
    }
    const Axis axis{courseOf(flatten(first)).axis.isUpright && size.x == first.width};
    for (const Map& example : examples) { // A little more room lets a larger example in.
        const int height = filledHeightOf(example);
        size.y = !axis.isUpright && 2 * height <= 3 * first.height ? std::max(size.y, height) : size.y;
    }
    const Map blank = blankLike(first, size);
    Site site = siteIn(blank, blank.area(), blank.area(), axis);
    site.isBlank = true;
    return site;
}

/// The first place after all that has been built, or else the last before the exit. `tiles` lies along the axis.
int endOfWork(const TileGrid& tiles, int way) {
    const auto sliceAt = [&](int place) { return tiles.cropped({place, 0, 1, tiles.height()}); };
    const std::optional<Cell> exit = findMarker(tiles, Tile::Exit);
    int place = exit ? std::clamp(exit->x - (2 * way), 0, tiles.width() - 1) : (way > 0 ? tiles.width() - 1 : 0);
    const int last = place;
    int builtBeyond = 0;
    for (int at = last + (3 * way); exit && at >= 0 && at < tiles.width(); at += way) {
        builtBeyond += sliceAt(at) == sliceAt(at - way) ? 0 : 1;
    }
    if (builtBeyond > kMostBeyondExit) {
        throw Error("The exit is in the middle of what is built, and all beyond it would be replaced. Select the place "
                    "to continue from, or give it with --from.");
    }
    while (place - way >= 0 && place - way < tiles.width() && sliceAt(place - way) == sliceAt(place)) {
        place -= way;
    }
    // Some plain ground is left to land on.
    const bool isVoid = sliceAt(place) == TileGrid(1, tiles.height());
    return isVoid ? place : place + (way * std::min(2, std::abs(last - place)));
}

Site siteOf(const Continuation& task, std::span<const Map> examples) {
    const Map& map = examples.front();
    const Level level = flatten(map);
    Course course = courseOf(level);
    course = course.axis.isUpright && !map.lockedColumns.empty() ? Course{} : course;
    const Area all = course.axis.turned(map.area());
    const int from = task.from ? course.axis.turned(*task.from).x
                               : endOfWork(course.axis.turned(level.tiles), course.isBackward ? -1 : 1);
    if (from < 0 || from > all.width) {
        throw Error("The place to continue from lies outside the level.");
    }
    const int room = course.isBackward ? from + 1 : all.width - from;
    const bool fits = room >= kLeastRoom || (!map.resizable() && room >= kShortestLevel / 2);
    const int length = task.length > 0 ? task.length : (fits ? room : kUsualContinuation);
    const Area area{course.isBackward ? from + 1 - length : from, 0, length, all.height};
    const Area frame =
        course.isBackward ? Area{area.x, 0, all.width - area.x, all.height} : Area{0, 0, area.right(), all.height};
    if (frame.width < all.width) {
        requireLocksWithin(map, frame);
    }
    return siteIn(map, course.axis.turned(frame), course.axis.turned(area), course.axis);
}

Site siteOf(const Refill& task, std::span<const Map> examples) {
    return siteIn(examples.front(), examples.front().area(), task.area, {});
}

} // namespace

Site siteFor(const Task& task, std::span<const Map> examples) {
    return std::visit([&](const auto& each) { return siteOf(each, examples); }, task);
}

} // namespace triptych::levels::generate
