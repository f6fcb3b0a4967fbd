#include "core/cards/editing.h"
#include "core/cards/emphasis.h"
#include "core/cards/formats/cardset_format.h"
#include "core/cards/frame/frame_file.h"
#include "core/cards/frame/frame_values.h"
#include "core/cards/keywords.h"
#include "core/cards/numbering.h"
#include "core/common/mapped.h"
#include "core/io/files.h"
#include "core/io/text.h"
#include "tests/core/cards/samples.h"

#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

namespace triptych::cards {
namespace {

using Catch::Matchers::ContainsSubstring;
using test::magic;

const std::vector<Keyword> kKeywords{{"Surge", "Cast this for {param1}."},
                                     {"Delay", "Pay {cost} and wait {number} turns."},
                                     {"Hunt", "It hunts {param1}."},
                                     {"Stalk", "Unblockable near {param1}s.", "{param1}stalk"},
                                     {"Drift", "It drifts."}};

std::string drawn(const std::string& text) {
    return printedTextOf(*magic(), {.fields = {{key::kText, text}}}, kKeywords).rules;
}

std::string drawn(const CardSet& set) {
    return printedTextOf(*set.schema, set.cards.at(0).front(), set.keywords).rules;
}

void retype(CardSet& set, const std::string& text) {
    const auto entries = entriesOf(*magic());
    typeInto(*magic(), set.cards.at(0).front(), *std::ranges::find(entries, key::kText, &Entry::key), text);
}

std::string frameWith(const std::string& part, const std::string& more = {}) {
    return R"({"format": "triptych-card-frame", "version": 1, )" + more + R"("layouts": [{"name": "Only", "parts": [)" +
           part + "]}]}";
}

} // namespace

TEST_CASE("A keyword's parameters go into its reminder") {
    using Case = std::pair<std::string, std::string>;
    const auto [text, reminder] = GENERATE(
        Case{"Surge {2}{R}", "Cast this for {2}{R}."}, Case{"Flying, surge {X}{G/U}", "Cast this for {X}{G/U}."},
        Case{"Surge—Sacrifice a land.", "Cast this for Sacrifice a land."},
        Case{"Surge—{R}, Pay 2 life.", "Cast this for {R}, Pay 2 life."}, Case{"Surge 2R", "Cast this for 2R."},
        Case{"Surge {1}, flying", "Cast this for {1}."}, Case{"Delay 3—{1}{U}", "Pay {1}{U} and wait 3 turns."},
        Case{"Hunt green creatures, haste", "It hunts green creatures."},
        Case{"Swampstalk", "Unblockable near Swamps."}, Case{"Drift, surge {1}", "It drifts.) (Cast this for {1}."});
    CHECK(drawn(text) == text + " (" + reminder + ")");
}

TEST_CASE("Only a keyword's real uses get a reminder, and each reminder stands once") {
    CHECK(drawn("If its surge cost was paid, scry 1.\nSurge {R}") ==
          "If its surge cost was paid, scry 1.\nSurge {R} (Cast this for {R}.)");
    CHECK(drawn("Spells with surge cost less. Resurge {1}") == "Spells with surge cost less. Resurge {1}");
    CHECK(drawn("Drift\nIt gains drift.") == "Drift (It drifts.)\nIt gains drift.");
    CHECK(drawn("Surge {G} (Cast this for {R}.)") == "Surge {G} (Cast this for {G}.)");
    CHECK(drawn("Surge {G} (My own words.)") == "Surge {G} (My own words.)");
}

TEST_CASE("A reminder that is off for one use stays off in a saved set and in Magic Set Editor's file") {
    const std::string suffix = GENERATE(".cardset", ".mse-set");
    CardSet set = test::setOf("Wave 2R\nSorcery\nSurge {2}{R}\nOther spells have surge {1}.\nSwampstalk");
    set.keywords = {kKeywords[0], kKeywords[3]};
    const std::string last = "\nSwampstalk (Unblockable near Swamps.)";
    set.cards[0].front().hiddenReminders = {"Surge#2"};
    set = test::throughFile(set, suffix);
    CHECK(drawn(set) == "Surge {2}{R} (Cast this for {2}{R}.)\nOther spells have surge {1}." + last);

    set.cards[0].front().hiddenReminders = {"Surge"};
    CHECK(drawn(test::throughFile(set, suffix)) ==
          "Surge {2}{R}\nOther spells have surge {1}. (Cast this for {1}.)" + last);
}

TEST_CASE("Italics and bold are kept apart from the words, and survive files and edits", "[tables]") {
    const std::string suffix = GENERATE(".cardset", ".mse-set", ".csv");
    CardSet set = test::setOf("Owl 1U\nCreature - Bird\nFlying\n1/1");
    retype(set, "Draw a card, then *a card*.\n**Never** make a */* token.");
    CHECK(set.cards[0].front()[key::kText] == "Draw a card, then a card.\nNever make a */* token.");
    set = test::throughFile(set, suffix);
    CHECK(drawn(set) == "Draw a card, then <i>a card</i>.\n<b>Never</b> make a */* token.");
    CHECK(markedTextOf(set.cards[0].front()) == "Draw a card, then *a card*.\n**Never** make a */* token.");

    set.cards[0].front().fields[key::kText] = "Scry 1. Never lose.";
    CHECK(drawn(set) == "Scry 1. <b>Never</b> lose.");
    retype(set, "Scry 1. Never lose.");
    CHECK(drawn(test::throughFile(set, suffix)) == "Scry 1. Never lose.");
}

TEST_CASE("Asterisks that are numbers or bullets are no marks") {
    const std::string text =
        GENERATE("A */* or */1+* token", "* One\n* Two", "2*X and 3*Y", "*", "a ** b", "1 < 2 <x>");
    CHECK(parseMarks(text) == StyledText{text, std::vector<std::uint8_t>(text.size())});
}

TEST_CASE("A bonus can be bold") {
    CHECK(withTags(parseMarks("It gets **+1/+1**.")) == "It gets <b>+1/+1</b>.");
}

TEST_CASE("Ability words are in italics, and chapters, modes and keywords with a dash are not") {
    CHECK(drawn("Fateful hour — Draw.\nLandfall - Draw.") == "<i>Fateful hour</i> — Draw.\n<i>Landfall</i> — Draw.");
    const std::string upright = "I, II — Draw.\nChoose one —\nBoast — {1}: Draw.\nWard—Pay 2 life.";
    CHECK(drawn(upright) == upright);
}

TEST_CASE("Each kind of card takes its own layout") {
    const CardSet set = test::setOf("A 1R\nInstant\nDraw.\n//\nB 1U\nInstant\nDraw.\n\n"
                                    "C 1G\nCreature - Elf\n1/1\n//\nD G\nSorcery - Adventure\nDraw.\n\n"
                                    "E 3W\nLegendary Planeswalker - Eve\n+1: Draw.\n3\n\n"
                                    "F 1B\nEnchantment - Saga\nI — Draw.\n\nGlade\nLand\n{T}: Add {C}{C}.\n\n"
                                    "H\nToken Creature - Bird\nFlying\n1/1\n\nI 1\nArtifact\nDraw.");
    const auto names = mapped(set.cards, [&](const Card& card) {
        return layoutFor(*frameOf(set), FrameValues(*set.schema, card.front()), card.faces.size()).name;
    });
    CHECK(join(names, " ") == "Split Adventure Planeswalker Saga Land Token Standard");
}

TEST_CASE("Cards are numbered by colour and name, and tokens apart") {
    CardSet set =
        test::setOf("Zap R\nInstant\n\nMoor\nLand\n\nBird\nToken Creature - Bird\n\nash R\nInstant\n\nVow W\nInstant");
    numberCards(*set.schema, set.cards);
    CHECK(join(mapped(set.cards, [](const Card& card) { return card.front()[key::kNumber]; }), " ") == "3 4 T1 2 1");
}

TEST_CASE("The bundled frames are templates that suit their games, and read back as they are written") {
    for (const std::string& game : builtInGames()) {
        const CardSet set{.schema = std::make_shared<Schema>(loadSchema(game))};
        for (const FrameTemplate& frame : {*frameOf(set), plainFrameFor(*set.schema)}) {
            CHECK(findFrameProblems(frame, set).empty());
            CHECK(parseFrame(frameToJson(frame), {}) == frame);
        }
    }
}

TEST_CASE("A faulty frame is refused with its place and cause") {
    const test::TempFolder folder;
    const auto read = [&](const std::string& text) {
        return readFrameFor({.schema = magic()}, folder.write("a.cardframe", text));
    };
    CHECK_THROWS_WITH(read(frameWith("{}", R"("pictures": {"logo": "gone.png"}, )")),
                      ContainsSubstring("a.cardframe") && ContainsSubstring("\"logo\"") &&
                          ContainsSubstring("gone.png"));
    CHECK_THROWS_WITH(read(frameWith(R"({"kind": "picture", "text": "crest"})")),
                      ContainsSubstring("the picture \"crest\""));
    CHECK_THROWS_WITH(read(frameWith(R"({}, {"kind": "line", "text": "[speed]"})")),
                      ContainsSubstring(R"(part 2 of the layout "Only" uses the field "speed")"));
    CHECK_THROWS_WITH(read(frameWith(R"({"fill": "mauve"})")),
                      ContainsSubstring("layout 1: part 1: \"mauve\" is not a colour"));
    CHECK_THROWS_WITH(read(frameWith(R"({"box": [0, 0, -1, 2]})")), ContainsSubstring("\"width\" is -1"));
    CHECK_THROWS_WITH(read(frameWith(R"({"colour": "trim"})")), ContainsSubstring("\"colour\" is none of the keys"));
}

TEST_CASE("A frame travels with its game or its set, pictures and all") {
    const test::TempFolder folder;
    const auto schema = folder.write("duel.json", R"({"format": "triptych-card-game", "version": 1, "id": "duel",
        "fields": [{"key": "text", "kind": "text"}, {"key": "name", "kind": "name"}]})");
    folder.write("crest.png", "picture");
    folder.write("duel.cardframe", frameWith("{}", R"("width": 70, "pictures": {"crest": "crest.png"}, )"));
    CardSet set{.schema = std::make_shared<Schema>(loadSchema(schema.string())), .cards = {{}}};
    set.cards[0].front().artView = {2, 0.25, 1};
    set.look.symbol = "symbol";
    const std::string saved = formatCardSet(set);
    remove(folder / "duel.cardframe");
    remove(folder / "crest.png");

    CardSet opened = test::read("a.cardset", saved).set;
    CHECK(frameOf(opened)->pictures.at("crest") == "picture");
    CHECK(opened.cards == set.cards);
    CHECK(opened.look.symbol == "symbol");

    FrameTemplate own = *frameOf(opened);
    own.colorBy = "guild";
    opened.look.frame = std::make_shared<FrameTemplate>(own);
    const Import import = test::read("a.cardset", formatCardSet(opened));
    CHECK(*frameOf(import.set) == own);
    CHECK_THAT(import.warnings.at(0), ContainsSubstring("the field \"guild\""));
}

} // namespace triptych::cards
