#include "core/levels/formats/legend.h"

#include "core/io/files.h"
#include "core/io/json.h"
#include "core/io/text.h"
#include "core/levels/definition.h"

#include <fmt/format.h>

namespace triptych::levels {
namespace {

constexpr std::uintmax_t kLargestLegendBytes = 16'384;
/// Published legends leave out a symbol or two.
constexpr int kMostUnexplained = 2;

/// The first tag here that a symbol has decides its role.
constexpr auto kRoleByTag = std::to_array<std::pair<std::string_view, Tile>>({
    {"enemy", Tile::Walker},
    {"cannon bottom", Tile::CannonBase},
    {"cannon", Tile::CannonHead},
    {"hazard", Tile::Spikes},
    {"damaging", Tile::Spikes},
    {"pipe", Tile::Pipe},
    {"full question block", Tile::PowerBox},
    {"question block", Tile::CoinBox},
    {"spawn", Tile::Start},
    {"rope", Tile::Platform},
    {"climbable", Tile::Ladder},
    {"solidtop", Tile::Platform},
    {"door", Tile::Backdrop},
    {"breakable", Tile::Brick},
    {"diggable", Tile::Brick},
    {"moving", Tile::Platform},
    {"solid", Tile::Ground},
    {"collectable", Tile::Coin},
    {"pickupable", Tile::Coin},
});

Tile roleOfTags(const std::vector<std::string>& tags) {
    for (const auto& [tag, role] : kRoleByTag) {
        if (std::ranges::contains(tags, tag, toLower)) {
            return role;
        }
    }
    return Tile::Air;
}

bool fits(const Legend& legend, const std::set<char32_t>& symbols) {
    const auto explained =
        std::ranges::count_if(symbols, [&](char32_t symbol) { return legend.roles.contains(symbol); });
    const bool usual = std::ranges::all_of(
        legend.roles, [](const auto& entry) { return standardGame()->kindWithSymbol(entry.first) == entry.second; });
    const auto unexplained = std::ssize(symbols) - explained;
    return !usual && unexplained <= kMostUnexplained && unexplained < explained;
}

} // namespace

Legend readLegend(const std::filesystem::path& file) {
    const Json json = parseJson(readTextFile(file), {file});
    if (!json.is_object() || !json.contains("tiles") || !json["tiles"].is_object()) {
        throw Error({file}, R"(this is not a VGLC legend, which reads {"tiles": {"X": ["solid"], ...}})");
    }
    Legend legend{.file = file};
    for (const auto& [symbol, tags] : json["tiles"].items()) {
        if (symbol.size() != 1 || !tags.is_array() || !std::ranges::all_of(tags, &Json::is_string)) {
            throw Error({file}, fmt::format("the entry \"{}\" must be one ASCII symbol with a list of tags", symbol));
        }
        legend.roles[static_cast<char32_t>(symbol.front())] = roleOfTags(tags.get<std::vector<std::string>>());
    }
    if (legend.roles.contains(U'-') && legend.roles[U'-'] != Tile::Air) {
        const auto empty = std::ranges::find(legend.roles, Tile::Air, [](const auto& entry) { return entry.second; });
        legend.blank = empty == legend.roles.end() ? ' ' : static_cast<char>(empty->first);
    }
    legend.roles[static_cast<char32_t>(legend.blank)] = Tile::Air;
    return legend;
}

std::optional<Legend> findLegendFor(const std::filesystem::path& level, const std::set<char32_t>& symbols) {
    if (symbols.contains(U'X') && std::ranges::all_of(symbols, [](char32_t symbol) {
            return standardGame()->kindWithSymbol(symbol).has_value();
        })) {
        return std::nullopt; // Plainly the usual symbols, so the folder need not be listed.
    }
    std::error_code ignored;
    std::vector<std::filesystem::path> candidates;
    const auto own = absolute(level).lexically_normal().parent_path();
    for (const auto& folder : {own, own.parent_path()}) {
        const auto nearer = std::ssize(candidates);
        for (const auto& entry : std::filesystem::directory_iterator(folder, ignored)) {
            if (suffixOf(entry.path()) == ".json" && entry.file_size(ignored) <= kLargestLegendBytes) {
                candidates.push_back(entry.path());
            }
        }
        std::sort(candidates.begin() + nearer, candidates.end());
    }
    for (const auto& candidate : candidates) {
        try {
            if (Legend legend = readLegend(candidate); fits(legend, symbols)) {
                return legend;
            }
        } catch (const Error&) {
            continue; // Some other JSON file.
        }
    }
    return std::nullopt;
}

} // namespace triptych::levels
