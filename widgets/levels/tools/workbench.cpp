#include "widgets/levels/tools/workbench.h"

#include "core/levels/map/roles.h"
#include "widgets/common/strings.h"

namespace triptych::levels {
namespace {

/// An object of up to so many cells is picked before the tile behind it.
constexpr int kSmallObjectCells = 16;

int wrapped(int value, int size) {
    return ((value % size) + size) % size;
}

/// The same terrain among other sets.
std::optional<Terrain> terrainLike(const TerrainSet& set, std::uint8_t colour, const Map& map) {
    for (std::size_t index = 0; map.terrains && index < map.terrains->size(); ++index) {
        const TerrainSet& other = (*map.terrains)[index];
        if (other.name == set.name && colour <= other.colours.size() &&
            other.colours[colour - 1].name == set.colours[colour - 1].name) {
            return Terrain{index, colour};
        }
    }
    return std::nullopt;
}

} // namespace

void Workbench::setDocument(LevelDocument& document) {
    document_ = &document;
    selection_.setDocument(document);
    disconnect(following_);
    following_ = connect(&document, &LevelDocument::mapChanged, this, [this] {
        // An excerpt knows its layers by their places.
        const auto isInPlace = [&, &layers = document_->map().layers](const Excerpt::Object& entry) {
            return entry.layer < layers.size() && layers[entry.layer].name == entry.layerName;
        };
        if (document_->map().source != source_ || (excerpt_ && !std::ranges::all_of(excerpt_->objects(), isInPlace))) {
            followSource();
        }
    });
    followSource();
}

void Workbench::followSource() {
    const Map& map = document_->map();
    const auto terrain = terrain_ ? terrainLike(terrains_->at(terrain_->set), terrain_->colour, map) : std::nullopt;
    source_ = map.source;
    terrains_ = map.terrains;
    if (terrain) {
        setTerrain(*terrain);
    } else if (excerpt_ && !piece()) {
        setExcerpt(*excerpt_);
    } else {
        setStamp(stamp_);
    }
}

void Workbench::setStamp(const Clip& stamp) {
    const Map& map = document_->map();
    const Layer* layer = document_->activeTiles();
    stamp_ = stamp.translatedFor(map, layer != nullptr ? *layer : Layer{});
    terrain_.reset();
    excerpt_ =
        piece().and_then([&](Tile role) { return specimenFor(map, role); }).transform([&](const Specimen& specimen) {
            return Excerpt::of(map, specimen);
        });
    Q_EMIT stampChanged();
}

void Workbench::setTerrain(Terrain terrain) {
    stamp_ = Clip::of(document_->map(), {}, terrains_->at(terrain.set).colours.at(terrain.colour - 1).sample);
    terrain_ = terrain;
    excerpt_.reset();
    Q_EMIT stampChanged();
}

void Workbench::setExcerpt(const Excerpt& excerpt) {
    stamp_ = Clip::of(document_->map(), {}, 0);
    terrain_.reset();
    excerpt_ = excerpt.translatedFor(document_->map(), document_->activeLayer());
    Q_EMIT stampChanged();
}

void Workbench::turnStamp(Turn turn) {
    if (excerpt_) {
        setExcerpt(excerpt_->turned(document_->map(), turn));
    } else if (!terrain_) {
        setStamp(stamp_.turned(turn));
    }
}

void Workbench::capture(Area area) {
    Map map = document_->map();
    const Layer* layer = document_->activeTiles();
    area = area.intersected(map.area());
    const std::vector<ObjectRef> objects = objectsWithin(map, MapBox::of(map, area));
    if (area.empty() || (layer == nullptr && objects.empty())) {
        return;
    }
    if (layer == nullptr) {
        setExcerpt(Excerpt::cut(map, objects));
    } else if (map.hasOwnArt() && !objects.empty()) { // There, pieces are painted like any tile.
        setExcerpt(Excerpt::cut(map, area));
    } else {
        const Cell corner = onLayer(area.corner());
        setStamp(Clip::copy(map, *layer, {corner.x, corner.y, area.width, area.height}));
    }
    Q_EMIT captured();
}

void Workbench::capture(Cell cell, MapPoint point) {
    const Map& map = document_->map();
    const auto tileOn = [&](const Layer& layer) {
        return layer.visible && layer.cells.at(cell - map.shiftOf(layer)) != 0;
    };
    const auto front = std::find_if(map.layers.rbegin(), map.layers.rend(), tileOn);
    const bool isOnActive = document_->activeTiles() != nullptr && tileOn(*document_->activeTiles());
    if (const auto ref = objectAt(map, point)) {
        const Layer& layer = map.layers[ref->layer];
        const MapObject& object = objectIn(map, *ref);
        const Area cells = boundsOf(layer, object).cells(map);
        const bool isThing = !isDraggedOut(map, layer, object) && cells.width * cells.height <= kSmallObjectCells;
        if (isThing || front == map.layers.rend() || ref->layer == document_->activeLayer()) {
            if (isPiece(map, layer, object) && object.properties.empty()) {
                Clip piece = Clip::of(map, {}, 0);
                piece.roles[{}] = roleOf(map, layer, object);
                setStamp(piece);
            } else {
                setExcerpt(Excerpt::of(map, {ref->layer, object}));
            }
            Q_EMIT captured();
            return;
        }
    }
    if (!isOnActive && front != map.layers.rend()) {
        document_->setActiveLayer(map.layers.rend() - front - 1);
    }
    capture(Area::spanning(cell, cell));
}

std::optional<Tile> Workbench::piece() const {
    const bool isOne = stamp_.ids.values().size() == 1 && stamp_.ids[{}] == 0 && stamp_.roles[{}] != Tile::Air;
    return isOne ? std::optional(stamp_.roles[{}]) : std::nullopt;
}

Area Workbench::footprintAt(Cell cell) const {
    if (terrain_ && terrains_->at(terrain_->set).type == TerrainSet::Type::Corner) {
        return {cell.x, cell.y, 2, 2};
    }
    if (dragsOut() && (piece() || !document_->map().classes)) {
        return Area::spanning(cell, cell);
    }
    const Area size = excerpt_ ? excerpt_->area() : stamp_.ids.area();
    // An object stands in the cell, and a block of tiles is centred on it.
    const int above = excerpt_ && excerpt_->onlyObject() != nullptr ? size.height - 1 : (size.height - 1) / 2;
    return {cell.x - ((size.width - 1) / 2), cell.y - above, size.width, size.height};
}

bool Workbench::dragsOut() const {
    const Map& map = document_->map();
    if (!excerpt_) {
        return piece() && map.source->format != MapFormat::Text && isDraggedOut(map.game->kind(*piece()));
    }
    const Excerpt::Object* only = excerpt_->onlyObject();
    return only != nullptr && only->layer < map.layers.size() && map.layers[only->layer].name == only->layerName &&
           isDraggedOut(map, map.layers[only->layer], only->object);
}

bool Workbench::takesTileObjects() const {
    const Map& map = document_->map();
    return map.source->format != MapFormat::Ldtk && !map.hasOwnArt() && document_->activeLayer() < map.layers.size() &&
           map.layers[document_->activeLayer()].kind == Layer::Kind::Objects;
}

bool Workbench::checkPaintable() {
    const QString obstacle = obstacleToPainting();
    if (!obstacle.isEmpty()) {
        Q_EMIT hinted(obstacle);
    }
    return obstacle.isEmpty();
}

QString Workbench::obstacleToPainting() const {
    const Map& map = document_->map();
    const auto ifHidden = [](const Layer& layer) {
        return layer.visible ? QString()
                             : tr("The layer “%1” is hidden. Show it to paint on it.").arg(toQt(layer.name));
    };
    if (const Excerpt::Object* only = excerpt_ ? excerpt_->onlyObject() : nullptr) {
        if (const ObjectClass* known = classOf(map, only->object); known != nullptr && known->most == 0) {
            return tr("The other levels have as many of “%1” as the project allows.").arg(toQt(only->object.type));
        }
        return only->layer < map.layers.size() ? ifHidden(map.layers[only->layer]) : QString();
    }
    if (excerpt_ || (stamp_.ids.values().size() == 1 && stamp_.ids[{}] == 0) || (takesTileObjects() && !terrain_)) {
        return {};
    }
    const Layer* layer = document_->activeTiles();
    if (layer == nullptr) {
        return tr("Tiles go on a tile layer. Choose one under Layers.");
    }
    if (const TileKind* tile = map.kindOf(stamp_.ids[{}]);
        tile != nullptr && !layer->onlySet.empty() && tile->set != layer->onlySet) {
        return tr("The layer “%1” takes only its own tiles. Choose one in the palette.").arg(toQt(layer->name));
    }
    return ifHidden(*layer);
}

Cell Workbench::onLayer(Cell cell) const {
    const Layer* layer = document_->activeTiles();
    return layer == nullptr ? cell : cell - document_->map().shiftOf(*layer);
}

std::vector<Cell> Workbench::onLayer(std::vector<Cell> cells) const {
    std::ranges::transform(cells, cells.begin(), [this](Cell cell) { return onLayer(cell); });
    return cells;
}

void Workbench::stampAlong(Map& map, const std::vector<Cell>& cells) const {
    for (const Cell cell : cells) {
        const Area area = terrain_ ? Area::spanning(cell, cell) : footprintAt(cell);
        const std::vector<Cell> covered = cellsIn(area);
        if (excerpt_ && (!dragsOut() || covered.size() > 1)) {
            excerpt_->put(map, area.corner());
        } else {
            pattern(map, covered, area.corner());
        }
    }
}

void Workbench::dragOut(Map& map, Area area) const {
    if (!excerpt_) {
        placePieces(map, area, *piece());
        return;
    }
    const Excerpt::Object& only = *excerpt_->onlyObject();
    const ObjectClass* known = classOf(map, only.object);
    MapObject object = only.object;
    MapBox box = MapBox::of(map, area);
    if (known != nullptr && !known->resizesAcross) {
        box = {box.centre().x - (object.size.x / 2), box.top, box.centre().x + (object.size.x / 2), box.bottom};
    }
    if (known != nullptr && !known->resizesDown) {
        box.top = box.bottom - object.size.y;
    } else if (area.height == 1 && object.size.y < map.tileHeight) { // A thin ledge stays as thin, and as high.
        box.top += object.position.y - (object.anchor.y * object.size.y);
        box.bottom = box.top + object.size.y;
    }
    object.position = {};
    stretch(object, box);
    object.position = object.position - map.layers[only.layer].offset;
    addObject(map, only.layer, object);
}

void Workbench::pattern(Map& map, const std::vector<Cell>& cells, Cell origin) const {
    const Area size = excerpt_ ? excerpt_->area() : stamp_.ids.area();
    if (terrain_) {
        paintTerrain(map, document_->activeLayer(), onLayer(cells), *terrain_);
        return;
    }
    if (dragsOut()) {
        std::ranges::for_each(rectanglesOf(cells), [&](Area area) { dragOut(map, area); });
        return;
    }
    // A stamp lifted from one empty cell paints emptiness, as in Tiled.
    if (!excerpt_ && size == Area{0, 0, 1, 1} && stamp_.ids[{}] == 0 && !piece()) {
        erase(map, cells, {.tiles = true});
        return;
    }
    for (const Cell cell : cells) {
        const Cell own{wrapped(cell.x - origin.x, size.width), wrapped(cell.y - origin.y, size.height)};
        if (excerpt_) {
            if (own == Cell{}) {
                excerpt_->put(map, cell);
            }
        } else if (takesTileObjects() && stamp_.ids[own] != 0) {
            placeTileObject(map, document_->activeLayer(), cell, stamp_.ids[own]);
        } else if (document_->activeTiles() != nullptr) {
            stamp_.paintCell(map, document_->activeLayer(), own, onLayer(cell));
        } else if (stamp_.roles[own] != Tile::Air) {
            placePiece(map, cell, stamp_.roles[own]);
        }
    }
}

Workbench::Erasing Workbench::erasingAt(Cell cell) const {
    const Map& map = document_->map();
    const Layer* tiles = document_->activeTiles();
    if (tiles == nullptr || map.hasOwnArt()) { // In Triptych's art, pieces are painted like any tile.
        return {.tiles = true, .pieces = map.hasOwnArt(), .objects = true};
    }
    Map without = map;
    erasePieces(without, Area::spanning(cell, cell));
    const bool isOnPiece = without != map && tiles->cells.at(onLayer(cell)) == 0;
    return {.tiles = !isOnPiece, .pieces = isOnPiece};
}

void Workbench::erase(Map& map, const std::vector<Cell>& cells, Erasing erasing) const {
    const std::size_t active = document_->activeLayer();
    if (erasing.tiles && terrain_ && document_->activeTiles() != nullptr) {
        eraseTerrain(map, active, onLayer(cells));
    }
    for (const Cell cell : cells) {
        const Area area = Area::spanning(cell, cell);
        if (erasing.tiles && document_->activeTiles() != nullptr) {
            paint(map, active, onLayer(cell), 0);
        }
        if (erasing.pieces ||
            (erasing.objects && active < map.layers.size() && map.layers[active].name == kPieceLayerName)) {
            erasePieces(map, area);
        }
        if (erasing.objects && active < map.layers.size() && map.layers[active].visible) {
            Layer& layer = map.layers[active];
            std::erase_if(layer.objects,
                          [&](const MapObject& object) { return boundsOf(layer, object).cells(map).contains(cell); });
        }
    }
}

} // namespace triptych::levels
