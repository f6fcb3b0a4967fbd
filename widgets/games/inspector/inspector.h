#pragma once

#include "core/games/expansion/appraisal.h"
#include "core/games/explain/evidence.h"

#include <QWidget>

class QLabel;
class QLineEdit;
class QTabWidget;
class QToolButton;

namespace triptych::games {

class AboutView;
class LevelEdgesView;
class PairingView;
class RuleList;
class SourcesView;

/// Explains the selected node or, with none, the whole game.
class Inspector : public QWidget {
    Q_OBJECT

public:
    explicit Inspector(QWidget* parent = nullptr);

    void showGame(const Game& game, const std::optional<Appraisal>& appraisal);
    /// With a difference, it lists only the rules that differ.
    void showNode(const Game& game, NodeId node, bool isEditable, const Difference* difference = nullptr);
    /// Lights the rules on show; `glow` is by node, then rule.
    void setGlow(const std::vector<std::vector<float>>& glow);
    bool showsWholeGame() const { return node_ == kNoNode; }
    void showRules();
    /// Selects it, if it is among those on show.
    void showRule(RuleRef rule);

Q_SIGNALS:
    void edited(const QString& text, const triptych::games::Game& game, const QString& gesture = {});
    /// kNoNode stands for the whole game.
    void nodeChosen(triptych::games::NodeId node);

private:
    void showTitle(const Game& game, NodeId node, bool isEditable);
    void rename();

    Game game_;
    NodeId node_ = kNoNode;
    QLabel* picture_;
    QLineEdit* name_;
    QLabel* subtitle_;
    QToolButton* back_;
    QTabWidget* gameTabs_;
    AboutView* about_;
    PairingView* pairing_;
    QTabWidget* tabs_;
    RuleList* rules_;
    LevelEdgesView* levelEdges_;
    SourcesView* sources_;
};

} // namespace triptych::games
