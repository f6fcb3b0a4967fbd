#include "core/games/learning/rules/cma_es.h"

#include <Eigen/Cholesky>

#include <algorithm>
#include <cmath>

namespace triptych::games {
namespace {

using Eigen::MatrixXd;
using Eigen::VectorXd;

struct Sample {
    VectorXd white; ///< drawn from the unit normal
    VectorXd step;  ///< the same, shaped by the covariance
    float value = 0;
};

/// The search distribution. A Cholesky factor stands in for the covariance's square root, which is far cheaper.
class Strategy {
public:
    explicit Strategy(int size)
        : n_(size), population_(4 + static_cast<int>(3 * std::log(n_))), weights_(population_ / 2),
          mean_(VectorXd::Zero(size)), sigmaPath_(mean_), covariancePath_(mean_),
          covariance_(MatrixXd::Identity(size, size)), factor_(covariance_) {
        for (int i = 0; i < weights_.size(); ++i) {
            weights_[i] = std::log((population_ + 1) / 2.0) - std::log(i + 1);
        }
        weights_ /= weights_.sum();
    }

    [[nodiscard]] int population() const { return population_; }
    [[nodiscard]] VectorXd pointOf(const Sample& sample) const { return mean_ + sigma_ * sample.step; }

    Sample draw(Random& random) const {
        Sample sample{VectorXd(mean_.size())};
        for (double& value : sample.white) {
            value = random.normal();
        }
        sample.step = factor_.lazyProduct(sample.white);
        return sample;
    }

    void update(std::vector<Sample>& samples) {
        const double mass = 1 / weights_.squaredNorm();
        const double sigmaRate = (mass + 2) / (n_ + mass + 5);
        const double pathRate = (4 + mass / n_) / (n_ + 4 + 2 * mass / n_);
        const double rankOneRate = 2 / ((n_ + 1.3) * (n_ + 1.3) + mass);
        const double rankMuRate = std::min(1 - rankOneRate, 2 * (mass - 2 + 1 / mass) / ((n_ + 2) * (n_ + 2) + mass));

        std::ranges::stable_sort(samples, {}, &Sample::value);
        VectorXd white = VectorXd::Zero(mean_.size());
        VectorXd step = white;
        covariance_ *= 1 - rankOneRate - rankMuRate;
        for (int i = 0; i < weights_.size(); ++i) {
            white += weights_[i] * samples[i].white;
            step += weights_[i] * samples[i].step;
            covariance_ += rankMuRate * weights_[i] * samples[i].step.lazyProduct(samples[i].step.transpose());
        }
        mean_ += sigma_ * step;
        sigmaPath_ = (1 - sigmaRate) * sigmaPath_ + std::sqrt(sigmaRate * (2 - sigmaRate) * mass) * white;
        covariancePath_ = (1 - pathRate) * covariancePath_ + std::sqrt(pathRate * (2 - pathRate) * mass) * step;
        covariance_ += rankOneRate * covariancePath_.lazyProduct(covariancePath_.transpose());
        factor_ = covariance_.llt().matrixL();

        const double expectedLength = std::sqrt(n_) * (1 - 1 / (4 * n_) + 1 / (21 * n_ * n_));
        sigma_ *= std::exp(sigmaRate / (1 + sigmaRate) * (sigmaPath_.norm() / expectedLength - 1));
        sigma_ = std::min(sigma_, 2.0); // on a plateau it would otherwise run away
    }

private:
    double n_;
    int population_;
    double sigma_ = 1;
    VectorXd weights_;
    VectorXd mean_;
    VectorXd sigmaPath_;
    VectorXd covariancePath_;
    MatrixXd covariance_;
    MatrixXd factor_;
};

} // namespace

Minimum minimise(const std::function<float(std::span<const float>)>& function, const std::vector<float>& start,
                 std::span<const float> steps, int evaluations, Random& random) {
    Minimum best{start, function(start)};
    if (start.empty()) {
        return best;
    }
    Strategy strategy(static_cast<int>(start.size()));
    std::vector<float> point(start.size());
    for (int spent = 0; spent < evaluations; spent += strategy.population()) {
        std::vector<Sample> samples;
        for (int i = 0; i < strategy.population(); ++i) {
            Sample& sample = samples.emplace_back(strategy.draw(random));
            const VectorXd offset = strategy.pointOf(sample);
            for (int axis = 0; axis < offset.size(); ++axis) {
                point[axis] = start[axis] + steps[axis] * static_cast<float>(offset[axis]);
            }
            sample.value = function(point);
            if (sample.value < best.value) {
                best = {point, sample.value};
            }
        }
        strategy.update(samples);
    }
    return best;
}

} // namespace triptych::games
