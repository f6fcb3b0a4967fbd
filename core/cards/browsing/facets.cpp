#include "core/cards/browsing/facets.h"

#include "core/cards/checker/checker.h"
#include "core/cards/completion/intent.h"
#include "core/cards/completion/judge.h"
#include "core/cards/games/games.h"
#include "core/cards/rules_text.h"
#include "core/cards/set_survey.h"
#include "core/common/mapped.h"

namespace triptych::cards {
namespace {

using Values = std::vector<std::string>;

const std::string kUnfinished = "Unfinished";
const std::string kProblem = "Has a problem";
const std::string kOffColor = "Off colour";
const std::string kStrong = "Too strong";
const std::string kWeak = "Too weak";

/// A card has what any of its faces has.
template <typename OfFace>
auto ofAnyFace(const OfFace& ofFace) {
    return [ofFace](const Card& card) {
        Values values;
        for (const Face& face : card.faces) {
            values.append_range(ofFace(face));
        }
        return values;
    };
}

std::vector<Tally> ownTallies(const Schema& schema, std::span<const Face* const> faces) {
    std::vector<Tally> tallies;
    schema.rules->addTallies(faces, tallies);
    return tallies;
}

/// The titles of a chart's bars.
Values barsOf(const Schema& schema, const Tally& tally, bool withEmptyOnes) {
    const Field* field = schema.find(tally.key);
    Values bars;
    for (const auto& [value, count] : tally.counts) {
        if (count > 0 || withEmptyOnes) {
            const bool isSymbol = field != nullptr && value.size() == 1;
            bars.push_back(isSymbol ? capitalised(schema.rules->describe(*field, value)) : value);
        }
    }
    return bars;
}

Facet chartFacet(const std::shared_ptr<const Schema>& schema, const Tally& chart, std::size_t index) {
    return {chart.title, barsOf(*schema, chart, true), ofAnyFace([schema, index](const Face& face) {
                return barsOf(*schema, ownTallies(*schema, std::array{&face}).at(index), false);
            })};
}

Facet fieldFacet(const Field& field) {
    return {field.label, mapped(field.choices, capitalised), ofAnyFace([field](const Face& face) {
                const std::string& value = face[field.key];
                return mapped(field.kind == FieldKind::Words ? field.items(value) : Values{value}, capitalised);
            })};
}

Facet roleFacet(const GameRules& rules) {
    return {"Role", mapped(rolesOf(rules), capitalised), ofAnyFace([&rules](const Face& face) {
                Values roles{capitalised(face[key::kRole])};
                for (const Effect* effect : rules.effectsOf(face)) {
                    roles.push_back(capitalised(std::string(effect->name)));
                }
                return roles;
            })};
}

Values findingsOf(const Schema& schema, const Face& face, const ModelSource& model) {
    const bool hasBlanks = isUnfinished(schema, face);
    Values found = hasBlanks ? Values{kUnfinished} : Values();
    if (!(hasBlanks ? findContradictions(schema, face) : findProblems(schema, face)).empty()) {
        found.push_back(kProblem);
    }
    if (const auto verdict = hasJudge(schema) ? verdictOn(*model(), face) : std::nullopt) {
        if (!verdict->offColor.empty()) {
            found.push_back(kOffColor);
        }
        if (verdict->balance != Balance::Fair) {
            found.push_back(verdict->balance == Balance::Strong ? kStrong : kWeak);
        }
    }
    return found;
}

} // namespace

std::vector<Facet> facetsOf(const std::shared_ptr<const Schema>& schema, const ModelSource& model) {
    std::vector<Facet> facets;
    for (const Tally& chart : ownTallies(*schema, {})) {
        facets.push_back(chartFacet(schema, chart, facets.size()));
    }
    for (const Field& field : schema->fields) {
        if (field.isModelled() && !field.choices.empty()) {
            facets.push_back(fieldFacet(field));
        }
    }
    if (!rolesOf(*schema->rules).empty()) {
        facets.push_back(roleFacet(*schema->rules));
    }
    facets.push_back(
        {"Finding",
         hasJudge(*schema) ? Values{kUnfinished, kProblem, kOffColor, kStrong, kWeak} : Values{kUnfinished, kProblem},
         ofAnyFace([schema, model](const Face& face) { return findingsOf(*schema, face, model); })});
    return facets;
}

} // namespace triptych::cards
