#include "widgets/games/library/playtest.h"

#include "core/games/level_model/sampling.h"

namespace triptych::games {
namespace {

bool shareLevelModel(const GameGraph& a, const GameGraph& b) {
    const auto model = [](const Node& node) { return std::tie(node.role, node.shapes, node.offsets, node.counts); };
    return a.direction == b.direction && a.levelRows == b.levelRows &&
           std::ranges::equal(a.nodes, b.nodes, {}, model, model);
}

} // namespace

Playtest::Playtest(Game game, std::uint64_t seed, std::optional<GameLevel> level)
    : game_(std::move(game)), seed_(seed), level_(std::move(level)) {
    connect(&worker_, &Worker::failed, this, [this](const QString& why) {
        if (!trial_) {
            take({.level = level_.value_or(GameLevel()), .verdict = why.toStdString()}, {});
        }
    });
}

void Playtest::start() {
    if (!std::exchange(isStarted_, true)) {
        judge();
    }
}

void Playtest::startFrom(Trial trial, Appraisal appraisal) {
    isStarted_ = true;
    take(std::move(trial), std::move(appraisal));
}

void Playtest::follow(const Game& game, std::optional<Stage> stage) {
    const SharedGraph before = std::exchange(game_, game).graph;
    const bool keepsStage = stage ? *stage == this->stage() : shareLevelModel(*game.graph, *before);
    if (before == game.graph && keepsStage) {
        return;
    }
    if (!keepsStage) {
        seed_ = stage ? stage->seed : seed_;
        level_ = stage ? std::move(stage->level) : std::nullopt;
    }
    const bool playsAlike = keepsStage && level_ && trial_ &&
                            std::ranges::equal(before->nodes, game.graph->nodes, {}, &Node::rules, &Node::rules) &&
                            std::ranges::equal(before->nodes, game.graph->nodes, {}, &Node::picture, &Node::picture);
    if (isStarted_ && !playsAlike) {
        judge();
    }
    if (level_) {
        Q_EMIT stageChanged();
    }
}

void Playtest::sampleAnother() {
    ++seed_;
    level_.reset();
    judge();
}

void Playtest::judge() {
    trial_.reset();
    appraisal_.reset();
    needs_.reset();
    worker_.run(
        [game = game_, seed = seed_, level = level_](const Job& job) {
            Trial trial = level ? judgeLevel(*game.graph, *level) : sampleLevel(*game.graph, seed, job);
            auto appraisal =
                game.recipe ? std::optional(appraise(*game.recipe, *game.graph, trial, job)) : std::nullopt;
            return std::pair(std::move(trial), std::move(appraisal));
        },
        [this](std::pair<Trial, std::optional<Appraisal>> found) {
            take(std::move(found.first), std::move(found.second));
        });
    Q_EMIT changed();
}

void Playtest::take(Trial trial, std::optional<Appraisal> appraisal) {
    trial_ = std::move(trial);
    appraisal_ = std::move(appraisal);
    if (!level_) {
        level_ = trial_->level.columns > 0 ? std::optional(trial_->level) : std::nullopt;
        Q_EMIT stageChanged();
    }
    Q_EMIT changed();
}

void Playtest::findNeeds() {
    if (!trial_ || needs_ || worker_.isBusy()) {
        return;
    }
    worker_.run([game = game_.graph, trial = *trial_](const Job& job) { return needsOf(*game, trial, job); },
                [this](MechanicNames needs) {
                    needs_ = std::move(needs);
                    Q_EMIT changed();
                });
}

} // namespace triptych::games
