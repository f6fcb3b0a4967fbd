#include "core/cards/magic/judge/judge_training.h"

#include "core/cards/checker/checker.h"
#include "core/cards/magic/colors.h"
#include "core/cards/magic/judge/coined_words.h"
#include "core/cards/magic/judge/color_evidence.h"
#include "core/cards/magic/judge/familiarity.h"
#include "core/cards/magic/judge/magic_judge.h"
#include "core/cards/magic/judge/strength.h"
#include "core/cards/magic/keys.h"
#include "core/cards/sense/word_sense.h"
#include "core/common/mapped.h"
#include "core/common/random.h"
#include "core/io/text.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace triptych::cards {
namespace {

// How many real cards may raise each alarm.
constexpr double kStrongShare = 0.05;
constexpr double kWeakShare = 0.007;
constexpr double kOffColorShare = 0.017;
constexpr double kStrongLandShare = 0.03;
/// The validation cards are too few to set such limits by, so at first one training card in this many joins them.
constexpr std::uint64_t kOneHeldOutIn = 8;
constexpr std::size_t kHeldOutSets = 3;

/// Effects, and colours that do not get them. This is only ever a test: the judge learns the pie from cards.
constexpr std::pair<std::string_view, std::string_view> kBreaks[]{
    {"counterspell", "BRG"},   {"burn", "WUG"},      {"discard", "WRG"},    {"ramp", "WU"},
    {"lifegain", "UR"},        {"bounce", "BRG"},    {"reanimation", "UR"}, {"hates-enchantments", "UR"},
    {"hates-artifacts", "UB"}, {"hates-lands", "U"}, {"drains", "URG"},     {"fights", "WUB"},
    {"steals", "WG"},          {"prevents", "BR"},   {"extra-turn", "WBG"}, {"taps-down", "BRG"},
    {"edict", "WUG"},          {"sweeper", "UG"},    {"hasty", "WU"},       {"flies", "G"}};

double quantileOf(std::vector<double> values, double share) {
    std::ranges::sort(values);
    return values.at(static_cast<std::size_t>(share * static_cast<double>(values.size() - 1)));
}

/// From 0 to 1, with equal values ranked alike.
std::vector<double> ranksOf(const std::vector<double>& values) {
    std::vector<double> sorted = values;
    std::ranges::sort(sorted);
    return mapped(values, [&](double value) {
        const auto equal = std::ranges::equal_range(sorted, value);
        return ((equal.begin() - sorted.begin()) + (equal.size() / 2.0)) / sorted.size();
    });
}

double spearmanOf(const std::vector<double>& first, const std::vector<double>& second) {
    const auto product = [](const std::vector<double>& left, const std::vector<double>& right) {
        double sum = 0;
        for (std::size_t index = 0; index < left.size(); ++index) {
            sum += (left[index] - 0.5) * (right[index] - 0.5);
        }
        return sum;
    };
    const std::vector<double> left = ranksOf(first);
    const std::vector<double> right = ranksOf(second);
    return product(left, right) / std::max(std::sqrt(product(left, left) * product(right, right)), 1e-9);
}

/// Sets differ in their mean win rate, so a card's score is where its rank falls on a normal curve.
std::vector<double> scoresOf(const DraftedSet& set) {
    return mapped(ranksOf(set.winRates), [](double rank) {
        double score = 0;
        for (int round = 0; round < 30; ++round) { // Newton's method
            const double density = std::exp(-score * score / 2) * std::numbers::inv_sqrtpi / std::numbers::sqrt2;
            score -= ((std::erfc(-score / std::numbers::sqrt2) / 2) - rank) / density;
        }
        return score;
    });
}

/// The mean mana value of cards with the same types, size and length of text, as a baseline for balance.
class PriceBySize {
public:
    PriceBySize(std::span<const Face> training, std::span<const Face> unseen) {
        for (const Face& face : training) {
            for (const std::string& group : {groupOf(face), std::string()}) {
                sums_[group].first += hasPrice(face) ? manaValueOf(face[key::kManaCost]) : 0;
                sums_[group].second += hasPrice(face) ? 1 : 0;
            }
        }
        const auto discounts =
            mapped(unseen, [this](const Face& face) { return hasPrice(face) ? discountOf(face) : 0; });
        weakBelow_ = quantileOf(discounts, kWeakShare);
        strongAbove_ = quantileOf(discounts, 1 - kStrongShare);
    }

    bool isStrong(const Face& face) const { return discountOf(face) > strongAbove_; }
    bool isWeak(const Face& face) const { return discountOf(face) < weakBelow_; }

private:
    static std::string groupOf(const Face& face) {
        return face[key::kTypes] + face[key::kPower] + "/" + face[key::kToughness] + " " +
               std::to_string(face[key::kText].size() / 80);
    }

    double discountOf(const Face& face) const {
        const auto found = sums_.find(groupOf(face));
        const auto [sum, count] = found != sums_.end() && found->second.second > 2 ? found->second : sums_.at("");
        return (sum / count) - manaValueOf(face[key::kManaCost]);
    }

    std::map<std::string, std::pair<double, int>> sums_;
    double weakBelow_ = 0;
    double strongAbove_ = 0;
};

class JudgeTraining {
public:
    JudgeTraining(const CardModel& model, const JudgeSources& sources, const Job& job)
        : model_(model), schema_(*model.language().schema), sources_(sources), job_(job) {}

    TrainedJudge run(bool scoresTest) {
        const Corpus& corpus = sources_.corpus;
        job_.progress(0, "learning prices and colours");
        learnAlarms();
        const Appraiser appraiser(tables_);
        for (const DraftedSet& set : sources_.sets) {
            job_.progress(0.3 + (0.3 * drafted_.size() / sources_.sets.size()), "reading " + set.code);
            drafted_.push_back(appraiser.appraise(model_, set.faces));
        }
        learnColorEvidence(corpus.training, tables_);
        learnCoinedWords(corpus.all(), sources_.dictionary, tables_);

        job_.progress(0.6, "learning strength");
        std::vector<double> errors = scoreSetsFrom(drafted_.size() - (2 * kHeldOutSets));
        keepRange("error_range", quantileOf(errors, 0.1), quantileOf(errors, 0.9));
        errors = scoresTest ? scoreSetsFrom(drafted_.size() - kHeldOutSets) : errors;
        for (const double error : errors) {
            scores_.withinInterval.count(error >= tables_.numbers["error_range"][0] &&
                                         error <= tables_.numbers["error_range"][1]);
        }
        learnFromFirst(drafted_.size(), Evidence::Full, tables_);

        job_.progress(0.8, "scoring");
        const auto judge = std::make_shared<MagicJudge>(tables_);
        const std::vector<Face>& unseen = scoresTest ? corpus.test : corpus.validation;
        scoreAlarms(*judge, unseen, appraiser.price(model_, unseen));
        scoreMoves(unseen);
        scoreNames(unseen);
        return {judge, scores_};
    }

private:
    void keepRange(const std::string& name, double low, double high) {
        tables_.numbers[name] = {static_cast<float>(low), static_cast<float>(high)};
    }

    /// Sets the limits by tables that have not seen some of the cards, and then learns from those too.
    void learnAlarms() {
        std::vector<Face> faces = sources_.corpus.training;
        const auto heldOut = std::ranges::stable_partition(faces, [&](const Face& face) {
            return stableHash(schema_.rules->canonicalText(face)) % kOneHeldOutIn != 0;
        });
        const std::span<const Face> seen(faces.begin(), heldOut.begin());
        std::vector<Face> unseen = sources_.corpus.validation;
        unseen.append_range(heldOut);
        const auto [offers, manaValues] = offersOf(schema_, faces);
        const auto priced = static_cast<std::size_t>(std::ranges::count_if(seen, hasPrice));
        learnWording(seen, tables_);
        learnPriceNetwork(std::span(offers).first(priced), std::span(manaValues).first(priced), tables_);
        learnColorPie(seen, unseen, kOffColorShare, tables_);
        const std::vector<Appraisal> cards = Appraiser(tables_).price(model_, unseen);
        const auto discountsWith = [&](double doubts) {
            return mapped(cards, [&](const Appraisal& card) {
                return card.hasPrice ? card.likelyValue - card.manaValue + (doubts * card.doubt) : 0;
            });
        };
        keepRange("fair_range", quantileOf(discountsWith(1), kWeakShare),
                  quantileOf(discountsWith(-1), 1 - kStrongShare));

        learnWording(faces, tables_);
        learnPriceNetwork(offers, manaValues, tables_);
        std::erase_if(faces, [](const Face& face) { return !face.hasWord(key::kTypes, "Land"); }); // It sees none.
        if (!faces.empty()) {
            const auto worths = mapped(Appraiser(tables_).price(model_, faces),
                                       [](const Appraisal& land) { return land.likelyValue - land.doubt; });
            tables_.numbers["land_limit"] = {static_cast<float>(quantileOf(worths, 1 - kStrongLandShare))};
        }
    }

    void learnFromFirst(std::size_t sets, Evidence evidence, JudgeTables& tables) const {
        std::vector<Appraisal> cards;
        std::vector<double> scores;
        std::vector<int> ofCards;
        for (std::size_t set = 0; set < sets; ++set) {
            cards.append_range(drafted_[set]);
            scores.append_range(scoresOf(sources_.sets[set]));
            ofCards.resize(cards.size(), static_cast<int>(set));
        }
        learnStrength(cards, scores, ofCards, evidence, tables);
    }

    /// Learns from the sets before `first` and scores the next few. Returns the errors.
    std::vector<double> scoreSetsFrom(std::size_t first) {
        JudgeTables full;
        JudgeTables plain;
        learnFromFirst(first, Evidence::Full, full);
        learnFromFirst(first, Evidence::Plain, plain);
        const auto& rarities = schema_.find(key::kRarity)->choices;
        std::vector<double> errors;
        scores_.sets.clear();
        for (std::size_t index = first; index < first + kHeldOutSets; ++index) {
            const DraftedSet& set = sources_.sets[index];
            const auto predicted = mapped(drafted_[index], [&](const Appraisal& card) { return scoreOf(full, card); });
            const auto byRidge = mapped(
                drafted_[index], [&](const Appraisal& card) { return predictScore(plain, card, card.manaValue); });
            const std::vector<double> byRarity = mapped(set.faces, [&](const Face& face) -> double {
                return std::ranges::find(rarities, face[key::kRarity]) - rarities.begin();
            });
            scores_.sets.push_back({set.code, spearmanOf(predicted, set.winRates), spearmanOf(byRidge, set.winRates),
                                    spearmanOf(byRarity, set.winRates)});
            std::ranges::transform(scoresOf(set), predicted, std::back_inserter(errors), std::minus());
        }
        return errors;
    }

    void scoreAlarms(const MagicJudge& judge, std::span<const Face> faces, std::span<const Appraisal> cards) {
        const PriceBySize baseline(sources_.corpus.training, sources_.corpus.validation);
        for (std::size_t index = 0; index < faces.size(); ++index) {
            const Face& face = faces[index];
            const Verdict verdict = judge.verdictOf(face, cards[index]);
            const bool hasProblem = !findProblems(schema_, face).empty();
            scores_.problems.count(hasProblem);
            scores_.calledStrong.count(verdict.balance == Balance::Strong);
            scores_.calledWeak.count(verdict.balance == Balance::Weak);
            scores_.calledOffColor.count(!verdict.offColor.empty());
            scores_.anyAlarm.count(hasProblem || verdict.raisesAlarm());
            for (const int change : {-3, 4}) {
                // The price network is never shown the mana value, so its forecast holds for any cost in the same
                // colours.
                Appraisal card = cards[index];
                card.manaValue += change;
                Face changed = face;
                changed.fields[key::kManaCost] = costWithValue(face[key::kManaCost], card.manaValue);
                if (!hasPrice(face) || manaValueOf(changed[key::kManaCost]) != card.manaValue) {
                    continue;
                }
                const Balance balance = judge.verdictOf(changed, card).balance;
                if (change < 0) {
                    scores_.cheaperCaught.count(balance == Balance::Strong);
                    scores_.cheaperCaughtBySize.count(baseline.isStrong(changed));
                } else {
                    scores_.dearerCaught.count(balance == Balance::Weak);
                    scores_.dearerCaughtBySize.count(baseline.isWeak(changed));
                }
            }
        }
    }

    void scoreMoves(std::span<const Face> faces) {
        const ColorPie pie(tables_);
        for (const Face& face : faces) {
            const std::string own = printedColors(face);
            const auto effects = mapped(schema_.rules->effectsOf(face), &Effect::name);
            std::string strangers;
            for (const auto& [effect, colors] : kBreaks) {
                if (own.size() == 1 && !colors.contains(own) && std::ranges::contains(effects, effect)) {
                    strangers += colors;
                }
            }
            for (const char color : colorsAmong(strangers)) {
                Face moved = face;
                moved.fields[key::kColors] = color;
                for (const std::string& key : {key::kManaCost, key::kText}) {
                    moved.fields[key] = replaceAll(face[key], own + "}", std::string{color, '}'});
                }
                scores_.movedCaught.count(std::ranges::any_of(
                    pie.findOffColor(moved), [&](const OffColor& found) { return found.colors.contains(own); }));
            }
        }
    }

    void scoreNames(std::span<const Face> faces) {
        const auto kindOf = [](const std::string& types) {
            return types.contains("Creature") ? "Creature" : replaceAll(types, "Sorcery", "Instant");
        };
        for (const Face& face : faces) {
            std::map<std::string, double> chances;
            for (const Association& each : model_.language().sense->read(Prose::Name, face[key::kName])) {
                chances[kindOf(each.trait->value)] += each.trait->key == key::kTypes ? each.chance : 0;
            }
            const auto likeliest = std::ranges::max_element(chances, {}, [](const auto& kind) { return kind.second; });
            scores_.kindFromName.count(likeliest->first == kindOf(face[key::kTypes]));
            scores_.commonestKind.count(face.hasWord(key::kTypes, "Creature"));
        }
    }

    const CardModel& model_;
    const Schema& schema_;
    const JudgeSources& sources_;
    const Job& job_;
    std::vector<std::vector<Appraisal>> drafted_;
    JudgeTables tables_;
    JudgeScores scores_;
};

} // namespace

TrainedJudge trainMagicJudge(const CardModel& model, const JudgeSources& sources, bool scoresTest, const Job& job) {
    return JudgeTraining(model, sources, job).run(scoresTest);
}

} // namespace triptych::cards
