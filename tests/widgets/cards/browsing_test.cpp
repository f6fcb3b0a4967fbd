#include "core/cards/formats/cardset_format.h"
#include "tests/widgets/cards/studio.h"
#include "widgets/cards/set/set_grid.h"
#include "widgets/cards/set/set_model.h"

#include <QHeaderView>
#include <QMenu>
#include <QPushButton>
#include <QToolButton>

using namespace triptych;
using namespace triptych::cards;
using Rows = std::vector<std::size_t>;

namespace {

constexpr std::string_view kCards = "Tide Drake R\nCreature - Drake (R)\nFlying\n5/5\n\n"
                                    "Fell Blow 1BB\nInstant (C)\nDestroy target creature.\n\n"
                                    "Riptide 3U\nSorcery (C)\nDraw two cards. The tide turns.\n\n"
                                    "Name: Sketch\nType: Creature";

void tick(test::CardStudio& studio, const QString& facet, const QString& value) {
    QMenu& menu = *test::child<QToolButton>(studio.pane, "filter").menu();
    Q_EMIT menu.aboutToShow();
    const auto named = [](const QMenu& owner, const QString& text) {
        const QList<QAction*> actions = owner.actions();
        const auto found = std::ranges::find(actions, text, &QAction::text);
        REQUIRE(found != actions.end());
        return *found;
    };
    named(*named(menu, facet)->menu(), value)->trigger();
    studio.settle();
}

} // namespace

TEST_CASE("Filters narrow the set by colour, type, rarity, role and finding") {
    test::CardStudio studio;
    studio.startWith(kCards);
    const Rows& rows = studio.table().cards().rows();
    for (const auto& [facet, value, expected] :
         std::vector<std::tuple<QString, QString, Rows>>{{"Colours", "Blue", {2}},
                                                         {"Types", "Creature", {0, 3}},
                                                         {"Role", "Removal", {1}},
                                                         {"Finding", "Too strong", {0}},
                                                         {"Finding", "Unfinished", {3}}}) {
        tick(studio, facet, value);
        CHECK(rows == expected);
        tick(studio, facet, value);
    }
    tick(studio, "Rarity", "Common");
    tick(studio, "Types", "Instant");
    tick(studio, "Types", "Creature");
    CHECK(rows == Rows{1});

    studio.trigger("addCard");
    CHECK(rows == Rows{1, 2});
    CHECK(studio.table().selectedCards() == Rows{2});
}

TEST_CASE("An extra column is shown, typed into and sorted by number") {
    test::CardStudio studio;
    CardSet set = test::setOf(kCards);
    set.cards[0].front().fields["Playtests"] = "10";
    set.cards[1].front().fields["Playtests"] = "9";
    studio.pane.document().reset(set, {}, "Test.cardset");
    studio.trigger("set-table");
    SetModel& model = studio.table().cards();
    const int column = std::ranges::find(model.columns(), "Playtests", &Entry::key) - model.columns().begin();
    REQUIRE(column < model.columnCount());

    studio.table().setCurrentIndex(model.index(2, column));
    QTest::keyClick(&studio.table(), Qt::Key_2);
    test::CardStudio::press(Qt::Key_Return);
    REQUIRE(test::eventually([&] { return studio.face(2)["Playtests"] == "2"; }));

    studio.table().horizontalHeader()->setSortIndicator(column, Qt::AscendingOrder);
    studio.settle();
    CHECK(model.rows() == Rows{2, 1, 0, 3});
    studio.history().undo();
    CHECK(studio.set().cards == set.cards);
}

TEST_CASE("Find and replace renames a word on cards and in keywords, as one undo step") {
    test::CardStudio studio;
    CardSet set = test::setOf(kCards);
    set.keywords = {{"Tidecall", "Each tide counts."}};
    studio.pane.document().reset(set, {}, "Test.cardset");
    test::whenAsked<QDialog>(studio.pane, [](QDialog& dialog) {
        test::child<QLineEdit>(dialog, "sought").setText("tide");
        test::child<QLineEdit>(dialog, "substitute").setText("moon");
        auto& replace = test::child<QPushButton>(dialog, "replaceAll");
        test::eventually([&] { return replace.isEnabled(); }) ? replace.click() : dialog.reject();
    });
    studio.trigger("replace");
    CHECK(studio.face(0)[key::kName] == "Moon Drake");
    CHECK(studio.face(2)[key::kName] == "Ripmoon");
    CHECK(studio.face(2)[key::kText] == "Draw two cards. The moon turns.");
    CHECK(studio.set().keywords.at(0).name == "Mooncall");
    studio.history().undo();
    CHECK(formatCardSet(studio.set()) == formatCardSet(set));
}

TEST_CASE("The grid shares the table's selection and commands") {
    test::CardStudio studio;
    studio.startWith(kCards);
    studio.trigger("set-grid");
    auto& grid = test::child<SetGrid>(studio.pane, "setGrid");
    REQUIRE(test::eventually([&] { return grid.isVisible() && grid.width() > 500; }));
    QTest::mouseClick(grid.viewport(), Qt::LeftButton, {}, grid.boxOf(1).center());
    QTest::keyClick(&grid, Qt::Key_Right, Qt::ShiftModifier);
    CHECK(studio.table().selectedCards() == Rows{1, 2});
    QTest::keyClick(&grid, Qt::Key_Delete);
    CHECK(studio.set().cards.size() == 2);
}
