#include "app/bench/inputs.h"
#include "core/games/expansion/edits.h"
#include "tests/support/files.h"
#include "tests/widgets/games/studio.h"
#include "widgets/games/blend/blend_map.h"
#include "widgets/games/blend/proposal_bar.h"
#include "widgets/games/inspector/rule_dialog.h"

#include <QAction>
#include <QComboBox>
#include <QDoubleSpinBox>
#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QMenu>
#include <QPushButton>
#include <QSlider>
#include <QToolButton>

using namespace triptych;
using namespace triptych::games;

TEST_CASE("Two games are expanded, and the result is browsed, kept and saved") {
    Studio studio;
    studio.expand(2);
    REQUIRE(studio.pane.document().isProposal());
    const GameGraph first = studio.graph();
    CHECK(studio.trial().playable);
    studio.click("proposal 1");
    CHECK(studio.graph() != first);

    studio.clickNode(studio.graph().player());
    const Node player = studio.graph().nodes[studio.graph().player()];
    CHECK(child<QLineEdit>(studio.pane, "inspectedName").text().toStdString() == player.name);
    CHECK(studio.rules.count() > std::ssize(player.rules));

    studio.click("keep");
    CHECK(child<QListWidget>(studio.pane, "library").count() == 5);
    const test::TempFolder folder;
    studio.pane.document().saveAs(folder / "blend.game");
    CHECK(*loadGame(folder / "blend.game").graph == studio.graph());
    studio.trial();
    studio.click("sendLevel");
    REQUIRE(studio.sent);
    CHECK(studio.sent->tiles.width() == studio.trial().level.columns);
}

TEST_CASE("Weights, rules and search steps change a blend, and undo restores it") {
    Studio studio;
    studio.expand();
    const GameGraph before = studio.graph();
    const NodeId player = before.player();
    studio.clickNode(player);

    child<QSlider>(studio.pane, "searchStep").setValue(0);
    CHECK(studio.graph() != before);
    studio.canvas.select(player);
    const std::vector<Rule> mixed = studio.graph().nodes[player].rules;
    QTest::mouseClick(&child<BlendMap>(studio.pane, "blendMap"), Qt::LeftButton, {}, {1, 40});
    CHECK(studio.graph().nodes[player].rules != mixed);

    const int count = studio.rules.count();
    studio.rules.setCurrentRow(1);
    child<QAction>(studio.pane, "copyRule").trigger();
    CHECK(studio.rules.count() == count + 1);
    QTimer::singleShot(0, [&] {
        auto* dialog = studio.pane.findChild<RuleDialog*>();
        dialog->findChildren<QDoubleSpinBox*>().last()->setValue(0.125);
        dialog->accept();
    });
    child<QAction>(studio.pane, "changeRule").trigger();
    CHECK(studio.rules.currentItem()->text().contains("0.125"));
    child<QAction>(studio.pane, "deleteRule").trigger();
    CHECK(studio.rules.count() == count);

    studio.pane.document().undoStack().setIndex(0);
    CHECK(studio.graph() == before);
}

TEST_CASE("Undoing an edit brings back the level that it was made in") {
    Studio studio;
    GameDocument& document = studio.pane.document();
    const GameLevel first = studio.trial().level;
    document.edit("Rename", withName(document.game(), "Other"));
    document.playtest().sampleAnother();
    const GameLevel second = studio.trial().level;
    REQUIRE(second != first);
    document.undoStack().undo();
    CHECK(document.saved().session.level == first);
    CHECK(studio.trial().level == first);
    document.undoStack().redo();
    CHECK(document.saved().session.level == second);
}

TEST_CASE("The window hears of a blend that is kept, so that it can copy it for recovery") {
    Studio studio;
    studio.expand();
    QList<Document*> announced;
    const QObject window;
    QObject::connect(&studio.pane, &Pane::documentSwitched, &window, [&] { announced = studio.pane.documents(); });
    studio.click("keep");
    CHECK(announced.contains(&studio.pane.document()));
    CHECK(studio.pane.document().isModified());
}

TEST_CASE("The user's rules outlast the search's slider, and a search that ran while they were written") {
    Studio studio;
    studio.expand();
    GameDocument& blend = studio.pane.document();
    const NodeId player = studio.graph().player();
    const auto add = [&](float lift) {
        const Rule rule{{held(Button::Up)}, {{Change::SetY, lift}}};
        blend.edit("Add", withRuleAdded(blend.game(), player, rule));
        return rule;
    };
    const auto has = [&](const Rule& rule) { return std::ranges::contains(studio.graph().nodes[player].rules, rule); };
    const Rule first = add(-1);
    blend.edit("Weigh", withTermWeight(blend.game(), player, 0, 0.77F));
    const GameGraph edited = studio.graph();
    auto& slider = child<QSlider>(studio.pane, "searchStep");
    slider.setValue(0);
    CHECK(studio.graph() != edited);
    CHECK(has(first));
    CHECK(blend.game().recipe->nodes[player].terms[0].weight == 0.77F);
    slider.setValue(slider.maximum());
    CHECK(studio.graph().nodes == edited.nodes);

    const Expansion again = expand({.start = *blend.game().recipe}, {});
    const Rule second = add(-2);
    blend.continueSearch({.path = again.path});
    CHECK((has(first) && has(second)));
}

TEST_CASE("The selected row's tick box takes clicks") {
    Studio studio;
    auto& library = child<QListWidget>(studio.pane, "library");
    const QRect row = library.visualItemRect(library.item(2));
    QTest::mouseClick(library.viewport(), Qt::LeftButton, {}, row.center());
    REQUIRE(library.currentRow() == 2);
    for (const Qt::CheckState state : {Qt::Checked, Qt::Unchecked}) {
        QTest::mouseClick(library.viewport(), Qt::LeftButton, {}, {row.left() + 14, row.center().y()});
        CHECK(library.item(2)->checkState() == state);
    }
}

TEST_CASE("The level open in the editor can be the goal") {
    Studio studio;
    child<QComboBox>(studio.pane, "goal").setCurrentIndex(1);
    studio.expand();
    CHECK(child<QLabel>(studio.pane, "searchSummary").text().startsWith("Matched to the level that was open"));
    CHECK(studio.graph().player() != kNoNode);
}

TEST_CASE("A game is played from the keyboard, and its rules light up") {
    Studio studio;
    const std::size_t routeLength = studio.trial().route.size();
    play::PlayView& view = studio.play.view();
    studio.click("play");
    const float start = view.world()->hero().x;
    QTest::keyPress(&view, Qt::Key_Right);
    for (int tick = 0; tick < 8; ++tick) {
        view.advance();
    }
    CHECK(view.world()->hero().x > start);
    REQUIRE(studio.rules.item(1)->text().startsWith("When Right is held"));
    CHECK(eventually([&] { return studio.rules.item(1)->data(Qt::UserRole).toDouble() > 0; }));
    QTest::keyClick(&view, Qt::Key_Escape);
    REQUIRE(view.world() == nullptr);

    studio.click("watch");
    for (std::size_t tick = 0; tick < routeLength; ++tick) {
        view.advance();
    }
    CHECK(view.world()->outcome() == play::Outcome::Won);
}

TEST_CASE("The canvas filters, finds, drags, zooms and compares") {
    Studio studio;
    GraphCanvas& canvas = studio.canvas;
    canvas.grab();
    const int bundles = canvas.tally().total;
    studio.click("show D");
    canvas.grab();
    CHECK(canvas.tally().total < bundles);

    QTest::keyClicks(&child<QLineEdit>(studio.pane, "nodeSearch"), "frog");
    QTest::keyClick(&child<QLineEdit>(studio.pane, "nodeSearch"), Qt::Key_Return);
    REQUIRE(canvas.selected() != kNoNode);
    CHECK(studio.graph().nodes[canvas.selected()].name == "Frog");

    const QPoint from = canvas.positionOf(canvas.selected());
    QTest::mousePress(&canvas, Qt::LeftButton, {}, from);
    QTest::mouseMove(&canvas, from + QPoint(30, 20));
    QTest::mouseRelease(&canvas, Qt::LeftButton, {}, from + QPoint(30, 20));
    CHECK(canvas.positionOf(canvas.selected()) == from + QPoint(30, 20));
    const double zoom = canvas.zoom();
    QTest::keyClick(&canvas, Qt::Key_Plus);
    CHECK(canvas.zoom() > zoom);

    child<QToolButton>(studio.pane, "compare").menu()->actions().at(1)->trigger();
    CHECK(child<GraphCanvas>(studio.pane, "comparedCanvas").isVisible());
}

TEST_CASE("Commands have keys, and are offered only while they can be done") {
    Studio studio;
    const auto offers = [&](const char* action) { return child<QAction>(studio.pane, action).isEnabled(); };
    CHECK_FALSE(offers("keepAction"));
    CHECK_FALSE(offers("searchAgainAction"));
    CHECK_FALSE(offers("closeGame"));
    CHECK_FALSE(offers("useStandIn"));
    studio.trial();
    studio.canvas.setFocus();
    QTest::keyClick(&studio.canvas, Qt::Key_F7);
    CHECK(studio.play.view().isWatching());
    QTest::keyClick(studio.pane.focusWidget(), Qt::Key_F5);
    CHECK(studio.play.view().world() == nullptr);
    QTest::keyClick(studio.pane.focusWidget(), Qt::Key_PageDown, Qt::ControlModifier);
    CHECK(studio.graph().name == "Mr. Rescue");

    const QPoint expand = child<QWidget>(studio.pane, "expand").mapTo(&studio.pane, QPoint());
    studio.expand();
    studio.trial();
    CHECK(child<QWidget>(studio.pane, "expand").mapTo(&studio.pane, QPoint()) == expand);
    CHECK(offers("keepAction"));
    REQUIRE(eventually([&] { return !studio.pane.isSearching(); }));
    studio.click("dismissProposals");
    CHECK_FALSE(studio.pane.document().isProposal());
    CHECK(studio.pane.findChild<ProposalBar*>()->isHidden());
}

TEST_CASE("A game's file stays in the library until it is closed") {
    const test::TempFolder folder;
    saveGame(folder / "mine.game", loadNamed("platformer"));
    const auto librarySize = [] { return std::make_unique<Studio>()->pane.documents().size(); };
    Studio().pane.open(folder / "mine.game");
    CHECK(librarySize() == 5);
    {
        Studio studio;
        studio.pane.open(folder / "mine.game");
        child<QAction>(studio.pane, "closeGame").trigger();
    }
    CHECK(librarySize() == 4);
}

TEST_CASE("A found node's neighbourhood is brought into view") {
    Studio studio;
    auto& search = child<QLineEdit>(studio.pane, "nodeSearch");
    QTest::keyClicks(&search, "rock");
    QTest::keyClick(&search, Qt::Key_Return);
    studio.click("focus-node");
    for (const Offset& edge : studio.graph().nodes.at(studio.canvas.selected()).offsets) {
        CHECK(studio.canvas.rect().contains(studio.canvas.positionOf(edge.to)));
    }
}

TEST_CASE("A compact pane fits a third of the smallest window") {
    Studio studio;
    studio.expand(4);
    studio.pane.setCompact(true);
    CHECK(eventually([&] { return studio.pane.minimumSizeHint().width() <= 400; }));
}

TEST_CASE("A crowded graph is drawn as its strongest bundles") {
    GraphCanvas canvas;
    canvas.setGame(Game::from(bench::crowdedGraph(300, 20'000, 0)), true);
    test::showAndActivate(canvas);
    canvas.select(7);
    canvas.grab();
    CHECK(canvas.tally().total > 15'000);
    CHECK(canvas.tally().drawn <= 200);
}
