#include "core/cards/completion/brief.h"
#include "core/cards/completion/briefed_model.h"
#include "core/cards/completion/completer.h"
#include "core/cards/formats/training_briefs.h"
#include "core/cards/language/brief_tokens.h"
#include "core/cards/language/hints.h"
#include "core/common/mapped.h"
#include "models/cards/lstm_card_model.h"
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

namespace {

std::vector<Face> threeSpells() {
    return {faceOf("Undo U\nInstant (C)\nCounter target spell."), faceOf("Muse 2U\nSorcery (C)\nDraw two cards."),
            faceOf("Flare R\nInstant (C)\nAdd {R}{R}{R}.")};
}

} // namespace

TEST_CASE("A table gives briefs to cards by their names or their keys") {
    const test::TempFolder folder;
    std::vector<Face> faces = threeSpells();
    CHECK(briefKeyOf(faces[1]) == "h4ec7fb328b"); // The shipped table has such keys.
    CHECK(
        addBriefs(folder.write("a.csv", "Card,Brief\nUndo,say no\nh4ec7fb328b,refill\nUndo,\"no, thanks\"\nOther,x\n"),
                  faces) == 2);
    CHECK(faces[0][key::kBrief] == "say no\nno, thanks");
    CHECK(faces[1][key::kBrief] == "refill");
    CHECK_THROWS_WITH(addBriefs(folder.write("b.csv", "card,text\nUndo,x\n"), faces),
                      ContainsSubstring("b.csv") && ContainsSubstring("brief"));
}

TEST_CASE("A card is taught with each of its briefs, whose own words become tags") {
    std::vector<Face> faces;
    while (faces.size() < 1500) {
        faces.append_range(threeSpells());
        faces.end()[-3].fields[key::kBrief] = "fizzle a spell\nit fizzles";
    }
    const Schema& schema = *test::magic();
    const Hints hints(schema, faces);
    const Vocabulary vocabulary = Vocabulary::learn(std::array{Vocabulary::Source{&schema, faces, hints.tags()}}, 1);
    const TokenId bracket = vocabulary.findTag(tag::kBrief);
    const TokenId fizzle = vocabulary.findTag("word fizzle");
    CHECK(encodeBrief(vocabulary, "Fizzled spells flare zxq") == Tokens{bracket, fizzle, vocabulary.find("spell"),
                                                                        vocabulary.findInNames("Flare"),
                                                                        Vocabulary::kUnknown, bracket});

    const auto cards = mapped(faces, [&](const Face& face) { return encodeCard(schema, vocabulary, face); });
    Random random;
    int briefed = 0;
    for (const Example& example : hints.drawExamples(cards, vocabulary, random)) {
        const Tokens inputs = mapped(example.steps, &Example::Step::input);
        if (std::ranges::contains(inputs, bracket)) {
            briefed += std::ranges::contains(inputs, vocabulary.find("counter")) ? 1 : -1;
        }
    }
    CHECK(briefed == 1000);
    CHECK(encodeBrief(Vocabulary::learn(std::array{Vocabulary::Source{&schema, faces}}, 1), "fizzle").empty());
}

TEST_CASE("A brief makes its own card likelier than it does others") {
    const auto [brief, own] =
        GENERATE(table<std::string, int>({{"say no to anything", 0}, {"refill my hand", 1}, {"a quick ritual", 2}}));
    const auto lifts = liftsByBrief(shipped(), encodeBrief(shipped().language().vocabulary, brief), threeSpells());
    CHECK(std::ranges::max_element(lifts) - lifts.begin() == own);
}

TEST_CASE("A brief's verb is no subtype") {
    const auto wordsOf = [](const std::string& brief) {
        return readBrief(shipped().language(), {.fields = {{key::kBrief, brief}}}).words;
    };
    CHECK(wordsOf("a crone who curses her killer").empty());
    CHECK(std::ranges::contains(wordsOf("a crone who fetches a curse"), "curse"));
}

TEST_CASE("Small words do not make a brief count as read") {
    CHECK_THAT(whyBriefIsUnused(shipped().language(), {.fields = {{key::kBrief, "a wall that zorbles other things"}}}),
               ContainsSubstring("zorbles"));
}

TEST_CASE("The model reads what the glossary has no cue for") {
    const auto [brief, words] = GENERATE(table<std::string, std::string>({
        {"a one-shot burst of red mana", "Add {R}"},
        {"call up three little soldiers at once", "Soldier creature tokens"},
    }));
    const auto completions = completeCard(shipped(), {.given = {.fields = {{key::kBrief, brief}}}});
    CHECK_THAT(completions.front().face[key::kText], ContainsSubstring(words));
}
