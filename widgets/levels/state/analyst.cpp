#include "widgets/levels/state/analyst.h"

#include "core/levels/map/roles.h"
#include "core/levels/rating/explanation.h"
#include "core/levels/rating/judgement.h"
#include "core/levels/rating/reasons.h"
#include "core/levels/rating/remembering_rater.h"

#include <numeric>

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
    for (const Worker* worker : {&rating_, &solving_, &simulating_, &refining_, &explainer_}) {
        connect(worker, &Worker::failed, this, &Analyst::failed);
    }
}

template <typename Part, typename Work>
void Analyst::workOut(Worker& worker, std::optional<Part> Analysis::* part, Work work) {
    worker.run([map = map_, work = std::move(work)](const Job& job) { return work(flatten(map), job); },
               [this, part](Part result) {
                   analysis_.*part = std::move(result);
                   refine();
                   Q_EMIT changed();
               });
}

void Analyst::analyse(const Map& map) {
    map_ = map;
    analysis_ = {};
    simulating_.cancel();
    refining_.cancel();
    isRefining_ = false;
    explainer_.cancel();
    solving_.cancel();
    if (rater_) {
        workOut(rating_, &Analysis::rating,
                [keptAlive = rater_, memory = memory_, last = lastPlayed_](const Level& level, const Job& job) {
                    Rating quick = rate(level, *memory, job);
                    return last && last->holdsFor(level.tiles) ? refined(std::move(quick), last->evidence, *memory)
                                                               : withReasons(std::move(quick), level, *memory);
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
        return simulate(level, *player, {.skill = skill, .runs = kGaugeRuns}, job);
    });
}

void Analyst::refine() {
    const auto& [rating, solution, simulation, contributions] = analysis_;
    if (!rating || !solution || !simulation || std::exchange(isRefining_, true)) {
        return;
    }
    const auto played = *simulation && skill_ == kGaugeSkill ? std::optional(**simulation) : std::nullopt;
    refining_.run(
        [map = map_, route = *solution, played, rater = rater_, player = player_](const Job& job) {
            const Level level = flatten(map);
            return std::pair(judge(level, route, *rater, *player, played ? &*played : nullptr, job), level.tiles);
        },
        [this](std::pair<Rating, TileGrid> result) {
            auto& [full, tiles] = result;
            lastPlayed_ = full.evidence ? std::make_shared<Precedent>(std::move(tiles), *full.evidence) : nullptr;
            analysis_.rating = std::move(full);
            Q_EMIT changed();
        });
}

bool Analyst::Precedent::holdsFor(const TileGrid& edited) const {
    constexpr int kMostChanges = 100;
    return edited.area() == tiles.area() &&
           std::transform_reduce(tiles.values().begin(), tiles.values().end(), edited.values().begin(), 0, std::plus(),
                                 std::not_equal_to()) <= kMostChanges;
}

void Analyst::explain() {
    if (explaining_ && rater_ && !analysis_.contributions) {
        workOut(explainer_, &Analysis::contributions,
                [rater = rater_](const Level& level, const Job& job) { return contributions(level, *rater, job); });
    }
}

} // namespace triptych::levels
