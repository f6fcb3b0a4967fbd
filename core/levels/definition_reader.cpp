#include "classic_game.h"
#include "core/levels/definition.h"
#include <triptych/error.h>

#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include <ranges>
#include <sstream>

namespace triptych::levels {
namespace {

using Json = nlohmann::ordered_json;

/// In the order of their bits.
constexpr auto kTraitNames = std::to_array<std::string_view>(
    {"solid",     "one-way",   "climbable", "harmful", "collectable", "breakable", "bumpable", "hidden",    "moving",
     "stompable", "kickable",  "careful",   "flying",  "peeking",     "sprouting", "shot",     "shotproof", "unplaced",
     "sloped",    "shuttling", "crumbling", "springy", "unlocking",   "locked",    "liquid"});
constexpr Traits kOfTiles = Solid | OneWay | Climbable | Breakable | Bumpable | Hidden | Sloped | Shuttling |
                            Crumbling | Springy | Unlocking | Locked | Liquid;
/// A trait, and those of which it needs one.
constexpr auto kNeeds = std::to_array<std::pair<Traits, Traits>>(
    {{Sloped, Solid}, {Locked, Solid}, {Unlocking, Collectable}, {Crumbling, OneWay}, {Shuttling, OneWay | Harmful}});
constexpr Traits kOfThings = Stompable | Kickable | Careful | Flying | Peeking | Sprouting | Shot | Shotproof;

/// A number that a definition gives in tiles and seconds.
struct Measure {
    const char* key;
    float Kind::* field;
    double least;
    double most;
    double toPixelsAndTicks;
};
constexpr double kPerSecond = 1.0 / play::kBeatsPerSecond;
constexpr auto kMeasures = std::to_array<Measure>({
    {"speed", &Kind::speed, 0, 30, kTilePixels * kPerSecond},
    {"hop", &Kind::hop, 0, 60, kTilePixels * kPerSecond},
    {"gravity", &Kind::gravity, 0, 500, kTilePixels * kPerSecond * kPerSecond},
    {"drag", &Kind::drag, 0, 0.99, 1},
    {"height", &Kind::height, 0.25, 8, kTilePixels},
    {"reach", &Kind::reach, 0, 4, kTilePixels},
    {"launch", &Kind::launch, 0.5, 40, 1},
});

Tile roleFor(const Kind& kind) {
    if (kind.has(Moving) && kind.has(Harmful)) {
        return kind.has(Stompable) ? Tile::Walker : Tile::Spiky;
    }
    constexpr auto kRoles = std::to_array<std::pair<Traits, Tile>>({{Hidden, Tile::HiddenCoin},
                                                                    {Bumpable, Tile::CoinBox},
                                                                    {Breakable, Tile::Brick},
                                                                    {Solid, Tile::Ground},
                                                                    {Climbable, Tile::Ladder},
                                                                    {OneWay, Tile::Platform},
                                                                    {Harmful, Tile::Spikes},
                                                                    {Collectable, Tile::Coin}});
    const auto* found = std::ranges::find_if(kRoles, [&](const auto& entry) { return kind.has(entry.first); });
    return found == kRoles.end() ? Tile::Backdrop : found->second;
}

class Reader {
public:
    Reader(const std::string& text, std::filesystem::path file, Definition base)
        : file_(std::move(file)), game_(std::move(base)), inherited_(game_.kinds.size()) {
        std::istringstream stream(text);
        root_ = Json::parse(stream, [&](int, Json::parse_event_t event, const Json&) {
            if (event == Json::parse_event_t::key) {
                keyLines_.push_back(1 +
                                    static_cast<int>(std::count(text.begin(), text.begin() + stream.tellg(), '\n')));
            }
            return true;
        });
    }

    Definition read() && {
        allowOnly(root_, {"format", "version", "name", "hero", "win", "kinds"});
        game_.name = root_.contains("name") ? textOf(root_["name"]) : file_.stem().string();
        if (root_.contains("win")) {
            game_.win = static_cast<Win>(choose(root_["win"], kWinKeys));
        }
        std::vector<Tile> rows;
        for (const Json& row : listAt(root_, "kinds")) {
            rows.push_back(readKind(row));
            require(std::ranges::count(rows, rows.back()) == 1, row, "this key is on an earlier row too");
        }
        // A row may name kinds that come after it.
        for (const auto& [row, tile] : std::views::zip(listAt(root_, "kinds"), rows)) {
            readLinks(row, game_.kinds[std::to_underlying(tile)]);
        }
        if (root_.contains("hero")) {
            readHero(root_["hero"]);
        }
        return std::move(game_);
    }

private:
    /// Counts the keys up to a value's own, or for an object its first. Returns whether the value is within `node`.
    static bool countKeys(const Json& node, const Json& value, std::size_t& keys) {
        if (&node == &value) {
            keys += node.is_object() && !node.empty() ? 1 : 0;
            return true;
        }
        return node.is_structured() && std::ranges::any_of(node, [&](const Json& child) {
                   keys += node.is_object() ? 1 : 0;
                   return countKeys(child, value, keys);
               });
    }

    void require(bool holds, const Json& value, const std::string& cause) const {
        if (!holds) {
            std::size_t keys = 0;
            countKeys(root_, value, keys);
            throw Error({file_, keys == 0 ? 1 : keyLines_[keys - 1]}, subject_ + cause);
        }
    }

    void allowOnly(const Json& object, const std::vector<std::string_view>& keys) const {
        require(object.is_object(), object, "this should be an object, in { }");
        for (const auto& [key, value] : object.items()) {
            require(std::ranges::contains(keys, key), value,
                    fmt::format("\"{}\" means nothing here; the keys are {}", key, fmt::join(keys, ", ")));
        }
    }

    std::string textOf(const Json& value) const {
        require(value.is_string() && !value.get<std::string>().empty(), value, value.dump() + " should be some text");
        return value;
    }

    const Json& listAt(const Json& object, const char* key) const {
        static const Json kNone = Json::array();
        const Json& list = object.contains(key) ? object[key] : kNone;
        require(list.is_array(), list, fmt::format("\"{}\" should be a list, in [ ]", key));
        return list;
    }

    double numberAt(const Json& object, const char* key, double least, double most) const {
        const Json& value = object[key];
        require(value.is_number() && value >= least && value <= most, value,
                fmt::format("\"{}\" must be a number from {} to {}, not {}", key, least, most, value.dump()));
        return value;
    }

    std::size_t choose(const Json& value, std::span<const std::string_view> names) const {
        const auto found = std::ranges::find(names, textOf(value));
        require(found != names.end(), value, fmt::format("{} is not one of {}", value.dump(), fmt::join(names, ", ")));
        return found - names.begin();
    }

    Tile kindAt(const Json& value, std::optional<bool> moving = {}) const {
        const auto tile = game_.kindNamed(textOf(value));
        require(tile.has_value(), value,
                fmt::format("there is no kind {}{}", value.dump(), moving ? "" : " before it"));
        require(!moving || game_.kind(*tile).has(Moving) == *moving, value,
                fmt::format("{} must {}be a kind that is moving", value.dump(), moving == true ? "" : "not "));
        return *tile;
    }

    void readPicture(const Json& object, Art& art) const {
        if (object.contains("picture")) {
            art = {.file = file_.parent_path() / textOf(object["picture"])};
            std::error_code ignored;
            require(is_regular_file(art.file, ignored), object["picture"],
                    fmt::format("the picture {} is missing", art.file.string()));
        }
    }

    void readHero(const Json& hero) {
        subject_ = "hero: ";
        std::vector<std::string_view> keys{"moves", "shot", "picture"};
        keys.insert_range(keys.begin(), std::views::keys(kMovementKeys));
        allowOnly(hero, keys);
        for (const auto& [key, field] : kMovementKeys) {
            if (hero.contains(key)) {
                game_.movement.*field = numberAt(hero, key, kLeastMovement.*field, kMostMovement.*field);
            }
        }
        if (hero.contains("moves")) {
            game_.movement.moves = 0;
            for (const Json& move : listAt(hero, "moves")) {
                game_.movement.moves |= 1U << choose(move, kMoveKeys);
            }
        }
        const std::optional<std::string> problem = game_.movement.problem();
        require(!problem, hero, problem.value_or(""));
        if (hero.contains("shot")) {
            game_.shot = hero["shot"].is_null() ? std::nullopt : std::optional(kindAt(hero["shot"], true));
        }
        readPicture(hero, game_.hero);
    }

    Tile readKind(const Json& row) {
        subject_.clear();
        require(row.contains("key"), row, R"(a kind needs a "key")");
        const std::string key = textOf(row["key"]);
        subject_ = fmt::format("kind \"{}\": ", key);
        allowOnly(row, {"key",   "label", "symbol",  "picture",  "sheet_cell", "like",  "traits",
                        "speed", "hop",   "gravity", "drag",     "height",     "reach", "launch",
                        "rise",  "power", "becomes", "releases", "fires",      "grows"});
        const Tile tile = game_.kindNamed(key).value_or(static_cast<Tile>(game_.kinds.size()));
        const std::size_t index = std::to_underlying(tile);
        const bool isNew = !game_.kindNamed(key);
        require(!isNew || game_.kinds.size() < kMostKinds, row, fmt::format("a game has at most {} kinds", kMostKinds));
        require(isNew || !row.contains("like"), row, R"(only a new kind can be "like" another)");
        Kind kind = row.contains("like") ? game_.kind(kindAt(row["like"])) : (isNew ? Kind{} : game_.kind(tile));
        if (isNew) {
            kind.key = kind.label = key;
            kind.symbol = 0;
            kind.traits &= ~Unplaced;
        }
        kind.label = row.contains("label") ? textOf(row["label"]) : kind.label;
        readTraits(row, kind);
        require(index >= inherited_ || index >= kRoleCount || kind.surface() == game_.kind(tile).surface(), row,
                "files rely on what a standard role is to the touch. Add a kind of your own instead");
        if (index < kRoleCount) {
            kind.role = tile;
        } else if (row.contains("traits") || kind.role == Tile::Air) {
            kind.role = roleFor(kind);
        }
        if (row.contains("symbol")) {
            const std::string symbol = textOf(row["symbol"]);
            require(symbol.size() == 1 && symbol[0] > ' ', row["symbol"], "a symbol is one ASCII character");
            const Tile holder = game_.kindWithSymbol(symbol[0]).value_or(tile);
            require(holder == tile, row["symbol"],
                    holder == tile ? "" : fmt::format("{} is the symbol of \"{}\"", symbol, game_.kind(holder).key));
            kind.symbol = symbol[0];
        }
        readPicture(row, kind.art);
        if (row.contains("sheet_cell")) {
            kind.art = {.sheetCell = static_cast<int>(numberAt(row, "sheet_cell", 0, 87))};
        }
        game_.kinds.resize(std::max(game_.kinds.size(), index + 1));
        game_.kinds[index] = std::move(kind);
        return tile;
    }

    void readTraits(const Json& row, Kind& kind) const {
        kind.traits = row.contains("traits") ? 0 : kind.traits;
        for (const Json& trait : listAt(row, "traits")) {
            kind.traits |= 1U << choose(trait, kTraitNames);
        }
        if (const Traits misfits = kind.traits & (kind.has(Moving) ? kOfTiles : kOfThings); misfits != 0) {
            require(false, row["traits"],
                    fmt::format("\"{}\" {} \"moving\"", kTraitNames[std::countr_zero(misfits)],
                                kind.has(Moving) ? "cannot go with" : "needs"));
        }
        require(!kind.has(Solid) || !kind.has(Harmful | Collectable | Climbable | OneWay), row,
                "the hero cannot enter what is solid, so it cannot also be harmful, collectable, climbable or one-way");
        for (const auto [trait, needed] : kNeeds) {
            require(!kind.has(trait) || kind.has(needed), row,
                    fmt::format(R"("{}" needs "{}")", kTraitNames[std::countr_zero(trait)],
                                kTraitNames[std::countr_zero(needed)]));
        }
        if (row.contains("rise")) {
            const Json& rise = listAt(row, "rise");
            const auto isHeight = [](const Json& side) { return side.is_number() && side >= 0 && side <= 1; };
            require(rise.size() == 2 && std::ranges::all_of(rise, isHeight), rise,
                    R"("rise" is two heights from 0 to 1, such as [0, 0.5])");
            kind.rise = rise.get<std::array<float, 2>>();
        }
        for (const auto& [key, field, least, most, factor] : kMeasures) {
            kind.*field =
                row.contains(key) ? static_cast<float>(numberAt(row, key, least, most) * factor) : kind.*field;
        }
        kind.power = row.contains("power") ? static_cast<std::int8_t>(numberAt(row, "power", 0, 2)) : kind.power;
    }

    void readLinks(const Json& row, Kind& kind) {
        subject_ = fmt::format("kind \"{}\": ", kind.key);
        // What is "like" another has that one's links too, which were not yet read when it was copied.
        if (row.contains("like")) {
            const Kind& model = game_.kind(kindAt(row["like"]));
            std::tie(kind.becomes, kind.fires, kind.grows, kind.releases) =
                std::tie(model.becomes, model.fires, model.grows, model.releases);
        }
        for (const auto& [key, link] :
             {std::pair("becomes", &kind.becomes), {"fires", &kind.fires}, {"grows", &kind.grows}}) {
            if (row.contains(key)) {
                const bool moving = link != &kind.becomes || kind.has(Moving);
                *link = row[key].is_null() ? std::nullopt : std::optional(kindAt(row[key], moving));
            }
        }
        require(!kind.has(Bumpable) || (kind.becomes && game_.kind(*kind.becomes).has(Solid)), row,
                R"(what is bumpable needs "becomes", with a solid kind)");
        if (row.contains("releases")) {
            kind.releases.clear();
        }
        for (const Json& released : listAt(row, "releases")) {
            kind.releases.push_back(kindAt(released, true));
        }
    }

    std::filesystem::path file_;
    Definition game_;
    std::size_t inherited_;
    Json root_;
    std::vector<int> keyLines_;
    std::string subject_;
};

} // namespace

const SharedDefinition& standardGame() {
    static const SharedDefinition kGame = [] {
        Definition game = Reader(kClassicGame, "classic.json", {}).read();
        game.source = "classic";
        return std::make_shared<const Definition>(std::move(game));
    }();
    return kGame;
}

Definition parseDefinition(const std::string& text, const std::filesystem::path& file) {
    return Reader(text, file, *standardGame()).read();
}

} // namespace triptych::levels
