#include "core/games/explain/territory.h"

#include "core/games/expansion/appraisal.h"
#include "core/games/expansion/blend_space.h"
#include "core/games/graph/mechanics.h"

#include <algorithm>

namespace triptych::games {

std::vector<Territory> territoriesOf(const Blend& home, std::span<const std::vector<float>> points, const Job& job) {
    const std::vector<Heritage> parents = heritageOf(home, Realiser(home).rulesAlone());
    std::vector<Territory> territories;
    for (int parent = 0; parent < std::ssize(parents); ++parent) {
        std::vector<Mechanic> mechanics = mechanicsOf(*home.sources[parent]);
        std::ranges::stable_partition(mechanics, &Mechanic::isMove);
        for (const Mechanic& mechanic : mechanics) {
            if (std::ranges::contains(parents[parent].own, mechanic.name)) {
                territories.push_back({mechanic.name, parent});
            }
        }
    }
    for (const std::vector<float>& point : points) {
        job.throwIfCancelled();
        const Blend blend = blendAt(home, point);
        const MechanicNames there = mechanicNamesOf(Realiser(blend).rulesAlone());
        for (Territory& territory : territories) {
            territory.holds.push_back(std::ranges::contains(there, territory.mechanic));
        }
    }
    return territories;
}

} // namespace triptych::games
