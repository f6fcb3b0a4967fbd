#pragma once

#include "core/levels/edit/objects.h"
#include "core/levels/map/clip.h"

namespace triptych::levels {

/// A block of a map with what its layers hold there, tiles and objects alike: a selection on the move, the clipboard,
/// or a stamp.
class Excerpt {
public:
    struct Tiles {
        std::size_t layer = 0;
        std::string layerName;
        Clip clip;
    };
    struct Object {
        std::size_t layer = 0;
        std::string layerName;
        MapObject object; ///< Placed from the block's corner.
    };
    /// What its empty cells do to those that they are put on.
    enum class Gaps : std::uint8_t { Spare, Clear };

    /// Takes a block out of a map, from one layer or from all. Hidden layers count, as collision is often hidden.
    static Excerpt cut(Map& map, Area area, std::optional<std::size_t> onlyLayer = {});
    static Excerpt cut(Map& map, const std::vector<ObjectRef>& refs);
    static Excerpt of(const Map& map, const Specimen& specimen);

    /// Where it was taken from, with the size that it has now.
    Area area() const { return area_; }
    const std::vector<Tiles>& tiles() const { return tiles_; }
    const std::vector<Object>& objects() const { return objects_; }
    /// Null unless it is one object and nothing else.
    const Object* onlyObject() const { return tiles_.empty() && objects_.size() == 1 ? &objects_.front() : nullptr; }

    /// The same with new objects, so that it can be put down beside what it was taken from.
    Excerpt copied() const;
    /// `map` is the one whose terms it is in.
    Excerpt turned(const Map& map, Turn turn) const;
    /// A copy in the terms of any map. What has no layer of its name there goes to `usualLayer`, or else where it can.
    Excerpt translatedFor(const Map& map, std::size_t usualLayer) const;

    /// Returns the objects that it added.
    std::vector<ObjectRef> put(Map& map, Cell corner, Gaps gaps = Gaps::Spare) const;

private:
    Excerpt(const Map& map, Area area);
    void addObject(const Map& map, std::size_t layer, MapObject object);
    std::optional<Object> translated(const Object& entry, const Map& map, std::size_t usualLayer) const;

    Area area_;
    std::vector<Tiles> tiles_;
    std::vector<Object> objects_;
    std::vector<std::string> roles_; ///< The keys of the objects' kinds, for a map that knows nothing of their classes.
    std::shared_ptr<const MapSource> source_;
    std::shared_ptr<const TileCatalog> catalog_;
    MapPoint cellSize_;
};

} // namespace triptych::levels
