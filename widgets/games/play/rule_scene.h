#pragma once

#include "core/games/graph/game_file.h"
#include "widgets/render/games/level_painter.h"
#include "widgets/render/scene.h"

namespace triptych::games {

/// How brightly each rule is lit, by node and then rule: 1 as it fires, fading to 0.
using RuleGlow = std::vector<std::vector<float>>;

/// The game's own screen, beside the rules that are firing. It shows worlds of a Stage of that game and level.
class RuleScene final : public play::Scene {
public:
    /// `glow` is kept up to date, and must outlive this.
    RuleScene(SharedGraph game, const GameLevel& level, RuleGlow& glow);

    void restart(const play::Simulation& world) override;
    void step(play::Simulation& world, Buttons buttons) override;
    void paint(QPainter& painter, const play::Simulation& world, const QRectF& box) override;
    std::string causeOfEnd(const play::Simulation& world) const override;

private:
    void paintStatus(QPainter& painter, const World& world, const QRectF& screen) const;
    void paintGoalPointer(QPainter& painter, const QRectF& screen, const QTransform& toScreen) const;
    void paintFiring(QPainter& painter, QRectF box) const;

    SharedGraph game_;
    LevelPainter painter_;
    RuleGlow* glow_;
    QRectF goal_; ///< in game pixels
    bool keepsScore_;
};

} // namespace triptych::games
