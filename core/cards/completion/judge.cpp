#include "core/cards/completion/judge.h"

#include "core/cards/checker/checker.h"
#include <triptych/error.h>

#include <fmt/format.h>

#include <algorithm>

namespace triptych::cards {

std::span<const float> JudgeTables::at(const std::string& name, std::size_t size) const {
    const auto found = numbers.find(name);
    if (found == numbers.end() || found->second.size() != size) {
        throw Error(fmt::format("its judge's table \"{}\" is missing or of the wrong size", name));
    }
    return found->second;
}

std::string_view nameOf(Balance balance) {
    return balance == Balance::Fair ? "fair" : (balance == Balance::Weak ? "weak" : "strong");
}

std::optional<Verdict> verdictOn(const CardModel& model, const Face& face) {
    const Language& language = model.language();
    const GameRules& rules = *language.schema->rules;
    const auto leavesNothingToJudge = [](const Finding& problem) {
        return problem.rule == "value" || problem.rule == "missing";
    };
    if (!language.judge || !rules.recognizes(face) || !rules.countsInSet(face) ||
        std::ranges::any_of(findProblems(*language.schema, face), leavesNothingToJudge)) {
        return std::nullopt;
    }
    return language.judge->judge(model, {&face, 1}).front();
}

} // namespace triptych::cards
