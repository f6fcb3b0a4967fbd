#include "core/games/learning/rules/creatures.h"

#include "core/games/learning/vision/statistics.h"

namespace triptych::games {
namespace {

/// Speeds are measured over this many frames, since slow things move less than a pixel in each.
constexpr int kSpan = 4;

struct Habits {
    int ticks = 0;
    int groundTicks = 0;
    std::vector<float> paces;
    std::vector<float> climbs;
    std::vector<float> pulls;
    std::vector<float> hops;
    int turnsAtWalls = 0;
    int turnsAtLedges = 0;
    int otherTurns = 0;
    int verticalTurns = 0;
    int walkOffs = 0;
    int tracks = 0;
};

bool isSupported(const Terrain& map, const Body& body, float x) {
    const int row = map.cellAt(body.y + map.tileSize() / 2);
    return std::abs(map.edgeOf(row) - body.y) <= map.tileSize() / 5 &&
           (map.contactAt(map.cellAt(x), row) & (kBlocks | kCarries)) != 0;
}

void explainTurn(Habits& habits, const Terrain& map, const Body& body, float heading) {
    const float ahead = body.x + heading * (body.halfWidth + map.tileSize() / 3);
    if ((map.contactAt(map.cellAt(ahead), map.cellAt(body.y - map.tileSize() / 3)) & kBlocks) != 0) {
        ++habits.turnsAtWalls;
    } else if (isSupported(map, body, body.x - heading * body.halfWidth) && !isSupported(map, body, ahead)) {
        ++habits.turnsAtLedges;
    } else {
        ++habits.otherTurns;
    }
}

void study(Habits& habits, const std::vector<Body>& path, const Terrain& map) {
    float heading = 0;
    float rising = 0;
    ++habits.tracks;
    for (int i = 2 * kSpan; i < std::ssize(path); i += kSpan) {
        const Body& middle = path[i - kSpan];
        const float vx = (path[i].x - middle.x) / kSpan;
        const float vy = (path[i].y - middle.y) / kSpan;
        const float vyBefore = (middle.y - path[i - 2 * kSpan].y) / kSpan;
        const bool grounded = vyBefore >= 0 && isSupported(map, middle, middle.x);
        habits.ticks += kSpan;
        habits.groundTicks += grounded ? kSpan : 0;
        if (std::abs(vx) * kSpan >= 1) {
            habits.paces.push_back(std::abs(vx));
            if (vx * heading < 0) {
                explainTurn(habits, map, middle, heading);
            }
            heading = vx > 0 ? 1 : -1;
        }
        if (std::abs(vy) * kSpan < 2) {
            continue;
        }
        habits.climbs.push_back(std::abs(vy));
        habits.walkOffs += grounded && vyBefore == 0 && vy > 0;
        habits.verticalTurns += vy * rising < 0;
        rising = vy;
        if (vyBefore != 0 && vy > vyBefore) {
            habits.pulls.push_back((vy - vyBefore) / kSpan);
        }
        if (grounded && vy < 0 && i + kSpan < std::ssize(path)) {
            habits.hops.push_back(std::min(vy, (path[i + kSpan].y - path[i].y) / kSpan));
        }
    }
}

Rule byChance(int events, int ticks, Effect effect) {
    return {{when(Fact::Random, static_cast<float>(std::max(1, events)) / static_cast<float>(ticks))}, {effect}};
}

void addWalking(std::vector<Rule>& rules, const Habits& habits) {
    if (std::ssize(habits.paces) * kSpan * 6 < habits.ticks) {
        return;
    }
    rules.push_back({{}, {{Change::Walk, quantile(habits.paces, 0.5F)}}});
    if (habits.turnsAtWalls > 0) {
        rules.push_back({{when(Fact::FacingWall)}, {{Change::Turn}}});
    }
    if (habits.turnsAtLedges > habits.walkOffs) {
        rules.push_back({{when(Fact::FacingLedge)}, {{Change::Turn}}});
    }
    if (habits.otherTurns >= std::max(2, habits.tracks / 3)) {
        rules.push_back(byChance(habits.otherTurns, habits.ticks, {Change::Turn}));
    }
}

} // namespace

std::vector<Rule> learnCreature(const Footage& footage, std::span<const Episode> episodes,
                                std::span<const Terrain> maps, int entity, float gravity) {
    Habits habits;
    for (std::size_t e = 0; e < episodes.size(); ++e) {
        const Scene& scene = *episodes[e].scene;
        for (const Track& track : episodes[e].clip->tracks) {
            if (footage.entityIn(track) != entity || track.front().frame < scene.begin ||
                track.front().frame >= scene.end) {
                continue;
            }
            std::vector<Body> path;
            for (const Sighting& sighting : track) { // through a gap, it is taken to be where it was next seen
                path.resize(sighting.frame - track.front().frame + 1, bodyOf(footage, scene, sighting));
            }
            study(habits, path, maps[e]);
        }
    }
    std::vector<Rule> rules;
    if (habits.ticks == 0) {
        return rules;
    }
    addWalking(rules, habits);
    if (4 * habits.groundTicks > habits.ticks) {
        rules.push_back({{}, {{Change::AddY, habits.pulls.size() >= 4 ? quantile(habits.pulls, 0.5F) : gravity}}});
        if (habits.hops.size() >= 2) {
            rules.push_back(byChance(static_cast<int>(habits.hops.size()), habits.groundTicks,
                                     {Change::SetY, quantile(habits.hops, 0.5F)}));
            rules.back().conditions.insert(rules.back().conditions.begin(), when(Fact::Standing));
        }
    } else if (habits.verticalTurns >= std::max(2, habits.tracks / 2) &&
               std::ssize(habits.climbs) * kSpan * 6 > habits.ticks) {
        const float speed = quantile(habits.climbs, 0.5F);
        rules.push_back(byChance(habits.verticalTurns, habits.ticks, {Change::SetY, -speed}));
        rules.push_back(byChance(habits.verticalTurns, habits.ticks, {Change::SetY, speed}));
        rules.back().conditions.push_back(when(Fact::Rising));
    }
    return rules;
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
