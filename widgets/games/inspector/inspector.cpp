#include "widgets/games/inspector/inspector.h"

#include "core/games/expansion/edits.h"
#include "core/games/expansion/invention.h"
#include "widgets/common/strings.h"
#include "widgets/common/theme.h"
#include "widgets/games/inspector/level_edges_view.h"
#include "widgets/games/inspector/rule_list.h"
#include "widgets/games/inspector/sources_view.h"
#include "widgets/render/games/portrait.h"

#include <QGridLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPainter>
#include <QScrollArea>
#include <QTabWidget>

namespace triptych::games {
namespace {

enum Tab : std::uint8_t { RulesTab, LevelsTab, SourcesTab };

/// Ends in an ellipsis when its text is too long, until it is edited.
class TitleBox : public QLineEdit {
protected:
    void paintEvent(QPaintEvent* event) override {
        const QRect room = rect().adjusted(4, 0, -4, 0);
        if (hasFocus() || fontMetrics().horizontalAdvance(text()) <= room.width()) {
            QLineEdit::paintEvent(event);
        } else {
            QPainter(this).drawText(room, Qt::AlignVCenter,
                                    fontMetrics().elidedText(text(), Qt::ElideRight, room.width()));
        }
    }
};

QScrollArea* scrolling(QWidget* content, const QString& name) {
    auto* area = new QScrollArea;
    area->setAccessibleName(name);
    area->setWidgetResizable(true);
    area->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    area->setWidget(content);
    return area;
}

QString paragraph(const QString& text) {
    return "<p style='margin:0 0 7px 0'>" + text.toHtmlEscaped() + "</p>";
}
QString heading(const QString& text) {
    return "<p style='margin:6px 0 3px 0'><b>" + text + "</b></p>";
}

QString overviewOf(const Game& game) {
    const GameGraph& graph = *game.graph;
    QString html = paragraph(
        Inspector::tr("Each picture on the canvas is one thing in the game. Its edges say how it behaves and where it "
                      "turns up in levels. Click one to read them."));
    if (game.recipe) {
        html += heading(Inspector::tr("A blend"));
        const std::vector<int> taken = rulesTakenFrom(*game.recipe);
        QStringList shares;
        for (const auto& [source, count] : std::views::zip(game.recipe->sources, taken)) {
            shares << Inspector::tr("%1 of %2’s %3")
                          .arg(QString::number(count), toQt(source->name), QString::number(source->ruleCount()));
        }
        html += paragraph(Inspector::tr("Its %1 rules come from %2. Those that did the same job were merged into one.")
                              .arg(graph.ruleCount())
                              .arg(QLocale(QLocale::English).createSeparatedList(shares)));
        const Abilities can = measureAbilities(graph);
        html += paragraph(Inspector::tr("Its player runs at %1 tiles a second, and jumps %2 tiles high and %3 far.")
                              .arg(can.topSpeed, 0, 'f', 1)
                              .arg(can.jumpHeight, 0, 'f', 1)
                              .arg(can.jumpLength, 0, 'f', 1));
        html += paragraph(Inspector::tr(
            "The small pictures beside a node are its parents. Its Sources tab says what it took from each."));
    }
    if (!graph.report.empty()) {
        html += heading(Inspector::tr("Learned from video"));
    }
    for (const std::string& line : graph.report) {
        html += paragraph(toQt(line));
    }
    if (!graph.credit.empty()) {
        html += heading(Inspector::tr("Credit")) + paragraph(toQt(graph.credit));
    }
    return html;
}

} // namespace

Inspector::Inspector(QWidget* parent)
    : QWidget(parent), picture_(new QLabel), name_(new TitleBox), subtitle_(mutedLabel()), overview_(new QLabel),
      overviewFrame_(scrolling(overview_, tr("About this game"))), tabs_(new QTabWidget), rules_(new RuleList),
      levelEdges_(new LevelEdgesView), sources_(new SourcesView) {
    setMinimumWidth(280);
    name_->setObjectName("inspectedName");
    name_->setAccessibleName(tr("Name"));
    name_->setStyleSheet("QLineEdit { font-size: 15px; font-weight: 600; padding: 1px; }"
                         "QLineEdit:!focus:!hover { border-color: transparent; background: transparent; }");
    subtitle_->setIndent(4);
    overview_->setObjectName("overview");
    overview_->setTextFormat(Qt::RichText);
    overview_->setWordWrap(true);
    overview_->setAlignment(Qt::AlignTop);
    overview_->setStyleSheet("font-size: 12px;");
    tabs_->setObjectName("inspectorTabs");
    tabs_->addTab(rules_, tr("Rules"));
    tabs_->addTab(scrolling(levelEdges_, tr("Where it turns up in levels")), tr("In levels"));
    tabs_->addTab(scrolling(sources_, tr("What it was made from")), tr("Sources"));

    auto* layout = new QGridLayout(this);
    layout->setContentsMargins(10, 10, 10, 4);
    layout->setVerticalSpacing(2);
    layout->addWidget(picture_, 0, 0, 2, 1);
    layout->addWidget(name_, 0, 1);
    layout->addWidget(subtitle_, 1, 1);
    layout->setRowMinimumHeight(2, 6);
    layout->addWidget(overviewFrame_, 3, 0, 1, 2);
    layout->addWidget(tabs_, 3, 0, 1, 2);
    layout->setRowStretch(3, 1);

    connect(name_, &QLineEdit::editingFinished, this, &Inspector::rename);
    connect(rules_, &RuleList::edited, this,
            [this](const QString& text, const Game& game) { Q_EMIT edited(text, game); });
    connect(sources_, &SourcesView::edited, this, &Inspector::edited);
}

void Inspector::showNode(const Game& game, NodeId node, bool isEditable) {
    const bool isAnotherNode = node != node_;
    game_ = game;
    node_ = node;
    const GameGraph& graph = *game.graph;
    picture_->setPixmap(portrait(graph, node == kNoNode ? graph.player() : node, 48, devicePixelRatio()));
    name_->setText(toQt(node == kNoNode ? graph.name : graph.nodes[node].name));
    name_->setCursorPosition(0);
    name_->setToolTip(plainToolTip(name_->text()));
    name_->setReadOnly(!isEditable);
    overviewFrame_->setVisible(node == kNoNode);
    tabs_->setVisible(node != kNoNode);
    if (node == kNoNode) {
        subtitle_->setText(
            tr("%1 nodes · %L2 edges · %3 rules").arg(graph.nodeCount()).arg(graph.edgeCount()).arg(graph.ruleCount()));
        overview_->setText(overviewOf(game));
        return;
    }
    const Node& shown = graph.nodes[node];
    const QString role = shown.guessed ? tr("%1, by a guess: never touched on film").arg(toQt(roleName(shown.role)))
                                       : toQt(roleName(shown.role));
    subtitle_->setText(isEditable ? role : tr("%1 of %2").arg(toQt(roleName(shown.role)), toQt(graph.name)));
    tabs_->setTabText(RulesTab, tr("Rules (%1)").arg(shown.rules.size()));
    tabs_->setTabVisible(SourcesTab, game.recipe != nullptr);
    if (isAnotherNode && tabs_->currentIndex() != SourcesTab && (shown.rules.empty() || shown.shapes.empty())) {
        tabs_->setCurrentIndex(shown.rules.empty() ? LevelsTab : RulesTab);
    }
    rules_->showNode(game, node, isEditable);
    levelEdges_->showNode(game, node);
    sources_->setEnabled(isEditable);
    if (game.recipe) {
        sources_->showNode(game, node);
    }
}

void Inspector::setGlow(const std::vector<std::vector<float>>& glow) {
    const bool isLit = !name_->isReadOnly() && node_ >= 0 && node_ < std::ssize(glow);
    rules_->setGlow(isLit ? std::span<const float>(glow[node_]) : std::span<const float>());
}

void Inspector::showRules() {
    tabs_->setCurrentIndex(RulesTab);
}

void Inspector::rename() {
    const std::string name = name_->text().trimmed().toStdString();
    const std::string& old = node_ == kNoNode ? game_.graph->name : game_.graph->nodes[node_].name;
    if (name.empty() || name == old) {
        name_->setText(toQt(old));
    } else {
        Q_EMIT edited(tr("Rename"), node_ == kNoNode ? withName(game_, name) : withNodeRenamed(game_, node_, name));
    }
}

} // namespace triptych::games
