#include "core/io/files.h"
#include "tests/support/files.h"
#include "tests/widgets/games/studio.h"
#include "widgets/games/blend/blend_map.h"
#include "widgets/games/inspector/rule_dialog.h"
#include "widgets/games/inspector/rule_rows.h"

#include <QLabel>
#include <QMenu>
#include <QRegularExpression>
#include <QTabBar>
#include <QToolButton>

using namespace triptych;
using namespace triptych::games;

namespace {

/// Follows docs/games-tutorial.md, and keeps the words that the pane shows on the way.
struct Student : Studio {
    NodeId open(std::string_view name) {
        const auto node =
            static_cast<NodeId>(std::ranges::find(graph().nodes, name, &Node::name) - graph().nodes.begin());
        REQUIRE(node < graph().nodeCount());
        clickNode(node);
        look();
        return node;
    }

    void look() {
        canvas.grab();
        seen << canvas.tally().verbs << about();
        for (int row = 0; row < rules.count(); ++row) {
            const QListWidgetItem* item = rules.item(row);
            seen << item->text() << item->data(Qt::AccessibleDescriptionRole).toString();
        }
        for (const Node& node : graph().nodes) {
            seen << QString::fromStdString(node.name);
        }
        for (const auto* button : pane.findChildren<QAbstractButton*>()) {
            seen << button->text();
        }
        for (const auto* action : pane.findChildren<QAction*>()) {
            seen << action->text().remove('&');
        }
        for (const auto* tabs : pane.findChildren<QTabBar*>()) {
            for (int tab = 0; tab < tabs->count(); ++tab) {
                seen << tabs->tabText(tab);
            }
        }
    }

    /// All that a section has in bold or in quotation marks must have been seen since the last one.
    void finish(int section) {
        look();
        const QString page = QString::fromStdString(readFile(test::fixturePath("../docs/games-tutorial.md")));
        const QString text = page.section("\n## ", section, section).simplified();
        const QString shown = std::exchange(seen, {}).join('\n');
        auto quotations = QRegularExpression(R"(\*\*(.+?)\*\*|“(.+?)”)").globalMatch(text);
        CHECK(quotations.hasNext());
        while (quotations.hasNext()) {
            const QRegularExpressionMatch match = quotations.next();
            const QString words = match.captured(match.lastCapturedIndex());
            CAPTURE(section, words.toStdString(), about().left(600).toStdString());
            CHECK(shown.contains(words));
        }
    }

    QString about() { return child<QLabel>(pane, "overview").text(); }

    QStringList seen;
};

} // namespace

TEST_CASE_METHOD(Student, "The tutorial is true of its own blend") {
    for (const char* name : {"Seahorse", "Blob", "Rock"}) {
        open(name);
    }
    finish(1);

    const float jump = measureAbilities(graph()).jumpHeight;
    CHECK(about().contains("shoot"));
    child<QAction>(pane, "nextGame").trigger();
    REQUIRE(graph().name == "Mr. Rescue");
    CHECK(measureAbilities(graph()).jumpHeight < jump / 2);
    CHECK(about().contains(QRegularExpression("climbs[^.]*survives several hits")));
    seen << "Mr. Rescue";
    finish(2);

    expand();
    CHECK(trial().playable);
    CHECK(about().contains(QRegularExpression("climbs[^.;]* like Mr. Rescue")));
    finish(3);

    const std::string player = graph().nodes[graph().player()].name;
    open(player);
    const int falling = rules.row(ruleWith("Falling"));
    bool hasMeanGravity = false;
    for (int row = falling + 1; !rules.item(row)->data(RuleRowDelegate::IsHeading).toBool(); ++row) {
        hasMeanGravity |= rules.item(row)->text().contains("tiles/s² downward") &&
                          rules.item(row)->data(RuleRowDelegate::History).toString().contains("weighted mean");
    }
    CHECK(hasMeanGravity);
    const QList<QAction*> parents = child<QToolButton>(pane, "difference").menu()->actions();
    parents.first()->trigger();
    CHECK(differenceFrom(pane.document().game(), 0).nodes[open("Ladder")].isNew);
    parents.last()->trigger();
    finish(4);

    auto& map = child<BlendMap>(pane, "blendMap");
    QTest::mouseClick(&map, Qt::LeftButton, {}, map.positionOf({1, 0}).toPoint());
    canvas.select(kNoNode);
    look();
    pane.document().undoStack().undo();
    open(player);
    QTimer::singleShot(0, [&] { pane.findChild<RuleDialog*>()->accept(); });
    child<QAction>(pane, "addRule").trigger();
    canvas.select(kNoNode);
    finish(5);
    finish(6);
    finish(7);
}
