#pragma once

#include "core/levels/edit/excerpt.h"
#include "widgets/levels/state/level_document.h"
#include "widgets/levels/tools/handles.h"

namespace triptych::levels {

/// What the Edit menu and the arrow keys work on: the chosen objects, or else the document's selected cells.
class Selection : public QObject {
    Q_OBJECT

public:
    void setDocument(LevelDocument& document);
    bool isEmpty() const { return objects().empty() && !document_->selection(); }

    /// None once their layers have changed so that the choice could mean others.
    std::vector<ObjectRef> objects() const;
    void choose(std::vector<ObjectRef> objects);
    /// Those of the chosen object, if there is just one.
    std::vector<Handle> handles() const;

    /// Whether selected cells are those of all layers, or of the active one.
    void setSpansLayers(bool spans);

    /// These need something selected. Each change is one undo step.
    Excerpt copy() const;
    void remove();
    void duplicate();
    void turn(Turn turn);
    /// Objects can also move `byPixels`.
    void nudge(Cell step, bool byPixels);

    /// Takes up the selected cells or a copy of them, and returns their corner.
    Cell lift(bool asCopy);
    /// Shows them at another corner, as part of a stroke. What they cover comes back when they move on.
    void carryTo(Cell corner);
    /// Whether the map still shows them where they were last carried.
    bool isFloating() const;

Q_SIGNALS:
    void chosen();

private:
    /// Cells that have been moved and can be moved on, for as long as nothing else changes.
    struct Floating {
        Map under;
        Excerpt excerpt;
        Cell corner;
        Map shown;
        std::optional<Area> selected;
    };

    Excerpt cutFrom(Map& map) const;

    LevelDocument* document_ = nullptr;
    std::vector<ObjectRef> objects_;
    std::vector<std::pair<int, std::size_t>>
        layout_; ///< The layers' keys and numbers of objects, when those were chosen.
    bool spansLayers_ = true;
    std::optional<Floating> floating_;
};

} // namespace triptych::levels
