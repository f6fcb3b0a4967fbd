#pragma once

#include "tests/support/gui.h"
#include "widgets/games/blend/proposal_bar.h"
#include "widgets/games/games_pane.h"
#include "widgets/games/graph/graph_canvas.h"
#include "widgets/games/play/play_panel.h"

#include <QAbstractButton>
#include <QListWidget>

namespace triptych::games {

using test::child;
using test::eventually;

/// The Games pane in a window.
struct Studio {
    Studio() { test::showAndActivate(pane); }

    void click(const char* name) { QTest::mouseClick(&child<QAbstractButton>(pane, name), Qt::LeftButton); }
    void clickNode(NodeId node) { QTest::mouseClick(&canvas, Qt::LeftButton, {}, canvas.positionOf(node)); }
    const GameGraph& graph() { return pane.document().graph(); }
    const Trial& trial() {
        REQUIRE(eventually([&] { return play.trial().has_value(); }));
        return *play.trial();
    }
    /// Expands, and stops once there are this many proposals.
    void expand(int proposals = 1) {
        click("expand");
        REQUIRE(eventually([&] { return pane.findChild<ProposalBar*>()->count() >= proposals; }));
        if (pane.isSearching()) {
            click("expand");
        }
    }

    /// The first row of the rule list that holds this text, or null.
    QListWidgetItem* ruleWith(const QString& text) const { return rules.findItems(text, Qt::MatchContains).value(0); }

    std::optional<levels::Level> sent;
    GamesPane pane{{[] { return levels::levelFromRows({"----oo----------", "M--%%%---g----F-", "XXXXXXX--XXXXXXX"}); },
                    [this](const levels::Level& level, const QString&) { sent = level; }}};
    GraphCanvas& canvas = child<GraphCanvas>(pane, "canvas");
    PlayPanel& play = *pane.findChild<PlayPanel*>();
    QListWidget& rules = child<QListWidget>(pane, "rules");
};

} // namespace triptych::games
