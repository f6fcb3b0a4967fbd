#include "core/levels/formats/tiled/layer_data.h"

#include "core/io/archive.h"
#include "core/io/base64.h"
#include "core/io/text.h"
#include "core/levels/formats/common/opened_map.h"

#include <fmt/format.h>
#include <zstd.h>

#include <charconv>
#include <utility>

namespace triptych::levels::tiled {
namespace {

constexpr int kChunkSide = 16;

std::string fromBase64(std::string_view text) {
    auto bytes = decodeBase64(text);
    if (!bytes) {
        throw Error("its data is not base64");
    }
    return std::move(*bytes);
}

std::string unpack(std::string bytes, std::string_view compression, std::size_t size) {
    if (bytes.empty()) {
        return bytes;
    }
    if (compression == "zlib" || compression == "gzip") {
        std::string plain = inflateBytes(bytes, {}, size + 1);
        if (plain.size() > size) {
            throw Error(fmt::format("it holds more than the {} tiles that its size calls for", size / sizeof(TileId)));
        }
        return plain;
    }
    if (compression == "zstd") {
        std::string plain(size, '\0');
        const std::size_t length = ZSTD_decompress(plain.data(), plain.size(), bytes.data(), bytes.size());
        if (ZSTD_isError(length) != 0) {
            throw Error(fmt::format("its zstd data is damaged: {}", ZSTD_getErrorName(length)));
        }
        return plain.substr(0, length);
    }
    if (!compression.empty()) {
        throw Error(fmt::format("\"{}\" is not a compression that Tiled writes", compression));
    }
    return bytes;
}

std::string pack(std::string bytes, std::string_view compression) {
    if (compression == "zstd") {
        std::string packed(ZSTD_compressBound(bytes.size()), '\0');
        packed.resize(ZSTD_compress(packed.data(), packed.size(), bytes.data(), bytes.size(), ZSTD_CLEVEL_DEFAULT));
        return packed;
    }
    return compression.empty() ? bytes : deflateBytes(bytes, compression == "gzip" ? Wrapper::Gzip : Wrapper::Zlib);
}

TileId parseId(std::string_view text) {
    TileId id = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), id);
    const std::string_view rest =
        text.substr(end - text.data()); // Some JSON libraries write every number with a point.
    if (error != std::errc() || (!rest.empty() && rest != ".0")) {
        throw Error(fmt::format("\"{}\" is not a tile number", text.substr(0, 20)));
    }
    return id;
}

pugi::xml_node dataOf(const pugi::xml_node& node) {
    return std::string_view(node.name()) == "chunk" ? node.parent() : node;
}

/// Calls `visit` with each number in comma-separated text.
template <typename Visit>
void forEachNumber(std::string_view text, const Visit& visit) {
    const auto isGap = [](char letter) { return letter == ',' || letter == ' ' || letter == '\n' || letter == '\t'; };
    const auto* at = std::ranges::find_if_not(text, isGap);
    while (at != text.end()) {
        const auto* const end = std::find_if(at, text.end(), isGap);
        visit(std::string_view(at, end));
        at = std::find_if_not(end, text.end(), isGap);
    }
}

std::vector<TileId> decode(const pugi::xml_node& node, std::size_t count) {
    const std::string_view encoding = dataOf(node).attribute("encoding").value();
    std::vector<TileId> ids;
    if (encoding == "base64") {
        const std::string bytes = unpack(fromBase64(textNodeOf(node).value()),
                                         dataOf(node).attribute("compression").value(), count * sizeof(TileId));
        ids.resize(bytes.size() / sizeof(TileId));
        std::ranges::copy_n(bytes.begin(), std::ssize(ids) * 4, reinterpret_cast<char*>(ids.data())); // Little-endian.
    } else if (encoding == "csv") {
        forEachNumber(textNodeOf(node).value(), [&](std::string_view number) { ids.push_back(parseId(number)); });
    } else if (encoding.empty()) {
        for (const pugi::xml_node& tile : node.children("tile")) {
            ids.push_back(parseId(tile.attribute("gid").as_string("0")));
        }
    } else {
        throw Error(fmt::format("\"{}\" is not an encoding that Tiled writes", encoding));
    }
    if (ids.size() != count && !ids.empty()) {
        throw Error(fmt::format("it holds {} tiles, and its size calls for {}", ids.size(), count));
    }
    ids.resize(count);
    return ids;
}

bool holdsTiles(const pugi::xml_node& node) {
    return !textNodeOf(node).empty() || !node.child("tile").empty();
}

std::string packedText(const pugi::xml_node& node, std::span<const TileId> ids) {
    const std::string bytes(reinterpret_cast<const char*>(ids.data()), ids.size_bytes());
    return encodeBase64(pack(bytes, dataOf(node).attribute("compression").value()));
}

void setTile(pugi::xml_node tile, TileId id) {
    if (id == 0) {
        tile.remove_attribute("gid");
    } else {
        setAttribute(tile, "gid", id);
    }
}

void encode(pugi::xml_node node, const Grid<TileId>& cells) {
    const std::string_view encoding = dataOf(node).attribute("encoding").value();
    const std::span<const TileId> ids = cells.values();
    node.remove_children();
    if (encoding.empty()) {
        std::ranges::for_each(ids, [&](TileId id) { setTile(addLine(node, "tile"), id); });
        return;
    }
    std::string text = encoding == "base64" ? "\n" + packedText(node, ids) + "\n" : "\n";
    for (std::size_t count = 1; encoding == "csv" && count <= ids.size(); ++count) {
        text += std::to_string(ids[count - 1]);
        text += count < ids.size() ? "," : "";
        text += count % cells.width() == 0 ? "\n" : "";
    }
    node.text() = text.c_str();
}

/// Changes the numbers that differ, and keeps the spacing round them.
void patch(const pugi::xml_node& node, std::span<const TileId> before, std::span<const TileId> after) {
    const std::string_view encoding = dataOf(node).attribute("encoding").value();
    std::size_t index = 0;
    if (encoding.empty()) {
        for (const pugi::xml_node& tile : node.children("tile")) {
            if (before[index] != after[index]) {
                setTile(tile, after[index]);
            }
            ++index;
        }
        return;
    }
    const std::string_view old = textNodeOf(node).value();
    std::string text;
    const auto* done = old.begin();
    const auto replace = [&](std::string_view part, const std::string& with) {
        text.append(std::exchange(done, part.end()), part.begin()).append(with);
    };
    if (encoding == "base64") {
        replace(trim(old), packedText(node, after));
    } else {
        forEachNumber(old, [&](std::string_view number) {
            if (before[index] != after[index]) {
                replace(number, std::to_string(after[index]));
            }
            ++index;
        });
    }
    textNodeOf(node).set_value(text.append(done, old.end()).c_str());
}

bool hasAny(const Grid<TileId>& cells) {
    return std::ranges::any_of(cells.values(), [](TileId id) { return id != 0; });
}

Area relativeTo(Cell origin, Area area) {
    return {area.x - origin.x, area.y - origin.y, area.width, area.height};
}

/// Adds chunks round the `loose` tiles, each in its place in Tiled's order. They are the size of those there are.
void addChunks(const pugi::xml_node& data, std::vector<Block> chunks, const Grid<TileId>& loose,
               const Grid<TileId>& cells, Cell origin) {
    const Area model = chunks.empty() ? Area{0, 0, kChunkSide, kChunkSide} : chunks.front().area;
    const auto startOf = [](int at, int side) { return at - (((at % side) + side) % side); };
    std::size_t next = 0;
    pugi::xml_node previous;
    for (int y = startOf(origin.y, model.height); y < origin.y + cells.height(); y += model.height) {
        for (int x = startOf(origin.x, model.width); x < origin.x + cells.width(); x += model.width) {
            const Area own = relativeTo(origin, {x, y, model.width, model.height});
            if (!hasAny(loose.cropped(own))) {
                continue;
            }
            for (; next < chunks.size() && std::pair(chunks[next].area.y, chunks[next].area.x) < std::pair(y, x);
                 ++next) {
                previous = chunks[next].node;
            }
            previous = addLine(data, "chunk", previous);
            for (const auto& [name, value] :
                 {std::pair("x", x), {"y", y}, {"width", own.width}, {"height", own.height}}) {
                setAttribute(previous, name, value);
            }
            encode(previous, cells.cropped(own));
        }
    }
}

} // namespace

std::vector<Block> blocksOf(const Document& document, const pugi::xml_node& layer) {
    const pugi::xml_node map = document.root();
    const pugi::xml_node data = layer.child("data");
    std::vector<Block> blocks;
    for (const pugi::xml_node& chunk : data.children("chunk")) {
        blocks.push_back({chunk,
                          {document.integer(chunk, "x"), document.integer(chunk, "y"), document.integer(chunk, "width"),
                           document.integer(chunk, "height")}});
    }
    if (blocks.empty() && std::string_view(layer.name()) == "layer" &&
        (holdsTiles(data) || !map.attribute("infinite").as_bool())) {
        blocks.push_back({data,
                          {document.integer(layer, "startx"), document.integer(layer, "starty"),
                           document.integer(layer, "width", document.integer(map, "width")),
                           document.integer(layer, "height", document.integer(map, "height"))}});
    }
    return blocks;
}

Area united(Area first, Area second) {
    if (first.empty() || second.empty()) {
        return first.empty() ? second : first;
    }
    const Cell corner{std::min(first.x, second.x), std::min(first.y, second.y)};
    const auto length = [](std::int64_t from, int to) {
        return static_cast<int>(std::min<std::int64_t>(to - from, 1'000'000'000));
    };
    return {corner.x, corner.y, length(corner.x, std::max(first.right(), second.right())),
            length(corner.y, std::max(first.bottom(), second.bottom()))};
}

std::vector<TileId> decodeTiles(const Document& document, const Block& block) {
    try {
        requireSaneSize(block.area.width, block.area.height, {});
        return decode(block.node, static_cast<std::size_t>(block.area.width) * block.area.height);
    } catch (const Error& error) {
        throw document.errorAt(
            block.node,
            fmt::format("layer \"{}\": {}", dataOf(block.node).parent().attribute("name").value(), error.cause()));
    }
}

Grid<TileId> readCells(const Document& document, const pugi::xml_node& layer, Area area) {
    Grid<TileId> cells(area.width, area.height);
    for (const Block& block : blocksOf(document, layer)) {
        const std::vector<TileId> ids = decodeTiles(document, block);
        auto id = ids.begin();
        block.area.forEach([&](Cell cell) { cells.set(cell - area.corner(), *id++); });
    }
    return cells;
}

void writeCells(const Document& document, pugi::xml_node layer, const Grid<TileId>& cells, Cell origin, bool afresh) {
    pugi::xml_node data = layer.child("data").empty() ? addLine(layer, "data") : layer.child("data");
    std::vector<Block> blocks = blocksOf(document, layer);
    Grid<TileId> loose = cells;
    std::ranges::for_each(blocks, [&](const Block& block) { loose.fill(relativeTo(origin, block.area), 0); });
    const bool inOnePiece = !blocks.empty() && blocks.front().node == data;
    if (afresh || (inOnePiece && hasAny(loose))) {
        data.remove_children();
        layer.remove_attribute("startx");
        layer.remove_attribute("starty");
        if (document.root().attribute("infinite").as_bool() || origin != Cell{}) {
            addChunks(data, {}, cells, cells, origin);
            return;
        }
        setAttribute(layer, "width", cells.width());
        setAttribute(layer, "height", cells.height());
        encode(data, cells);
        return;
    }
    for (const Block& block : blocks) {
        const Grid<TileId> after = cells.cropped(relativeTo(origin, block.area));
        if (const std::vector<TileId> before = decodeTiles(document, block);
            !std::ranges::equal(before, after.values())) {
            holdsTiles(block.node) ? patch(block.node, before, after.values()) : encode(block.node, after);
        }
    }
    addChunks(data, std::move(blocks), loose, cells, origin);
}

} // namespace triptych::levels::tiled
