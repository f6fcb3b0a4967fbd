#include "core/levels/formats/common/role_guess.h"

#include "core/io/table.h"
#include "core/io/text.h"

#include <cctype>
#include <locale>

namespace triptych::levels {
namespace {

/// By the keys of kinds. Earlier rows win: a "wall decoration" is decoration, and an "enemy spawn" is an enemy.
constexpr auto kWordsByRole = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"none", "background bg backdrop decor deco decoration decorative parallax sky cloud shadow shading light ui hud "
             "scenery camera sign prompt hint tutorial checkpoint waypoint music sound"},
    {"moving-platform", "movingplatform movingblock platformmoving mobileplatform elevator lift"},
    {"falling-platform", "fallingplatform fallingblock platformfalling crumble crumbling collapsing unstable"},
    {"spring", "spring springboard trampoline bouncer bouncepad jumppad bouncy"},
    {"spiky", "spiky spiny"},
    {"shell-enemy", "koopa turtle shell"},
    {"walker", "enemy enemies mob monster goomba slime blob walker foe baddie boss"},
    {"cannon-head", "cannon turret"},
    {"hazard",
     "spike hazard lava acid trap saw deadly lethal damage damaging danger kill death hurt injure drown thorn "
     "killzone killbox deathzone deadzone"},
    {"ladder", "ladder vine climb climbable rope"},
    {"exit", "exit goal finish flag end victory levelend endlevel levelexit exitdoor goalpost finishline flagpole"},
    {"start", "start player hero spawn spawnpoint playerspawn playerstart startpoint startpos"},
    {"power-box", "powerup mushroom"},
    {"coin", "coin gem diamond collectible collectable pickup star gold item"},
    {"one-way", "oneway jumpthrough jumpthru semisolid passthrough"},
    {"slope", "slope ramp"},
    {"brick", "brick breakable"},
    {"pipe", "pipe"},
    {"solid", "solid ground wall floor terrain collision collide collider collidable block blocked blocking dirt "
              "stone rock obstacle static platforms crate barrel staticbody"},
    {"one-way", "platform ledge bridge"},
    {"water", "water liquid"},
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

bool hasAny(const std::vector<std::string>& words, std::string_view known) {
    return std::ranges::any_of(split(known, ' '), [&](std::string_view word) {
        return std::ranges::contains(words, word) || std::ranges::contains(words, std::string(word) + "s");
    });
}

} // namespace

bool mentions(std::string_view name, std::string_view words) {
    return hasAny(wordsOf(name), words);
}

std::optional<Tile> guessRole(std::string_view name) {
    if (const auto exact = standardGame()->kindNamed(name);
        exact && *exact <= Tile::Exit && standardGame()->kind(*exact).key == name) {
        return exact;
    }
    const std::vector<std::string> words = wordsOf(name);
    for (const auto& [role, known] : kWordsByRole) {
        if (hasAny(words, known)) {
            return standardGame()->kindNamed(role);
        }
    }
    return std::nullopt;
}

std::optional<Tile> guessRole(std::string_view property, std::string_view value) {
    constexpr auto kDescribing = std::to_array<std::string_view>(
        {"role", "type", "kind", "class", "bodytype", "collision", "tiletype", "respath", "prefab"});
    if (std::ranges::contains(kDescribing, columnKey(property))) {
        if (const auto role = guessRole(value)) {
            return role;
        }
    }
    const bool isTrue = toLower(value) == "true" || toLower(value) == "yes";
    const auto role = guessRole(property);
    if (role == Tile::Ground && toLower(value) == "false") {
        return Tile::Air;
    }
    // A bare flag is only ever "blocked" or the like, and a number under "end_angle" marks no end.
    const bool affirms = isTrue || (value.empty() ? role == Tile::Ground
                                                  : parseNumber(value) > 0 && (!isMarker(role.value_or(Tile::Air)) ||
                                                                               wordsOf(property).size() == 1));
    return affirms && role != Tile::Air ? role : std::nullopt;
}

} // namespace triptych::levels
