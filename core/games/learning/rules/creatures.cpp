#include "core/games/learning/rules/creatures.h"

#include "core/common/mapped.h"
#include "core/games/learning/rules/cma_es.h"
#include "core/games/learning/rules/hypotheses.h"
#include "core/games/learning/vision/statistics.h"

#include <ranges>

namespace triptych::games {
namespace {

using enum Change;
using Numbers = std::span<const float>;
using Rules = std::vector<Rule>;

/// A rule, and each of its numbers, must lower the loss by this share to earn its place, and by what one window costs
/// that misses by half a tile.
constexpr float kRuleCharge = 0.005F;
constexpr float kLeastGain = 1;
/// Trails beyond this many ticks of one kind of thing are left out, which bounds the cost of one try.
constexpr int kMostTicks = 3000;
constexpr int kEvaluationsPerKnob = 20;

/// Rules with the same `job` are rivals, of which one at most is kept.
struct Candidate {
    enum Job : std::uint8_t { Pace, Fall, Wall, Ledge, Steer, Rise };
    Job job = Pace;
    std::vector<Knob> knobs;
    std::function<Rules(Numbers)> rules;
};

Knob about(float value) {
    return {value, 0.15F * value, value / 4, value * 4};
}

/// For a number that was measured well. Let loose, it would make up for a rule that is missing.
Knob closeTo(float value) {
    return {value, 0.1F * value, 0.7F * value, 1.4F * value};
}

Condition chance(std::ptrdiff_t events, int ticks) {
    return when(Fact::Random, static_cast<float>(events) / static_cast<float>(std::max(1, ticks)));
}

void addSteering(std::vector<Candidate>& all, const Habits& habits, float tile, bool isLift) {
    const auto plain = [&](Candidate::Job job, Rule rule) {
        all.push_back({job, {}, [rule = std::move(rule)](Numbers) { return Rules{rule}; }});
    };
    all.push_back({Candidate::Pace, {closeTo(quantile(habits.paces, 0.5F))}, [](Numbers n) {
                       return Rules{{{}, {{Walk, n[0]}}}};
                   }});
    if (habits.strolls.size() >= 2 && habits.pauses.size() >= 2) {
        all.push_back({Candidate::Pace,
                       {closeTo(quantile(habits.paces, 0.7F)), about(quantile(habits.strolls, 0.7F)),
                        about(quantile(habits.pauses, 0.7F))},
                       [](Numbers n) {
                           const float stroll = std::round(n[1]);
                           return Rules{{{when(Fact::TimerUnder, stroll)}, {{Walk, n[0]}}},
                                        {{when(Fact::TimerOver, stroll - 1)}, {{SetX, 0}}},
                                        {{when(Fact::TimerOver, stroll + std::round(n[2]))}, {{RestartTimer}}}};
                       }});
    }
    if (habits.strolls.size() >= 2 && habits.pauses.size() >= 2 && 8 * habits.stillTicks > habits.movingTicks) {
        const Condition starts = chance(std::ssize(habits.pauses), habits.stillTicks);
        const Condition stops = chance(std::ssize(habits.strolls), habits.movingTicks);
        all.push_back({Candidate::Pace, {closeTo(quantile(habits.paces, 0.7F))}, [=](Numbers n) {
                           return Rules{{{starts}, {{Walk, n[0]}}},
                                        {{stops}, {{SetX, 0}}},
                                        {{when(Fact::FacingWall)}, {{Walk, n[0]}}}};
                       }});
    }
    plain(Candidate::Wall, {{when(Fact::FacingWall)}, {{Turn}}});
    plain(Candidate::Ledge, {{when(Fact::FacingLedge)}, {{Turn}}});
    all.push_back({Candidate::Steer, {about(6 * tile)}, [](Numbers n) {
                       return Rules{{{when(Fact::PlayerNear, std::round(n[0]))}, {{FacePlayer}}}};
                   }});
    if (!habits.legs.empty() && (isLift || 2 * habits.openTurns > habits.turns)) {
        all.push_back({Candidate::Steer, {about(quantile(habits.legs, 0.5F))}, [](Numbers n) {
                           return Rules{{{when(Fact::TimerOver, std::round(n[0]))}, {{Turn}, {RestartTimer}}}};
                       }});
    }
}

void addHopping(std::vector<Candidate>& all, const Habits& habits, float gravity, bool heedsButtons) {
    const Knob speed = about(std::sqrt(2 * gravity * quantile(habits.hopHeights, 0.5F)));
    const Condition standing = when(Fact::Standing);
    all.push_back({Candidate::Rise, {speed}, [=](Numbers n) { return Rules{{{standing}, {{SetY, -n[0]}}}}; }});
    if (heedsButtons) {
        all.push_back({Candidate::Rise, {speed}, [=](Numbers n) {
                           return Rules{{{standing, pressed(Button::Jump)}, {{SetY, -n[0]}}}};
                       }});
    }
    if (habits.rests.size() >= 2) {
        all.push_back({Candidate::Rise, {speed, about(quantile(habits.rests, 0.5F))}, [=](Numbers n) {
                           return Rules{
                               {{standing, when(Fact::TimerOver, std::round(n[1]))}, {{SetY, -n[0]}, {RestartTimer}}}};
                       }});
    }
}

void addFloating(std::vector<Candidate>& all, const Habits& habits, bool isGrounded) {
    const Knob speed = about(quantile(mapped(habits.climbs, [](float vy) { return std::abs(vy); }), 0.5F));
    const float sign = quantile(habits.climbs, 0.5F) < 0 ? -1 : 1;
    if (!isGrounded) {
        all.push_back({Candidate::Fall, {speed}, [=](Numbers n) { return Rules{{{}, {{SetY, sign * n[0]}}}}; }});
    }
    all.push_back({Candidate::Fall, {speed}, [](Numbers n) { return Rules{{{}, {{ChaseY, n[0]}}}}; }});
    if (habits.verticalLegs.size() >= 2) {
        all.push_back({Candidate::Fall, {speed, about(quantile(habits.verticalLegs, 0.5F))}, [](Numbers n) {
                           const float leg = std::round(n[1]);
                           return Rules{{{when(Fact::TimerUnder, leg)}, {{SetY, -n[0]}}},
                                        {{when(Fact::TimerOver, leg - 1)}, {{SetY, n[0]}}},
                                        {{when(Fact::TimerOver, 2 * leg - 2)}, {{RestartTimer}}}};
                       }});
    }
}

class CreatureSearch {
public:
    CreatureSearch(std::span<const Route> routes, const Node& node, const Upbringing& upbringing, Random& random,
                   const Job& job)
        : node_(&node), upbringing_(upbringing), habits_(habitsAlong(routes, node)), random_(&random), job_(&job) {
        // A shot may not last for half a second.
        const auto lengths = mapped(routes, [](const Route& route) { return static_cast<float>(route.trail->size()); });
        horizon_ = std::clamp(static_cast<int>(quantile(lengths, 0.8F) / 2), 1, upbringing.horizon);
        for (int ticks = 0; const Route& route : routes) {
            if (route.trail->size() > kWarmUp + horizon_ && ticks < kMostTicks) {
                routes_.push_back(route);
                ticks += route.trail->size();
            }
        }
        // Next to no weight would let the film's own speed through, so what was not seen to fall has the player's.
        const float gravity = std::max(0.01F, hasWeight() ? quantile(habits_.pulls, 0.5F) : upbringing.gravity);
        candidates_.push_back({Candidate::Fall,
                               {hasWeight() ? closeTo(gravity) : Knob{gravity, gravity, gravity, gravity}},
                               [](Numbers n) { return Rules{{{}, {{AddY, n[0]}}}}; }});
        if (!habits_.paces.empty()) {
            addSteering(candidates_, habits_, routes.front().map->tileSize(), node.role == Role::Lift);
        }
        if (habits_.hopHeights.size() >= 2 && hasWeight()) {
            addHopping(candidates_, habits_, candidates_.front().knobs[0].value, upbringing.heedsButtons);
        } else if (!habits_.climbs.empty()) {
            addFloating(candidates_, habits_, isGrounded());
        }
    }

    Rules run() {
        // Walking may explain nothing without turning, nor falling without hopping, so those two are taken on trust at
        // first.
        Theory theory = scored({});
        if (isGrounded() || (habits_.hopHeights.size() >= 2 && hasWeight())) {
            theory = with(theory, kGravity);
        }
        if (!habits_.paces.empty()) {
            theory = with(theory, kWalk);
        }
        while (addBest(theory)) {
        }
        tune(theory, kEveryRule);
        for (const auto& [index, numbers] : std::map(theory.numbers)) {
            Theory simpler = theory;
            simpler.numbers.erase(index);
            if (simpler = scored(simpler); costOf(simpler) <= costOf(theory)) {
                theory = simpler;
            }
        }
        Rules rules = rulesOf(theory);
        addChance(theory, rules);
        if (does(theory, Candidate::Pace)) {
            addTheLikely(theory, rules);
        }
        return rules;
    }

private:
    static constexpr int kWarmUp = 4;
    static constexpr int kGravity = 0;
    static constexpr int kWalk = 1; ///< if it ever moved sideways
    static constexpr int kEveryRule = -1;

    struct Theory {
        std::map<int, std::vector<float>> numbers; ///< by the candidates that hold
        float loss = 0;
        std::vector<float> losses; ///< its parts, by route
    };

    [[nodiscard]] bool isGrounded() const { return 4 * habits_.groundTicks > habits_.ticks; }
    /// What climbs at an even speed does not hop.
    [[nodiscard]] bool hasWeight() const {
        return habits_.pulls.size() >= 4 && quantile(habits_.pulls, 0.5F) > upbringing_.gravity / 3 &&
               5 * habits_.pulls.size() > habits_.climbs.size();
    }
    [[nodiscard]] bool usesTimer(int index) const {
        return std::ranges::any_of(candidates_[index].rules(mapped(candidates_[index].knobs, &Knob::value)),
                                   [](const Rule& rule) { return causes(rule, RestartTimer); });
    }

    [[nodiscard]] bool does(const Theory& theory, Candidate::Job job) const {
        return std::ranges::any_of(theory.numbers,
                                   [&](const auto& entry) { return candidates_[entry.first].job == job; });
    }

    [[nodiscard]] Rules rulesOf(const Theory& theory) const {
        Rules rules;
        for (const auto& [index, numbers] : theory.numbers) {
            rules.append_range(candidates_[index].rules(numbers));
        }
        return rules;
    }

    /// The sum over windows, logarithmic as the player's is.
    [[nodiscard]] Theory scored(Theory theory) const {
        job_->throwIfCancelled();
        const Gait gait(*node_, rulesOf(theory), upbringing_.playerHeight);
        const int stride = std::max(1, horizon_ / 3);
        theory.losses.clear();
        for (const auto& [trail, map] : routes_) {
            float& loss = theory.losses.emplace_back();
            TrailShadow shadow(gait, *map, *trail);
            while (shadow.index() + 1 + horizon_ < trail->size()) {
                shadow.follow();
                const auto& start = trail->places[shadow.index()];
                const auto& end = trail->places[shadow.index() + horizon_];
                if (shadow.index() >= kWarmUp && shadow.index() % stride == 0 && start && end) {
                    const auto [dx, dy] = shadow.ahead(horizon_);
                    const float miss = std::hypot(start->x + dx - end->x, start->y + dy - end->y);
                    loss += std::log(1 + 3 * miss / map->tileSize());
                }
            }
        }
        theory.loss = std::ranges::fold_left(theory.losses, 0.0F, std::plus{});
        return theory;
    }

    void tune(Theory& theory, int only) {
        std::vector<std::pair<float*, Knob>> axes;
        for (auto& [index, numbers] : theory.numbers) {
            for (std::size_t k = 0; (only == kEveryRule || only == index) && k < numbers.size(); ++k) {
                axes.emplace_back(&numbers[k], candidates_[index].knobs[k]);
            }
        }
        const auto lossAt = [&](Numbers point) {
            for (std::size_t i = 0; i < axes.size(); ++i) {
                *axes[i].first = std::clamp(point[i], axes[i].second.least, axes[i].second.most);
            }
            return scored(theory).loss;
        };
        std::vector<float> best = mapped(axes, [](const auto& axis) { return *axis.first; });
        if (!axes.empty()) {
            const auto steps = mapped(axes, [](const auto& axis) { return axis.second.step; });
            best = minimise(lossAt, best, steps, kEvaluationsPerKnob * static_cast<int>(axes.size()), *random_).point;
        }
        lossAt(best);
        theory = scored(theory);
    }

    /// With one more candidate, in the place of any rival, or of one that needs the same timer.
    Theory with(Theory theory, int index) {
        std::erase_if(theory.numbers, [&](const auto& entry) {
            return candidates_[entry.first].job == candidates_[index].job ||
                   (usesTimer(entry.first) && usesTimer(index));
        });
        theory.numbers[index] = mapped(candidates_[index].knobs, &Knob::value);
        tune(theory, index);
        return theory;
    }

    /// The loss, with the charge for its rules.
    static float costOf(const Theory& theory) {
        float parts = 0;
        for (const auto& [index, numbers] : theory.numbers) {
            parts += 1 + 2 * static_cast<float>(numbers.size());
        }
        return theory.loss + parts * std::max(kLeastGain, kRuleCharge * theory.loss);
    }

    /// What holds for a few of a kind, and is wrong for about as many, is no rule of the kind.
    static bool helpsMost(const Theory& richer, const Theory& plainer) {
        int balance = 0;
        for (const auto& [after, before] : std::views::zip(richer.losses, plainer.losses)) {
            balance += after < 0.9F * before - kLeastGain ? 1 : 0;
            balance -= before < 0.9F * after - kLeastGain ? 2 : 0;
        }
        return balance >= 0;
    }

    bool addBest(Theory& theory) {
        Theory best = theory;
        for (int index = 0; index < std::ssize(candidates_); ++index) {
            const Candidate::Job job = candidates_[index].job;
            const bool isIdle = (job == Candidate::Rise && !theory.numbers.contains(kGravity)) ||
                                (job >= Candidate::Wall && job <= Candidate::Steer && !does(theory, Candidate::Pace));
            if (!isIdle && !theory.numbers.contains(index)) {
                if (Theory richer = with(theory, index); costOf(richer) < costOf(best) && helpsMost(richer, theory)) {
                    best = std::move(richer);
                }
            }
        }
        return costOf(best) < costOf(std::exchange(theory, best));
    }

    void addChance(const Theory& theory, Rules& rules) const {
        constexpr int kFewestEvents = 3;
        if (does(theory, Candidate::Pace) && !does(theory, Candidate::Steer) && habits_.openTurns >= kFewestEvents &&
            node_->role != Role::Lift) {
            rules.push_back({{chance(habits_.openTurns, habits_.ticks)}, {{Turn}}});
        }
        const auto weight = std::ranges::find_if(rules, [](const Rule& rule) { return causes(rule, AddY); });
        if (weight != rules.end() && hasWeight() && !does(theory, Candidate::Rise) &&
            std::ssize(habits_.hopHeights) >= std::max(kFewestEvents, habits_.ends)) {
            const float speed = std::sqrt(2 * weight->effects.front().value * quantile(habits_.hopHeights, 0.5F));
            rules.push_back({{when(Fact::Standing), chance(std::ssize(habits_.hopHeights), habits_.groundTicks)},
                             {{SetY, -speed}}});
        }
        if (node_->role == Role::Shot && habits_.endsAtWalls >= kFewestEvents && !does(theory, Candidate::Wall)) {
            rules.push_back({{when(Fact::FacingWall)}, {{Vanish}}});
        }
    }

    /// What a thing that walks needs in another level, and the film neither shows nor speaks against.
    void addTheLikely(const Theory& theory, Rules& rules) const {
        if (isGrounded() && !does(theory, Candidate::Fall) && node_->role != Role::Lift) {
            rules.push_back({{}, {{AddY, upbringing_.gravity}}, true});
        }
        if (node_->role != Role::Shot && !does(theory, Candidate::Wall)) {
            rules.push_back({{when(Fact::FacingWall)}, {{Turn}}, true});
        }
        if (node_->role != Role::Lift) {
            return;
        }
        if (std::ranges::none_of(theory.numbers | std::views::keys, [this](int index) { return usesTimer(index); })) {
            const float leg = quantile(habits_.legs, 0.9F, 6 * static_cast<float>(upbringing_.horizon));
            rules.push_back({{when(Fact::TimerOver, leg)}, {{Turn}, {RestartTimer}}, true});
        }
        if (std::ranges::any_of(rules,
                                [](const Rule& rule) { return causes(rule, Turn) && causes(rule, RestartTimer); })) {
            for (Rule& rule : rules) { // its way back is as long after any turn
                if (causes(rule, Turn) && !causes(rule, RestartTimer)) {
                    rule.effects.push_back({RestartTimer});
                }
            }
        }
    }

    const Node* node_;
    Upbringing upbringing_;
    Habits habits_;
    Random* random_;
    const Job* job_;
    int horizon_ = 1;
    std::vector<Route> routes_;
    std::vector<Candidate> candidates_;
};

} // namespace

std::vector<Rule> learnCreature(std::span<const Route> routes, const Node& node, const Upbringing& upbringing,
                                Random& random, const Job& job) {
    return routes.empty() ? Rules() : CreatureSearch(routes, node, upbringing, random, job).run();
}

std::vector<Rule> learnCamera(std::span<const Episode> episodes) {
    std::vector<float> acrossOffsets;
    std::vector<float> downOffsets;
    for (const Episode& episode : episodes) {
        const auto halfHeight = static_cast<float>(episode.clip->film.height()) / 2;
        for (std::size_t i = 1; i < episode.moments.size(); ++i) {
            const Moment& moment = episode.moments[i];
            const Terrain::Limits view = viewAt(episode, moment.frame);
            const Terrain::Limits before = viewAt(episode, moment.frame - 1);
            if (moment.seen && view.left != before.left) {
                acrossOffsets.push_back(std::abs(moment.x - (view.left + view.right) / 2));
            }
            if (moment.seen && view.bottom != before.bottom) {
                downOffsets.push_back(std::abs(moment.y - view.bottom + halfHeight));
            }
        }
    }
    constexpr std::size_t kFewestScrolls = 20;
    std::vector<Rule> rules;
    if (acrossOffsets.size() >= kFewestScrolls) {
        rules.push_back({{when(Fact::OffCentreX, std::round(quantile(acrossOffsets, 0.5F)))}, {{Change::FollowX}}});
    }
    if (downOffsets.size() >= kFewestScrolls) {
        rules.push_back({{when(Fact::OffCentreY, std::round(quantile(downOffsets, 0.5F)))}, {{Change::FollowY}}});
    }
    return rules;
}

} // namespace triptych::games
