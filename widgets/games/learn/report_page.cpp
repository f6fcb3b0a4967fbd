#include "widgets/games/learn/report_page.h"

#include "widgets/common/layout.h"
#include "widgets/common/strings.h"
#include "widgets/common/theme.h"
#include "widgets/games/learn/replay_view.h"
#include "widgets/render/games/level_painter.h"

#include <QLabel>
#include <QScrollArea>

namespace triptych::games {
namespace {

void showLevel(QLabel& label, const GameGraph& game, const GameLevel& level) {
    constexpr QSize kRoom{880, 130};
    QPixmap picture = QPixmap::fromImage(
        LevelPainter(game, level)
            .still()
            .scaled(kRoom * label.devicePixelRatio(), Qt::KeepAspectRatio, Qt::SmoothTransformation));
    picture.setDevicePixelRatio(label.devicePixelRatio());
    label.setPixmap(level.columns > 0 ? picture : QPixmap());
}

} // namespace

ReportPage::ReportPage(QWidget* parent)
    : QTabWidget(parent), report_(new QLabel), filmed_(new QLabel), sampled_(new QLabel), replay_(new ReplayView) {
    report_->setObjectName("report");
    report_->setTextFormat(Qt::RichText);
    report_->setWordWrap(true);
    report_->setTextInteractionFlags(Qt::TextSelectableByMouse);
    auto* content = new QWidget;
    content->setLayout(stacked({report_, headingLabel(tr("The map, stitched from the film")), filmed_,
                                headingLabel(tr("A new level, sampled from what was learned")), sampled_, Stretch()},
                               {.margins = QMargins(0, 10, 0, 0)}));
    auto* area = new QScrollArea;
    area->setWidgetResizable(true);
    area->setWidget(content);
    setDocumentMode(true);
    addTab(area, tr("Report"));
    addTab(replay_, tr("Replay"));
}

void ReportPage::setFindings(const Findings& findings) {
    const GameGraph& graph = findings.learned.graph;
    QString html =
        "<p><b>" +
        tr("%1 things, %L2 edges and %3 rules.").arg(graph.nodeCount()).arg(graph.edgeCount()).arg(graph.ruleCount()) +
        "</b></p>";
    for (const std::string& line : graph.report) {
        html += "<p style='margin:0 0 4px 0'>" + toQt(line).toHtmlEscaped() + "</p>";
    }
    report_->setText(html);
    showLevel(*filmed_, graph, std::ranges::max(findings.learned.filmedLevels, {}, [](const GameLevel& level) {
        return level.placements.size();
    }));
    showLevel(*sampled_, graph, findings.sampled);
    replay_->setReplay(findings.footage, findings.replay);
    setCurrentIndex(0);
}

} // namespace triptych::games
