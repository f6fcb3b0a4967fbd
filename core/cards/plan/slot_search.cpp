#include "core/cards/plan/slot_search.h"

#include "core/common/mapped.h"

#include <algorithm>
#include <cmath>

namespace triptych::cards {
namespace {

struct Candidate {
    Face face;
    std::vector<std::size_t> met;
};

/// How far the slots so far are from what is wanted.
class Shortfall {
public:
    Shortfall(const Measures& measures, std::vector<int> wanted) : measures_(&measures), left_(std::move(wanted)) {}

    int of(std::size_t measure) const { return left_[measure]; }

    /// Counts a slot in, or with -1 out. Returns by how much the error grows.
    int add(const Candidate& slot, int times) {
        int growth = 0;
        for (const std::size_t measure : slot.met) {
            // What no field can put right afterwards comes first.
            const int weight = measures_->all()[measure].field.empty() ? 3 : 1;
            growth += weight * (std::abs(left_[measure] - times) - std::abs(left_[measure]));
            left_[measure] -= times;
        }
        return growth;
    }

private:
    const Measures* measures_;
    std::vector<int> left_;
};

/// Simulated annealing. `urn` has each candidate as often as real sets do.
void anneal(std::vector<const Candidate*>& slots, const std::vector<const Candidate*>& urn, Shortfall& shortfall,
            Random& random) {
    constexpr double kFirstHeat = 0.7;
    constexpr double kLastHeat = 0.05;
    const std::size_t steps = std::min(slots.size() * 4000, 400'000UZ);
    for (std::size_t step = 0; step < steps; ++step) {
        const double heat = std::lerp(kFirstHeat, kLastHeat, static_cast<double>(step) / static_cast<double>(steps));
        const Candidate*& slot = slots[random.below(slots.size())];
        const Candidate* other = random.pick(urn);
        int growth = shortfall.add(*slot, -1);
        growth += shortfall.add(*other, 1);
        if (growth <= 0 || random.chance(std::exp(-growth / heat))) {
            slot = other;
        } else {
            shortfall.add(*other, -1);
            shortfall.add(*slot, 1);
        }
    }
}

void force(Candidate& slot, const Measure& measure, const Measures& measures, Shortfall& shortfall) {
    if (!measure.field.empty()) {
        shortfall.add(slot, -1);
        slot.face.fields[measure.field] = measure.value;
        slot.met = measures.metBy(slot.face);
        shortfall.add(slot, 1);
    }
}

/// What real sets have no example of, such as a green counterspell, is written into slots that can spare the field.
void forceTheRest(std::vector<Candidate>& slots, const Measures& measures, Shortfall& shortfall) {
    for (std::size_t place = 0; place < measures.all().size(); ++place) {
        const Measure& measure = measures.all()[place];
        for (Candidate& slot : slots) {
            const bool isNeeded = std::ranges::any_of(slot.met, [&](std::size_t met) {
                return measures.all()[met].kind == measure.kind && shortfall.of(met) >= 0;
            });
            if (shortfall.of(place) > 0 && !isNeeded) {
                force(slot, measure, measures, shortfall);
            }
        }
    }
}

} // namespace

std::vector<Face> searchSlots(const Measures& measures, std::span<const RealSets::Outline> outlines,
                              const std::vector<int>& wanted, std::size_t required, Random& random) {
    const auto candidates =
        mapped(outlines, [&](const auto& one) { return Candidate{one.face, measures.metBy(one.face)}; });
    const auto suits = [&](const Candidate& candidate) { return std::ranges::contains(candidate.met, required); };
    const bool hasExample = std::ranges::any_of(candidates, suits);
    std::vector<const Candidate*> urn;
    for (std::size_t place = 0; place < candidates.size(); ++place) {
        urn.insert(urn.end(), !hasExample || suits(candidates[place]) ? outlines[place].count : 0, &candidates[place]);
    }
    Shortfall shortfall(measures, wanted);
    std::vector<const Candidate*> drawn(urn.empty() ? 0 : wanted[required]);
    for (const Candidate*& slot : drawn) {
        slot = random.pick(urn);
        shortfall.add(*slot, 1);
    }
    anneal(drawn, urn, shortfall, random);

    auto slots = mapped(drawn, [](const Candidate* slot) { return *slot; });
    for (Candidate& slot : slots) {
        if (!hasExample) {
            force(slot, measures.all()[required], measures, shortfall);
        }
    }
    forceTheRest(slots, measures, shortfall);
    std::ranges::stable_sort(slots, {}, [&](const Candidate& slot) {
        const auto rarity = std::ranges::find(slot.met, Measure::Kind::Rarity,
                                              [&](std::size_t met) { return measures.all()[met].kind; });
        return std::pair(rarity == slot.met.end() ? 0 : *rarity, slot.met);
    });
    return mapped(slots, &Candidate::face);
}

} // namespace triptych::cards
