#include "core/levels/formats/tiled/layer_data.h"

#include "core/io/archive.h"
#include "core/io/base64.h"
#include "core/io/text.h"
#include "core/levels/formats/map_file.h"

#include <fmt/format.h>
#include <zstd.h>

#include <charconv>
#include <cstring>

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
    const auto [end, error] = std::from_chars(text.begin(), text.end(), id);
    const std::string_view rest(end, text.end()); // Some JSON libraries write every number with a point.
    if (error != std::errc() || (!rest.empty() && rest != ".0")) {
        throw Error(fmt::format("\"{}\" is not a tile number", text.substr(0, 20)));
    }
    return id;
}

pugi::xml_node dataOf(const pugi::xml_node& node) {
    return std::string_view(node.name()) == "chunk" ? node.parent() : node;
}

std::vector<TileId> decode(const pugi::xml_node& node, std::size_t count) {
    const std::string_view encoding = dataOf(node).attribute("encoding").value();
    std::vector<TileId> ids;
    if (encoding == "base64") {
        const std::string bytes = unpack(fromBase64(node.text().get()), dataOf(node).attribute("compression").value(),
                                         count * sizeof(TileId));
        ids.resize(bytes.size() / sizeof(TileId));
        std::ranges::copy_n(bytes.begin(), std::ssize(ids) * 4, reinterpret_cast<char*>(ids.data())); // Little-endian.
    } else if (encoding == "csv") {
        for (const std::string& number : splitWords(replaceAll(node.text().get(), ",", " "))) {
            ids.push_back(parseId(number));
        }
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

void encode(pugi::xml_node node, const Grid<TileId>& cells) {
    const std::string_view encoding = dataOf(node).attribute("encoding").value();
    const std::span<const TileId> ids = cells.values();
    std::string text = "\n";
    if (encoding == "base64") {
        const std::string bytes(reinterpret_cast<const char*>(ids.data()), ids.size_bytes());
        text += encodeBase64(pack(bytes, dataOf(node).attribute("compression").value())) + "\n";
    } else if (encoding == "csv") {
        for (std::size_t count = 1; count <= ids.size(); ++count) {
            text += std::to_string(ids[count - 1]);
            text += count < ids.size() ? "," : "";
            text += count % cells.width() == 0 ? "\n" : "";
        }
    }
    node.append_child(pugi::node_pcdata).set_value(text.c_str());
    for (const TileId id : encoding.empty() ? ids : std::span<const TileId>()) {
        if (pugi::xml_node tile = node.append_child("tile"); id != 0) {
            tile.append_attribute("gid") = id;
        }
        node.append_child(pugi::node_pcdata).set_value("\n");
    }
}

Area areaOf(const Document& document, const pugi::xml_node& node) {
    return {document.integer(node, "x"), document.integer(node, "y"), document.integer(node, "width"),
            document.integer(node, "height")};
}

int chunkStart(int coordinate) {
    return coordinate - (((coordinate % kChunkSide) + kChunkSide) % kChunkSide);
}

void writeChunks(pugi::xml_node data, const Grid<TileId>& cells, Cell origin) {
    for (int y = chunkStart(origin.y); y < origin.y + cells.height(); y += kChunkSide) {
        for (int x = chunkStart(origin.x); x < origin.x + cells.width(); x += kChunkSide) {
            const Grid<TileId> tiles = cells.cropped({x - origin.x, y - origin.y, kChunkSide, kChunkSide});
            if (std::ranges::max(tiles.values()) != 0) {
                data.append_child(pugi::node_pcdata).set_value("\n   ");
                const pugi::xml_node chunk = data.append_child("chunk");
                for (const auto& [name, value] :
                     {std::pair("x", x), {"y", y}, {"width", kChunkSide}, {"height", kChunkSide}}) {
                    setAttribute(chunk, name, value);
                }
                encode(chunk, tiles);
            }
        }
    }
}

} // namespace

std::vector<TileId> decodeTiles(const Document& document, const pugi::xml_node& node, Area size) {
    try {
        requireSaneSize(size.width, size.height, {});
        return decode(node, static_cast<std::size_t>(size.width) * size.height);
    } catch (const Error& error) {
        throw document.errorAt(
            node, fmt::format("layer \"{}\": {}", dataOf(node).parent().attribute("name").value(), error.cause()));
    }
}

std::vector<Area> chunkAreas(const Document& document, const pugi::xml_node& layer) {
    std::vector<Area> areas;
    for (const pugi::xml_node& chunk : layer.child("data").children("chunk")) {
        areas.push_back(areaOf(document, chunk));
    }
    return areas;
}

Grid<TileId> readCells(const Document& document, const pugi::xml_node& layer, Area area) {
    Grid<TileId> cells(area.width, area.height);
    const auto add = [&](const pugi::xml_node& node, Area part) {
        const std::vector<TileId> ids = decodeTiles(document, node, part);
        auto id = ids.begin();
        part.forEach([&](Cell cell) { cells.set(cell - area.corner(), *id++); });
    };
    const pugi::xml_node data = layer.child("data");
    for (const pugi::xml_node& chunk : data.children("chunk")) {
        add(chunk, areaOf(document, chunk));
    }
    if (data.child("chunk").empty() && !document.root().attribute("infinite").as_bool()) {
        add(data, {0, 0, document.integer(layer, "width", area.width), document.integer(layer, "height", area.height)});
    }
    return cells;
}

void writeCells(const pugi::xml_node& layer, const Grid<TileId>& cells, Cell origin, bool infinite) {
    pugi::xml_node data =
        layer.child("data").empty() ? pugi::xml_node(layer).append_child("data") : layer.child("data");
    data.remove_children();
    if (infinite) {
        writeChunks(data, cells, origin);
        return;
    }
    setAttribute(layer, "width", cells.width());
    setAttribute(layer, "height", cells.height());
    encode(data, cells);
}

} // namespace triptych::levels::tiled
