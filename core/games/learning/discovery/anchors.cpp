#include "core/games/learning/discovery/anchors.h"

#include "core/games/learning/discovery/figure.h"
#include "core/games/learning/vision/luma_chroma.h"

#include <Eigen/Cholesky>

#include <algorithm>
#include <array>
#include <cmath>
#include <ranges>

namespace triptych::games {
namespace {

/// How three sightings in a row bend along one axis, and how each pose's shift enters into that.
struct Bend {
    float size = 0;
    std::array<std::pair<int, float>, 3> terms;
    bool isFirm = false; ///< of a tie: the two poses are very alike

    [[nodiscard]] float after(const Eigen::VectorXf& shifts) const {
        return std::ranges::fold_left(terms, size,
                                      [&](float sum, auto term) { return sum + term.second * shifts[term.first]; });
    }
};

std::vector<Bend> bendsOf(const Footage& footage, float Sighting::* axis) {
    std::vector<Bend> bends;
    const auto term = [&](const Sighting& seen, float weight) {
        const bool isMirrored = seen.sprite >= footage.sprites.givenCount;
        return std::pair(footage.sprites.givenOf(seen.sprite), isMirrored && axis == &Sighting::x ? -weight : weight);
    };
    const auto add = [&](const Film& film, const Track& track) {
        const auto wasFilmed = [&](const Sighting& seen) { return !film.isFilledIn(seen.frame); };
        for (const auto& [a, b, c] : track | std::views::filter(wasFilmed) | std::views::adjacent<3>) {
            if (film.videoFrames[c.frame] <= film.videoFrames[a.frame] + 3 &&
                (a.sprite != b.sprite || b.sprite != c.sprite)) {
                const float share = static_cast<float>(b.frame - a.frame) / static_cast<float>(c.frame - a.frame);
                bends.push_back({2 * (std::lerp(a.*axis, c.*axis, share) - b.*axis),
                                 {term(a, 2 - 2 * share), term(b, -2), term(c, 2 * share)}});
            }
        }
    };
    for (const Clip& clip : footage.clips) {
        Track player;
        for (const auto& seen : clip.player | std::views::filter(&std::optional<Sighting>::has_value)) {
            player.push_back(*seen);
        }
        add(clip.film, player);
        for (const Track& track : clip.tracks) {
            if (footage.entities[footage.entityIn(track)].kind == Entity::Kind::Mover) {
                add(clip.film, track);
            }
        }
    }
    return bends;
}

/// Ties each pose of a thing to the commoner pose that it looks most like, laid over it: across, and down.
std::array<std::vector<Bend>, 2> tiesOf(const Footage& footage) {
    constexpr std::size_t kMostCompared = 8;
    const SpriteSet& sprites = footage.sprites;
    std::array<std::vector<Bend>, 2> ties;
    for (const Entity& entity : footage.entities) {
        if (entity.kind != Entity::Kind::Player && entity.kind != Entity::Kind::Mover) {
            continue;
        }
        std::vector<std::pair<int, Figure>> placed;
        for (const int sprite : entity.sprites) {
            const int pose = sprites.givenOf(sprite);
            if (std::ranges::contains(placed, pose, &std::pair<int, Figure>::first)) {
                continue;
            }
            const std::array ways{Figure(toLumaChroma(sprites.picture(pose)), 0),
                                  Figure(mirrored(toLumaChroma(sprites.picture(pose))), 0)};
            float best = 0.1F;
            std::array<Bend, 2> tie;
            for (const auto& [other, figure] : placed | std::views::take(kMostCompared)) {
                for (const int way : {0, 1}) {
                    if (const auto [corner, agreement] = overlay(ways.at(way), figure); agreement > best) {
                        best = agreement;
                        const cv::Size spare = figure.size() - ways[0].size();
                        tie = {Bend{static_cast<float>(2 * corner.x - spare.width) / 2,
                                    {{{pose, way == 0 ? 1 : -1}, {other, -1}, {}}}},
                               Bend{static_cast<float>(corner.y - spare.height), {{{pose, 1}, {other, -1}, {}}}}};
                        const auto [small, large] = std::minmax({figure.area(), ways[0].area()});
                        tie[0].isFirm = tie[1].isFirm =
                            agreement * static_cast<float>(large) > 0.4F * static_cast<float>(small);
                    }
                }
            }
            ties[0].push_back(tie[0]);
            ties[1].push_back(tie[1]);
            placed.emplace_back(pose, ways[0]);
        }
    }
    return ties;
}

/// Least squares that heed a bend the less the sharper it stays, since take-offs and landings are real.
Eigen::VectorXf smoothest(std::span<const Bend> bends, std::span<const Bend> ties, const Eigen::VectorXf& stiffness) {
    // At first looks decide, and motion only turns whole sets of poses. Then motion has its say, within a pixel or two.
    struct Round {
        float tolerance;
        float firmness;
    };
    Eigen::VectorXf shifts = Eigen::VectorXf::Zero(stiffness.size());
    for (const auto [tolerance, firmness] : {Round{0, 500}, {12, 500}, {8, 500}, {6, 0.5F}, {4, 0.5F}, {3, 0.5F}}) {
        Eigen::MatrixXf normal = stiffness.asDiagonal();
        Eigen::VectorXf pull = Eigen::VectorXf::Zero(stiffness.size());
        const auto heed = [&](const Bend& bend, float weight) {
            for (const auto [pose, share] : bend.terms) {
                pull[pose] -= weight * share * bend.size;
                for (const auto [other, otherShare] : bend.terms) {
                    normal(pose, other) += weight * share * otherShare;
                }
            }
        };
        for (const Bend& tie : ties) {
            heed(tie, tie.isFirm ? firmness : 0.5F);
        }
        for (const Bend& bend : tolerance > 0 ? bends : bends.first(0)) {
            heed(bend, std::pow(std::max(0.0F, 1 - std::pow(bend.after(shifts) / tolerance, 2.0F)), 2.0F));
        }
        shifts = normal.ldlt().solve(pull);
    }
    return shifts;
}

/// Rounds to steps of `unit`, so that what stands still or walks on a floor does so to the pixel.
Eigen::VectorXf rounded(std::span<const Bend> bends, const Eigen::VectorXf& exact, float unit) {
    Eigen::VectorXf shifts = (exact / unit).array().round() * unit;
    std::vector<std::vector<const Bend*>> bendsWith(exact.size());
    for (const Bend& bend : bends) {
        for (const int pose : bend.terms | std::views::keys) {
            if (bendsWith[pose].empty() || bendsWith[pose].back() != &bend) {
                bendsWith[pose].push_back(&bend);
            }
        }
    }
    for (int sweep = 0; sweep < 4; ++sweep) {
        for (int pose = 0; pose < exact.size(); ++pose) {
            const auto roughness = [&](float shift) {
                shifts[pose] = shift;
                float sum = 0.3F * std::abs(shift - exact[pose]);
                for (const Bend* bend : bendsWith[pose]) {
                    sum += std::sqrt(std::min(3.0F, std::abs(bend->after(shifts))));
                }
                return sum;
            };
            const float now = shifts[pose];
            const float best = std::ranges::min({now, now - unit, now + unit}, {}, roughness);
            shifts[pose] = best;
        }
    }
    return shifts;
}

} // namespace

std::vector<Margins> alignPoses(const Footage& footage) {
    const int count = footage.sprites.givenCount;
    // Each thing's commonest pose holds its feet, and the others follow it.
    Eigen::VectorXf stiffness = Eigen::VectorXf::Constant(count, 0.03F);
    const auto ties = tiesOf(footage);
    const auto across = bendsOf(footage, &Sighting::x);
    const Eigen::VectorXf dx = rounded(across, smoothest(across, ties[0], stiffness), 0.5F);
    for (const Entity& entity : footage.entities) {
        stiffness[footage.sprites.givenOf(entity.sprites.front())] = 1e3F;
    }
    const auto down = bendsOf(footage, &Sighting::y);
    const Eigen::VectorXf dy = rounded(down, smoothest(down, ties[1], stiffness), 1);

    std::vector<Margins> margins(count);
    for (const Entity& entity : footage.entities) {
        if (entity.kind != Entity::Kind::Player && entity.kind != Entity::Kind::Mover) {
            continue;
        }
        // From the anchor: twice the reach to the left and to the right, and the reach up and down.
        const auto reachOf = [&](int pose) {
            const Picture& picture = footage.sprites.picture(pose);
            const auto twice = static_cast<int>(2 * dx[pose]);
            const auto drop = static_cast<int>(dy[pose]);
            return Margins{picture.width + twice, picture.height + drop, picture.width - twice, -drop};
        };
        Margins most{0, 0, 0, 0};
        for (const int sprite : entity.sprites) {
            const Margins reach = reachOf(footage.sprites.givenOf(sprite));
            most = {std::max({most.left, reach.left, reach.right}), std::max(most.top, reach.top), 0,
                    std::max(most.bottom, reach.bottom)};
        }
        for (const int sprite : entity.sprites) {
            const Margins reach = reachOf(footage.sprites.givenOf(sprite));
            const int width = most.left + (most.left - reach.left) % 2;
            margins[footage.sprites.givenOf(sprite)] = {(width - reach.left) / 2, most.top - reach.top,
                                                        (width - reach.right) / 2, most.bottom - reach.bottom};
        }
    }
    return margins;
}

} // namespace triptych::games
