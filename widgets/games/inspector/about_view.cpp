#include "widgets/games/inspector/about_view.h"

#include "core/games/expansion/edits.h"
#include "core/games/explain/description.h"
#include "core/games/explain/wording.h"
#include "core/games/graph/conflicts.h"
#include "widgets/common/theme.h"
#include "widgets/render/games/game_html.h"

#include <QEvent>

namespace triptych::games {
namespace {

constexpr const char* kResolveLink = "resolve";

QString heading(const QString& text, const QColor& colour = currentTheme().text) {
    return QString("<p style='margin:9px 0 3px 0; color:%1'><b>%2</b></p>").arg(colour.name(), text);
}

QString withLink(std::string_view text, RuleRef rule) {
    return QString("<p style='margin:0 0 5px 0'>%1 <a href='%2/%3'>%4</a></p>")
        .arg(html::escaped(text), QString::number(rule.node), QString::number(rule.rule), AboutView::tr("Show"));
}

QString contradictions(const GameGraph& game) {
    QString text;
    for (const Conflict& conflict : conflictsOf(game)) {
        text += withLink(conflict.sentence, conflict.second);
    }
    return text.isEmpty() ? text
                          : heading(AboutView::tr("Rules that contradict each other"), currentTheme().warning) + text +
                                QString("<p style='margin:0'><a href='%1'>%2</a></p>")
                                    .arg(kResolveLink, AboutView::tr("Drop one of each pair"));
}

QString assumptions(const GameGraph& game) {
    QString text;
    for (NodeId node = 0; node < game.nodeCount(); ++node) {
        for (int index = 0; index < std::ssize(game.nodes[node].rules); ++index) {
            if (Rule rule = game.rule({node, index}); std::exchange(rule.assumed, false)) {
                text += withLink(realSentence(game, node, rule), {node, index});
            }
        }
    }
    return text.isEmpty() ? text : heading(AboutView::tr("Assumed, not seen on film")) + text;
}

} // namespace

AboutView::AboutView(QWidget* parent) : QLabel(parent) {
    setObjectName("overview");
    setTextFormat(Qt::RichText);
    setTextInteractionFlags(Qt::TextBrowserInteraction);
    setWordWrap(true);
    setAlignment(Qt::AlignTop);
    setContentsMargins(0, 8, 4, 0);
    setStyleSheet("font-size: 12px;");
    connect(this, &QLabel::linkActivated, this, &AboutView::follow, Qt::QueuedConnection); // It may replace the text.
}

void AboutView::showGame(const Game& game, const std::optional<Appraisal>& appraisal) {
    game_ = game;
    appraisal_ = appraisal;
    write();
}

void AboutView::write() {
    const GameGraph& graph = *game_.graph;
    QString text = html::paragraph(describeGame(game_).paragraph) + contradictions(graph);
    if (graph.player() != kNoNode) {
        text += heading(tr("Controls")) + html::controls(graph);
    }
    if (game_.recipe) {
        text += heading(tr("Scores, from 0 to 1")) + (appraisal_ ? html::scores(*appraisal_) : html::paragraph("…")) +
                heading(tr("Parents")) + html::parents(game_);
    }
    text += heading(tr("Its graph")) +
            html::paragraph(tr("%1 things, %L2 edges and %3 rules. Click a picture on the canvas to read that thing’s.")
                                .arg(graph.nodeCount())
                                .arg(graph.edgeCount())
                                .arg(graph.ruleCount())
                                .toStdString());
    if (!graph.report.empty()) {
        text += heading(tr("Learned from video"));
    }
    for (const std::string& line : graph.report) {
        text += html::paragraph(line);
    }
    text += assumptions(graph);
    if (!graph.credit.empty()) {
        text += heading(tr("Credit")) + html::paragraph(graph.credit);
    }
    setText(text);
}

void AboutView::follow(const QString& link) {
    if (link == kResolveLink) {
        Q_EMIT edited(tr("Resolve Contradictions"), withConflictsResolved(game_));
    } else {
        Q_EMIT ruleChosen({link.section('/', 0, 0).toInt(), link.section('/', 1, 1).toInt()});
    }
}

void AboutView::changeEvent(QEvent* event) {
    QLabel::changeEvent(event);
    if (event->type() == QEvent::PaletteChange && game_.graph) {
        write();
    }
}

} // namespace triptych::games
