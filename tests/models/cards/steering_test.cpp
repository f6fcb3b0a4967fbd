#include "core/cards/completion/brief.h"
#include "core/cards/completion/completer.h"
#include "core/cards/completion/glossary.h"
#include "core/cards/language/hints.h"
#include "core/cards/language/phrasebook.h"
#include "core/cards/magic/keys.h"
#include "core/cards/sense/lexicon.h"
#include "core/cards/sense/templates.h"
#include "core/common/mapped.h"
#include "core/io/files.h"
#include "models/cards/lstm_card_model.h"
#include "models/cards/word_training.h"
#include "tests/core/cards/samples.h"
#include "tests/models/cards/shipped.h"
#include "tests/support/files.h"

#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

using namespace triptych;
using namespace triptych::cards;
using Catch::Matchers::ContainsSubstring;
using test::faceOf;
using test::shipped;
using Strings = std::vector<std::string>;

namespace {

std::vector<Face> completed(decltype(Face::fields) given, int count = 3) {
    return mapped(completeCard(shipped(), {.given = {.fields = std::move(given)}, .count = count}), &Completion::face);
}

Strings oddClausesOf(std::string_view card) {
    const Language& language = shipped().language();
    return language.facts.phrases->oddClauses(*language.schema->rules, language.facts, faceOf(card));
}

} // namespace

TEST_CASE("A role's completions do its job") {
    const auto [role, words] = GENERATE(table<std::string, std::string>({
        {"counterspell", "ounter target"},
        {"Combat trick", "until end of turn"},
        {"token-maker", "creature token"},
        {"dual-land", "} or {"},
    }));
    for (const Face& face : completed({{key::kRole, role}})) {
        CHECK_THAT(face[key::kText], ContainsSubstring(words));
        CHECK(face[key::kRole] == role);
    }
    CHECK_THAT(completed({{key::kRole, "dual-land"}, {key::kColors, "UR"}}, 1)[0][key::kText],
               ContainsSubstring("Add {U} or {R}"));
}

TEST_CASE("An unknown role is refused with the list of roles") {
    CHECK_THROWS_WITH(completed({{key::kRole, "goalie"}}), ContainsSubstring("goalie") && ContainsSubstring("sweeper"));
}

TEST_CASE("A brief gives the type, the trigger and the effect, or is said to be unused") {
    for (const Face& face : completed({{key::kBrief, "a black zombie that draws a card when it dies"}})) {
        CHECK(face[key::kSubtypes] == "Zombie");
        CHECK(face[key::kColors] == "B");
        CHECK_THAT(face[key::kText], ContainsSubstring(" dies, ") && ContainsSubstring("draw"));
    }
    CHECK(whyBriefIsUnused(shipped().language(), {.fields = {{key::kBrief, "a wall"}}}).empty());
    CHECK_THAT(whyBriefIsUnused(shipped().language(), {.fields = {{key::kBrief, "a goblin that yodels"}}}),
               ContainsSubstring("that yodels"));
    CHECK_THAT(whyBriefIsUnused(shipped().language(), {.fields = {{key::kBrief, "zxq plugh"}}}),
               ContainsSubstring("unused"));
}

TEST_CASE("A name tells the kind of card") {
    CHECK(completed({{key::kName, "Sunken Harbor"}}, 1)[0][key::kTypes] == "Land");
    CHECK(completed({{key::kName, "Sword of Dawn"}}, 1)[0][key::kSubtypes] == "Equipment");
    CHECK(completed({{key::kName, "Marsh Heron"}}, 1)[0].hasWord(key::kSubtypes, "Bird"));
}

TEST_CASE("A brief is read in words that no card has") {
    const auto [brief, effect] = GENERATE(table<std::string, std::string>({
        {"a sorcery that annihilates every creature", "sweeper"},
        {"An angel that brings back the fallen!", "reanimation"},
        {"I want a creature that taps down blockers", "taps-down"},
        {"something that punishes opponents for drawing cards", "on-opposing-draws"},
    }));
    const Wishes wishes = readBrief(shipped().language(), {.fields = {{key::kBrief, brief}}});
    CHECK(mapped(wishes.effects, [](const Effect* each) { return std::string(each->name); }) == Strings{effect});
}

TEST_CASE("A brief's cues are taken whole, and its other words cannot add to them") {
    const auto [brief, effects] = GENERATE(table<std::string, Strings>({
        {"a bird that draws a card when it dies", {"on-dying", "draws"}},
        {"a goblin that blows itself up to deal damage", {"burn", "sacrifices-itself"}},
        {"a spider that makes baby spiders", {"token-maker"}},
        {"a bard who pumps the team when she attacks", {"on-attacking", "pumps-team"}},
        {"a tapper for the white control deck", {"taps-down"}},
    }));
    const Wishes wishes = readBrief(shipped().language(), {.fields = {{key::kBrief, brief}}});
    CHECK(mapped(wishes.effects, [](const Effect* each) { return std::string(each->name); }) == effects);
}

TEST_CASE("A brief keeps its details") {
    const auto [brief, words] = GENERATE(table<std::string, std::string>({
        {"kill a tapped creature", "target tapped creature"},
        {"give a creature -3/-3", "gets -3/-3"},
        {"exile an attacking creature", "xile target attacking"},
        {"a rogue that loots when it connects", "to a player, draw a card, then discard"},
    }));
    CHECK_THAT(completed({{key::kBrief, brief}}, 1)[0][key::kText], ContainsSubstring(words));
    const Face bear = completed({{key::kBrief, "a 3/2 giant spider with no abilities"}}, 1)[0];
    CHECK(Strings{bear[key::kSubtypes], bear[key::kPower], bear[key::kText]} == Strings{"Spider", "3", ""});
}

TEST_CASE("The glossary goes by what a name is about") {
    const Glossary& glossary = Glossary::of(*test::magic()->rules);
    const auto effectsOf = [&](const std::string& name) {
        return mapped(glossary.ofName(name).effects, [](const Effect* each) { return std::string(each->name); });
    };
    CHECK(glossary.ofName("Thicket Stags").face[key::kSubtypes] == "Elk");
    CHECK(effectsOf("Mend the Wounded") == Strings{"spell", "lifegain"});
    CHECK(effectsOf("Healing Draught") == Strings{"sacrifices-itself", "lifegain"});
    CHECK(effectsOf("Flame Spear") == Strings{"spell", "burn"});
    for (const char* name : {"Plague Rats", "Ysolde, Blade of Dawn", "Varo the Hammer", "Empty Stage", "of", ""}) {
        CHECK(effectsOf(name).empty());
        CHECK(glossary.ofName(name).face.fields.empty());
    }
}

TEST_CASE("What a name says gives way to the fields") {
    CHECK_THAT(completed({{key::kName, "Refuse the Premise"}}, 1)[0][key::kText], ContainsSubstring("ounter target"));
    CHECK(completed({{key::kName, "Eager Recruit"}}, 1)[0][key::kTypes] == "Creature");
    const Face land = completed({{key::kName, "Swift Execution"}, {key::kTypes, "Land"}}, 1)[0];
    CHECK_THAT(land[key::kText], !ContainsSubstring("estroy target"));
}

TEST_CASE("A template gives each of its phrases once") {
    const test::TempFolder folder;
    const Templates templates(folder.write("a.json", R"({"phrases": {"PET": "cat|cat|{big |}dog"}})"));
    CHECK(templates.all("a $PET|none") == Strings{"a big dog", "a cat", "a dog", "none"});
}

TEST_CASE("A brief that is an order asks for a spell, and not for its object") {
    const Face face = completed({{key::kBrief, "smash an artifact"}}, 1)[0];
    CHECK((face[key::kTypes] == "Instant" || face[key::kTypes] == "Sorcery"));
    CHECK_THAT(face[key::kText], ContainsSubstring("target artifact"));
}

TEST_CASE("Flavour text steers the colour") {
    const auto redOf = [](const std::string& flavor) {
        return std::ranges::count_if(completed({{key::kFlavor, flavor}}, 12),
                                     [](const Face& face) { return face[key::kColors].contains('R'); });
    };
    CHECK(redOf("Fire and lava poured from the raging volcano, and the goblins cheered.") >
          3 + redOf("The tide rolls in, and the deep sea keeps its secrets."));
}

TEST_CASE("Names draw on the set's world") {
    const auto set = std::make_shared<SetContext>();
    set->world = {.places = {"Varrow"}, .factions = {"the Ashen Court"}, .people = {"Ysolde"}};
    const auto namesOf = [&](decltype(Face::fields) given, int count) {
        return mapped(completeCard(shipped(), {.given = {.fields = std::move(given)}, .count = count, .set = set}),
                      [](const Completion& made) { return made.face[key::kName]; });
    };
    CHECK(namesOf({{key::kSupertypes, "Legendary"}, {key::kTypes, "Creature"}}, 1)[0].starts_with("Ysolde"));
    const auto own = std::ranges::count_if(namesOf({{key::kTypes, "Creature"}}, 20), [](const std::string& name) {
        return name.contains("Varrow") || name.contains("of the Ashen Court");
    });
    CHECK(own > 1);
    CHECK(own < 16);
}

TEST_CASE("The phrasebook knows real wording, whatever its numbers and creature types") {
    CHECK(oddClausesOf("A 3G\nCreature - Ox (C)\nWhen ~ enters, create a 7/2 green Ox creature token.\n2/2").empty());
    CHECK_FALSE(oddClausesOf("A U\nInstant (C)\nCounter target spell for each land that spell.").empty());
    CHECK_FALSE(oddClausesOf("A B\nCreature - Rat (C)\nYou lose 2 life.\n1/1").empty());
    CHECK(oddClausesOf("A B\nCreature - Rat (C)\nWhen ~ dies, draw a card.\nWhen ~ dies, scry 1.\n1/1").size() == 1);
}

TEST_CASE("An ability that is of no use is nonsense") {
    const auto nonsenseOf = [](const std::string& text) {
        return test::magic()->rules->findNonsense(faceOf("A 2G\nCreature - Ox (C)\n" + text + "\n2/2"));
    };
    CHECK(nonsenseOf("At the beginning of your end step, ~ gets +2/+2 until end of turn.") == "a bonus comes too late");
    CHECK(nonsenseOf("Defender\nWhenever ~ attacks, draw a card.") == "a defender cannot attack");
    CHECK(nonsenseOf("At the beginning of combat on your turn, ~ gets +2/+2 until end of turn.").empty());
}

TEST_CASE("Hints are drawn from the card that they stand for") {
    std::vector<Face> faces;
    for (int year = 2000; year < 2024; ++year) {
        faces.push_back(
            faceOf(year < 2012 ? "A U\nInstant (C)\nCounter target spell." : "B U\nSorcery (C)\nDraw two cards."));
        faces.back().fields[key::kYear] = std::to_string(year);
    }
    const Schema& schema = *test::magic();
    const Hints hints(schema, faces);
    const Vocabulary vocabulary = Vocabulary::learn(std::array{Vocabulary::Source{&schema, faces, hints.tags()}}, 1);
    const auto cards = mapped(faces, [&](const Face& face) { return encodeCard(schema, vocabulary, face); });
    Random random;
    std::map<std::string, int> hinted;
    for (const Example& example : hints.drawExamples(cards, vocabulary, random)) {
        const Tokens inputs = mapped(example.steps, &Example::Step::input);
        for (const std::string tag : {"counterspell", "card-draw", "recent"}) {
            if (std::ranges::contains(inputs, vocabulary.findTag(tag))) {
                ++hinted[tag];
                CHECK(std::ranges::contains(inputs, vocabulary.find("draw")) == (tag != "counterspell"));
            }
        }
    }
    CHECK(hinted.size() == 3);
}

TEST_CASE("A lexicon reads forms of its words, and compounds") {
    const Lexicon lexicon({"'s", "caller", "storm", "wolf"});
    const int storm = lexicon.find("storm");
    CHECK(lexicon.rowsOf("Stormcaller’s Wolves zxq") ==
          std::vector<int>{Lexicon::Start, storm, storm - 1, storm - 2, storm + 1, Lexicon::Unknown, Lexicon::End});
}

TEST_CASE("Word sense carries over to a word that no card has") {
    const test::TempFolder folder;
    WordSources sources{.vectors = folder / "vectors.txt", .dictionary = {"owl", "heron", "sword", "sabre"}};
    const auto add = [](std::vector<Face>& faces, const std::string& bird, const std::string& weapon) {
        faces.push_back(faceOf(bird + " U\nCreature - Bird (C)\n1/1"));
        faces.push_back(faceOf(weapon + " 1\nArtifact - Equipment (C)\nEquip {1}"));
        faces.back().fields[key::kFlavor] = weapon;
    };
    for (int copy = 0; copy < 150; ++copy) {
        add(sources.corpus.training, "Owl", "Sword");
    }
    add(sources.corpus.validation, "Heron", "Sabre");
    writeFileAtomically(sources.vectors, "owl 1 0.1 0\nheron\t1\t0.1\t0.02\r\nsword -1 0 0.1\nsabre -1 0.02 0.1\n");
    const auto scores = trainWordSense(*test::magic(), sources, 0, folder / "words.safetensors", {});
    const auto types = std::ranges::find(scores, key::kTypes, &WordScore::key);
    CHECK(types->right == 1);
    CHECK(types->baseline == 0.5);

    writeFileAtomically(sources.vectors, "owl 1 0\nheron 1 x\n");
    CHECK_THROWS_WITH(trainWordSense(*test::magic(), sources, 0, folder / "words.safetensors", {}),
                      ContainsSubstring("vectors.txt") && ContainsSubstring("\"x\" is not a number"));
}
