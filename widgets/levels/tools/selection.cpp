#include "widgets/levels/tools/selection.h"

#include "core/common/mapped.h"

namespace triptych::levels {
namespace {

std::vector<std::pair<int, std::size_t>> layoutOf(const Map& map) {
    return mapped(map.layers, [](const Layer& layer) { return std::pair(layer.key, layer.objects.size()); });
}

void moveBy(Map& map, const std::vector<ObjectRef>& refs, MapPoint step) {
    for (const ObjectRef ref : refs) {
        objectIn(map, ref).position = objectIn(map, ref).position + step;
    }
}

/// How far a block's corner moves when it turns about its middle.
Cell shiftOfTurn(Area before, Area after) {
    return {(before.width - after.width) / 2, (before.height - after.height) / 2};
}

} // namespace

void Selection::setDocument(LevelDocument& document) {
    document_ = &document;
    objects_.clear();
    floating_.reset();
}

std::vector<ObjectRef> Selection::objects() const {
    return !objects_.empty() && !document_->selection() && layout_ == layoutOf(document_->map())
               ? objects_
               : std::vector<ObjectRef>();
}

void Selection::choose(std::vector<ObjectRef> objects) {
    std::ranges::sort(objects);
    objects.erase(std::ranges::unique(objects).begin(), objects.end());
    objects_ = std::move(objects);
    if (!objects_.empty()) {
        layout_ = layoutOf(document_->map());
        document_->select(std::nullopt);
    }
    Q_EMIT chosen();
}

std::vector<Handle> Selection::handles() const {
    const std::vector<ObjectRef> refs = objects();
    return refs.size() == 1 ? handlesOf(document_->map(), refs.front()) : std::vector<Handle>();
}

void Selection::setSpansLayers(bool spans) {
    spansLayers_ = spans;
    floating_.reset();
}

Excerpt Selection::cutFrom(Map& map) const {
    const std::optional<Area>& area = document_->selection();
    return area ? Excerpt::cut(map, *area, spansLayers_ ? std::nullopt : std::optional(document_->activeLayer()))
                : Excerpt::cut(map, objects());
}

Excerpt Selection::copy() const {
    Map map = document_->map();
    return cutFrom(map).copied();
}

void Selection::remove() {
    document_->edit(tr("Delete"), [this](Map& map) { cutFrom(map); });
    choose({});
}

void Selection::duplicate() {
    if (const std::optional<Area> area = document_->selection()) {
        carryTo(lift(true) + Cell{area->width, 0});
        document_->endStroke(tr("Duplicate"));
        return;
    }
    std::vector<ObjectRef> added;
    document_->edit(tr("Duplicate"), [&, excerpt = copy()](Map& map) {
        added = excerpt.put(map, {excerpt.area().right(), excerpt.area().y});
    });
    choose(added);
}

void Selection::turn(Turn turn) {
    const bool isFlip = turn == Turn::FlipAcross || turn == Turn::FlipDown;
    const QString name = isFlip ? tr("Flip") : tr("Rotate");
    if (document_->selection()) {
        const Cell corner = lift(false);
        const Area before = floating_->excerpt.area();
        floating_->excerpt = floating_->excerpt.turned(document_->map(), turn);
        carryTo(corner + shiftOfTurn(before, floating_->excerpt.area()));
        document_->endStroke(name);
        return;
    }
    std::vector<ObjectRef> refs = objects();
    document_->edit(name, [&](Map& map) {
        const MapPoint centre = boundsOf(map, refs).centre();
        const Excerpt lifted = Excerpt::cut(map, refs);
        const Excerpt turned = lifted.turned(map, turn);
        refs = turned.put(map, lifted.area().corner() + shiftOfTurn(lifted.area(), turned.area()));
        if (isFlip) { // They may lie off the grid.
            moveBy(map, refs, centre - boundsOf(map, refs).centre());
        }
    });
    choose(refs);
}

void Selection::nudge(Cell step, bool byPixels) {
    if (document_->selection()) {
        carryTo(lift(false) + step);
        document_->endStroke(tr("Move Selection"));
        return;
    }
    document_->edit(tr("Move Objects"), [&](Map& map) {
        moveBy(map, objects(),
               {1.0 * step.x * (byPixels ? 1 : map.tileWidth), 1.0 * step.y * (byPixels ? 1 : map.tileHeight)});
    });
}

bool Selection::isFloating() const {
    return floating_ && floating_->shown == document_->map() && floating_->selected == document_->selection();
}

Cell Selection::lift(bool asCopy) {
    const Map& map = document_->map();
    if (asCopy || !isFloating()) {
        Map rest = map;
        const Excerpt excerpt = cutFrom(rest);
        floating_ = {asCopy ? map : rest, asCopy ? excerpt.copied() : excerpt, excerpt.area().corner(), map,
                     document_->selection()};
    }
    return floating_->corner;
}

void Selection::carryTo(Cell corner) {
    const Area size = floating_->excerpt.area();
    corner = {std::clamp(corner.x, 1 - size.width, floating_->under.width - 1),
              std::clamp(corner.y, 1 - size.height, floating_->under.height - 1)};
    document_->redrawStroke([&](Map& map) {
        map = floating_->under;
        floating_->excerpt.put(map, corner, Excerpt::Gaps::Clear);
    });
    document_->select(Area{corner.x, corner.y, size.width, size.height});
    floating_->corner = corner;
    floating_->shown = document_->map();
    floating_->selected = document_->selection();
}

} // namespace triptych::levels
