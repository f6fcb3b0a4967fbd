#include "core/cards/games/games.h"
#include "core/io/files.h"
#include "tests/support/files.h"
#include "tests/widgets/cards/studio.h"
#include "widgets/cards/game/fields_dialog.h"

#include <QMessageBox>
#include <QTableWidget>
#include <catch2/matchers/catch_matchers_string.hpp>

using namespace triptych;
using namespace triptych::cards;

namespace {

std::string marketTable() {
    std::string table = "Title;Guild;Price;Effect\n";
    for (int row = 0; row < 30; ++row) {
        table += fmt::format("Stall {};{};{};{} {} coins.\n", row, row % 2 == 0 ? "Bakers" : "Thieves", row % 4,
                             row % 2 == 0 ? "Earn" : "Steal", row);
    }
    return table;
}

} // namespace

TEST_CASE("A game is made from a spreadsheet, trained and completed without leaving the window") {
    const test::TempFolder folder;
    test::CardStudio studio;
    const auto sheet = folder.write("cards.csv", marketTable());
    test::whenAsked<FieldsDialog>(studio.pane, [&](FieldsDialog& dialog) {
        test::chooseFile(dialog, sheet);
        test::child<QAbstractButton>(dialog, "fromSpreadsheet").click();
        test::chooseFile(studio.pane, folder / "market.json");
        test::whenAsked<QMessageBox>(studio.pane, [](QMessageBox& box) { box.button(QMessageBox::Yes)->click(); });
        dialog.accept();
    });
    studio.trigger("newGame");
    REQUIRE(studio.set().cards.size() == 30);
    CHECK(studio.set().schema->costField() == studio.set().schema->find("Price"));
    CHECK(loadSchema((folder / "market.json").string()).find("Guild")->choices ==
          std::vector<std::string>{"Bakers", "Thieves"});

    test::showAndActivate(studio.pane);
    studio.trigger("addCard");
    studio.type("Guild", "Thieves");
    studio.settle();
    REQUIRE_FALSE(studio.gallery().cards().empty());
    // Thirty cards teach the game's words, but whole sentences only by chance.
    for (const Card& card : studio.gallery().cards()) {
        CHECK(card.front()["Guild"] == "Thieves");
        CHECK_THAT(card.front()[key::kText], Catch::Matchers::Matches(R"((Earn|Steal|[Cc]oins|\d|\s|\.)*)"));
    }
    CHECK(std::ranges::any_of(studio.gallery().cards(),
                              [](const Card& card) { return !card.front()[key::kText].empty(); }));
}

TEST_CASE("A removed field stays as an extra column, and a file that is not the game's is never written over") {
    const test::TempFolder folder;
    const auto other = folder.write("notes.json", "mine");
    test::CardStudio studio;
    const auto schema = std::make_shared<const Schema>(GameDraft::blank().finish(other));
    studio.pane.document().reset({.schema = schema, .cards = {{.faces = {{.fields = {{"Cost", "3"}}}}}}}, {},
                                 "Test.cardset");
    test::whenAsked<FieldsDialog>(studio.pane, [&](FieldsDialog& dialog) {
        auto& fields = test::child<QTableWidget>(dialog, "gameFields");
        fields.setCurrentItem(fields.findItems("Cost", Qt::MatchExactly).at(0));
        test::child<QAbstractButton>(dialog, "removeField").click();
        test::chooseFile(studio.pane, folder / "game.json");
        dialog.accept();
    });
    studio.trigger("editFields");
    CHECK(readFile(other) == "mine");
    CHECK(loadSchema((folder / "game.json").string()).find("Cost") == nullptr);
    CHECK(std::ranges::contains(studio.table().allColumns(), "Cost", &Entry::key));
    studio.history().setIndex(0);
    CHECK(studio.set().schema == schema);
}
