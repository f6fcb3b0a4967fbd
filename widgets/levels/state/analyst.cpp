#include "widgets/levels/state/analyst.h"

#include "core/levels/map/roles.h"
#include "core/levels/rating/explanation.h"
#include "core/levels/rating/remembering_rater.h"

namespace triptych::levels {
namespace {

/// The slower parts wait for the hand to pause.
constexpr int kPauseMs = 120;

} // namespace

Analyst::Analyst(QObject* parent) : QObject(parent) {
    pause_.setSingleShot(true);
    pause_.setInterval(kPauseMs);
    connect(&pause_, &QTimer::timeout, this, &Analyst::simulateRuns);
    connect(&pause_, &QTimer::timeout, this, &Analyst::explain);
    // The gauges come first: on two cores, a search beside the rating would delay both it and the window.
    connect(&rating_, &Worker::busyChanged, this, [this](bool isBusy) {
        if (!isBusy) {
            startSolving();
        }
    });
    for (const Worker* worker : {&rating_, &solving_, &simulating_, &explainer_}) {
        connect(worker, &Worker::failed, this, &Analyst::failed);
    }
}

template <typename Part, typename Work>
void Analyst::workOut(Worker& worker, std::optional<Part> Analysis::* part, Work work) {
    worker.run([map = map_, work = std::move(work)](const Job& job) { return work(flatten(map), job); },
               [this, part](Part result) {
                   analysis_.*part = std::move(result);
                   Q_EMIT changed();
               });
}

void Analyst::analyse(const Map& map) {
    map_ = map;
    analysis_ = {};
    simulating_.cancel();
    explainer_.cancel();
    solving_.cancel();
    if (rater_) {
        workOut(rating_, &Analysis::rating, [keptAlive = rater_, memory = memory_](const Level& level, const Job& job) {
            return rate(level, *memory, job);
        });
    } else {
        startSolving();
    }
    pause_.start();
    Q_EMIT changed();
}

void Analyst::setRater(std::shared_ptr<const LevelRater> rater) {
    rater_ = std::move(rater);
    memory_ = rater_ ? std::make_shared<RememberingRater>(*rater_) : nullptr;
    if (!map_.area().empty()) {
        analyse(map_);
    }
}

void Analyst::setSkill(Skill skill) {
    skill_ = skill;
    analysis_.simulation.reset();
    simulateRuns();
    Q_EMIT changed();
}

void Analyst::setExplaining(bool isOn) {
    explaining_ = isOn;
    explain();
}

void Analyst::startSolving() {
    workOut(solving_, &Analysis::solution,
            [](const Level& level, const Job& job) { return solve(level, Thoroughness::Full, job); });
}

void Analyst::simulateRuns() {
    if (!player_) {
        return;
    }
    workOut(simulating_, &Analysis::simulation, [player = player_, skill = skill_](const Level& level, const Job& job) {
        return simulate(level, *player, {.skill = skill, .runs = kRuns}, job);
    });
}

void Analyst::explain() {
    if (explaining_ && rater_ && !analysis_.contributions) {
        workOut(explainer_, &Analysis::contributions,
                [rater = rater_](const Level& level, const Job& job) { return contributions(level, *rater, job); });
    }
}

} // namespace triptych::levels
