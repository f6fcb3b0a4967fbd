#include "core/cards/magic/judge/forest.h"

#include "core/common/random.h"
#include <triptych/error.h>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace triptych::cards {
namespace {

constexpr int kTrees = 120;
constexpr std::size_t kFewestInLeaf = 3;
constexpr double kShareOfInputs = 0.12;
/// Half precision holds every whole number up to here.
constexpr std::size_t kMostNodes = 2047;
enum Part { Input, Value, LeftSize, Parts };

class Grower {
public:
    Grower(std::span<const std::vector<float>> inputs, std::span<const float> targets)
        : inputs_(inputs), targets_(targets),
          fewestInLeaf_(std::max(kFewestInLeaf, (2 * targets.size() / kMostNodes) + 1)) {}

    std::vector<float> run() {
        std::vector<int> rows(targets_.size());
        std::ranges::iota(rows, 0);
        for (int tree = 0; tree < kTrees; ++tree) {
            // Each tree is the left branch of a node that only says where the next begins.
            const std::size_t head = add(-1, 0);
            growLeftOf(head, rows);
        }
        return nodes_;
    }

private:
    struct Split {
        int input = -1;
        float threshold = 0;
        double merit = -1;
    };

    std::size_t size() const { return nodes_.size() / Parts; }

    std::size_t add(int input, float value) {
        nodes_.insert(nodes_.end(), {static_cast<float>(input), value, 0});
        return size() - 1;
    }

    Split drawSplit(int input, std::span<const int> rows, double total) {
        const std::vector<float>& values = inputs_[input];
        const auto [least, most] = std::ranges::minmax(rows, {}, [&](int row) { return values[row]; });
        const auto threshold = static_cast<float>(random_.uniform(values[least], values[most]));
        double sum = 0;
        std::size_t count = 0;
        for (const int row : rows) {
            sum += values[row] < threshold ? targets_[row] : 0;
            count += values[row] < threshold ? 1 : 0;
        }
        if (std::min(count, rows.size() - count) < fewestInLeaf_) {
            return {};
        }
        return {input, threshold, (sum * sum / count) + ((total - sum) * (total - sum) / (rows.size() - count))};
    }

    void growLeftOf(std::size_t node, std::span<int> rows) {
        grow(rows);
        nodes_[(node * Parts) + LeftSize] = static_cast<float>(size() - node - 1);
    }

    void grow(std::span<int> rows) {
        const double total =
            std::ranges::fold_left(rows, 0.0, [&](double sum, int row) { return sum + targets_[row]; });
        Split best;
        for (int input = 0; rows.size() >= 2 * fewestInLeaf_ && input < std::ssize(inputs_); ++input) {
            if (random_.chance(kShareOfInputs)) {
                best = std::ranges::max(best, drawSplit(input, rows, total), {}, &Split::merit);
            }
        }
        if (best.input < 0) {
            add(-1, static_cast<float>(total / rows.size()));
            return;
        }
        const auto right =
            std::ranges::stable_partition(rows, [&](int row) { return inputs_[best.input][row] < best.threshold; });
        growLeftOf(add(best.input, best.threshold), rows.first(rows.size() - right.size()));
        grow(rows.last(right.size()));
    }

    std::span<const std::vector<float>> inputs_;
    std::span<const float> targets_;
    /// Enough that no tree has more than kMostNodes.
    std::size_t fewestInLeaf_;
    Random random_;
    std::vector<float> nodes_;
};

} // namespace

std::vector<float> growForest(std::span<const std::vector<float>> inputs, std::span<const float> targets) {
    return Grower(inputs, targets).run();
}

double askForest(std::span<const float> nodes, std::span<const float> input) {
    const auto partOf = [&](std::size_t node, Part part) {
        const std::size_t at = (node * Parts) + part;
        if (at >= nodes.size() || (part == Input && nodes[at] >= static_cast<float>(input.size()))) {
            throw Error("its judge's trees are damaged");
        }
        return nodes[at];
    };
    const auto rightOf = [&](std::size_t node) {
        return node + 1 + static_cast<std::size_t>(std::clamp<float>(partOf(node, LeftSize), 0, kMostNodes));
    };
    double sum = 0;
    int trees = 0;
    for (std::size_t head = 0; head * Parts < nodes.size(); head = rightOf(head), ++trees) {
        std::size_t node = head + 1;
        while (partOf(node, Input) >= 0) {
            node =
                input[static_cast<std::size_t>(partOf(node, Input))] < partOf(node, Value) ? node + 1 : rightOf(node);
        }
        sum += partOf(node, Value);
    }
    return sum / std::max(trees, 1);
}

} // namespace triptych::cards
