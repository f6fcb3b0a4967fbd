#include "core/cards/themes/keyword_fitting.h"

#include "core/cards/completion/judge.h"
#include "core/cards/magic/keys.h"
#include "core/cards/mana_cost.h"
#include "core/cards/rules_text.h"
#include "core/io/text.h"

#include <algorithm>
#include <cmath>

namespace triptych::cards {
namespace {

/// In mana.
constexpr int kMostSurcharge = 2;
constexpr double kWorthPaying = 0.5;

bool mayChange(const Face& face, const std::string& key) {
    return face.generated.contains(key) && !face[key].empty();
}

/// Whether it found a way.
bool payFor(Face& face, const Verdict& verdict, const GameRules& rules) {
    const int surcharge = manaValueOf(verdict.fairCost) - manaValueOf(face[key::kManaCost]);
    if (mayChange(face, key::kManaCost) && mayChange(face, key::kManaValue) && surcharge > 0 &&
        surcharge <= kMostSurcharge) {
        face.fields[key::kManaCost] = verdict.fairCost;
        face.fields.erase(key::kManaValue);
        rules.derive(face);
        return true;
    }
    const auto sizeOf = [&](const std::string& key) {
        return mayChange(face, key) ? parseInteger(face[key]).value_or(0) : 0;
    };
    const std::string& larger = sizeOf(key::kPower) > sizeOf(key::kToughness) ? key::kPower : key::kToughness;
    if (sizeOf(larger) < 2) {
        return false;
    }
    face.fields[larger] = std::to_string(sizeOf(larger) - 1);
    return true;
}

/// A common has room for fewer words than a rare.
double crowding(const Face& spelledOut) {
    const double room = spelledOut[key::kRarity] == "common" ? 30 : 45;
    return std::max(static_cast<double>(splitWords(spelledOut[key::kText]).size()) - room, 0.0) / 50;
}

} // namespace

double fitKeyword(const CardModel& model, const WantedKeyword& wanted, Completion& completion, Random& random) {
    const Schema& schema = *model.language().schema;
    const Mechanic& mechanic = *wanted.mechanic;
    Face plain = completion.face;
    const int size = parseInteger(schema.amountField() == nullptr ? "" : plain[schema.amountField()->key]).value_or(2);
    // The same draws each time, so that only a parameter that follows the cost changes with it.
    const auto write = [&, draws = random.fork()] {
        Random same = draws;
        const auto drawn = mechanic.drawParameters(plain, size, same);
        return mechanic.writeOn(plain, wanted.parameters.empty() ? drawn : wanted.parameters, same);
    };
    Mechanic::Written written = write();
    const auto before = verdictOn(model, plain);
    auto verdict = verdictOn(model, written.spelledOut);
    if (before && verdict && verdict->discount > std::max(kWorthPaying, before->discount) &&
        payFor(plain, *verdict, *schema.rules)) {
        written = write();
        verdict = verdictOn(model, written.spelledOut);
    }
    const std::size_t problemsBefore = completion.problems.size();
    completion.face = std::move(written.face);
    completion.problems = findProblems(schema, completion.face);
    double misfit = std::min(crowding(written.spelledOut), 0.6) + (mechanic.suits(plain) ? 0 : 2) +
                    (completion.problems.size() > problemsBefore ? 4 : 0);
    if (verdict) {
        misfit += std::min(std::abs(verdict->discount) / 4, 0.4) + (verdict->balance == Balance::Strong ? 1 : 0);
    }
    return misfit;
}

std::vector<Completion> completeWithKeywords(const CardModel& model, CompletionRequest request,
                                             std::span<const WantedKeyword> keywords, const Job& job) {
    constexpr int kSpares = 2;
    const Face given = request.given;
    const int count = request.count;
    Random random(request.seed);
    for (const WantedKeyword& wanted : keywords) {
        const Face outline = wanted.mechanic->outlined(request.given, random);
        request.given = findContradictions(*model.language().schema, outline).empty() ? outline : request.given;
        if (const std::string opening = wanted.mechanic->drawOpening(random); !opening.empty()) {
            request.given.fields.emplace(key::kText, opening + " …");
        }
    }
    request.count += kSpares;
    std::vector<std::pair<double, Completion>> fitted;
    for (Completion& completion : completeCard(model, request, job)) {
        if (!given.has(key::kText)) {
            completion.face.fields[key::kText] = withNameInPlace(completion.face[key::kText], completion.face);
        }
        restoreGiven({&completion, 1}, given);
        double misfit = 0.05 * static_cast<double>(fitted.size());
        for (const WantedKeyword& wanted : keywords) {
            misfit += wanted.mechanic->isOn(completion.face) ? 0 : fitKeyword(model, wanted, completion, random);
        }
        fitted.emplace_back(misfit, std::move(completion));
    }
    std::ranges::stable_sort(fitted, {}, [](const auto& one) { return one.first; });
    std::vector<Completion> best;
    for (auto& [misfit, completion] : std::span(fitted).first(std::min<std::size_t>(count, fitted.size()))) {
        best.push_back(std::move(completion));
    }
    return best;
}

void restoreGiven(std::span<Completion> completions, const Face& given) {
    for (Completion& completion : completions) {
        Face& face = completion.face;
        for (const std::string& purpose : {key::kRole, key::kBrief}) {
            given.has(purpose) ? void(face.fields[purpose] = given[purpose]) : void(face.fields.erase(purpose));
        }
        for (const auto& [key, value] : face.fields) {
            if (!given.has(key)) {
                face.generated.insert(key);
            }
        }
    }
}

} // namespace triptych::cards
