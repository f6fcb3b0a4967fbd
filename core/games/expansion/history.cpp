#include "core/games/expansion/history.h"

#include "core/games/graph/graph_json.h"
#include "core/games/graph/term_json.h"

#include <fmt/format.h>

namespace triptych::games {

Json toJson(std::span<const SearchStep> path) {
    Json steps = Json::array();
    const Blend* before = nullptr;
    for (const SearchStep& step : path) {
        Json nodes = Json::array();
        for (std::size_t id = 0; id < step.blend.nodes.size(); ++id) {
            if (const auto& terms = step.blend.nodes[id].terms; before == nullptr || terms != before->nodes[id].terms) {
                nodes.push_back({{"node", id}, {"terms", termsToJson(terms)}});
            }
        }
        steps.push_back({{"move", step.move}, {"score", step.score}, {"changed", step.changed}, {"nodes", nodes}});
        before = &step.blend;
    }
    return steps;
}

std::vector<SearchStep> historyFromJson(const Json& json, const Blend& result) {
    constexpr std::size_t kMostSteps = 1000;
    constexpr float kLargestScore = 1e6F;
    if (!json.is_array() || json.size() > kMostSteps) {
        throw Error(fmt::format("a search must be a list of at most {} steps", kMostSteps));
    }
    const int lastNode = static_cast<int>(result.nodes.size()) - 1;
    std::vector<SearchStep> path;
    Blend blend = result;
    try {
        for (const Json& step : json) {
            for (const Json& node : listIn(step, "nodes")) {
                blend.nodes[integerIn(node, "node", 0, lastNode)].terms = termsIn(node, blend);
            }
            path.push_back({blend, numberIn(step, "score", -kLargestScore, kLargestScore),
                            integerIn(step, "changed", kNoNode, lastNode), step.at("move").get<std::string>()});
        }
    } catch (const Error& error) {
        throw Error(fmt::format("step {} of the search: {}", path.size(), error.cause()));
    } catch (const Json::exception& error) {
        throw Error(fmt::format("step {} of the search: {}", path.size(), causeOf(error)));
    }
    return path;
}

} // namespace triptych::games
