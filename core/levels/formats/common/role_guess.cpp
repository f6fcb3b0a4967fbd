#include "core/levels/formats/common/role_guess.h"

#include "core/io/table.h"
#include "core/io/text.h"
#include "core/levels/map/roles.h"

#include <fmt/format.h>

#include <cctype>
#include <locale>

namespace triptych::levels {
namespace {

/// Earlier rows win: a "wall decoration" is decoration, and an "enemy spawn" is an enemy.
constexpr auto kWordsByRole = std::to_array<std::pair<Tile, std::string_view>>({
    {Tile::Air, "background bg backdrop decor deco decoration decorative parallax sky cloud shadow shading light ui "
                "hud scenery camera"},
    {Tile::Spiky, "spiky spiny"},
    {Tile::ShellEnemy, "koopa turtle shell"},
    {Tile::Walker, "enemy enemies mob monster goomba slime blob walker foe baddie boss"},
    {Tile::CannonHead, "cannon turret"},
    {Tile::Spikes, "spike hazard lava acid trap saw deadly lethal damage damaging danger kill death hurt"},
    {Tile::Ladder, "ladder vine climb climbable"},
    {Tile::Exit, "exit goal finish flag end"},
    {Tile::Start, "start player hero spawn spawnpoint"},
    {Tile::PowerBox, "powerup mushroom"},
    {Tile::Coin, "coin gem diamond collectible collectable pickup star gold item"},
    {Tile::Platform, "oneway jumpthrough jumpthru semisolid passthrough"},
    {Tile::Brick, "brick breakable"},
    {Tile::Pipe, "pipe"},
    {Tile::Ground, "solid ground wall floor terrain collision collide collider collidable block blocked blocking dirt "
                   "stone rock obstacle static platforms"},
    {Tile::Platform, "platform ledge bridge"},
});

/// The words of a name in any style, and each two neighbours joined, as "one way" is "oneway".
std::vector<std::string> wordsOf(std::string_view name) {
    std::string spaced;
    const std::locale& ascii = std::locale::classic();
    for (std::size_t index = 0; index < name.size(); ++index) {
        if (index > 0 && std::isupper(name[index], ascii) && std::islower(name[index - 1], ascii)) {
            spaced += ' ';
        }
        spaced += std::isalpha(name[index], ascii) ? name[index] : ' ';
    }
    std::vector<std::string> words = splitWords(toLower(spaced));
    for (std::size_t index = 1, count = words.size(); index < count; ++index) {
        words.push_back(words[index - 1] + words[index]);
    }
    return words;
}

} // namespace

std::optional<Tile> guessRole(std::string_view name) {
    if (const auto exact = standardGame()->kindNamed(name);
        exact && *exact <= Tile::Exit && standardGame()->kind(*exact).key == name) {
        return exact;
    }
    const std::vector<std::string> words = wordsOf(name);
    for (const auto& [role, known] : kWordsByRole) {
        for (const std::string_view word : split(known, ' ')) {
            if (std::ranges::contains(words, word) || std::ranges::contains(words, std::string(word) + "s")) {
                return role;
            }
        }
    }
    return std::nullopt;
}

std::optional<Tile> guessRole(std::string_view property, std::string_view value) {
    constexpr auto kDescribing =
        std::to_array<std::string_view>({"role", "type", "kind", "class", "bodytype", "collision", "tiletype"});
    if (std::ranges::contains(kDescribing, columnKey(property))) {
        if (const auto role = guessRole(value)) {
            return role;
        }
    }
    const bool affirms = toLower(value) == "true" || toLower(value) == "yes" || parseNumber(value).value_or(0) > 0;
    const auto role = guessRole(property);
    if (role == Tile::Ground && toLower(value) == "false") {
        return Tile::Air;
    }
    return affirms && role != Tile::Air ? role : std::nullopt;
}

void assumeSolidLayers(Map& map, std::vector<std::string>& warnings) {
    if (map.hasOwnArt() || std::ranges::contains(flatten(map).roles().values(), Tile::Ground)) {
        return;
    }
    std::vector<std::string> assumed;
    for (Layer& layer : map.layers) {
        int filled = 0;
        layer.cells.area().forEach([&](Cell cell) { filled += layer.cells.at(cell) != 0 ? 1 : 0; });
        if (layer.kind == Layer::Kind::Tiles && !layer.role && !map.roles.contains(roleKeyOf(layer)) &&
            filled < 0.9 * map.width * map.height) {
            layer.role = Tile::Ground;
            assumed.push_back('"' + layer.name + '"');
        }
    }
    warnings.push_back(assumed.empty() ? "Nothing in the map is known to be solid. Set the roles of its tiles."
                                       : fmt::format("The map does not say what is solid, so the tiles of {} are taken "
                                                     "to be. Set their roles if that is wrong.",
                                                     join(assumed, ", ")));
}

} // namespace triptych::levels
