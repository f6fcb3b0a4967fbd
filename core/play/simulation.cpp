#include "core/play/simulation.h"

namespace triptych::play {

void Arena::finishAtExit(bool atAnyHeight) {
    constexpr int kOpenAirRows = 64; // Beyond the top and bottom edges, when nothing ends the line.
    const int x = ends_.exit.x;
    int top = ends_.exit.y;
    int bottom = top + 1;
    while (top > -kOpenAirRows && (atAnyHeight || !blocks(surfaces_.at({x, top - 1})))) {
        --top;
    }
    while (bottom < surfaces_.height() + kOpenAirRows && (atAnyHeight || !carries(surfaces_.at({x, bottom})))) {
        ++bottom;
    }
    finishLine_ = {x, top, 1, bottom - top};
}

std::vector<Cell> Arena::winningCells() const {
    std::vector<Cell> cells = extras_.otherExits;
    finishLine_.forEach([&](Cell cell) { cells.push_back(cell); });
    return cells;
}

std::vector<Position> Simulation::replay(std::span<const Buttons> inputs) {
    std::vector<Position> path{hero().position()};
    for (auto buttons = inputs.begin(); buttons != inputs.end() && running(); ++buttons) {
        step(*buttons);
        path.push_back(hero().position());
    }
    return path;
}

void Simulation::hold(Buttons buttons, int ticks) {
    for (; ticks > 0 && running(); --ticks) {
        step(buttons);
    }
}

} // namespace triptych::play
