#include "widgets/games/inspector/inspector.h"

#include "core/games/expansion/edits.h"
#include "core/games/explain/description.h"
#include "widgets/common/icons.h"
#include "widgets/common/strings.h"
#include "widgets/common/theme.h"
#include "widgets/games/inspector/about_view.h"
#include "widgets/games/inspector/level_edges_view.h"
#include "widgets/games/inspector/pairing_view.h"
#include "widgets/games/inspector/rule_list.h"
#include "widgets/games/inspector/sources_view.h"
#include "widgets/render/games/portrait.h"

#include <QGridLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPainter>
#include <QScrollArea>
#include <QTabBar>
#include <QTabWidget>
#include <QToolButton>

namespace triptych::games {
namespace {

enum Tab : std::uint8_t { RulesTab, LevelsTab, SourcesTab };
constexpr int kPairingTab = 1;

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

} // namespace

Inspector::Inspector(QWidget* parent)
    : QWidget(parent), picture_(new QLabel), name_(new TitleBox), subtitle_(mutedLabel()), back_(new QToolButton),
      gameTabs_(new QTabWidget), about_(new AboutView), pairing_(new PairingView), tabs_(new QTabWidget),
      rules_(new RuleList), levelEdges_(new LevelEdgesView), sources_(new SourcesView) {
    setMinimumWidth(280);
    name_->setObjectName("inspectedName");
    name_->setAccessibleName(tr("Name"));
    name_->setStyleSheet("QLineEdit { font-size: 15px; font-weight: 600; padding: 1px; }"
                         "QLineEdit:!focus:!hover { border-color: transparent; background: transparent; }");
    subtitle_->setIndent(4);
    back_->setObjectName("wholeGame");
    back_->setIcon(icon("level-close"));
    back_->setIconSize({10, 10});
    back_->setAccessibleName(tr("Back to the whole game"));
    back_->setToolTip(back_->accessibleName());
    gameTabs_->setObjectName("gameTabs");
    gameTabs_->addTab(scrolling(about_, tr("About this game")), tr("About"));
    gameTabs_->addTab(pairing_, tr("Pairing"));
    tabs_->setObjectName("inspectorTabs");
    tabs_->addTab(rules_, tr("Rules"));
    tabs_->addTab(scrolling(levelEdges_, tr("Where it turns up in levels")), tr("In levels"));
    tabs_->addTab(scrolling(sources_, tr("What it was made from")), tr("Sources"));

    auto* layout = new QGridLayout(this);
    layout->setContentsMargins(10, 10, 10, 4);
    layout->setVerticalSpacing(2);
    layout->addWidget(picture_, 0, 0, 2, 1);
    layout->addWidget(name_, 0, 1);
    layout->addWidget(back_, 0, 2);
    layout->addWidget(subtitle_, 1, 1, 1, 2);
    layout->setColumnStretch(1, 1);
    layout->setRowMinimumHeight(2, 6);
    layout->addWidget(gameTabs_, 3, 0, 1, 3);
    layout->addWidget(tabs_, 3, 0, 1, 3);
    layout->setRowStretch(3, 1);

    connect(name_, &QLineEdit::editingFinished, this, &Inspector::rename);
    const auto pass = [this](const QString& text, const Game& game) { Q_EMIT edited(text, game); };
    connect(rules_, &RuleList::edited, this, pass);
    connect(about_, &AboutView::edited, this, pass);
    connect(sources_, &SourcesView::edited, this, &Inspector::edited);
    connect(back_, &QToolButton::clicked, this, [this] { Q_EMIT nodeChosen(kNoNode); });
    connect(about_, &AboutView::ruleChosen, this, [this](RuleRef rule) {
        Q_EMIT nodeChosen(rule.node);
        showRule(rule);
    });
    connect(pairing_, &PairingView::nodeChosen, this, [this](NodeId node) {
        Q_EMIT nodeChosen(node);
        tabs_->setCurrentIndex(SourcesTab);
    });
}

void Inspector::showTitle(const Game& game, NodeId node, bool isEditable) {
    const GameGraph& graph = *game.graph;
    const QString name = toQt(node == kNoNode ? graph.name : graph.nodes[node].name);
    // Scores that arrive must not wipe out a name that is being typed.
    if (game.graph != game_.graph || node != node_) {
        name_->setText(name);
        name_->setCursorPosition(0);
    }
    game_ = game;
    node_ = node;
    picture_->setPixmap(portrait(graph, node == kNoNode ? graph.player() : node, 48, devicePixelRatio()));
    name_->setToolTip(plainToolTip(name));
    name_->setReadOnly(!isEditable);
    back_->setVisible(node != kNoNode);
    gameTabs_->setVisible(node == kNoNode);
    tabs_->setVisible(node != kNoNode);
}

void Inspector::showGame(const Game& game, const std::optional<Appraisal>& appraisal) {
    showTitle(game, kNoNode, true);
    subtitle_->setText(game.recipe ? toQt(lineageOf(game)) : tr("Learned from video"));
    about_->showGame(game, appraisal);
    gameTabs_->setTabVisible(kPairingTab, game.recipe != nullptr);
    gameTabs_->tabBar()->setVisible(game.recipe != nullptr);
    if (game.recipe) {
        pairing_->showGame(game);
    }
}

void Inspector::showNode(const Game& game, NodeId node, bool isEditable, const Difference* difference) {
    const bool isAnotherNode = node != node_;
    showTitle(game, node, isEditable);
    const GameGraph& graph = *game.graph;
    const Node& shown = graph.nodes[node];
    const QString role = shown.guessed ? tr("%1, by a guess: never touched on film").arg(toQt(roleName(shown.role)))
                                       : toQt(roleName(shown.role));
    subtitle_->setText(isEditable ? role : tr("%1 of %2").arg(toQt(roleName(shown.role)), toQt(graph.name)));
    rules_->showNode(game, node, isEditable, difference);
    tabs_->setTabText(RulesTab,
                      (difference != nullptr ? tr("Differences (%1)") : tr("Rules (%1)")).arg(rules_->ruleCount()));
    tabs_->setTabVisible(SourcesTab, game.recipe != nullptr);
    if (const bool hasRules = rules_->ruleCount() > 0;
        isAnotherNode && tabs_->currentIndex() != SourcesTab && (!hasRules || shown.shapes.empty())) {
        tabs_->setCurrentIndex(hasRules ? RulesTab : LevelsTab);
    }
    levelEdges_->showNode(game, node);
    sources_->setEnabled(isEditable);
    if (game.recipe) {
        sources_->showNode(game, node);
    }
}

void Inspector::setGlow(const std::vector<std::vector<float>>& glow) {
    rules_->setGlow(name_->isReadOnly() || node_ == kNoNode ? std::span<const std::vector<float>>() : std::span(glow));
}

void Inspector::showRules() {
    tabs_->setCurrentIndex(RulesTab);
}

void Inspector::showRule(RuleRef rule) {
    showRules();
    rules_->select(rule);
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
