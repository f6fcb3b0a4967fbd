#include "models/player/q_learning.h"

#include "core/levels/player/training_ground.h"
#include "models/player/q_network.h"

#include <fmt/format.h>
#include <torch/torch.h>

namespace triptych::levels {
namespace {

constexpr int kLanes = 48;
constexpr int kBatch = 256;
constexpr std::size_t kReplayCapacity = 250'000;
constexpr std::size_t kReturnSteps = 3;
constexpr float kDiscount = 0.96F;
constexpr int kWarmUpRounds = 100;
constexpr int kTargetPeriod = 60;
constexpr int kAveragePeriod = 25;
constexpr int kCheckpointPeriod = 2'500;
constexpr double kLastExploration = 0.01;

/// One decision of one lane. The lane's next decision is `kLanes` further on in the replay memory.
struct Step {
    play::Observation observation;
    int action = 0;
    bool explored = false;
    Feedback feedback;
};

struct Batch {
    std::vector<play::Observation> before;
    std::vector<play::Observation> after;
    std::vector<std::int64_t> actions;
    std::vector<float> returns;
    std::vector<float> discounts; ///< Of the value of `after`; zero if the attempt ended.

    void clear() {
        before.clear();
        after.clear();
        actions.clear();
        returns.clear();
        discounts.clear();
    }
};

class Replay {
public:
    void add(const Step& step) {
        if (steps_.size() < kReplayCapacity) {
            steps_.push_back(step);
        } else {
            steps_[added_ % kReplayCapacity] = step;
        }
        ++added_;
    }

    void sample(Batch& batch, Random& random) const {
        batch.clear();
        while (batch.actions.size() < kBatch) {
            const std::size_t first = added_ - steps_.size() + random.below(steps_.size() - (kReturnSteps * kLanes));
            if (!at(first).feedback.cutOff) {
                addReturn(first, batch);
            }
        }
    }

private:
    const Step& at(std::size_t index) const { return steps_[index % kReplayCapacity]; }

    /// Sums rewards until the attempt ends or strays from the policy, whose value is what is being learned.
    void addReturn(std::size_t first, Batch& batch) const {
        float total = 0;
        float discount = 1;
        std::size_t index = first;
        for (std::size_t taken = 0; taken < kReturnSteps && discount > 0; ++taken, index += kLanes) {
            const Step& step = at(index);
            if (taken > 0 && (step.explored || step.feedback.cutOff)) {
                break;
            }
            total += discount * step.feedback.reward;
            discount *= step.feedback.ended ? 0 : kDiscount;
        }
        batch.before.push_back(at(first).observation);
        batch.after.push_back(at(index).observation);
        batch.actions.push_back(at(first).action);
        batch.returns.push_back(total);
        batch.discounts.push_back(discount);
    }

    std::vector<Step> steps_; // A ring.
    std::size_t added_ = 0;
};

class Learner {
public:
    Learner(const QNetwork& start, std::vector<std::vector<Level>> collections, std::uint64_t seed)
        : device_(start.parameters().front().device()), random_(seed),
          ground_(std::move(collections), kLanes, random_.next()),
          optimiser_(online_.parameters(), torch::optim::AdamOptions().eps(1e-5)) {
        online_.to(device_);
        target_.to(device_);
        online_.copyFrom(start);
        target_.copyFrom(start);
    }

    /// Makes one decision in every lane.
    void play(double exploration) {
        std::vector<play::Observation> observations;
        observations.reserve(kLanes);
        for (int lane = 0; lane < kLanes; ++lane) {
            observations.push_back(ground_.observe(lane));
        }
        const torch::NoGradGuard noGradients;
        const auto best = online_.forward(Percepts::of(observations, device_)).argmax(1).cpu();
        for (int lane = 0; lane < kLanes; ++lane) {
            // Lanes explore from hardly at all to twice the mean, so that some get far and some try much.
            const bool explores = random_.chance(2 * exploration * lane / kLanes);
            int action = explores ? random_.between(0, play::kActionCount - 1)
                                  : static_cast<int>(best.data_ptr<std::int64_t>()[lane]);
            // Trying the same move with and without focus costs little, and is how its worth gets learned.
            if (random_.chance(0.12) && play::moveOf(action) != observations[lane].heldMove) {
                action = (action + play::kMoveCount) % play::kActionCount;
            }
            const Feedback feedback = ground_.act(lane, action);
            replay_.add({observations[lane], action, explores, feedback});
            if (feedback.ended || feedback.cutOff) {
                clearRate_ += 0.001 * ((feedback.won ? 1 : 0) - clearRate_);
            }
        }
    }

    void learn(double rate) {
        replay_.sample(batch_, random_);
        const auto tensor = [this](const auto& values) { return torch::tensor(values).to(device_); };
        torch::Tensor targets;
        {
            const torch::NoGradGuard noGradients;
            const Percepts after = Percepts::of(batch_.after, device_);
            const auto best = online_.forward(after).argmax(1, true);
            targets =
                tensor(batch_.returns) + tensor(batch_.discounts) * target_.forward(after).gather(1, best).squeeze(1);
        }
        const auto values = online_.forward(Percepts::of(batch_.before, device_));
        // Squared error, not Huber's: a rare death must weigh in full, or the player turns reckless.
        const auto loss = torch::mse_loss(values.gather(1, tensor(batch_.actions).unsqueeze(1)).squeeze(1), targets);
        optimiser_.param_groups().front().options().set_lr(rate);
        optimiser_.zero_grad();
        loss.backward();
        optimiser_.step();
    }

    void refreshTarget() { target_.copyFrom(online_); }
    const QNetwork& network() const { return online_; }
    double clearRate() const { return clearRate_; }

private:
    torch::Device device_;
    Random random_;
    TrainingGround ground_;
    QNetwork online_;
    QNetwork target_;
    torch::optim::Adam optimiser_;
    Replay replay_;
    Batch batch_;
    double clearRate_ = 0;
};

} // namespace

void learnToPlay(QNetwork& network, std::vector<std::vector<Level>> collections, const QLearningOptions& options,
                 const std::function<void(int)>& checkpoint, const Job& job) {
    // Adam's moments for dead units shrink into denormal numbers, on which a CPU is many times slower.
    at::globalContext().setFlushDenormal(true);
    Learner learner(network, std::move(collections), options.seed);
    for (int round = 0; round < kWarmUpRounds; ++round) {
        learner.play(options.exploration);
    }
    for (int update = 1; update <= options.updates; ++update) {
        const double done = static_cast<double>(update) / options.updates;
        learner.play(kLastExploration + ((options.exploration - kLastExploration) * std::exp(-12 * done)));
        learner.learn(options.learningRate * std::min({1.0, update / 200.0, 0.1 + (1.5 * (1 - done))}));
        if (update % kTargetPeriod == 0) {
            learner.refreshTarget();
        }
        if (update % kAveragePeriod == 0) {
            network.copyFrom(learner.network(), std::max(0.03, 2.0 * kAveragePeriod / (update + kAveragePeriod)));
            job.progress(done, fmt::format("{} decisions; clears {:.0f}% of attempts while exploring",
                                           std::int64_t{update} * kLanes, 100 * learner.clearRate()));
        }
        if (update % kCheckpointPeriod == 0 || update == options.updates) {
            checkpoint(update);
        }
    }
    at::globalContext().setFlushDenormal(false);
}

} // namespace triptych::levels
