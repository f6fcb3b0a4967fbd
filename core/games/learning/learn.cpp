#include "core/games/learning/learn.h"

#include "core/games/learning/cast.h"
#include "core/games/learning/filmed_chunks.h"
#include "core/games/learning/naming.h"
#include "core/games/learning/report.h"
#include "core/games/learning/rules/buttons.h"
#include "core/games/learning/rules/creatures.h"
#include "core/games/learning/vision/button_log.h"

#include <algorithm>

namespace triptych::games {
namespace {

float gravityIn(const std::vector<Rule>& rules) {
    for (const Rule& rule : rules) {
        if (rule.conditions.empty() && causes(rule, Change::AddY)) {
            return rule.effects.front().value;
        }
    }
    return 0;
}

/// Every entity's rules, naming other entities.
std::vector<std::vector<Rule>> rulesByEntity(const Footage& footage, std::span<const Episode> episodes,
                                             const Movement& movement, const Interactions& interactions) {
    std::vector<std::vector<Rule>> rules(footage.entities.size());
    if (episodes.empty()) {
        return rules;
    }
    for (int entity = 0; entity < footage.entityCount(); ++entity) {
        if (footage.entities[entity].kind == Entity::Kind::Mover) {
            rules[entity] = learnCreature(footage, episodes, movement.maps, entity, gravityIn(movement.rules));
        }
    }
    const int player = footage.playerEntity();
    rules[player] = movement.rules;
    addInteractionRules(interactions, player, rules);
    std::ranges::move(learnCamera(episodes), std::back_inserter(rules[player]));
    return rules;
}

/// Turns a rule about entities into one about nodes. False if it names something that has no node, or a map piece.
bool retarget(Rule& rule, const GameGraph& game, std::span<const NodeId> nodeOf) {
    const auto translate = [&](NodeId& other) {
        if (other == kNoNode) {
            return true;
        }
        other = nodeOf[other];
        return other != kNoNode && !isMapPiece(game.nodes[other].role);
    };
    return std::ranges::all_of(rule.conditions, translate, &Condition::other) &&
           std::ranges::all_of(rule.effects, translate, &Effect::other);
}

GameGraph blankGame(const Footage& footage, const std::string& name) {
    const Film& film = footage.clips.front().film;
    const int tile = footage.sprites.tileSize;
    return {.name = name,
            .tileSize = tile,
            .ticksPerSecond = film.framesPerSecond,
            .screenColumns = std::clamp(film.width() / tile, 4, kLargestScreen),
            .screenRows = std::clamp(film.height() / tile, 4, kLargestScreen),
            .backdrop = film.backdrop};
}

} // namespace

std::vector<Clip> loadClips(std::span<const std::filesystem::path> videos, const SpriteSet& sprites,
                            const WatchOptions& options, const Job& job) {
    std::vector<Clip> clips;
    const double share = 1 / static_cast<double>(videos.size());
    for (const auto& video : videos) {
        const double done = share * static_cast<double>(clips.size());
        clips.push_back(loadClip(video, sprites, options, job.part(done, done + share)));
    }
    return clips;
}

LearnedGame learnGame(const Footage& footage, const std::string& name, std::uint64_t seed, const Job& job) {
    GameGraph game = blankGame(footage, name);
    const Stance stance = measureStance(footage);
    std::vector<Episode> episodes = episodesOf(footage, stance);
    game.buttonColumns = identifyButtons(episodes);
    for (Episode& episode : episodes) {
        dropRepeatedFrames(episode);
        assignButtons(episode, game.buttonColumns, game.tileSize);
    }
    std::erase_if(episodes, [](const Episode& episode) { return episode.moments.size() < 8; });

    Interactions interactions;
    Movement movement{.contacts = std::vector<Contact>(footage.entities.size()),
                      .touched = std::vector<bool>(footage.entities.size())};
    if (!episodes.empty()) {
        Random random(seed);
        interactions = findInteractions(footage, episodes);
        movement = learnMovement(footage, episodes, interactions.springs, random, job.part(0, 0.95));
    }

    job.progress(0.95, "Learning the level model");
    const std::vector<NodeId> nodeOf = castNodes(game, footage, movement, interactions);
    std::vector<std::vector<Rule>> rules = rulesByEntity(footage, episodes, movement, interactions);
    for (int entity = 0; entity < footage.entityCount(); ++entity) {
        for (Rule& rule : rules[entity]) {
            if (nodeOf[entity] != kNoNode && retarget(rule, game, nodeOf)) {
                game.nodes[nodeOf[entity]].rules.push_back(std::move(rule));
            }
        }
    }
    if (!episodes.empty()) {
        Node& player = game.nodes[game.player()];
        player.width = movement.width;
        player.height = movement.height;
        player.sink = stance.sink;
        for (Pose& pose : player.poses) {
            const auto& sprites = footage.sprites.sprites;
            pose.drop = stance.drops[std::ranges::find(sprites, pose.sprite, &Sprite::name) - sprites.begin()];
        }
    }
    nameNodes(game);
    const int chunks = learnLevels(game, footage, nodeOf);
    game.report = reportOn(game, footage, movement.error, chunks);

    LearnedGame learned{std::move(game)};
    for (const Clip& clip : footage.clips) {
        for (const Scene& scene : clip.scenes) {
            learned.filmedLevels.push_back(filmedLevel(learned.graph, footage, clip, scene, nodeOf));
        }
    }
    return learned;
}

} // namespace triptych::games
