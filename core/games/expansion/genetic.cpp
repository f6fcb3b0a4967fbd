#include "core/games/expansion/genetic.h"

#include "core/common/mapped.h"

#include <algorithm>

namespace triptych::games {
namespace {

constexpr std::size_t kPopulation = 10;
constexpr int kGenerations = 100;

struct Gene {
    Node node;
    ChamferTable::Column column;
};

struct Member {
    std::vector<std::shared_ptr<const Gene>> genes;
    float error = 0;
};

/// Copies one value of one of the donor's edges over the same value of one of the node's. False if either has none.
bool copyValue(Node& node, const Node& donor, Random& random) {
    const auto copyOne = [&random](auto& edges, const auto& donors, auto... fields) {
        if (edges.empty() || donors.empty()) {
            return false;
        }
        auto& edge = edges[random.below(edges.size())];
        const auto& from = random.pick(donors);
        std::size_t chosen = random.below(sizeof...(fields));
        ((chosen-- == 0 ? void(edge.*fields = from.*fields) : void()), ...);
        return true;
    };
    const auto share = [](const auto& edges) { return static_cast<double>(edges.size()) + 1e-9; };
    const std::array weights{share(node.shapes), share(node.offsets), share(node.counts), 3 * share(node.rules)};
    switch (random.weighted(weights)) {
    case 0:
        return copyOne(node.shapes, donor.shapes, &Shape::corner, &Shape::cells);
    case 1:
        return copyOne(node.offsets, donor.offsets, &Offset::step, &Offset::probability);
    case 2:
        return copyOne(node.counts, donor.counts, &Count::count);
    default:
        break;
    }
    if (node.rules.empty() || donor.rules.empty()) {
        return false;
    }
    Rule& rule = node.rules[random.below(node.rules.size())];
    const Rule& other = random.pick(donor.rules);
    return random.chance(0.5)
               ? copyOne(rule.conditions, other.conditions, &Condition::fact, &Condition::button, &Condition::value)
               : copyOne(rule.effects, other.effects, &Effect::change, &Effect::value);
}

class Evolution {
public:
    Evolution(const GameGraph& goal, Half half, Sides sides, Random& random)
        : table_(goal, half, sides), random_(&random) {}

    [[nodiscard]] Member founder(const GameGraph& game) const {
        return scored({mapped(game.nodes, [this](const Node& node) { return geneOf(node); })});
    }

    Member mutant(Member member) {
        constexpr int kMostTries = 50;
        // So that every edge is as likely to change as any other.
        const auto sizes =
            mapped(member.genes, [](const auto& gene) { return static_cast<double>(filterSize(gene->node)) + 1e-9; });
        for (int tries = 0; tries < kMostTries; ++tries) {
            auto& gene = member.genes[random_->weighted(sizes)];
            Node node = gene->node;
            if (copyValue(node, member.genes[random_->weighted(sizes)]->node, *random_)) {
                gene = geneOf(std::move(node));
                break;
            }
        }
        return scored(std::move(member));
    }

    Member child(const Member& first, const Member& second) {
        Member member;
        for (auto genes : {first.genes, second.genes}) {
            random_->shuffle(genes);
            const std::size_t half = std::max<std::size_t>(1, (genes.size() + random_->below(2)) / 2);
            member.genes.insert(member.genes.end(), genes.begin(), genes.begin() + static_cast<int>(half));
        }
        return scored(std::move(member));
    }

private:
    [[nodiscard]] std::shared_ptr<const Gene> geneOf(Node node) const {
        ChamferTable::Column column = table_.columnFor(node);
        return std::make_shared<const Gene>(std::move(node), std::move(column));
    }

    [[nodiscard]] Member scored(Member member) const {
        member.error = table_.distance(mapped(member.genes, [](const auto& gene) { return &gene->column; }));
        return member;
    }

    ChamferTable table_;
    Random* random_;
};

} // namespace

GameGraph evolve(std::span<const SharedGraph> sources, const GameGraph& goal, Half half, Sides sides, Random& random,
                 const Job& job) {
    Evolution evolution(goal, half, sides, random);
    std::vector<Member> members =
        mapped(sources, [&](const SharedGraph& source) { return evolution.founder(*source); });
    while (members.size() < kPopulation) {
        members.push_back(evolution.mutant(members[members.size() % sources.size()]));
    }
    for (int generation = 0; generation < kGenerations; ++generation) {
        job.throwIfCancelled();
        const std::vector<Member> parents = members;
        for (const Member& parent : parents) {
            members.push_back(evolution.mutant(parent));
            members.push_back(evolution.child(parent, random.pick(parents)));
        }
        std::ranges::stable_sort(members, {}, &Member::error);
        members.resize(kPopulation);
    }
    return {.nodes = mapped(members.front().genes, &Gene::node)};
}

} // namespace triptych::games
