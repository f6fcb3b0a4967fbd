#include "core/games/graph/term_json.h"

#include "core/common/mapped.h"
#include "core/games/graph/graph_json.h"

#include <algorithm>

namespace triptych::games {
namespace {

constexpr float kLargestWeight = 1e9F;

Term termFrom(const Json& json, const Blend& blend) {
    Term term{integerIn(json, "source", 0, static_cast<int>(blend.sources.size()) - 1)};
    term.node = integerIn(json, "node", 0, blend.sources[term.game]->nodeCount() - 1);
    term.weight = numberIn(json, "weight", 0, kLargestWeight);
    if (json.contains("filter")) {
        term.filter = std::make_shared<const Filter>(json.at("filter").get<Filter>());
        if (term.filter->size() != filterSize(blend.sourceOf(term)) ||
            std::ranges::any_of(*term.filter, [](float value) { return std::abs(value) > kLargestWeight; })) {
            throw Error("a filter does not fit its source node");
        }
    }
    return term;
}

} // namespace

Json termsToJson(std::span<const Term> terms) {
    Json list = Json::array();
    for (const Term& term : terms) {
        list.push_back({{"source", term.game}, {"node", term.node}, {"weight", term.weight}});
        if (term.filter) {
            list.back()["filter"] = *term.filter;
        }
    }
    return list;
}

std::vector<Term> termsIn(const Json& json, const Blend& blend) {
    return mapped(listIn(json, "terms"), [&](const Json& term) { return termFrom(term, blend); });
}

} // namespace triptych::games
