#include "core/games/learning/rules/hypotheses.h"

#include "core/common/mapped.h"
#include "core/games/learning/rules/feats.h"
#include "core/games/learning/vision/statistics.h"

#include <set>

namespace triptych::games {
namespace {

using Conditions = std::vector<Condition>;
using Numbers = std::span<const float>;
using Rules = std::vector<Rule>;
using enum Hypothesis::Standing;

/// First guesses, in pixels and ticks.
struct Measures {
    float topSpeed = 0;
    float sustainedSpeed = 0; ///< the most that it kept up for a quarter of a second
    float takeOff = 0;
    float gravity = 0;
    float fastestFall = 0;
    float heldFall = 0; ///< the fastest with Jump held, if it was held through long falls
    float second = 0;
    Buttons used = 0;
    int jumps = 0;
    bool isLogged = false;
    std::set<float> poseWidths;
};

Measures measure(std::span<const Episode> episodes, float tileSize, float ticksPerSecond) {
    Measures measures{.second = ticksPerSecond};
    const int span = std::max(2, static_cast<int>(ticksPerSecond / 15));
    const auto perTick = 1 / static_cast<float>(span);
    std::vector<float> speeds;
    std::vector<float> rises;
    std::vector<float> falls;
    std::vector<float> heldFalls;
    std::vector<float> pulls;
    for (const Episode& episode : episodes) {
        measures.isLogged |= !episode.clip->log.columns.empty();
        for (int i = 2 * span; i < std::ssize(episode.moments); ++i) {
            const Moment& now = episode.moments[i];
            const Moment& middle = episode.moments[i - span];
            const Moment& first = episode.moments[i - 2 * span];
            if (!now.seen || !middle.seen || !first.seen) {
                continue;
            }
            const float vy = (now.y - middle.y) * perTick;
            const float vyBefore = (middle.y - first.y) * perTick;
            measures.used |= now.buttons;
            measures.poseWidths.insert(now.poseWidth);
            if (now.x != middle.x) {
                speeds.push_back(std::abs(now.x - middle.x) * perTick);
            }
            if (vy > 0) {
                falls.push_back(vy);
            }
            const Moment& earlier = episode.moments[std::max(0, i - static_cast<int>(ticksPerSecond / 3))];
            if (vy > 0 && vyBefore > 0 && earlier.y < first.y && holds(now.buttons & earlier.buttons, Button::Jump)) {
                heldFalls.push_back(vy);
            }
            if (vy > vyBefore && vyBefore != 0 && vy != 0) {
                pulls.push_back((vy - vyBefore) * perTick);
            }
            if (vy < 0 && middle.levelFor > 0 &&
                holds(episode.moments[i - span + 1].buttons & ~middle.buttons, Button::Jump)) {
                rises.push_back(-vy);
            }
        }
    }
    const float usual = 6 * tileSize / ticksPerSecond;
    measures.topSpeed = quantile(speeds, 0.9F, usual);
    measures.sustainedSpeed = std::max(feats(episodes).speed, measures.topSpeed / 2);
    measures.takeOff = quantile(rises, 0.7F, 2 * usual);
    measures.gravity = quantile(pulls, 0.6F, usual * 8 / ticksPerSecond);
    measures.fastestFall = quantile(falls, 0.98F, 3 * usual);
    measures.heldFall = static_cast<float>(heldFalls.size()) > ticksPerSecond / 2 ? quantile(heldFalls, 0.9F) : 0;
    measures.jumps = static_cast<int>(rises.size());
    return measures;
}

Knob positive(float value) {
    return {value, 0.3F * value, value / 20, value * 8};
}
Knob negative(float value) {
    return {-value, 0.3F * value, -value * 8, -value / 20};
}
Knob around0(float size) {
    return {0, size, -8 * size, 8 * size};
}
Knob from0(float size) {
    return {0, size, 0, 16 * size};
}
Knob factor(float loss) {
    return {1, loss, 0.1F, 1};
}

Hypothesis single(Hypothesis::Standing standing, Conditions conditions, Change change, Knob knob) {
    return {standing, {knob}, [conditions = std::move(conditions), change](Numbers n) {
                return Rules{{conditions, {{change, n[0]}}}};
            }};
}

/// A push to the right under Right, and its mirror image.
Hypothesis steering(Hypothesis::Standing standing, Conditions also, Knob knob) {
    return {standing, {knob}, [also = std::move(also)](Numbers n) {
                Rules rules{{{held(Button::Right)}, {{Change::AddX, n[0]}}},
                            {{held(Button::Left)}, {{Change::AddX, -n[0]}}}};
                for (Rule& rule : rules) {
                    rule.conditions.insert(rule.conditions.end(), also.begin(), also.end());
                }
                return rules;
            }};
}

Hypothesis plain(Hypothesis::Standing standing, Rule rule) {
    return {standing, {}, [rule = std::move(rule)](Numbers) { return Rules{rule}; }};
}

void addRunning(std::vector<Hypothesis>& all, const Measures& m) {
    const float push = m.topSpeed * 6 / m.second;
    const float loss = 2 / m.second;
    const Conditions idle{notHeld(Button::Left), notHeld(Button::Right)};
    all.push_back(steering(Evident, {}, positive(push)));
    // Inferred buttons are let go whenever the player stops gaining, so nothing in them would show that there is a cap.
    const Knob filmed{m.sustainedSpeed, 0.05F * m.sustainedSpeed, 0.95F * m.sustainedSpeed, 1.05F * m.sustainedSpeed};
    all.push_back(m.isLogged ? single(Assumed, {}, Change::CapX, positive(m.topSpeed))
                             : single(Evident, {}, Change::CapX, filmed));
    all.push_back(single(Assumed, idle, Change::Brake, {push / 2, push / 3, 0, m.topSpeed}));
    all.push_back(single(Assumed, {}, Change::ScaleX, factor(loss)));
    all.push_back(steering(Possible, {when(Fact::Airborne)}, around0(push / 3)));
    all.push_back(single(Possible, {when(Fact::Standing)}, Change::ScaleX, factor(loss)));
    all.push_back(single(Possible, {idle[0], idle[1], when(Fact::Standing)}, Change::Brake, from0(push / 2)));
    all.push_back({Possible, {from0(push / 2)}, [](Numbers n) {
                       return Rules{{{held(Button::Left), when(Fact::MovingRight)}, {{Change::Brake, n[0]}}},
                                    {{held(Button::Right), when(Fact::MovingLeft)}, {{Change::Brake, n[0]}}}};
                   }});
    for (const Button button : {Button::Run, Button::Shoot, Button::Action, Button::Down}) {
        if (!holds(m.used, button)) {
            continue;
        }
        all.push_back(steering(button == Button::Run ? Assumed : Possible, {held(button)}, around0(push / 3)));
        all.push_back(single(Possible, {notHeld(button)}, Change::CapX, positive(0.7F * m.topSpeed)));
        all.push_back(single(Possible, {held(button)}, Change::CapX, positive(0.7F * m.topSpeed)));
    }
    for (const float width : m.poseWidths) {
        if (width < *m.poseWidths.rbegin() && m.poseWidths.size() <= 4) {
            all.push_back(single(Possible, {when(Fact::WiderThan, width)}, Change::CapX, positive(0.7F * m.topSpeed)));
        }
    }
}

void addJumping(std::vector<Hypothesis>& all, const Measures& m) {
    all.push_back(single(Evident, {}, Change::AddY, positive(m.gravity)));
    all.push_back(single(Assumed, {}, Change::ScaleY, factor(1.5F / m.second)));
    all.push_back(single(Possible, {}, Change::CapFall, positive(m.fastestFall)));
    if (m.jumps == 0) {
        return;
    }
    all.push_back({Evident, {negative(m.takeOff)}, [](Numbers n) {
                       return Rules{{{when(Fact::Standing), pressed(Button::Jump)},
                                     {{Change::SetY, n[0]}, {Change::RestartTimer}}}};
                   }});
    const auto whileHeld = [&](Hypothesis::Standing standing, float seconds, Change change, Knob knob) {
        const Knob ticks{seconds * m.second, seconds * m.second / 3, 0.5F, m.second};
        all.push_back({standing, {ticks, knob}, [change](Numbers n) {
                           return Rules{
                               {{held(Button::Jump), when(Fact::TimerUnder, std::ceil(n[0]))}, {{change, n[1]}}}};
                       }});
    };
    whileHeld(Assumed, 0.2F, Change::AddY, around0(m.gravity / 2));
    whileHeld(Possible, 0.06F, Change::AddY, around0(m.gravity));
    whileHeld(Possible, 0.12F, Change::SetY, negative(m.takeOff));
    if (m.isLogged) { // an inferred Jump is let go when the rise ends, so it would seem to lift for ever
        all.push_back(single(Possible, {held(Button::Jump)}, Change::AddY, around0(m.gravity / 4)));
    }
    if (m.heldFall > 0 && m.heldFall < 0.6F * m.fastestFall) {
        all.push_back(single(Assumed, {held(Button::Jump)}, Change::CapFall, positive(m.heldFall)));
    }
    all.push_back(single(Possible, {when(Fact::Falling)}, Change::AddY, around0(m.gravity / 4)));
    all.push_back(single(Possible, {notHeld(Button::Jump), when(Fact::Rising)}, Change::ScaleY, factor(0.2F)));
}

void addClimbing(std::vector<Hypothesis>& all, const Measures& m) {
    const Condition climbing = when(Fact::Climbing);
    const auto grab = [](Button button) {
        return Rule{{when(Fact::AtLadder), when(Fact::NotClimbing), held(button)}, {{Change::StartClimbing}}};
    };
    all.push_back({Evident, {positive(m.topSpeed / 2)}, [=](Numbers n) {
                       return Rules{grab(Button::Up),
                                    {{climbing}, {{Change::SetX, 0}, {Change::SetY, 0}}},
                                    {{climbing, held(Button::Up)}, {{Change::SetY, -n[0]}}},
                                    {{climbing, held(Button::Down)}, {{Change::SetY, n[0]}}},
                                    {{climbing, when(Fact::NotAtLadder)}, {{Change::StopClimbing}}}};
                   }});
    all.push_back({Evident, {}, [=](Numbers) {
                       return Rules{{{climbing, held(Button::Left)}, {{Change::StopClimbing}}},
                                    {{climbing, held(Button::Right)}, {{Change::StopClimbing}}}};
                   }});
    all.push_back(plain(Possible, grab(Button::Down)));
    all.push_back(plain(Possible, {{climbing, pressed(Button::Jump)}, {{Change::StopClimbing}}}));
}

void addMeetings(std::vector<Hypothesis>& all, const Measures& m, const Interactions& seen) {
    if (!seen.springs.empty()) { // one number for all: each alone is bounced off too rarely to be fitted
        all.push_back({Evident, {negative(m.takeOff)}, [entities = seen.springs](Numbers n) {
                           return mapped(entities, [n](int entity) {
                               return Rule{{meeting(Fact::LandsOn, entity)},
                                           {{Change::SetY, n[0]}, {Change::RestartTimer}}};
                           });
                       }});
    }
    for (const auto& [entity, speed] : seen.launchers) {
        // Walking into it is given the same throw, since a spring lies on the ground.
        all.push_back({Evident, {negative(speed)}, [entity](Numbers n) {
                           return mapped(std::array{Fact::Falling, Fact::Standing}, [=](Fact fact) {
                               return Rule{{meeting(Fact::Touches, entity), when(fact)}, {{Change::SetY, n[0]}}};
                           });
                       }});
    }
    for (const auto& [entity, wasRidden] : seen.lifts) {
        all.push_back(plain(Evident, {{meeting(Fact::LandsOn, entity)}, {{Change::Ride}}, !wasRidden}));
    }
    if (seen.harm.recoil > 0) {
        const Conditions hurt{when(Fact::JustHurt)};
        const float seenAt = seen.harm.recoil; // over a few ticks, in which drag takes some of it
        all.push_back(single(Evident, hurt, Change::Recoil, {seenAt, 0.15F * seenAt, 0.7F * seenAt, 1.4F * seenAt}));
        all.push_back(single(seen.harm.toss > 0 ? Evident : Possible, hurt, Change::SetY,
                             negative(seen.harm.toss > 0 ? seen.harm.toss : m.takeOff / 2)));
        all.push_back(single(Assumed, hurt, Change::Stun, positive(m.second / 4)));
    }
}

} // namespace

std::vector<Hypothesis> hypothesesFor(std::span<const Episode> episodes, float tileSize, float ticksPerSecond,
                                      bool hasLadders, const Interactions& seen) {
    const Measures measures = measure(episodes, tileSize, ticksPerSecond);
    std::vector<Hypothesis> all;
    addRunning(all, measures);
    addJumping(all, measures);
    if (hasLadders) {
        addClimbing(all, measures);
    }
    all.push_back(plain(Assumed, {{when(Fact::AtLevelSide)}, {{Change::StayInside}}}));
    all.push_back(plain(Possible, {{when(Fact::AtLevelBottom)}, {{Change::StayInside}}}));
    addMeetings(all, measures, seen);
    return all;
}

} // namespace triptych::games
