#include "core/levels/formats/text_format.h"

#include "core/io/files.h"
#include "core/io/limits.h"
#include "core/io/text.h"
#include "core/levels/formats/common/rewriting.h"
#include "core/levels/formats/legend.h"
#include "core/levels/map/roles.h"

#include <fmt/format.h>

#include <bit>
#include <ranges>
#include <set>

namespace triptych::levels {
namespace {

/// The largest level in the widest encoding, twice over.
constexpr std::uintmax_t kLargestFile = 8ULL * limits::kLevelColumns * limits::kLevelRows;
constexpr std::u32string_view kAliases = U"?QE<>[]";
constexpr std::u32string_view kVglcSymbols = U"-<>?BEQSX[]bo";

std::u32string codePoints(std::string_view utf8) {
    std::u32string points;
    for (const char character : utf8) {
        const auto byte = static_cast<unsigned char>(character);
        const int leadingOnes = std::countl_one(byte);
        if (leadingOnes == 1 && !points.empty()) {
            points.back() = (points.back() << 6U) | (byte & 0x3FU);
        } else {
            points.push_back(byte & (0x7FU >> leadingOnes));
        }
    }
    return points;
}

std::string utf8Of(char32_t point) {
    if (point < 0x80) {
        return {static_cast<char>(point)};
    }
    const unsigned followers = point < 0x800 ? 1 : (point < 0x10000 ? 2 : 3);
    std::string bytes{static_cast<char>((0xFF80U >> followers) | (point >> (6 * followers)))};
    for (unsigned left = followers; left > 0; --left) {
        bytes += static_cast<char>(0x80U | ((point >> (6 * (left - 1))) & 0x3FU));
    }
    return bytes;
}

bool isSpace(char32_t symbol) {
    return symbol == U' ' || symbol == U'\t' || symbol == U'\u00A0';
}

std::string_view withoutTrailingSpace(std::string_view text) {
    const std::string_view inner = trim(text);
    return inner.empty() ? "" : text.substr(0, inner.data() - text.data() + inner.size());
}

/// Throws Error, before any row is kept, if the level is beyond the limits.
std::vector<std::u32string> rowsOf(std::string_view text, const std::filesystem::path& file) {
    auto lines = withoutTrailingSpace(text) | std::views::split('\n') |
                 std::views::transform([](auto line) { return withoutTrailingSpace(std::string_view(line)); });
    std::int64_t width = 0;
    std::int64_t height = 0;
    for (const std::string_view line : lines) {
        width = std::max<std::int64_t>(width, placeAt(line, line.size(), {}).column - 1);
        ++height;
    }
    requireSaneSize(width, height, file);
    return lines | std::views::transform(codePoints) | std::ranges::to<std::vector>();
}

TileCatalog catalogOf(const std::optional<Legend>& legend) {
    TileCatalog catalog;
    const auto add = [&](char32_t symbol, Tile role, bool offered) {
        catalog.try_emplace(symbol, TileKind{.set = legend ? legend->file.stem().string() : "text",
                                             .name = utf8Of(symbol),
                                             .role = role,
                                             .offered = offered && role != Tile::Air});
    };
    if (legend) {
        for (const auto& [symbol, role] : legend->roles) {
            add(symbol, role, true);
        }
        // Legends have no markers, so they take the usual symbols, or brackets where those mean something else.
        add(catalog.contains(U'M') && catalog[U'M'].role != Tile::Start ? U'(' : U'M', Tile::Start, true);
        add(catalog.contains(U'F') ? U')' : U'F', Tile::Exit, true);
        return catalog;
    }
    for (const Kind& kind : standardGame()->kinds | std::views::take(kRoleCount)) {
        add(static_cast<char32_t>(kind.symbol), kind.role, true);
    }
    for (const char32_t alias : kAliases) {
        add(alias, *standardGame()->kindWithSymbol(alias), false);
    }
    return catalog;
}

/// Gives every symbol without a meaning a place in the catalog, and one warning.
std::vector<std::string> admitStrangers(const IdGrid& cells, TileCatalog& catalog, const Definition& game,
                                        const std::filesystem::path& file) {
    std::map<TileId, std::pair<Cell, int>> strangers;
    int count = 0;
    cells.area().forEach([&](Cell cell) {
        if (const TileId id = cells.at(cell);
            id != 0 && !catalog.contains(id) && game.kindWithSymbol(id).value_or(Tile::Air) <= Tile::Exit) {
            ++strangers.try_emplace(id, cell, 0).first->second.second;
            ++count;
        }
    });
    const auto admit = [&](TileId id) {
        catalog.try_emplace(id, TileKind{.set = "text", .name = utf8Of(id), .offered = false});
    };
    std::vector<std::string> warnings;
    for (const auto& [id, sighting] : strangers) {
        const auto [first, times] = sighting;
        const Place place{file, first.y + 1, first.x + 1};
        if (count * 3 > cells.width() * cells.height()) {
            throw Error(place,
                        fmt::format("this does not look like a level: \"{}\" and much else in it has no meaning. "
                                    "For another game's symbols, put its VGLC legend in its folder or the one above.",
                                    utf8Of(id)));
        }
        warnings.push_back(describe(
            place, fmt::format("the symbol \"{}\" at line {}, column {} has no meaning and counts as air{}", utf8Of(id),
                               place.line, place.column, times > 1 ? fmt::format(" ({} times in all)", times) : "")));
        admit(id);
    }
    // Any of these can be the symbol of a game's own kind.
    std::ranges::for_each(std::views::iota(U'!', U'\x7F'), admit);
    return warnings;
}

/// The corpus's own symbol for a tile, where it has one that means the same.
std::optional<char32_t> vglcSymbolAt(const TileGrid& tiles, Cell cell) {
    switch (tiles[cell]) {
    case Tile::Pipe:
        return (isPipe(tiles.at({cell.x, cell.y - 1})) ? U"[]" : U"<>")[isRightHalfOfPipe(tiles, cell) ? 1 : 0];
    case Tile::Cannon:
        return firesBullets(tiles, cell) ? U'B' : U'b';
    case Tile::Walker:
        return U'E';
    case Tile::CoinBox:
        return U'Q';
    case Tile::PowerBox:
        return U'?';
    default:
        return std::nullopt;
    }
}

Tile nearestVglcTile(Tile tile) {
    if (isEnemy(tile)) {
        return Tile::Walker;
    }
    if (tile == Tile::Block || tile == Tile::Platform || tile == Tile::UsedBox) {
        return Tile::Ground;
    }
    if (tile >= Tile::Brick && tile <= Tile::LifeBrick) {
        return Tile::Brick;
    }
    if (isPipe(tile)) {
        return Tile::Pipe;
    }
    return isSolid(tile) || tile == Tile::Coin ? tile : Tile::Air;
}

std::string lineOf(std::u32string_view row) {
    std::string line;
    std::ranges::for_each(row, [&](char32_t symbol) { line += utf8Of(symbol); });
    return line;
}

/// The source's text with the symbols that differ put in, so that ragged rows and stray spaces stay as they were.
std::string patchedText(const MapSource& source, const std::vector<std::u32string>& rows) {
    const std::string old = decodeText(source.content);
    const std::vector<std::u32string> oldRows = rowsOf(old, source.path);
    const std::vector<std::string_view> lines = split(old, '\n');
    const auto blank = static_cast<char32_t>(source.blank);
    const bool sameWidth = std::ranges::max(oldRows, {}, &std::u32string::size).size() == rows.front().size();
    std::vector<std::string> patched;
    for (const std::u32string& row : rows) {
        std::u32string line = sameWidth && patched.size() < oldRows.size() ? codePoints(lines[patched.size()]) : row;
        for (std::size_t column = 0; column < row.size(); ++column) {
            if ((column >= line.size() || isSpace(line[column]) ? blank : line[column]) != row[column]) {
                line.resize(std::max(line.size(), column + 1), blank);
                line[column] = row[column];
            }
        }
        patched.push_back(lineOf(line));
    }
    patched.insert(patched.end(), lines.begin() + std::ssize(oldRows), lines.end());
    return encodedLike(join(patched, "\n"), source.content);
}

} // namespace

OpenedMap readTextMap(const std::filesystem::path& file, const std::filesystem::path& legendFile,
                      const Definition& game) {
    if (std::error_code missing; file_size(file, missing) > kLargestFile && !missing) {
        throw Error({file}, fmt::format("the file is too large for a level within the limit of {} x {} tiles",
                                        limits::kLevelColumns, limits::kLevelRows));
    }
    MapSource source{.format = MapFormat::Text, .path = file, .content = readFile(file)};
    const std::vector<std::u32string> rows = rowsOf(decodeText(source.content, file), file);
    const std::size_t width = std::ranges::max(rows, {}, &std::u32string::size).size();
    std::set<char32_t> symbols;
    for (const std::u32string& row : rows) {
        symbols.insert(row.begin(), row.end());
    }
    const auto legend = legendFile.empty() ? findLegendFor(file, symbols) : readLegend(legendFile);
    if (legend) {
        source.blank = legend->blank;
        source.companion = legend->file;
        source.companionContent = readFile(legend->file);
    }
    source.vglc = !legend &&
                  std::ranges::all_of(symbols, [](char32_t symbol) { return kVglcSymbols.contains(symbol); }) &&
                  std::ranges::any_of(kAliases, [&](char32_t alias) { return symbols.contains(alias); });

    OpenedMap opened{.map = {.width = static_cast<int>(width), .height = static_cast<int>(rows.size())}};
    Layer layer{.name = "Level", .cells = IdGrid(opened.map.width, opened.map.height)};
    layer.cells.area().forEach([&](Cell cell) {
        const std::u32string& row = rows[cell.y];
        const char32_t symbol = cell.x < std::ssize(row) ? row[cell.x] : U' ';
        layer.cells.set(cell, isSpace(symbol) || symbol == static_cast<char32_t>(source.blank) ? 0 : symbol);
    });
    TileCatalog catalog = catalogOf(legend);
    opened.warnings = admitStrangers(layer.cells, catalog, game, file);
    if (legend && legendFile.empty()) {
        opened.warnings.push_back(
            fmt::format("The symbols were read with the legend {}.", legend->file.filename().string()));
    }
    opened.map.layers.push_back(std::move(layer));
    opened.map.catalog = std::make_shared<const TileCatalog>(std::move(catalog));
    opened.map.source = std::make_shared<const MapSource>(std::move(source));
    return opened;
}

std::string writeTextMap(const Map& map, const SaveOptions& options, std::vector<std::string>& losses) {
    const MapSource& source = *map.source;
    const bool keepsSymbols = source.format == MapFormat::Text && !options.vglc;
    const Level level = flatten(map);
    const TileGrid roles = level.roles();
    TileGrid tiles = roles;
    if (options.vglc) {
        tiles.area().forEach([&](Cell cell) { tiles[cell] = nearestVglcTile(tiles[cell]); });
    }
    if (tiles != roles) {
        losses.emplace_back("VGLC text has fewer symbols: markers, kinds of enemy and some blocks were simplified.");
    }
    if (!map.hasOwnArt()) {
        losses.emplace_back("Text holds one role a cell: the map's art, layers and properties are not in this file.");
    }
    std::vector<std::u32string> rows(map.height);
    tiles.area().forEach([&](Cell cell) {
        const char own = options.vglc ? '\0' : map.game->kind(level.tiles[cell]).symbol;
        auto symbol = static_cast<char32_t>(own != 0 ? own : standardGame()->kind(tiles[cell]).symbol);
        if (keepsSymbols) {
            const TileId id = map.layers.front().cells.at(cell);
            symbol = id == 0 ? static_cast<char32_t>(source.blank) : id;
        }
        if (options.vglc || (source.vglc && !kVglcSymbols.contains(symbol))) {
            symbol = vglcSymbolAt(tiles, cell).value_or(symbol);
        }
        rows[cell.y] += symbol;
    });
    if (keepsSymbols) {
        return patchedText(source, rows);
    }
    std::string text;
    std::ranges::for_each(rows, [&](const std::u32string& row) { text += lineOf(row) + "\n"; });
    return text;
}

bool looksLikeTextMap(std::string_view text) {
    const auto isLetterOfProse = [](char c) {
        return c == ' ' || (c >= 'a' && c <= 'z' && !standardGame()->kindWithSymbol(c));
    };
    return std::ranges::count_if(text, isLetterOfProse) * 4 < std::ssize(text) || text.contains("XXXX");
}

} // namespace triptych::levels
