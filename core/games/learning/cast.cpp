#include "core/games/learning/cast.h"

#include "core/games/learning/rules/rollout.h"

#include <algorithm>

namespace triptych::games {
namespace {

/// For what the player was seen to deal with, or is likely to.
std::optional<Role> roleInPlay(int entity, bool isMover, Contact contact, const Interactions& seen) {
    if (seen.shots.contains(entity)) {
        return Role::Shot;
    }
    if (seen.powerUps.contains(entity)) {
        return Role::PowerUp;
    }
    if (seen.pickups.contains(entity) && (contact & kBlocks) == 0) {
        return Role::Pickup;
    }
    if (seen.lifts.contains(entity)) {
        return Role::Lift;
    }
    const auto firesAtThePlayer = [&](const auto& shot) {
        return shot.second.parent == entity && seen.harm.sources.contains(shot.first);
    };
    if (seen.harm.sources.contains(entity) || std::ranges::any_of(seen.shots, firesAtThePlayer)) {
        return isMover ? Role::Enemy : Role::Hazard;
    }
    if (seen.launchers.contains(entity)) {
        return Role::Spring;
    }
    if (seen.goals.contains(entity)) {
        return Role::Goal;
    }
    return isMover || seen.isRemains(entity) ? std::optional(Role::Creature) : std::nullopt;
}

std::optional<Role> roleOf(int index, const Entity& entity, Contact contact, const Interactions& seen) {
    if (entity.kind == Entity::Kind::Player) {
        return Role::Player;
    }
    if (entity.kind == Entity::Kind::Ignored || entity.sightings < kFewestSightings || seen.fleeting.contains(index)) {
        return std::nullopt;
    }
    if (const auto role = roleInPlay(index, entity.kind == Entity::Kind::Mover, contact, seen)) {
        return role;
    }
    if ((contact & kClimbable) != 0) {
        return Role::Ladder;
    }
    if ((contact & kSloped) != 0) {
        return Role::Slope;
    }
    if (contact != kPassable) {
        return (contact & kBlocks) != 0 ? Role::Ground : Role::Platform;
    }
    return Role::Scenery;
}

struct Portrait {
    int sprite = 0;
    bool facesLeft = false;
};

/// The pose in which an entity covered the most ground; its commonest, if it never moved.
Portrait portraitOf(const Footage& footage, int entity) {
    std::map<int, float> progress{{footage.entities[entity].sprites.front(), 0.5F}};
    for (const Clip& clip : footage.clips) {
        for (const Track& track : clip.tracks) {
            for (std::size_t i = 1; i < track.size(); ++i) {
                if (footage.entityOf[track[i].sprite] == entity && track[i].y == track[i - 1].y) {
                    progress[track[i].sprite] += std::clamp(track[i].x - track[i - 1].x, -1.0F, 1.0F);
                }
            }
        }
    }
    const auto [sprite, net] =
        *std::ranges::max_element(progress, {}, [](const auto& entry) { return std::abs(entry.second); });
    return {sprite, net < 0};
}

Pose poseOf(const Footage& footage, Portrait portrait) {
    if (portrait.sprite >= footage.sprites.givenCount) { // only the sprites as given can ever be attached again
        portrait = {footage.sprites.mirrorOf[portrait.sprite], !portrait.facesLeft};
    }
    const Sprite& sprite = footage.sprites.sprites[portrait.sprite];
    return {sprite.name, fingerprint(sprite.picture), portrait.facesLeft};
}

Node nodeFor(const Footage& footage, int entity, Role role) {
    Node node{.role = role, .picture = footage.pictureOf(entity)};
    if (!isMapPiece(role)) {
        const Portrait portrait = portraitOf(footage, entity);
        const Picture figure = cropped(footage.sprites.picture(portrait.sprite), footage.opaque[portrait.sprite]);
        node.picture = portrait.facesLeft ? mirrored(figure) : figure;
        node.poses = {poseOf(footage, portrait)};
    }
    const float share = isMapPiece(role) || role == Role::Lift || role == Role::Goal ? 1 : kHitBoxShare;
    node.width = share * static_cast<float>(node.picture.width);
    node.height = share * static_cast<float>(node.picture.height);
    return node;
}

bool canShare(const Node& node, const Node& newcomer) {
    const bool sameSize =
        node.picture.width == newcomer.picture.width && node.picture.height == newcomer.picture.height;
    return isMapPiece(node.role) && node.role == newcomer.role && node.rules == newcomer.rules && sameSize &&
           (node.role == Role::Ladder || likeness(paletteOf(node.picture), paletteOf(newcomer.picture)) >=
                                             (node.role == Role::Scenery ? 0.35F : 0.55F));
}

} // namespace

std::vector<NodeId> castNodes(GameGraph& game, const Footage& footage, const Movement& movement,
                              const Interactions& interactions) {
    std::vector<std::pair<Role, int>> members;
    for (int entity = 0; entity < footage.entityCount(); ++entity) {
        if (const auto role = roleOf(entity, footage.entities[entity], movement.contacts[entity], interactions)) {
            members.emplace_back(*role, entity);
        }
    }
    // Within a role, what was touched comes first, and then what was commonest.
    std::ranges::sort(members, {},
                      [&](const auto& m) { return std::tuple(m.first, !movement.touched[m.second], m.second); });

    std::vector<NodeId> nodeOf(footage.entities.size(), kNoNode);
    for (const auto& [role, entity] : members) {
        Node newcomer = nodeFor(footage, entity, role);
        if (isMapPiece(role)) {
            newcomer.guessed = !movement.touched[entity];
            newcomer.rules = rulesFor(movement.contacts[entity]);
        }
        const bool guessed = newcomer.guessed;
        auto node = std::ranges::find_if(game.nodes, [&](const Node& known) { return canShare(known, newcomer); });
        if (node == game.nodes.end()) {
            node = game.nodes.insert(node, std::move(newcomer));
        }
        nodeOf[entity] = static_cast<NodeId>(node - game.nodes.begin());
        if (guessed != node->guessed) {
            continue; // it may share the node's looks, but the node's rules are not known to hold for it
        }
        for (const int sprite : footage.entities[entity].sprites) {
            if (const Pose pose = poseOf(footage, {sprite});
                !std::ranges::contains(node->poses, pose.fingerprint, &Pose::fingerprint)) {
                node->poses.push_back(pose);
            }
        }
    }
    return nodeOf;
}

} // namespace triptych::games
