#include "core/games/expansion/blend_space.h"
#include "core/games/expansion/edits.h"
#include "core/games/graph/conflicts.h"
#include "core/io/files.h"
#include "core/io/xml.h"
#include "tests/core/games/toy_blend.h"
#include "tests/support/files.h"
#include "tests/widgets/games/studio.h"
#include "widgets/games/blend/blend_map.h"
#include "widgets/games/blend/proposal_card.h"
#include "widgets/games/graph/graph_browser.h"
#include "widgets/games/inspector/rule_dialog.h"
#include "widgets/games/inspector/rule_rows.h"
#include "widgets/render/games/game_report.h"

#include <QComboBox>
#include <QDoubleSpinBox>
#include <QLabel>
#include <QMenu>
#include <QPainter>
#include <QSlider>
#include <QToolButton>
#include <QTreeWidget>
#include <catch2/catch_approx.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

using namespace triptych;
using namespace triptych::games;
using Catch::Matchers::ContainsSubstring;

namespace {

GameLevel thornyLevel() {
    return toy::level({"--------------------", "--------------------", "M---^^^--B----------", "XXXXXXXXXXXXXXXXXXXX"});
}

/// The pane, open on a game in thornyLevel().
struct ToyStudio : Studio {
    explicit ToyStudio(const Game& game = withConflictsResolved(toy::blend())) {
        saveWithSession(folder / "toy.game", {game, {.level = thornyLevel()}});
        pane.open(folder / "toy.game");
    }
    QString about() { return child<QLabel>(pane, "overview").text(); }
    void showDifferenceFrom(int parent) {
        child<QToolButton>(pane, "difference").menu()->actions().at(parent)->trigger();
    }

    test::TempFolder folder;
};

} // namespace

TEST_CASE("A drag across the map is one step to undo, and loses nothing, even through a file") {
    ToyStudio studio;
    const GameGraph before = studio.graph();
    auto& map = child<BlendMap>(studio.pane, "blendMap");
    REQUIRE(eventually([&] { return !map.territories().empty(); }));
    const QPoint home = map.positionOf(pointOf(*studio.pane.document().game().recipe)).toPoint();
    const QPoint plain = map.positionOf({0, 1}).toPoint();
    CHECK(studio.about().contains("climbs"));

    QTest::mousePress(&map, Qt::LeftButton, {}, home);
    QTest::mouseMove(&map, (home + plain) / 2);
    QTest::mouseMove(&map, plain);
    QTest::mouseRelease(&map, Qt::LeftButton, {}, plain);
    CHECK(studio.pane.document().undoStack().count() == 1);
    CHECK(studio.about().contains("Unlike Rich, it never climbs"));

    studio.pane.document().saveAs(studio.folder / "corner.game");
    GameDocument reopened(loadWithSession(studio.folder / "corner.game"), {});
    reopened.moveTo(pointOf(*reopened.home()), {});
    CHECK(reopened.graph().nodes == before.nodes);

    QTest::mouseDClick(&map, Qt::LeftButton, {}, home);
    CHECK(eventually([&] { return studio.play.view().world() != nullptr; }));
}

TEST_CASE("A map of three parents puts the blend where the pointer is") {
    Blend three = *toy::blend().recipe;
    three.sources.push_back(three.sources.back());
    three.nodes[toy::Hero].terms.push_back({2, toy::Hero, 0.6F});
    ToyStudio studio(Game::from(three));
    auto& map = child<BlendMap>(studio.pane, "blendMap");
    REQUIRE(eventually([&] { return !map.territories().empty(); }));
    const std::vector<float> wanted{0.2F, 0.3F, 0.5F};
    QTest::mouseClick(&map, Qt::LeftButton, {}, map.positionOf(wanted).toPoint());
    for (const auto& [got, share] : std::views::zip(pointOf(*studio.pane.document().game().recipe), wanted)) {
        CHECK(got == Catch::Approx(share).margin(0.02));
    }
}

TEST_CASE("The canvas and its exported figure show only what differs, with verbs and a title") {
    ToyStudio studio(withName(withConflictsResolved(toy::blend()), "<Mine> & yours"));
    studio.canvas.grab();
    CHECK(studio.canvas.tally().verbs.contains("collects"));
    studio.showDifferenceFrom(0);
    studio.canvas.grab();
    CHECK(studio.canvas.shows(toy::Walker));
    CHECK_FALSE(studio.canvas.shows(toy::Coin));
    CHECK_FALSE(studio.canvas.tally().verbs.contains("collects"));
    studio.clickNode(toy::Walker);
    CHECK(studio.ruleWith("upward") != nullptr);
    CHECK(studio.ruleWith("turns round") == nullptr);

    studio.click("show G");
    exportFigures(studio.pane.findChild<GraphBrowser*>()->figures(), studio.folder / "view.svg");
    const std::string svg = readFile(studio.folder / "view.svg");
    CHECK(parseXml(svg, {}).child("svg").child_value("title") == std::string("<Mine> & yours"));
    CHECK_THAT(svg, ContainsSubstring("What differs from Rich") && ContainsSubstring(">walker<") &&
                        ContainsSubstring("Effects") && !ContainsSubstring(">coin<") && !ContainsSubstring("G shapes"));
}

TEST_CASE("A thing lists the rules about it, which can be changed from there") {
    ToyStudio studio;
    auto& pairing = child<QTreeWidget>(studio.pane, "pairing");
    REQUIRE(pairing.topLevelItemCount() == studio.graph().nodeCount());
    CHECK(pairing.topLevelItem(toy::Coin)->text(2) == "coin");
    Q_EMIT pairing.itemActivated(pairing.topLevelItem(toy::Thorn), 0);
    REQUIRE(studio.canvas.selected() == toy::Thorn);

    QListWidgetItem* harm = studio.ruleWith("When hero touches thorn");
    REQUIRE(harm != nullptr);
    CHECK(harm->data(RuleRowDelegate::History).toString() == "As in Rich.");
    studio.rules.setCurrentItem(harm);
    child<QAction>(studio.pane, "deleteRule").trigger();
    CHECK(studio.rules.count() == 0);
    studio.click("wholeGame");
    CHECK(studio.about().contains("thorn no longer hurts"));
}

TEST_CASE("Contradictions and assumed rules are flagged, and contradictions can be resolved") {
    GameGraph graph = toy::game();
    graph.nodes[toy::Hero].rules.push_back({{when(Fact::Standing), pressed(Button::Jump)}, {{Change::SetY, 3}}});
    graph.nodes[toy::Hero].rules.push_back({{meeting(Fact::LandsOn, toy::Walker)}, {{Change::Hurt, 1}}, true});
    ToyStudio studio;
    CHECK_FALSE(studio.about().contains("contradict"));
    saveGame(studio.folder / "odd.game", Game::from(graph));
    studio.pane.open(studio.folder / "odd.game");
    CHECK(studio.about().contains("Rules that contradict each other"));
    CHECK(studio.about().contains("Assumed, not seen on film"));

    studio.clickNode(toy::Hero);
    CHECK(studio.ruleWith("tiles/s upward")->data(RuleRowDelegate::Warning).toString().startsWith("Contradicts"));
    CHECK(studio.ruleWith("lands on walker")->data(RuleRowDelegate::Warning).toString().startsWith("Assumed"));
    studio.click("wholeGame");
    Q_EMIT child<QLabel>(studio.pane, "overview").linkActivated("resolve");
    CHECK(eventually([&] { return conflictsOf(studio.graph()).empty(); }));
}

TEST_CASE("A death names its rule") {
    ToyStudio studio;
    play::PlayView& view = studio.play.view();
    studio.click("play");
    QTest::keyPress(&view, Qt::Key_Right);
    for (int tick = 0; tick < 1000 && view.world()->running(); ++tick) {
        view.advance();
    }
    REQUIRE(view.world()->outcome() == play::Outcome::Killed);
    const QString rule = studio.rules.currentItem()->text();
    CHECK(rule.startsWith("When hero touches"));
    CHECK(child<QLabel>(view, "cause").text() == "By this rule: " + rule);
}

TEST_CASE("A level that is not playable says why, and where") {
    ToyStudio studio;
    std::vector<std::string> rows(10, "------------X-------");
    rows.insert(rows.end(), {"M-----------X-------", "XXXXXXXXXXXXXXXXXXXX"});
    saveWithSession(studio.folder / "wall.game", {Game::from(toy::game()), {.level = toy::level(rows)}});
    studio.pane.open(studio.folder / "wall.game");
    REQUIRE(studio.trial().deadEnd);
    CHECK_THAT(child<QLabel>(studio.pane, "verdict").text().toStdString(),
               ContainsSubstring("Not playable") && ContainsSubstring("column 12") && ContainsSubstring("ring"));
    const QImage shown = studio.play.grab().toImage().convertToFormat(QImage::Format_RGB32);
    CHECK(std::ranges::contains(std::span(reinterpret_cast<const QRgb*>(shown.constBits()), shown.sizeInBytes() / 4),
                                qRgb(0xE5, 0x39, 0x35)));
}

TEST_CASE("Games that the released version saved open, are explained and play") {
    Studio studio;
    for (const char* name : {"blend-v1.game", "released/mr-rescue-v1.game", "released/seahorse-v1.game"}) {
        studio.pane.open(test::fixturePath("core/games/fixtures") / name);
        CHECK(child<QLabel>(studio.pane, "overview").text().contains("tiles a second"));
        CHECK(studio.trial().playable);
        studio.clickNode(studio.graph().player());
        CHECK(studio.ruleWith("tiles/s²") != nullptr);
        child<QAction>(studio.pane, "closeGame").trigger();
    }
}

TEST_CASE("Forms, shields, slopes and goals are drawn") {
    GameLevel level = toy::level({"------", "------", "M--/--", "XXXXXX"});
    level.goal = {4, 0, 2, 1};
    const GameGraph game = toy::richGame();
    const LevelPainter painter(game, level);
    const QImage still = painter.still();
    CHECK(still.pixel(3 * 16 + 1, 2 * 16 + 1) == game.backdrop);
    CHECK(still.pixel(3 * 16 + 14, 2 * 16 + 14) != game.backdrop);
    CHECK(still.pixel(4 * 16 + 1, 14) != game.backdrop);
    CHECK(still.pixel(4 * 16 + 1, 30) == game.backdrop);

    const auto pictureOf = [&](auto change) {
        Body hero{.node = toy::Hero, .x = 16, .y = 48, .halfWidth = 6, .height = 18};
        change(hero);
        QImage image(painter.size(), QImage::Format_RGB32);
        QPainter canvas(&image);
        painter.paint(canvas, {&hero, 1}, 0);
        canvas.end();
        return image;
    };
    const QImage plain = pictureOf([](Body&) {});
    CHECK(pictureOf([](Body& hero) { hero.shield = 8; }) != plain);
    CHECK(pictureOf([](Body& hero) { hero.shield = 12; }) == plain);
    CHECK(plain.pixel(16, 24) == game.backdrop);
    CHECK(pictureOf([](Body& hero) { hero.height += hero.growth = 8; }).pixel(16, 24) != game.backdrop);
}

TEST_CASE("A tall level is shown in strips, from its start") {
    std::vector<std::string> rows(58, "------------");
    rows.insert(rows.end(), {"M-----------", "XXXXXXXXXXXX"});
    const GameGraph game = toy::game();
    const QImage strips = LevelPainter(game, toy::level(rows)).overview({480, 130});
    CHECK(strips.width() > strips.height());
    CHECK(strips.pixel(5 * 16, strips.height() - 4) != game.backdrop);
}

TEST_CASE("The rule dialog offers every word, in tiles and seconds, and changes nothing by itself") {
    const GameGraph game = toy::richGame();
    for (const Rule& rule : game.nodes[toy::Hero].rules) {
        CHECK(RuleDialog(game, toy::Hero, rule).rule() == rule);
    }
    const RuleDialog dialog(game, toy::Hero, {{}, {{Change::SetY, -8}}, true});
    CHECK(dialog.rule().assumed);
    auto* number = dialog.findChild<QDoubleSpinBox*>();
    CHECK(number->value() == -15); // 8 px a tick, at 30 ticks a second and 16 px a tile
    number->setValue(-30);
    CHECK(dialog.rule().effects[0].value == -16);
    auto* phrase = dialog.findChild<QComboBox*>();
    REQUIRE(phrase->count() == std::ssize(changeWords()));
    phrase->setCurrentText("it regains … hit points");
    CHECK(dialog.rule().effects[0] == Effect{Change::Heal, 1});
}

TEST_CASE("A card follows its blend's edits, and the blend reopens with its level, seed and search") {
    const test::TempFolder folder;
    Studio studio;
    studio.expand();
    GameDocument& blend = studio.pane.document();
    const auto& card = child<ProposalCard>(studio.pane, "proposal 0");
    const QString before = card.accessibleDescription();
    CHECK(card.toolTip().contains("Surprise"));
    blend.edit("Rename",
               withName(withRuleAdded(blend.game(), studio.graph().player(), {{}, {{Change::CapX, 0.5F}}}), "Mine"));
    CHECK(card.accessibleName() == "Mine");
    CHECK(card.accessibleDescription() != before);
    blend.undoStack().undo();

    studio.click("newLevel");
    const GameLevel level = studio.trial().level;
    blend.saveAs(folder / "blend.game");
    GameDocument reopened(loadWithSession(folder / "blend.game"), {});
    CHECK(reopened.playtest().seed() == 1);
    CHECK(reopened.playtest().level() == level);
    REQUIRE(reopened.search()->path.size() == blend.search()->path.size());
    for (GameDocument* document : {&blend, &reopened}) {
        document->goToStep(0);
    }
    CHECK(reopened.graph().nodes == blend.graph().nodes);
}

TEST_CASE("A report holds the figures, every rule and the sources, and names stay text") {
    const test::TempFolder folder;
    const Game game = withNodeRenamed(withName(toy::blend(), "</title><script>%1"), toy::Coin, "<b>%2");
    writeReport({game, {.level = thornyLevel()}}, folder / "report.html");
    const QString page = QString::fromStdString(readFile(folder / "report.html"));
    CHECK(page.count("class='figure'") == 4);
    CHECK(page.count("<td width='20%'") == game.graph->ruleCount());
    CHECK(page.contains("their weighted mean is 46.4 tiles/s²"));
    CHECK(page.contains("Conceptual Expansion"));
    CHECK(page.contains("&lt;/title&gt;&lt;script&gt;%1"));
    CHECK_FALSE((page.contains("<script") || page.contains("<b>%2") || page.contains("://")));
}
