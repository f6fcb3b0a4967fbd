#include "core/games/learning/learn.h"

#include "core/common/mapped.h"
#include "core/games/graph/unsettled.h"
#include "core/games/learning/cast.h"
#include "core/games/learning/filmed_chunks.h"
#include "core/games/learning/naming.h"
#include "core/games/learning/report.h"
#include "core/games/learning/rules/buttons.h"
#include "core/games/learning/rules/rulebook.h"
#include "core/games/learning/vision/button_log.h"

#include <algorithm>
#include <ranges>
#include <set>

namespace triptych::games {
namespace {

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

/// A blurred track cuts corners, so that a thick floor fits it better as a ledge. But ledges are not stacked.
void solidifyMasses(Movement& movement, const Footage& footage) {
    std::vector<int> balance(footage.entities.size());
    for (const Scene& scene : footage.clips | std::views::transform(&Clip::scenes) | std::views::join) {
        std::set<std::tuple<int, int, int>> placed;
        for (const Piece& piece : scene.pieces) {
            placed.emplace(piece.entity, piece.cell.column, piece.cell.row);
        }
        for (const auto& [entity, column, row] : placed) {
            balance[entity] += placed.contains({entity, column, row + 1}) ? 2 : -1;
        }
    }
    for (const auto [contact, votes] : std::views::zip(movement.contacts, balance)) {
        contact = contact == kCarries && votes > 8 ? kBlocks : contact;
    }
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
        assignButtons(episode, game.buttonColumns);
    }
    std::erase_if(episodes, [](const Episode& episode) { return episode.moments.size() < 8; });

    Interactions interactions;
    Movement movement{.contacts = std::vector<Contact>(footage.entities.size()),
                      .touched = std::vector<bool>(footage.entities.size())};
    Random random(seed);
    if (!episodes.empty()) {
        interactions = findInteractions(mapped(episodes, [&](const Episode& one) { return Observer(footage, one); }));
        movement = learnMovement(footage, episodes, interactions, random, job.part(0, 0.85));
    }

    if (footage.sprites.wereFound) {
        solidifyMasses(movement, footage);
    }
    const std::vector<NodeId> nodeOf = castNodes(game, footage, movement, interactions);
    if (!episodes.empty()) {
        writeRules(game, nodeOf, footage, episodes, movement, interactions, random, job.part(0.85, 0.95));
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
    job.progress(0.95, "Learning the level model");
    const int chunks = learnLevels(game, footage, nodeOf);
    game.report = reportOn(game, footage, movement.error, chunks);
    game.report.append_range(unsettledIn(game));

    LearnedGame learned{std::move(game)};
    for (const Clip& clip : footage.clips) {
        for (const Scene& scene : clip.scenes) {
            learned.filmedLevels.push_back(filmedLevel(learned.graph, footage, clip, scene, nodeOf));
        }
    }
    return learned;
}

} // namespace triptych::games
