#include "core/cards/magic/judge/magic_judge.h"

#include "core/cards/magic/judge/coined_words.h"
#include "core/cards/magic/judge/color_evidence.h"
#include "core/cards/magic/judge/strength.h"
#include "core/cards/magic/keys.h"
#include "core/cards/magic/rules/lines.h"
#include "core/cards/mana_cost.h"
#include "core/cards/rules_text.h"
#include "core/common/mapped.h"
#include "core/io/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace triptych::cards {
namespace {

constexpr double kMiddle = 2.5;

/// The card as it would be without one of its parts.
struct Variant {
    Reason reason;
    Face face;
};

std::vector<Variant> withoutEachAbility(const Face& face) {
    constexpr std::size_t kMostAbilities = 12;
    std::vector<Variant> variants;
    const std::string text = oracleText(face);
    for (const std::string_view line : splitLines(text)) {
        const bool isKeywords = line.find_first_of(".:\"") == std::string_view::npos;
        if (line.ends_with("—") || startsWithAny(line, {"Enchant ", "Equip", "Crew "})) {
            continue; // The card would not work without it.
        }
        for (const std::string_view part : isKeywords ? split(line, ',') : std::vector{line}) {
            if (variants.size() < kMostAbilities && !trim(part).empty()) {
                std::string rest = std::string(text).erase(part.data() - text.data(), part.size());
                rest = replaceAll(replaceAll(replaceAll("\n" + rest + "\n", "\n, ", "\n"), ",\n", "\n"), ",,", ",");
                variants.push_back({{key::kText, capitalised(std::string(trim(part)))}, face});
                variants.back().face.fields[key::kText] = trim(rest);
            }
        }
    }
    return variants;
}

/// With a body as large as the mana value, the rarity in the middle, and the fair cost.
std::vector<Variant> withUsualNumbers(const Face& face, const Verdict& verdict) {
    std::vector<Variant> variants;
    const auto compare = [&](const std::string& key, std::string_view label, const std::string& usual) {
        if (!face[key].empty() && !usual.empty() && face[key] != usual) {
            variants.push_back({{key, fmt::format("{} {}, against {}", label, face[key], usual)}, face});
            variants.back().face.fields[key] = usual;
        }
    };
    const std::string size = std::to_string(std::max(manaValueOf(face[key::kManaCost]), 1));
    compare(key::kPower, "Power", hasPrice(face) ? size : "");
    compare(key::kToughness, "Toughness", hasPrice(face) ? size : "");
    compare(key::kRarity, "Rarity", "uncommon");
    compare(key::kManaCost, "Cost", verdict.fairCost);
    return variants;
}

} // namespace

MagicJudge::MagicJudge(JudgeTables tables)
    : tables_(std::move(tables)), appraiser_(tables_), pie_(tables_), fairRange_(tables_.at("fair_range", 2)),
      errorRange_(tables_.at("error_range", 2)) {}

double MagicJudge::excessOf(const Appraisal& card) const {
    if (!card.isLand || !tables_.numbers.contains("land_limit")) {
        return 0;
    }
    return std::max(card.likelyValue - card.doubt - tables_.at("land_limit", 1).front(), 0.0);
}

double MagicJudge::strengthOf(const Appraisal& card) const {
    return kMiddle + scoreOf(tables_, card) + (excessOf(card) > 0 ? kWorthOfMana * card.likelyValue : 0);
}

Verdict MagicJudge::verdictOf(const Face& face, const Appraisal& card) const {
    Verdict verdict{.offColor = pie_.findOffColor(face)};
    if (card.hasPrice) {
        verdict.discount = card.likelyValue - card.manaValue;
        verdict.fairCost = costWithValue(face[key::kManaCost], static_cast<int>(std::lround(card.likelyValue)));
        // A cost may be as low as its colours allow.
        const bool isWeak =
            verdict.discount + card.doubt < fairRange_[0] && manaValueOf(verdict.fairCost) < card.manaValue;
        const bool isStrong = verdict.discount - card.doubt > fairRange_[1];
        verdict.balance = isStrong ? Balance::Strong : (isWeak ? Balance::Weak : Balance::Fair);
    } else if (excessOf(card) > 0) {
        verdict.discount = card.likelyValue;
        verdict.balance = Balance::Strong;
    }
    return verdict;
}

std::vector<Verdict> MagicJudge::vet(const CardModel& model, std::span<const Face> faces) const {
    const std::vector<Appraisal> cards = appraiser_.price(model, faces);
    return mapped(faces, [&](const Face& face) { return verdictOf(face, cards[&face - faces.data()]); });
}

std::vector<Verdict> MagicJudge::judge(const CardModel& model, std::span<const Face> faces) const {
    const std::vector<Appraisal> cards = appraiser_.appraise(model, faces);
    const auto inRange = [](double score) { return std::clamp(score, 0.0, 2 * kMiddle); };
    return mapped(cards, [&](const Appraisal& card) {
        Verdict verdict = verdictOf(faces[&card - cards.data()], card);
        const double value = inRange(strengthOf(card));
        verdict.strength = {value, inRange(value + errorRange_[0]), inRange(value + errorRange_[1])};
        return verdict;
    });
}

std::vector<Reason> MagicJudge::explain(const CardModel& model, const Face& face) const {
    constexpr double kWorthSaying = 0.05;
    const Appraisal whole = appraiser_.appraise(model, {&face, 1}).front();
    std::vector<Variant> variants = withoutEachAbility(face);
    variants.append_range(withUsualNumbers(face, verdictOf(face, whole)));
    const std::vector<Appraisal> others = appraiser_.appraise(model, mapped(variants, &Variant::face));
    const double score = strengthOf(whole);
    std::vector<Reason> reasons;
    for (std::size_t index = 0; index < variants.size(); ++index) {
        Reason& reason = variants[index].reason;
        reason.change = score - strengthOf(others[index]);
        if (std::abs(reason.change) >= kWorthSaying) {
            reasons.push_back(std::move(reason));
        }
    }
    std::ranges::stable_sort(reasons, std::greater(), [](const Reason& reason) { return std::abs(reason.change); });
    return reasons;
}

std::map<char, double> MagicJudge::evidenceOfColors(const Face& face) const {
    return colorEvidenceOf(tables_, face);
}

bool MagicJudge::hasCoinedWord(const std::string& name) const {
    return cards::hasCoinedWord(tables_, name);
}

} // namespace triptych::cards
