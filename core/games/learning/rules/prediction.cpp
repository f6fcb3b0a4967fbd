#include "core/games/learning/rules/prediction.h"

#include "core/common/mapped.h"
#include "core/games/learning/rules/buttons.h"
#include "core/games/learning/rules/rollout.h"
#include "core/games/learning/rules/thing_scores.h"
#include "core/games/learning/rules/tile_evidence.h"
#include <triptych/error.h>

#include <fmt/format.h>

#include <algorithm>
#include <map>

namespace triptych::games {
namespace {

bool wears(const Node& node, const Picture& picture) {
    return std::ranges::contains(node.poses, fingerprint(picture), &Pose::fingerprint);
}

NodeId nodeShowing(const GameGraph& game, const Footage& footage, int entity) {
    for (const int sprite : footage.entities[entity].sprites) {
        for (NodeId node = 0; node < game.nodeCount(); ++node) {
            if (wears(game.nodes[node], footage.sprites.picture(sprite))) {
                return node;
            }
        }
    }
    return kNoNode;
}

/// A pose that the game does not know is taken to be drawn like a known one of its size.
Stance stanceOf(const Node& player, const SpriteSet& sprites) {
    std::map<std::pair<int, int>, float> dropBySize;
    for (const Sprite& sprite : sprites.sprites) {
        const auto pose = std::ranges::find(player.poses, fingerprint(sprite.picture), &Pose::fingerprint);
        if (pose != player.poses.end()) {
            dropBySize[{sprite.picture.width, sprite.picture.height}] = pose->drop;
        }
    }
    const auto dropOf = [&](const Sprite& sprite) { return dropBySize[{sprite.picture.width, sprite.picture.height}]; };
    return {player.sink, mapped(sprites.sprites, dropOf)};
}

bool restsOnBottomEdge(const Terrain& map, const Moment& moment) {
    return moment.seen && moment.levelFor >= 2 && std::abs(moment.y - map.limits().bottom) <= map.tileSize() / 10;
}

class Predictor {
public:
    Predictor(const GameGraph& game, const Footage& footage, int horizon)
        : footage_(&footage), things_(game, horizon), player_(&game.nodes[game.player()]), behaviour_(player_->rules),
          horizon_(horizon), evidence_(footage.entityCount(), static_cast<float>(player_->picture.width) / 2) {
        for (int entity = 0; entity < footage.entityCount(); ++entity) {
            const NodeId node = nodes_.emplace_back(nodeShowing(game, footage, entity));
            const auto namesIt = [node](const Rule& rule) {
                return std::ranges::contains(rule.conditions, node, &Condition::other);
            };
            if (node != kNoNode && game.nodes[node].role != Role::Pickup &&
                std::ranges::any_of(player_->rules, namesIt)) {
                felt_.insert(entity);
            }
            const bool isKnown = node != kNoNode && !game.nodes[node].guessed;
            learned_.push_back(isKnown ? std::optional(contactOf(game.nodes[node].rules)) : std::nullopt);
        }
        learned_.emplace_back();
    }

    void run(Episode& episode, Prediction& prediction, const Job& job) {
        addStillThings(episode, *footage_, felt_);
        for (Moment& moment : episode.moments) {
            for (Body& other : moment.others) {
                other.node = nodes_[other.node];
            }
        }
        Terrain map = emptyTerrain(*footage_, *episode.scene);
        Terrain::Limits limits = viewAt(episode, episode.scene->begin);
        Shadow shadow(behaviour_, map, episode.moments, player_->width, player_->height);
        things_.begin(trailsIn(*footage_, episode), nodes_, map, episode.clip->film.calibration.framing);
        while (shadow.index() + 1 + horizon_ < std::ssize(episode.moments)) {
            job.throwIfCancelled();
            const int index = shadow.index() + 1;
            widen(limits, viewAt(episode, episode.moments[index].frame));
            map.setLimits(sidesAt(limits, episode, episode.moments[index]));
            reveal(map, episode, index);
            shadow.follow();
            score(shadow, episode, prediction);
            things_.follow(index);
        }
        things_.report(prediction);
    }

private:
    /// While the camera keeps up with the player, the edge of the screen is not that of the level.
    [[nodiscard]] Terrain::Limits sidesAt(Terrain::Limits seen, const Episode& episode, const Moment& now) const {
        if (std::ranges::any_of(player_->rules, [](const Rule& rule) { return causes(rule, Change::FollowX); })) {
            const auto width = static_cast<float>(episode.clip->film.width());
            seen.left -= now.x - seen.left > 0.35F * width ? width : 0;
            seen.right += seen.right - now.x > 0.35F * width ? width : 0;
        }
        return seen;
    }

    void reveal(Terrain& map, const Episode& episode, int index) {
        for (const Piece& piece : episode.scene->pieces) {
            if (piece.firstSeen <= episode.moments[index].frame) {
                placePiece(map, *footage_, piece);
            }
        }
        evidence_.observe(map, episode.moments, index);
        if (restsOnBottomEdge(map, episode.moments[index])) { // the film shows a floor there, whatever the rules say
            for (int column = 0; column < map.columns(); ++column) {
                map.place(column, map.cellAt(map.limits().bottom + 1), evidence_.unseenFloor());
            }
        }

        std::vector<std::optional<Contact>> known = learned_;
        for (int kind = 0; kind < std::ssize(known); ++kind) {
            if (!known[kind]) {
                known[kind] = evidence_.hunch(kind);
            }
        }
        if (known != known_ || index % 8 == 1) {
            known_ = known;
            const std::array<const Terrain*, 1> maps{&map};
            const std::vector<Contact> contacts = guessContacts(known, maps, *footage_);
            for (int kind = 0; kind < std::ssize(contacts); ++kind) {
                map.setContact(kind, contacts[kind]);
            }
        }
    }

    void score(Shadow& shadow, const Episode& episode, Prediction& prediction) const {
        const Moment& before = episode.moments[shadow.index() - 1];
        const Moment& start = episode.moments[shadow.index()];
        const Moment& end = episode.moments[shadow.index() + horizon_];
        const Film& film = episode.clip->film;
        const float across = film.calibration.framing.scale();
        const float down = film.calibration.framing.scaleDown();
        Body last = shadow.body();
        shadow.lookAhead(horizon_, [&last](int, const Body& body) { last = body; });
        const float dx = last.x - shadow.body().x;
        const float dy = last.y - shadow.body().y;
        prediction.trace.push_back({film.videoFrames[start.frame], across * dx, down * dy});
        if (!before.seen || !start.seen || !end.seen) {
            return;
        }
        const auto missOf = [&](float x, float y) {
            return std::hypot(across * (start.x + x - end.x), down * (start.y + y - end.y));
        };
        const auto ticks = static_cast<float>(horizon_);
        const auto count = static_cast<float>(++prediction.windows);
        prediction.playerError += (missOf(dx, dy) - prediction.playerError) / count;
        prediction.constantVelocityError +=
            (missOf(ticks * (start.x - before.x), ticks * (start.y - before.y)) - prediction.constantVelocityError) /
            count;
    }

    const Footage* footage_;
    ThingScores things_;
    const Node* player_;
    Behaviour behaviour_;
    int horizon_;
    TileEvidence evidence_;
    std::set<int> felt_;        ///< the entities that the player's rules may move it by
    std::vector<NodeId> nodes_; ///< by entity
    std::vector<std::optional<Contact>> learned_;
    std::vector<std::optional<Contact>> known_;
};

} // namespace

std::vector<int> playerSpritesIn(const GameGraph& game, const SpriteSet& sprites) {
    std::vector<int> found;
    for (int sprite = 0; game.player() != kNoNode && sprite < sprites.size(); ++sprite) {
        if (wears(game.nodes[game.player()], sprites.picture(sprite))) {
            found.push_back(sprite);
        }
    }
    return found;
}

Prediction predict(const GameGraph& game, const Footage& footage, int horizon, const Job& job) {
    if (game.player() == kNoNode) {
        throw Error("the game has no player whose movement could be predicted");
    }
    Prediction prediction;
    Predictor predictor(game, footage, horizon);
    for (Episode& episode : episodesOf(footage, stanceOf(game.nodes[game.player()], footage.sprites))) {
        assignButtons(episode, game.buttonColumns);
        if (!episode.moments.empty()) {
            predictor.run(episode, prediction, job);
        }
    }
    if (prediction.windows == 0) {
        throw Error(Place{footage.clips.front().film.path},
                    fmt::format("the player is never followed for {} frames", horizon));
    }
    return prediction;
}

std::string traceCsv(const Prediction& prediction) {
    std::string csv = "frame,dx,dy\n";
    for (const Prediction::Step& step : prediction.trace) {
        csv += fmt::format("{},{:.2f},{:.2f}\n", step.frame, step.dx, step.dy);
    }
    return csv;
}

} // namespace triptych::games
