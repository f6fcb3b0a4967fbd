#pragma once

#include "core/levels/edit/terrain.h"
#include "widgets/levels/tools/selection.h"

namespace triptych::levels {

/// What the tools share: the level in front, what is selected in it, and what they paint with.
class Workbench : public QObject {
    Q_OBJECT

public:
    /// What one stroke of the eraser takes away.
    struct Erasing {
        bool tiles = false;
        bool pieces = false;
        bool objects = false; ///< Those of the active layer.
    };

    using QObject::QObject;

    LevelDocument& document() const { return *document_; }
    bool holds(const LevelDocument& document) const { return document_ == &document; }
    void setDocument(LevelDocument& document);
    Selection& selection() { return selection_; }

    /// The tools paint with the terrain if there is one, or else the excerpt, or else the stamp. All are in the terms
    /// of the level in front.
    const Clip& stamp() const { return stamp_; }
    const std::optional<Terrain>& terrain() const { return terrain_; }
    const std::optional<Excerpt>& excerpt() const { return excerpt_; }
    /// For a piece, it takes up the object that the map has for that role, if there is one.
    void setStamp(const Clip& stamp);
    void setTerrain(Terrain terrain);
    void setExcerpt(const Excerpt& excerpt);
    void turnStamp(Turn turn);
    /// Takes up part of the active layer.
    void capture(Area area);
    /// Takes up what is seen at a point: an object, or a tile with the layer that it is on.
    void capture(Cell cell, MapPoint point);

    /// The cells that a click here paints.
    Area footprintAt(Cell cell) const;
    /// Whether what is in hand is one shape, which takes the size that is dragged out.
    bool dragsOut() const;
    /// Whether it can go on the map as that is now. If not, it says why.
    bool checkPaintable();
    /// Whether the active layer is one on which tiles are placed as objects.
    bool takesTileObjects() const;
    /// A map cell as a cell of the active layer, which may be offset.
    Cell onLayer(Cell cell) const;

    /// Paints what is in hand at each of these cells, as a click there would.
    void stampAlong(Map& map, const std::vector<Cell>& cells) const;
    /// Paints cells with it repeated as a pattern.
    void pattern(Map& map, const std::vector<Cell>& cells, Cell origin) const;
    /// What a stroke that begins here is meant to erase. One that begins on tiles leaves objects alone.
    Erasing erasingAt(Cell cell) const;
    void erase(Map& map, const std::vector<Cell>& cells, Erasing erasing) const;

Q_SIGNALS:
    void stampChanged();
    /// The designer lifted a stamp off the map, and will want to paint with it.
    void captured();
    void hinted(const QString& text);

private:
    /// Puts what is in hand into the terms of a level that has come to the front, or has been read again.
    void followSource();
    /// Empty if there is none.
    QString obstacleToPainting() const;
    /// The role of the stamp, if that is one piece.
    std::optional<Tile> piece() const;
    std::vector<Cell> onLayer(std::vector<Cell> cells) const;
    void dragOut(Map& map, Area area) const;

    LevelDocument* document_ = nullptr;
    QMetaObject::Connection following_;
    std::shared_ptr<const MapSource> source_;
    std::shared_ptr<const std::vector<TerrainSet>> terrains_;
    Selection selection_;
    Clip stamp_ = Clip::of(Tile::Ground);
    std::optional<Terrain> terrain_;
    std::optional<Excerpt> excerpt_;
};

} // namespace triptych::levels
