#include "core/cards/plan/real_sets.h"

#include "core/cards/game_rules.h"
#include "core/cards/plan/measures.h"
#include "core/cards/plan/per_booster.h"
#include "core/cards/set_rules.h"
#include "core/common/mapped.h"
#include "core/io/json.h"
#include "core/io/resources.h"
#include "core/io/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace triptych::cards {

// Found by the JSON library, under its names for them.
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(RealSets::Range, low, middle, high)

namespace {

constexpr std::string_view kFormat = "triptych-real-sets";
constexpr int kCardsOfOwnMechanic = 10;

RealSets::Range rangeOf(std::vector<double> values) {
    std::ranges::sort(values);
    const auto at = [&](std::size_t rank) { return values.empty() ? 0 : std::round(values[rank] * 100) / 100; };
    return {at(0), at(values.size() / 2), at(values.size() - 1)};
}

std::vector<RealSets::Outline> outlinesOf(std::span<const CardSet> sets) {
    std::map<decltype(Face::fields), int> counts;
    for (const CardSet& set : sets) {
        const SetRules& rules = set.schema->rules->setRules();
        for (const Card& card : set.cards) {
            if (const Face& face = card.front(); rules.goesInBoosters(face) && !rules.groupOf(face).empty()) {
                auto fields = rules.outlineOf(face).fields;
                fields[key::kRarity] = face[key::kRarity];
                if (const std::string role = mainRoleOf(*set.schema, face); !role.empty()) {
                    fields[key::kRole] = role;
                }
                ++counts[fields];
            }
        }
    }
    return mapped(counts, [](const auto& counted) { return RealSets::Outline{{counted.first}, counted.second}; });
}

} // namespace

bool hasRealSets(const Schema& schema) {
    return !schema.rules->setRules().realSetsFile().empty();
}

RealSets loadRealSets(const Schema& schema) {
    if (!hasRealSets(schema)) {
        throw Error(
            fmt::format("a plan is made from the figures of real sets, and there are none for {}", schema.title));
    }
    const std::filesystem::path file = resourcePath(schema.rules->setRules().realSetsFile());
    const Json json = parseJson(readTextFile(file), {file});
    requireFormat(json, kFormat, 1, file);
    try {
        RealSets sets;
        json.at("sets").get_to(sets.titles);
        json.at("perBooster").get_to(sets.perBooster);
        json.at("evergreens").get_to(sets.evergreens);
        json.at("ownMechanic").get_to(sets.ownMechanic);
        for (const Json& row : json.at("outlines")) {
            sets.outlines.push_back({{row.at(1).get<decltype(Face::fields)>()}, row.at(0).get<int>()});
        }
        return sets;
    } catch (const Json::exception& error) {
        throw Error({file}, causeOf(error));
    }
}

RealSets surveySets(std::span<const CardSet> sets) {
    RealSets real{.titles = mapped(sets, &CardSet::title), .outlines = outlinesOf(sets)};
    std::map<std::string, std::vector<double>> measures;
    std::map<std::string, std::vector<Frequency>> mechanics;
    for (const CardSet& set : sets) {
        const BoosterContents contents = boosterContentsOf(set);
        for (const Frequency& measure : contents.measures) {
            measures[measure.key].push_back(measure.perBooster);
        }
        for (const Frequency& mechanic : contents.mechanics) {
            mechanics[mechanic.key].push_back(mechanic);
        }
    }
    for (const auto& [key, values] : measures) {
        real.perBooster[key] = rangeOf(values);
    }
    std::vector<double> own;
    for (auto& [name, uses] : mechanics) {
        if (2 * uses.size() > sets.size()) {
            uses.resize(sets.size());
            real.evergreens[name] = rangeOf(mapped(uses, &Frequency::perBooster));
        } else {
            std::erase_if(uses, [](const Frequency& use) { return use.cards < kCardsOfOwnMechanic; });
            own.append_range(mapped(uses, &Frequency::perBooster));
        }
    }
    real.ownMechanic = rangeOf(own);
    return real;
}

std::string formatRealSets(const RealSets& sets) {
    const Json head{{"format", kFormat},
                    {"version", 1},
                    {"sets", sets.titles},
                    {"perBooster", sets.perBooster},
                    {"evergreens", sets.evergreens},
                    {"ownMechanic", sets.ownMechanic}};
    std::string text = "{\n";
    for (const auto& [key, value] : head.items()) {
        text += fmt::format("\"{}\": {},\n", key, dumpJson(value));
    }
    const auto rows = mapped(sets.outlines, [](const RealSets::Outline& outline) {
        return dumpJson(Json::array({outline.count, outline.face.fields}));
    });
    return text + "\"outlines\": [\n" + join(rows, ",\n") + "\n]}\n";
}

} // namespace triptych::cards
