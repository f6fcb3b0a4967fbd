#include "core/levels/generate/assembly.h"

#include "core/levels/generate/staging.h"
#include "core/levels/map/roles.h"

namespace triptych::levels::generate {
namespace {

void writeTiles(Map& map, const Style& style, const Stretch& stretch) {
    for (std::size_t index = 0; index < map.layers.size(); ++index) {
        Layer& layer = map.layers[index];
        (layer.kind == Layer::Kind::Tiles ? stretch.area : Area{}).forEach([&](Cell cell) {
            const auto [slice, shift] = stretch.steps[cell.x - stretch.area.x];
            const Symbol symbol = style.symbolOf(style.slices()[slice].at(cell.y - shift), index);
            layer.cells.set(style.axis().turned(cell), style.planes()[index].tileOf(symbol));
        });
    }
}

/// The parts of the examples' slabs that the slices hold, where those have gone.
std::vector<Slab> slabsFor(const Map& map, const Style& style, const Stretch& stretch) {
    const Axis axis = style.axis();
    const MapBox side = axis.turned(MapBox::of(map, {0, 0, 1, 1}));
    std::vector<Slab> slabs;
    int place = stretch.area.x;
    for (const auto run : stretch.steps | std::views::chunk_by([](Step a, Step b) { return b.follows(a); })) {
        const Slice& first = style.slices()[run.front().slice];
        const auto length = static_cast<int>(run.size());
        const int drop = style.dropOf(first.example);
        const double along = (place - first.place) * side.right;
        const double down = (drop + run.front().shift) * side.bottom;
        for (Slab slab : style.examples()[first.example].contents.slabs) {
            const MapBox box = axis.turned(slab.box);
            // One that reaches an edge of its example reaches that of the map.
            const bool isFlat = box.height() == 0;
            const bool meetsTop = !isFlat && box.top < 1;
            const bool meetsBottom = !isFlat && box.bottom > ((style.breadth() - drop) * side.bottom) - 1;
            const MapBox part{std::max(box.left + along, place * side.right), meetsTop ? 0 : box.top + down,
                              std::min(box.right + along, (place + length) * side.right),
                              meetsBottom ? style.breadth() * side.bottom : box.bottom + down};
            if (part.width() >= std::min(box.width(), side.right / 4)) {
                slab.box = axis.turned(part);
                slabs.push_back(std::move(slab));
            }
        }
        place += length;
    }
    return slabs;
}

bool isWithin(const Prop& prop, Cell shift, const Stretch& stretch, const Map& map, Axis axis) {
    const Cell foot = prop.foot + shift;
    // Props may stand a little beyond the map.
    const Cell inside{std::clamp(foot.x, 0, map.width - 1), std::clamp(foot.y, 0, map.height - 1)};
    const Area cells{prop.cells.x + shift.x, prop.cells.y + shift.y, prop.cells.width, prop.cells.height};
    const bool touchesLock = std::ranges::any_of(std::views::iota(cells.x, cells.right()),
                                                 [&](int column) { return map.lockedColumns.contains(column); });
    return stretch.area.contains(axis.turned(inside)) && !cells.intersected(map.area()).empty() && !touchesLock;
}

std::vector<Sighting> sightingsIn(const Map& map, const Style& style, const Stretch& stretch) {
    std::vector<Sighting> sightings;
    for (int place = stretch.area.x; const Step step : stretch.steps) {
        const Slice& slice = style.slices()[step.slice];
        const Cell shift = style.axis().turned(Cell{place - slice.place, style.dropOf(slice.example) + step.shift});
        const auto cameAlong = [&](int other) {
            const int index = place - stretch.area.x + other - slice.place;
            return index >= 0 && index < stretch.area.width &&
                   stretch.steps[index] == Step{step.slice + other - slice.place, step.shift};
        };
        for (const int index : slice.props) {
            const Prop& prop = style.examples()[slice.example].contents.props[index];
            const Area way = style.axis().turned(prop.cells.intersected(style.examples()[slice.example].roles.area()));
            if (isWithin(prop, shift, stretch, map, style.axis()) &&
                (!prop.moves || std::ranges::all_of(std::views::iota(way.x, way.right()), cameAlong))) {
                sightings.push_back({&prop, slice.example, shift});
            }
        }
        ++place;
    }
    return sightings;
}

} // namespace

Map assemble(Map canvas, const Style& style, std::span<const Stretch> stretches, std::span<const float> crowding,
             Random& random) {
    const std::set<std::string> landmarkKinds = landmarkKindsOf(style);
    std::vector<const Prop*> displaced;
    std::vector<Sighting> landmarks;
    std::vector<Sighting> enemies;
    for (const Stretch& stretch : stretches) {
        for (const Prop& prop : style.examples().front().contents.props) {
            // A tile cannot outlast the tiles that are written over it.
            if (prop.objects.empty() ? stretch.area.contains(style.axis().turned(prop.foot))
                                     : isWithin(prop, {}, stretch, canvas, style.axis())) {
                takeOut(canvas, prop);
                displaced.push_back(&prop);
            }
        }
        writeTiles(canvas, style, stretch);
        replaceSlabs(canvas, MapBox::of(canvas, style.axis().turned(stretch.area)), slabsFor(canvas, style, stretch));
        for (const Sighting& sighting : sightingsIn(canvas, style, stretch)) {
            if (landmarkKinds.contains(sighting.prop->kind)) {
                landmarks.push_back(sighting);
            } else if (isEnemy(canvas.game->kind(sighting.prop->role).role)) {
                enemies.push_back(sighting);
            } else {
                putCopy(canvas, *sighting.prop, sighting.shift);
            }
        }
    }
    std::erase_if(displaced, [&](const Prop* prop) { return !landmarkKinds.contains(prop->kind); });
    Stage stage{&canvas, &style, stretches, flatten(canvas).roles()};
    placeLandmarks(stage, displaced, landmarks);
    placeEnemies(stage, enemies, crowding, random);
    return canvas;
}

} // namespace triptych::levels::generate
