#include "core/common/random.h"
#include "core/games/expansion/edits.h"
#include "core/games/graph/game_file.h"
#include "core/games/graph/mechanics.h"
#include "core/games/learning/rules/prediction.h"
#include "core/games/learning/vision/button_log.h"
#include "core/io/text.h"
#include "tests/core/games/toy_film.h"
#include "tests/support/files.h"

#include <catch2/catch_approx.hpp>
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>

using namespace triptych;
using namespace triptych::games;
using Catch::Approx;
using enum Change;
using play::kJump;
using play::kLeft;
using play::kRight;
using play::kShoot;

namespace {

using Rows = std::vector<std::string>;

/// Each of the moves is held for so many ticks, and all of them so many times over.
play::Life repeated(int times, std::initializer_list<std::pair<Buttons, int>> moves) {
    play::Life life;
    for (int round = 0; round < times; ++round) {
        for (const auto& [buttons, ticks] : moves) {
            life.insert(life.end(), ticks, buttons);
        }
    }
    return life;
}

/// The rows stand on a floor, under a sky with some landmarks in it.
Footage footageOf(Rows rows, const std::vector<play::Life>& lives, const GameGraph& game = toy::richGame(),
                  bool isLogged = true) {
    const std::size_t width = rows.front().size();
    rows.insert(rows.begin(), toy::kHeight / 16 - 2 - rows.size(), std::string(width, ' '));
    for (std::size_t column = 1, gap = 2; column < width; column += gap++ % 5 + 2) {
        rows[column % 2][column] = '=';
    }
    rows.insert(rows.end(), 2, std::string(width, 'X'));

    std::vector<Sprite> all = toy::sprites(game);
    all.push_back({"hero_tall", resized(all.front().picture, 12, 26)});
    const SpriteSet sprites(all);
    const test::TempFolder folder;
    const auto video = toy::save(toy::film(game, toy::level(rows), lives), folder / "a.mkv", isLogged);
    return analyse(sprites, {loadClip(video, sprites, {}, {})}, {{toy::Hero}}, {});
}

/// As compressed video would leave it: things a pixel off now and then, and missed in some frames.
void blur(Footage& footage) {
    Random random(1);
    const auto jitter = [&] { return static_cast<float>(random.chance(0.2) ? random.between(-1, 1) : 0); };
    for (Clip& clip : footage.clips) {
        for (Track& track : clip.tracks) {
            std::erase_if(track, [&](const Sighting& s) { return &s != track.data() && random.chance(0.03); });
            for (Sighting& sighting : track) {
                sighting.x += jitter();
                sighting.y += jitter();
            }
        }
        for (std::optional<Sighting>& sighting : clip.player) {
            if (sighting && random.chance(0.03)) {
                sighting.reset();
            } else if (sighting) {
                sighting->x += jitter();
            }
        }
    }
}

GameGraph learned(Footage footage, bool isBlurred = false) {
    if (isBlurred) {
        blur(footage);
    }
    return learnGame(footage, "Toy", 0, {}).graph;
}

NodeId idOf(const GameGraph& game, const std::string& name) {
    const auto node = std::ranges::find(game.nodes, name, &Node::name);
    REQUIRE(node != game.nodes.end());
    return static_cast<NodeId>(node - game.nodes.begin());
}

/// The first of a node's rules that has this effect, and is about `other` if that is given.
Rule ruleThat(const GameGraph& game, const std::string& owner, Change change, const std::string& other = "") {
    const std::vector<Rule>& rules = game.nodes[idOf(game, owner)].rules;
    const auto found = std::ranges::find_if(rules, [&](const Rule& rule) {
        return causes(rule, change) &&
               (other.empty() || std::ranges::contains(rule.conditions, idOf(game, other), &Condition::other));
    });
    CAPTURE(owner, wordFor(change).key, other);
    REQUIRE(found != rules.end());
    return *found;
}

float amount(const Rule& rule) {
    return rule.effects.front().value;
}

bool has(const GameGraph& game, std::string_view mechanic) {
    return std::ranges::contains(mechanicsOf(game), mechanic, &Mechanic::name);
}

} // namespace

TEST_CASE("Harm is learned from knockback and blinking, and what was never touched is only assumed to hurt") {
    const play::Life life = repeated(12, {{kRight, 26}, {0, 50}, {kRight | kJump, 3}, {kLeft, 12}});
    const GameGraph game = learned(
        footageOf({"        X w X               ", "        XXXXX               ", "                            ",
                   "                            ", " M       ^^    ^^     ^^    "},
                  {life, life, repeated(1, {{0, 30}})}),
        GENERATE(false, true));
    CHECK_FALSE(ruleThat(game, "Hero", Hurt, "Thorn").assumed);
    CHECK(amount(ruleThat(game, "Hero", Endure)) == 3);
    CHECK_FALSE(ruleThat(game, "Hero", Endure).assumed);
    CHECK(amount(ruleThat(game, "Hero", Shield)) == Approx(40).margin(5));
    CHECK(amount(ruleThat(game, "Hero", Recoil)) == Approx(4).margin(1.5));

    CHECK(ruleThat(game, "Hero", Hurt, "Walker").assumed);
    CHECK(join(game.report, " ").contains("assumed to: Walker. To settle it, film the player walking into"));
    const Game renamed = withNodeRenamed(Game::from(game), idOf(game, "Walker"), "Grub");
    CHECK(join(renamed.graph->report, " ").contains("assumed to: Grub."));
}

TEST_CASE("An enemy that falls only to the third shot is learned to have three hit points") {
    const play::Life life =
        repeated(4, {{kShoot, 3}, {0, 20}, {kShoot, 3}, {0, 20}, {kShoot, 3}, {0, 25}, {kRight, 34}, {0, 8}});
    const GameGraph game =
        learned(footageOf({" M    B      B      B      B                "}, {life}), GENERATE(false, true));
    CHECK(has(game, "shoot"));
    CHECK(amount(ruleThat(game, "Brute", Endure)) == 3);
    CHECK_FALSE(ruleThat(game, "Dart", Strike, "Brute").assumed);
    CHECK(asks(ruleThat(game, "Brute", Spawn), Fact::Defeated));
    CHECK(amount(ruleThat(game, "Dart", Walk)) == Approx(5).epsilon(0.05));
}

TEST_CASE("A power-up, slopes and a flag are learned from runs through them") {
    const play::Life stroll = repeated(30, {{0, 12}, {kRight, 24}});
    const GameGraph game = learned(footageOf({"            /XX\\      /X\\                           ",
                                              " M      *  /XXXX\\    /XXX\\                 F        "},
                                             {stroll, repeated(1, {{0, 30}, {kRight, 900}}), repeated(1, {{0, 30}})}));
    CHECK(amount(ruleThat(game, "Hero", PowerUp, "Star")) == 1);
    CHECK(amount(ruleThat(game, "Hero", Grow)) == 8);
    CHECK(contactOf(game.nodes[idOf(game, "Upslope")].rules) == kRisesRight);
    CHECK(contactOf(game.nodes[idOf(game, "Downslope")].rules) == kRisesLeft);
    CHECK(game.nodes[idOf(game, "Flag")].role == Role::Goal);
    CHECK(harmfulThings(game).empty());
    CHECK(join(game.report, " ").contains("Nothing was seen to hurt"));
}

TEST_CASE("A lift is learned from a ride, and its rules foretell it better than its speed does") {
    const Rows rows{"  M                     ", "  L                     ", "                        "};
    const play::Life life = repeated(1, {{0, 400}, {kRight | kJump, 22}, {kLeft, 20}, {0, 100}});
    const GameGraph game = learned(footageOf(rows, {life}));
    CHECK_FALSE(ruleThat(game, "Hero", Ride, "Lift").assumed);
    CHECK(ruleThat(game, "Lift", Turn).conditions.front().value == Approx(110).margin(4));

    const Prediction prediction = predict(game, footageOf(rows, {repeated(1, {{kRight, 30}, {0, 500}})}), 15, {});
    REQUIRE(prediction.things.size() == 1);
    CHECK(prediction.thingWindows > 300);
    CHECK(prediction.thingError < 0.5 * prediction.thingConstantVelocityError);
}

TEST_CASE("A spring is learned, with or without a button log") {
    const play::Life life = repeated(14, {{0, 10}, {kJump, 4}, {0, 26}, {kRight | kJump, 4}, {kRight, 16}, {0, 50}});
    const GameGraph game = learned(footageOf({" M   S   S  S   S  S   S   S  S   S  S   S   S   S      "}, {life},
                                             toy::richGame(), GENERATE(true, false)));
    CHECK(has(game, "spring"));
    CHECK(amount(ruleThat(game, "Hero", SetY, "Spring")) == Approx(-10.5).epsilon(0.15));
}

TEST_CASE("A shot that only a powered-up player fires asks for that form") {
    GameGraph truth = toy::richGame();
    for (Rule& rule : truth.nodes[toy::Hero].rules) {
        if (causes(rule, Spawn)) {
            rule.conditions.push_back(when(Fact::FormAtLeast, 1));
        }
    }
    const auto firing = repeated(4, {{0, 24}, {kShoot, 3}});
    play::Life life = firing;
    life.append_range(repeated(1, {{0, 30}, {kRight, 50}, {0, 40}}));
    life.append_range(firing);
    life.append_range(repeated(1, {{0, 30}, {kRight, 60}}));
    const GameGraph game = learned(footageOf({" M      *                       "}, {life}, truth));
    CHECK(asks(ruleThat(game, "Hero", Spawn), Fact::FormAtLeast));
}

TEST_CASE("Coins score where a number floats up from them, and untouched spikes are assumed to hurt") {
    GameGraph truth = toy::richGame();
    truth.nodes[toy::Hero].rules.push_back({{meeting(Fact::Touches, toy::Coin)}, {{Spawn, 0, toy::Dart}}});
    truth.nodes[toy::Dart].rules = {{{}, {{SetY, -1}}}, {{when(Fact::TimerOver, 24)}, {{Vanish}}}};
    Picture& thorn = truth.nodes[toy::Thorn].picture;
    for (int y = 0; y < thorn.height; ++y) {
        for (int x = 0; x < thorn.width; ++x) {
            thorn.at(x, y) *= 2 * std::abs(x % 7 - 3) <= y ? 1 : 0;
        }
    }
    const GameGraph game = learned(
        footageOf({"          ^^            ^^                  ", "          XX            XX                  ",
                   "                                            ", "                                            ",
                   " M     o      o      o      o      o        "},
                  {repeated(8, {{0, 12}, {kRight, 24}})}, truth));
    CHECK(has(game, "collect"));
    CHECK(ruleThat(game, "Hero", Score, "Coin").assumed);
    CHECK(ruleThat(game, "Hero", Hurt, "Thorn").assumed);
}

TEST_CASE("Without a log, a jittery player gets the speed and the jump that were filmed") {
    const play::Life life =
        repeated(5, {{kRight, 40}, {kRight | kJump, 20}, {kRight, 12}, {0, 20}, {kLeft, 14}, {kJump, 30}});
    const Rows rows{" M" + std::string(80, ' ')};
    const Abilities truth = measureAbilities(toy::richGame());
    const Abilities can = measureAbilities(learned(footageOf(rows, {life}, toy::richGame(), false), true));
    CHECK(can.topSpeed == Approx(truth.topSpeed).epsilon(0.12));
    CHECK(can.jumpHeight == Approx(truth.jumpHeight).epsilon(0.08));
}

TEST_CASE("Every bundled game has something that hurts, and mechanics of its own") {
    const auto [name, own] = GENERATE(table<std::string, std::vector<std::string_view>>(
        {{"platformer", {"stomp", "spring", "ride", "slope", "climb", "power-up", "goal"}},
         {"seahorse", {"shoot", "transform", "bounce", "score"}},
         {"mr-rescue", {"climb", "shoot", "tough-enemies"}},
         {"which-way-is-up", {"glide", "hit-points", "knockback", "shooting-enemies"}}}));
    const GameGraph game = *loadNamed(name).graph;
    CHECK_FALSE(harmfulThings(game).empty());
    CHECK(loadNamed(name).lesson == nullptr);
    for (const std::string_view mechanic : own) {
        CAPTURE(name, mechanic);
        CHECK(has(game, mechanic));
    }
}
