#include "core/games/learning/rules/movement.h"

#include "core/common/mapped.h"
#include "core/games/learning/rules/cma_es.h"
#include "core/games/learning/rules/feats.h"
#include "core/games/learning/rules/hypotheses.h"
#include "core/games/learning/rules/interaction_rules.h"
#include "core/games/learning/rules/rollout.h"
#include "core/games/learning/rules/tile_evidence.h"

#include <algorithm>
#include <map>
#include <ranges>
#include <set>
#include <utility>

namespace triptych::games {
namespace {

/// A hypothesis must lower the loss by this share to earn its place. Without a charge, smoke becomes a wall.
constexpr float kRuleCharge = 0.012F;
constexpr float kTileCharge = 0.003F;
/// Longer footage is thinned to about this many starting points, which bounds the cost of one try.
constexpr int kMostWindows = 320;

/// One point in the search: which hypotheses hold, and their numbers. The first two numbers are the hit box.
struct Theory {
    std::vector<bool> active;
    std::vector<float> numbers;
    float loss = 0;
    std::set<std::pair<int, Fact>> waived; ///< the conditions that generalising has taken out of hypotheses
};

/// The things that change how the player moves.
std::set<int> feltThings(const Interactions& seen) {
    std::set<int> felt(seen.springs.begin(), seen.springs.end());
    felt.insert_range(seen.launchers | std::views::keys);
    felt.insert_range(seen.lifts | std::views::keys);
    if (seen.harm.recoil > 0) {
        felt.insert_range(seen.harm.sources | std::views::keys);
    }
    return felt;
}

class MovementSearch {
public:
    MovementSearch(const Footage& footage, std::span<const Episode> episodes, const Interactions& seen, Random& random,
                   const Job& job)
        : footage_(&footage), episodes_(episodes.begin(), episodes.end()), random_(&random), job_(&job),
          tileSize_(static_cast<float>(footage.sprites.tileSize)),
          horizon_(std::max(3, static_cast<int>(footage.clips.front().film.framesPerSecond / 2))) {
        const Box pose = footage.opaque[footage.entities[footage.playerEntity()].sprites.front()];
        const auto side = [](int pixels, float share) {
            const auto size = static_cast<float>(pixels);
            return Knob{share * size, 0.08F * size, 0.3F * size, 1.1F * size};
        };
        knobs_ = {side(pose.width, 0.7F), side(pose.height, 0.85F)};
        gatherEvidence(static_cast<float>(pose.width) / 2, seen);
        const bool hasLadders =
            std::ranges::any_of(known_, [](auto contact) { return (contact.value_or(0) & kClimbable) != 0; });
        hypotheses_ = hypothesesFor(episodes, tileSize_, footage.clips.front().film.framesPerSecond, hasLadders, seen);
        for (const Hypothesis& hypothesis : hypotheses_) {
            firstKnob_.push_back(static_cast<int>(knobs_.size()));
            knobs_.insert(knobs_.end(), hypothesis.knobs.begin(), hypothesis.knobs.end());
        }
        int frames = 0;
        const std::set<int> felt = feltThings(seen);
        if (seen.harm.recoil > 0) {
            given_ = harmRules(seen);
        }
        for (Episode& episode : episodes_) {
            frames += static_cast<int>(episode.moments.size());
            addStillThings(episode, footage, felt);
            for (Moment& moment : episode.moments) {
                std::erase_if(moment.others, [&](const Body& other) { return !felt.contains(other.node); });
            }
        }
        if (!isLogged()) {
            filmed_ = feats(episodes_);
        }
        stride_ = std::max(horizon_ / 4, frames / kMostWindows) | 1;
    }

    Movement run() {
        Theory theory = bestOfRestarts();
        for (int round = 0; round < 2; ++round) {
            job_->progress(0.25 + 0.35 * round, "Searching for rules");
            reviseTiles(theory);
            addRules(theory);
            generaliseRules(theory);
            tune(theory, 0.3F, 900);
            removeRules(theory, true);
        }
        reviseTiles(theory);
        tune(theory, 0.15F, 900);
        removeRules(theory, false);
        return conclude(theory);
    }

private:
    [[nodiscard]] bool isLogged() const {
        return std::ranges::any_of(episodes_, [](const Episode& one) { return !one.clip->log.columns.empty(); });
    }

    void gatherEvidence(float halfWidth, const Interactions& seen) {
        TileEvidence evidence(footage_->entityCount(), halfWidth);
        for (const Episode& episode : episodes_) {
            Terrain& map = maps_.emplace_back(emptyTerrain(*footage_, *episode.scene));
            for (const Piece& piece : episode.scene->pieces) {
                placePiece(map, *footage_, piece);
            }
            Terrain::Limits limits = viewAt(episode, episode.scene->begin);
            for (int frame = episode.scene->begin; frame < episode.scene->end; ++frame) {
                widen(limits, viewAt(episode, frame));
            }
            map.setLimits(limits);
            for (int index = 0; index < std::ssize(episode.moments); ++index) {
                evidence.observe(map, episode.moments, index);
            }
        }
        for (int kind = 0; kind <= evidence.unseenFloor(); ++kind) {
            const bool isThing =
                seen.launchers.contains(kind) || seen.goals.contains(kind) || seen.harm.sources.contains(kind);
            known_.push_back(isThing ? kPassable : evidence.hunch(kind));
            if (!isThing && kind != evidence.unseenFloor() && evidence.wasNear(kind) &&
                !evidence.isPlainlySolid(kind)) {
                nearKinds_.push_back(kind);
            }
        }
        spreadContacts();
    }

    void spreadContacts() {
        const auto maps = mapped(maps_, [](const Terrain& map) { return &map; });
        contacts_ = guessContacts(known_, maps, *footage_);
        for (int kind = 0; kind < std::ssize(contacts_); ++kind) {
            setContact(kind, contacts_[kind]);
        }
    }

    void setContact(int kind, Contact contact) {
        contacts_[kind] = contact;
        for (Terrain& map : maps_) {
            map.setContact(kind, contact);
        }
    }

    [[nodiscard]] std::vector<Rule> rulesOf(const Theory& theory, int hypothesis) const {
        std::vector<Rule> rules =
            hypotheses_[hypothesis].rules(std::span(theory.numbers).subspan(firstKnob_[hypothesis]));
        for (Rule& rule : rules) {
            std::erase_if(rule.conditions,
                          [&](const Condition& c) { return theory.waived.contains({hypothesis, c.fact}); });
        }
        return rules;
    }

    [[nodiscard]] std::vector<Rule> rulesOf(const Theory& theory) const {
        std::vector<Rule> rules;
        for (int i = 0; i < std::ssize(hypotheses_); ++i) {
            for (Rule& rule : theory.active[i] ? rulesOf(theory, i) : std::vector<Rule>()) {
                rules.push_back(std::move(rule));
            }
        }
        return rules;
    }

    /// Calls `count(miss, isLast)` three times along every window.
    template <typename Count>
    void forEachMiss(const Theory& theory, int horizon, Count count) const {
        std::vector<Rule> rules = rulesOf(theory);
        rules.append_range(given_);
        const Behaviour behaviour(rules);
        const int third = std::max(1, horizon / 3);
        for (std::size_t e = 0; e < episodes_.size(); ++e) {
            const std::vector<Moment>& moments = episodes_[e].moments;
            Shadow shadow(behaviour, maps_[e], moments, theory.numbers[0], theory.numbers[1]);
            while (shadow.index() + 1 + horizon < std::ssize(moments)) {
                shadow.follow();
                const int start = shadow.index();
                // Jumps and bounces are rare in some footage, and every one counts.
                const bool jumps = holds(moments[start + 1].buttons & ~moments[start].buttons, Button::Jump);
                const bool mayBounce = std::ranges::any_of(moments[start].others, [&](const Body& other) {
                    return (shadow.body().vy > 0 || !given_.empty()) && !behaviour.rides(other.node) &&
                           std::abs(other.x - shadow.body().x) < tileSize_ &&
                           std::abs(other.y - tileSize_ - shadow.body().y) < tileSize_;
                });
                if (start < 4 || !moments[start].seen || (start % stride_ != 0 && !jumps && !mayBounce)) {
                    continue;
                }
                int untilCheck = horizon - (horizon - 1) / third * third;
                shadow.lookAhead(horizon, [&](int index, const Body& body) {
                    if (--untilCheck > 0) {
                        return;
                    }
                    untilCheck = third;
                    const float dx = body.x - moments[index].x;
                    const float dy = body.y - moments[index].y;
                    if (moments[index].seen) {
                        count(std::sqrt(dx * dx + dy * dy), index == start + horizon);
                    }
                });
            }
        }
    }

    /// Inferred buttons are let go when the player stops gaining, so they cannot show what holding them on would do.
    /// The rules are then held to what the film shows at most.
    [[nodiscard]] float departureOf(const Theory& theory) const {
        const float second = footage_->clips.front().film.framesPerSecond;
        return filmed_ ? feats(Behaviour(rulesOf(theory)), footage_->sprites.tileSize, second).departureFrom(*filmed_)
                       : 0;
    }

    /// Logarithmic, so that the few windows that no rule explains cannot bend the numbers.
    [[nodiscard]] float lossOf(const Theory& theory, int horizon) const {
        job_->throwIfCancelled();
        float sum = 0;
        float count = 1e-6F;
        forEachMiss(theory, horizon, [&](float miss, bool) {
            sum += std::log(1 + 3 * miss / tileSize_);
            ++count;
        });
        return (0.02F + sum / count) *
               (1 + 3 * departureOf(theory)); // the floor keeps charges meaningful in a perfect fit
    }

    /// Fits the active numbers. Those of hypothesis `fresh` take bold steps, whatever the `boldness` of the rest.
    void tune(Theory& theory, float boldness, int evaluations, int horizon = 0, int fresh = -1) {
        horizon = horizon > 0 ? horizon : horizon_;
        std::vector<int> axes{0, 1};
        std::vector<float> steps{boldness * knobs_[0].step, boldness * knobs_[1].step};
        for (int i = 0; i < std::ssize(hypotheses_); ++i) {
            for (int k = 0; theory.active[i] && k < std::ssize(hypotheses_[i].knobs); ++k) {
                axes.push_back(firstKnob_[i] + k);
                steps.push_back((i == fresh ? 1 : boldness) * knobs_[axes.back()].step);
            }
        }
        const auto start = mapped(axes, [&](int axis) { return theory.numbers[axis]; });
        const auto moveTo = [&](std::span<const float> point) {
            float trespass = 0;
            for (std::size_t i = 0; i < axes.size(); ++i) {
                const Knob& knob = knobs_[axes[i]];
                theory.numbers[axes[i]] = std::clamp(point[i], knob.least, knob.most);
                trespass += std::abs(point[i] - theory.numbers[axes[i]]) / knob.step;
                // A number that the film hardly constrains would otherwise drift far from its first guess.
                trespass += 0.15F * std::abs(theory.numbers[axes[i]] - knob.value) / knob.step;
            }
            return trespass;
        };
        const auto objective = [&](std::span<const float> point) {
            const float trespass = moveTo(point);
            return lossOf(theory, horizon) * (1 + 0.01F * trespass);
        };
        moveTo(minimise(objective, start, steps, evaluations, *random_).point);
        theory.loss = lossOf(theory, horizon_);
    }

    /// Rules can stand in for one another, which no single step of the search would undo. So it starts in several ways.
    [[nodiscard]] std::vector<Theory> starts() const {
        const auto isTried = [](const Hypothesis& one) { return one.standing != Hypothesis::Standing::Possible; };
        const Theory usual{mapped(hypotheses_, isTried), mapped(knobs_, &Knob::value)};
        Theory withoutDrag = usual;
        Theory lightWhileHeld = usual; // in place of a push for so many ticks
        for (int i = 0; i < std::ssize(hypotheses_); ++i) {
            const Rule rule = rulesOf(usual, i).front();
            withoutDrag.active[i] = usual.active[i] && !causes(rule, Change::ScaleY);
            lightWhileHeld.active[i] =
                (withoutDrag.active[i] && !asks(rule, Fact::TimerUnder)) ||
                (rule.conditions == std::vector{held(Button::Jump)} && causes(rule, Change::AddY));
        }
        return {usual, usual, withoutDrag, lightWhileHeld};
    }

    Theory bestOfRestarts() {
        std::vector<Theory> theories = starts();
        for (double done = 0; Theory& theory : theories) {
            job_->progress(0.25 * done++ / static_cast<double>(theories.size()), "Fitting the player's movement");
            tune(theory, 1, 600, std::max(2, horizon_ / 3));
            tune(theory, 0.4F, 500);
        }
        return std::ranges::min(theories, {}, &Theory::loss);
    }

    void reviseTiles(Theory& theory) {
        for (const int kind : nearKinds_) {
            const Contact grip = contacts_[kind] & kClimbable;
            for (const Contact contact : {kPassable, kCarriesAtTop, kCarries, kBlocks}) {
                const Contact before = contacts_[kind];
                if ((contact | grip) == before || (contact == kCarriesAtTop && grip == 0)) {
                    continue;
                }
                setContact(kind, contact | grip);
                const float loss = lossOf(theory, horizon_);
                if (loss < theory.loss * (1 - kTileCharge)) {
                    theory.loss = loss;
                    known_[kind] = contacts_[kind];
                } else {
                    setContact(kind, before);
                }
            }
        }
        spreadContacts();
        theory.loss = lossOf(theory, horizon_);
    }

    Theory withHypothesis(Theory theory, int hypothesis) {
        theory.active[hypothesis] = true;
        tune(theory, 0.1F, hypotheses_[hypothesis].knobs.empty() ? 0 : 130, horizon_, hypothesis);
        return theory;
    }

    /// The most promising go first, or one that helps a little would take the place of the one that is right.
    void addRules(Theory& theory) {
        std::multimap<float, std::pair<int, Theory>> promising;
        for (int i = 0; i < std::ssize(hypotheses_); ++i) {
            if (!theory.active[i]) {
                if (Theory richer = withHypothesis(theory, i); richer.loss < theory.loss * (1 - kRuleCharge)) {
                    promising.insert({richer.loss, {i, richer}});
                }
            }
        }
        for (bool isFirst = true; const auto& [hypothesis, tried] : promising | std::views::values) {
            const Theory richer = std::exchange(isFirst, false) ? tried : withHypothesis(theory, hypothesis);
            if (richer.loss < theory.loss * (1 - kRuleCharge)) {
                theory = richer;
            }
        }
    }

    /// Takes a condition out of a rule where the film is explained better without it. A draw is not enough: a player
    /// who never pressed Jump in mid-air says nothing against the need for a floor.
    void generaliseRules(Theory& theory) {
        if (!isLogged()) {
            return; // inferred buttons follow the motion, so they would seem to need no other condition
        }
        for (int i = 0; i < std::ssize(hypotheses_); ++i) {
            if (!theory.active[i] || hypotheses_[i].standing == Hypothesis::Standing::Evident) {
                continue;
            }
            const std::vector<Condition> conditions = rulesOf(theory, i).front().conditions;
            for (const Condition& condition : conditions) {
                if (conditions.size() < 2 || wordFor(condition.fact).takesButton()) {
                    continue;
                }
                Theory broader = theory;
                broader.waived.insert({i, condition.fact});
                tune(broader, 0.12F, 130, horizon_, i);
                if (broader.loss < theory.loss * (1 - kRuleCharge)) {
                    theory = broader;
                }
            }
        }
    }

    void removeRules(Theory& theory, bool refits) {
        for (int i = 0; i < std::ssize(hypotheses_); ++i) {
            if (!theory.active[i] || hypotheses_[i].standing == Hypothesis::Standing::Evident) {
                continue;
            }
            Theory simpler = theory;
            simpler.active[i] = false;
            simpler.loss = lossOf(simpler, horizon_);
            if (refits && simpler.loss >= theory.loss * (1 + kRuleCharge) && simpler.loss < 1.3F * theory.loss) {
                tune(simpler, 0.12F, 130);
            }
            if (simpler.loss < theory.loss * (1 + kRuleCharge)) {
                theory = simpler;
            }
        }
    }

    Movement conclude(const Theory& theory) {
        Movement movement{rulesOf(theory), theory.numbers[0], theory.numbers[1], contacts_};
        movement.touched = mapped(known_, [](const auto& contact) { return contact.has_value(); });
        float windows = 0;
        forEachMiss(theory, horizon_, [&](float miss, bool isLast) {
            if (isLast) {
                movement.error += (miss - movement.error) / ++windows;
            }
        });
        movement.maps = std::move(maps_);
        return movement;
    }

    const Footage* footage_;
    std::vector<Episode> episodes_;
    Random* random_;
    const Job* job_;
    float tileSize_;
    int horizon_;
    int stride_ = 1;
    std::optional<Feats> filmed_;
    std::vector<Terrain> maps_;
    std::vector<std::optional<Contact>> known_;
    std::vector<Contact> contacts_;
    std::vector<int> nearKinds_;
    std::vector<Rule> given_; ///< those that say when it is hurt, if that moves it
    std::vector<Hypothesis> hypotheses_;
    std::vector<Knob> knobs_;
    std::vector<int> firstKnob_;
};

} // namespace

Movement learnMovement(const Footage& footage, std::span<const Episode> episodes, const Interactions& seen,
                       Random& random, const Job& job) {
    return MovementSearch(footage, episodes, seen, random, job).run();
}

} // namespace triptych::games
