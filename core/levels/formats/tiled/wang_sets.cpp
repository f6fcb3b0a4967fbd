#include "core/levels/formats/tiled/wang_sets.h"

#include "core/io/text.h"
#include "core/levels/map/clip.h"

namespace triptych::levels::tiled {
namespace {

using Pattern = TerrainSet::Pattern;
using Piece = TerrainSet::Piece;

constexpr std::size_t kMostColours = 254;

Piece turned(const Piece& piece, Turn turn) {
    Piece result{.id = turnedTile(piece.id, turn), .weight = piece.weight};
    for (std::size_t index = 0; index < piece.pattern.size(); ++index) {
        const std::size_t target = turn == Turn::Right ? index + 2 : (turn == Turn::FlipAcross ? 8 : 12) - index;
        result.pattern[target % piece.pattern.size()] = piece.pattern[index];
    }
    return result;
}

void addTurnedForms(TerrainSet& set, const pugi::xml_node& allowed) {
    const std::size_t plain = set.pieces.size();
    std::set<TileId> listed;
    std::ranges::transform(set.pieces, std::inserter(listed, listed.end()), &Piece::id);
    for (std::size_t index = 0; index < set.pieces.size(); ++index) {
        for (const auto& [name, turn] :
             {std::pair("hflip", Turn::FlipAcross), {"vflip", Turn::FlipDown}, {"rotate", Turn::Right}}) {
            Piece piece = turned(set.pieces[index], turn);
            if (allowed.attribute(name).as_bool() && listed.insert(piece.id).second) {
                const bool isSpare =
                    allowed.attribute("preferuntransformed").as_bool() &&
                    std::ranges::contains(std::span(set.pieces).first(plain), piece.pattern, &Piece::pattern);
                piece.weight = isSpare ? 0 : piece.weight;
                set.pieces.push_back(piece);
            }
        }
    }
}

class TerrainReader {
public:
    TerrainReader(const Document& document, const pugi::xml_node& tileset, TileId first)
        : document_(&document), tileset_(tileset), first_(first) {
        for (const pugi::xml_node& tile : tileset.children("tile")) {
            weights_[document.integer(tile, "id")] = tile.attribute("probability").as_double(1);
        }
    }

    TerrainSet wangSet(const pugi::xml_node& node) {
        const std::string_view type = node.attribute("type").value();
        TerrainSet set = withColours(node, "wangcolor");
        set.name = node.attribute("name").value();
        set.type = type == "corner" ? TerrainSet::Type::Corner : (type == "edge" ? TerrainSet::Type::Edge : set.type);
        for (const pugi::xml_node& tile : node.children("wangtile")) {
            add(set, document_->integer(tile, "tileid"), tile.attribute("wangid").value(), {0, 1, 2, 3, 4, 5, 6, 7}, 0);
        }
        return finished(std::move(set));
    }

    TerrainSet oldTerrains() {
        TerrainSet set = withColours(tileset_.child("terraintypes"), "terrain");
        set.name = tileset_.attribute("name").value();
        set.type = TerrainSet::Type::Corner;
        for (const pugi::xml_node& tile : tileset_.children("tile")) {
            add(set, document_->integer(tile, "id"), tile.attribute("terrain").value(), {7, 1, 5, 3}, 1);
        }
        return finished(std::move(set));
    }

private:
    TerrainSet withColours(const pugi::xml_node& parent, const char* element) const {
        TerrainSet set;
        for (const pugi::xml_node& colour : parent.children(element)) {
            const int sample = document_->integer(colour, "tile", -1);
            set.colours.push_back({colour.attribute("name").value(), sample < 0 ? 0 : first_ + sample});
        }
        set.colours.resize(std::min(set.colours.size(), kMostColours));
        return set;
    }

    /// `colours` lists a number for each of the `points`, which is `shift` less than the colour's.
    void add(TerrainSet& set, int tile, std::string_view colours, const std::vector<std::size_t>& points, int shift) {
        Piece piece{.id = first_ + tile, .weight = weights_.try_emplace(tile, 1).first->second};
        const std::vector<std::string_view> numbers = split(colours, ',');
        for (std::size_t index = 0; numbers.size() == points.size() && index < points.size(); ++index) {
            const int number = parseInteger(numbers[index]).value_or(-1);
            if (set.uses(points[index]) && number >= 0 && number <= std::ssize(set.colours) - shift) {
                piece.pattern[points[index]] = static_cast<std::uint8_t>(number + shift);
            }
        }
        if (piece.pattern != Pattern{}) {
            set.pieces.push_back(piece);
        }
    }

    TerrainSet finished(TerrainSet set) const {
        for (std::size_t index = 0; index < set.colours.size() && !set.pieces.empty(); ++index) {
            const auto share = [&](const Piece& piece) { return std::ranges::count(piece.pattern, index + 1); };
            TileId& sample = set.colours[index].sample;
            sample = sample != 0 ? sample : std::ranges::max(set.pieces, {}, share).id;
        }
        addTurnedForms(set, tileset_.child("transformations"));
        return set;
    }

    const Document* document_;
    pugi::xml_node tileset_;
    TileId first_;
    std::map<int, double> weights_;
};

} // namespace

std::vector<TerrainSet> readTerrains(const Document& document, const pugi::xml_node& tileset, TileId first) {
    TerrainReader reader(document, tileset, first);
    std::vector<TerrainSet> sets{reader.oldTerrains()};
    for (const pugi::xml_node& node : tileset.child("wangsets").children("wangset")) {
        sets.push_back(reader.wangSet(node));
    }
    std::erase_if(sets, [](const TerrainSet& set) { return set.pieces.empty(); });
    return sets;
}

} // namespace triptych::levels::tiled
