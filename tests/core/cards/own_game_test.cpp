#include "core/cards/browsing/replacement.h"
#include "core/cards/language/kinship.h"
#include "core/cards/own_game/game_draft.h"
#include "tests/core/cards/samples.h"

#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

using namespace triptych;
using namespace triptych::cards;
using Catch::Matchers::ContainsSubstring;

namespace {

Table sheet() {
    std::string text = "ID,Card,Rarity,Kind,Might,Effect,Artist,Qty\n";
    for (int row = 0; row < 12; ++row) {
        const bool isUnit = row % 2 == 0;
        text += fmt::format("m{0},Card {0},common,{1},{2},{3},Ann,2\n", row, isUnit ? "Unit" : "Trick",
                            isUnit ? "2" : "", row == 0 ? "" : fmt::format("Draws {} [gem].", row));
    }
    return parseTable(text, "relics.csv");
}

} // namespace

TEST_CASE("A spreadsheet's columns become a game's fields, and its empty cells none", "[tables]") {
    GameDraft draft = GameDraft::of(sheet());
    std::ranges::find(draft.fields, "Might", &Field::label)->label = "Power";
    const auto schema = std::make_shared<const Schema>(draft.finish("relics.json"));
    CHECK(schema->find("ID")->kind == FieldKind::Note);
    CHECK(schema->find("Qty")->kind == FieldKind::Note);
    CHECK(schema->find(key::kRarity)->kind == FieldKind::Choice);
    CHECK(schema->find("Might")->appliesTo.at("Kind") == std::vector<std::string>{"Unit"});

    const Face first = finishedCards(sheet(), schema).set.cards.at(0).front();
    CHECK(first["Might"] == "2");
    CHECK(first[key::kArtist] == "Ann");
    CHECK_FALSE(isUnfinished(*schema, first));
    CHECK(GameDraft::of(*schema).finish("relics.json").source == schema->source);
}

TEST_CASE("A game loses a condition with the field that it names, and refuses fields that clash", "[tables]") {
    GameDraft draft = GameDraft::of(sheet());
    std::erase_if(draft.fields, [](const Field& field) { return field.label == "Kind"; });
    CHECK(draft.finish({}).find("Might")->appliesTo.empty());
    draft.fields.push_back({.label = "might"});
    CHECK_THROWS_WITH(draft.finish({}), ContainsSubstring("two fields are called \"might\""));
    draft.fields.back() = {.label = "Story", .kind = FieldKind::Text};
    CHECK_THROWS_WITH(draft.finish({}), ContainsSubstring("exactly one"));
}

TEST_CASE("A new game's tokens start from their nearest in a known game") {
    const Schema schema = GameDraft::blank().finish({});
    const std::array own{Face{.fields = {{key::kText, "Draws gems."}}}};
    const std::array real{test::faceOf("Owl 1U\nCreature - Bird (C)\nDraw a card.\n1/2")};
    const auto vocabulary = Vocabulary::learn(std::array{Vocabulary::Source{&schema, own}}, 1);
    const auto known = Vocabulary::learn(std::array{Vocabulary::Source{test::magic().get(), real}}, 1);
    const Tokens nearest = nearestTokens(schema, vocabulary, *test::magic(), known);
    CHECK(known.spelling(nearest.at(vocabulary.find("draws"))) == "Draw");
    CHECK(nearest.at(vocabulary.find("gems")) == Vocabulary::kUnknown);
    CHECK(known.spelling(nearest.at(vocabulary.missingMarkerOf(*schema.find("Cost")))) == "<missing power>");
}

TEST_CASE("A replacement is literal, and minds case and whole words as asked") {
    CHECK(Replacement("+1/+1", "\\1 $1", {}).in("a +1/+1 counter") == "a \\1 $1 counter");
    CHECK(Replacement("élan", "éclat", {.wholeWords = true}).in("Élan, élans") == "Éclat, élans");
    CHECK(Replacement("elf", "orc", {.matchesCase = true}).in("Elf itself") == "Elf itsorc");
    CHECK(Replacement("", "x", {}).in("same") == "same");
}
