#pragma once

#include "core/play/simulation.h"

#include <string>

class QPainter;
class QRectF;

namespace triptych::play {

/// How a game looks while it is played.
class Scene {
public:
    virtual ~Scene() = default;

    /// Comes before the first tick of each life.
    virtual void restart(const Simulation& /*world*/) {}
    /// Runs one tick, and takes from it what the picture needs.
    virtual void step(Simulation& world, Buttons buttons) { world.step(buttons); }
    virtual void paint(QPainter& painter, const Simulation& world, const QRectF& box) = 0;
    /// Why a life ended as it did, if the game can say.
    virtual std::string causeOfEnd(const Simulation& /*world*/) const { return {}; }
};

} // namespace triptych::play
