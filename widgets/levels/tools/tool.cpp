#include "widgets/levels/tools/tool.h"

#include "core/levels/map/editing.h"
#include "core/levels/map/roles.h"
#include "widgets/common/strings.h"

namespace triptych::levels {
namespace {

int wrapped(int value, int size) {
    return ((value % size) + size) % size;
}

} // namespace

void Workbench::setDocument(LevelDocument& document) {
    document_ = &document;
    setStamp(stamp_);
}

void Workbench::setStamp(const Clip& stamp) {
    const Layer* layer = document_->activeTiles();
    stamp_ = stamp.translatedFor(document_->map(), layer != nullptr ? *layer : Layer{});
    Q_EMIT stampChanged();
}

void Workbench::capture(Area area) {
    const Layer* layer = document_->activeTiles();
    area = area.intersected(document_->map().area());
    if (layer != nullptr && !area.empty()) {
        const Cell corner = onLayer(area.corner());
        setStamp(Clip::copy(document_->map(), *layer, {corner.x, corner.y, area.width, area.height}));
        Q_EMIT captured();
    }
}

Cell Workbench::onLayer(Cell cell) const {
    const Layer* layer = document_->activeTiles();
    return layer == nullptr ? cell : cell - document_->map().shiftOf(*layer);
}

void Workbench::stampAt(Map& map, Cell cell) const {
    const Area area{cell.x - ((stamp_.ids.width() - 1) / 2), cell.y - ((stamp_.ids.height() - 1) / 2),
                    stamp_.ids.width(), stamp_.ids.height()};
    std::vector<Cell> cells;
    area.forEach([&](Cell each) { cells.push_back(each); });
    pattern(map, cells, area.corner());
}

void Workbench::pattern(Map& map, const std::vector<Cell>& cells, Cell origin) const {
    // A stamp lifted from one empty cell paints emptiness, as in Tiled.
    const bool erases = stamp_.ids.values().size() == 1 && stamp_.ids[{}] == 0 && stamp_.roles[{}] == Tile::Air;
    for (const Cell cell : cells) {
        const Cell own{wrapped(cell.x - origin.x, stamp_.ids.width()), wrapped(cell.y - origin.y, stamp_.ids.height())};
        if (erases) {
            erase(map, cell);
        } else if (takesTileObjects() && stamp_.ids[own] != 0) {
            placeTileObject(map, document_->activeLayer(), cell, stamp_.ids[own]);
        } else if (document_->activeTiles() == nullptr) {
            if (stamp_.roles[own] != Tile::Air) {
                placePiece(map, cell, stamp_.roles[own]);
            }
        } else {
            stamp_.paintCell(map, document_->activeLayer(), own, onLayer(cell));
        }
    }
}

void Workbench::erase(Map& map, Cell cell) const {
    if (document_->activeTiles() != nullptr) {
        paint(map, document_->activeLayer(), onLayer(cell), 0);
    }
    for (Layer& layer : map.layers) {
        std::erase_if(layer.objects, [&](const MapObject& object) {
            const Tile role = roleOf(map, layer, object);
            return layer.visible && object.type == map.game->kind(role).key &&
                   cellsOf(map, layer, object, role) == std::vector{cell};
        });
    }
}

bool Workbench::takesTileObjects() const {
    const Map& map = document_->map();
    return map.source->format != MapFormat::Ldtk && !map.hasOwnArt() && document_->activeLayer() < map.layers.size() &&
           map.layers[document_->activeLayer()].kind == Layer::Kind::Objects;
}

bool Workbench::isPiece() const {
    return stamp_.ids.values().size() == 1 && stamp_.ids[{}] == 0;
}

bool Workbench::checkPaintable() {
    const Layer* layer = document_->activeTiles();
    if (isPiece() || takesTileObjects()) {
        return true;
    }
    if (layer == nullptr) {
        Q_EMIT hinted(tr("Tiles go on a tile layer. Choose one under Layers."));
    } else if (!layer->visible) {
        Q_EMIT hinted(tr("The layer “%1” is hidden. Show it to paint on it.").arg(toQt(layer->name)));
    } else {
        return true;
    }
    return false;
}

} // namespace triptych::levels
