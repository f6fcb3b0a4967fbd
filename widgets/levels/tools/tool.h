#pragma once

#include "core/levels/map/clip.h"
#include "widgets/levels/state/level_document.h"

#include <QCoreApplication>

namespace triptych::levels {

/// Where the mouse is over the map.
struct Pointer {
    Cell cell;
    MapPoint point;
    Qt::KeyboardModifiers modifiers;
};

/// What the tools share: the level in front, and the stamp that they paint with.
class Workbench : public QObject {
    Q_OBJECT

public:
    using QObject::QObject;

    LevelDocument& document() const { return *document_; }
    bool holds(const LevelDocument& document) const { return document_ == &document; }
    void setDocument(LevelDocument& document);

    /// In the tiles of the level in front.
    const Clip& stamp() const { return stamp_; }
    void setStamp(const Clip& stamp);
    /// Makes a stamp of part of the active layer.
    void capture(Area area);

    /// A map cell as a cell of the active layer, which may be offset.
    Cell onLayer(Cell cell) const;
    /// Paints the whole stamp, centred on a cell.
    void stampAt(Map& map, Cell cell) const;
    /// Paints cells with the stamp repeated as a pattern.
    void pattern(Map& map, const std::vector<Cell>& cells, Cell origin) const;
    /// Empties a cell of the active layer, and takes away a piece that stands in it.
    void erase(Map& map, Cell cell) const;
    /// Whether the active layer is one on which tiles are placed as objects.
    bool takesTileObjects() const;
    /// Whether the stamp can go on the active layer. If not, it says why.
    bool checkPaintable();

Q_SIGNALS:
    void stampChanged();
    /// The designer lifted a stamp off the map, and will want to paint with it.
    void captured();
    void hinted(const QString& text);

private:
    bool isPiece() const;

    LevelDocument* document_ = nullptr;
    Clip stamp_ = Clip::of(Tile::Ground);
};

/// One way of using the mouse on the canvas.
class Tool {
    Q_DECLARE_TR_FUNCTIONS(Tool)

public:
    explicit Tool(Workbench& bench) : bench_(&bench) {}
    Tool(const Tool&) = delete;
    Tool& operator=(const Tool&) = delete;
    virtual ~Tool() = default;

    virtual void press(const Pointer& pointer) = 0;
    virtual void drag(const Pointer& pointer) = 0;
    virtual void release(const Pointer& pointer) = 0;
    /// The Delete key. Returns false to let it clear the selection.
    virtual bool deleteChosen() { return false; }

    /// The cells to outline while the mouse is here.
    virtual Area footprint(const Pointer& pointer) const { return {pointer.cell.x, pointer.cell.y, 1, 1}; }
    /// Whether to show the stamp under the mouse.
    virtual bool showsStamp() const { return false; }
    /// The object to outline, if any.
    virtual std::vector<MapPoint> chosenOutline() const { return {}; }

protected:
    Workbench& bench() const { return *bench_; }
    LevelDocument& document() const { return bench_->document(); }

private:
    Workbench* bench_;
};

} // namespace triptych::levels
