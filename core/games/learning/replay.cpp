#include "core/games/learning/replay.h"

#include "core/games/learning/rules/buttons.h"
#include "core/games/learning/rules/rollout.h"
#include "core/games/learning/vision/frame_picker.h"
#include "core/games/runtime/world.h"
#include "core/io/table.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace triptych::games {
namespace {

/// The node that each entity became, or kNoNode.
std::vector<NodeId> nodesOf(const GameGraph& game, const Footage& footage) {
    std::vector<NodeId> nodes;
    for (const Entity& entity : footage.entities) {
        const auto node = std::ranges::find_if(game.nodes, [&](const Node& one) {
            return std::ranges::contains(one.poses, footage.sprites.sprites[entity.sprites.front()].name,
                                         &Pose::sprite);
        });
        nodes.push_back(node == game.nodes.end() ? kNoNode : static_cast<NodeId>(node - game.nodes.begin()));
    }
    return nodes;
}

const GameLevel& levelOf(const Episode& episode, const LearnedGame& learned, const Footage& footage) {
    std::ptrdiff_t index = episode.scene - episode.clip->scenes.data();
    for (const Clip& clip : std::span(footage.clips.data(), episode.clip)) {
        index += std::ssize(clip.scenes);
    }
    return learned.filmedLevels[index];
}

bool isWithin(Point one, Point other, int distance) {
    return std::hypot(one.x - other.x, one.y - other.y) <= distance;
}

void outline(Picture& canvas, const Box& box, Colour colour) {
    for (const Box& side : {Box{box.x, box.y, box.width, 1}, Box{box.x, box.bottom() - 1, box.width, 1},
                            Box{box.x, box.y, 1, box.height}, Box{box.right() - 1, box.y, 1, box.height}}) {
        stamp(canvas, Picture::blank(side.width, side.height, colour), side.x, side.y);
    }
}

} // namespace

Replay::Replay(const LearnedGame& learned, const Footage& footage) : footage_(&footage) {
    const GameGraph& game = learned.graph;
    if (game.player() == kNoNode) {
        return;
    }
    const Node& player = game.nodes[game.player()];
    const Behaviour behaviour(player.rules);
    const std::vector<NodeId> nodes = nodesOf(game, footage);
    const int second = std::max(2, static_cast<int>(game.ticksPerSecond));
    int coasted = 0;
    for (Episode& episode : episodesOf(footage, measureStance(footage))) {
        dropRepeatedFrames(episode);
        assignButtons(episode, game.buttonColumns);
        std::vector<Moment>& moments = episode.moments;
        if (moments.size() < 8) {
            continue;
        }
        for (Moment& moment : moments) {
            std::ranges::for_each(moment.others, [&](Body& other) { other.node = nodes[other.node]; });
            std::erase_if(moment.others, [](const Body& other) { return other.node == kNoNode; });
        }
        const auto onScreen = [&](const Moment& moment, float x, float y) {
            const Point camera = episode.clip->camera.positions[moment.frame];
            return Point{static_cast<int>(std::lround(x)) + episode.scene->origin.x - camera.x,
                         static_cast<int>(std::lround(y)) + episode.scene->origin.y - camera.y};
        };
        const Stage stage(game, levelOf(episode, learned, footage));
        Shadow shadow(behaviour, stage.terrain(), moments, player.width, player.height);
        for (int start = 2, ticks = 0; start + 1 < std::ssize(moments); start += std::max(1, ticks)) {
            while (shadow.index() < start) {
                shadow.follow();
            }
            const Moment& first = moments[start];
            ticks = first.seen ? std::min<int>(second, std::ssize(moments) - 1 - start) : 0;
            shadow.lookAhead(ticks, [&](int index, const Body& body) {
                if (const Moment& now = moments[index]; now.seen) {
                    const Step& step =
                        steps_.emplace_back(static_cast<int>(episode.clip - footage.clips.data()), now.frame,
                                            onScreen(now, now.x, now.y), onScreen(now, body.x, body.y), now.buttons);
                    const float ahead = 1 + static_cast<float>(index - start) / 2;
                    coasted += isWithin(step.filmed,
                                        onScreen(now, std::lerp(moments[start - 2].x, first.x, ahead),
                                                 std::lerp(moments[start - 2].y, first.y, ahead)),
                                        game.tileSize);
                }
            });
        }
    }
    coastingShare_ = static_cast<float>(coasted) / static_cast<float>(std::max<std::size_t>(1, steps_.size()));
}

float Replay::faithfulShare() const {
    const auto isFaithful = [&](const Step& step) {
        return isWithin(step.filmed, step.ruled, footage_->sprites.tileSize);
    };
    return static_cast<float>(std::ranges::count_if(steps_, isFaithful)) /
           static_cast<float>(std::max<std::size_t>(1, steps_.size()));
}

std::string Replay::verdict() const {
    if (steps_.empty()) {
        return {};
    }
    const bool isPoor = faithfulShare() < std::max(0.45F, coastingShare());
    return fmt::format(
        "{}Replayed a second at a time, the rules stay within a tile of the filmed player {:.0f}% of the time; "
        "merely keeping its speed would for {:.0f}%.",
        isPoor ? "Trust this game little: a sharper or longer recording would help. " : "", 100 * faithfulShare(),
        100 * coastingShare());
}

Replay putToTheTest(LearnedGame& learned, const Footage& footage) {
    Replay replay(learned, footage);
    if (std::vector<std::string>& report = learned.graph.report; !replay.steps().empty()) {
        report.insert(std::next(report.begin()), replay.verdict());
    }
    return replay;
}

Picture Replay::draw(const Step& step) const {
    using enum Entity::Kind;
    const Clip& clip = footage_->clips[step.clip];
    Picture screen = Picture::blank(clip.film.width(), clip.film.height(), clip.film.backdrop);
    for (const Entity::Kind kind : {Tile, Fixture, Mover}) {
        for (const Detection& found : clip.film.frames[step.tick]) {
            if (footage_->entities[footage_->entityOf[found.sprite]].kind == kind) {
                stamp(screen, footage_->sprites.picture(found.sprite), found.x, found.y);
            }
        }
    }
    const Sighting seen = clip.player[step.tick].value_or(Sighting{});
    const Picture& pose = footage_->sprites.picture(seen.sprite);
    const Point camera = clip.camera.positions[step.tick];
    const Point corner{static_cast<int>(seen.x) - pose.width / 2 - camera.x,
                       static_cast<int>(seen.y) - pose.height - camera.y};
    const Box& body = footage_->opaque[seen.sprite];
    outline(screen, {corner.x + body.x - 1, corner.y + body.y - 1, body.width + 2, body.height + 2},
            rgb(0xFF, 0xD2, 0x1F));
    stamp(screen, pose, corner.x + step.ruled.x - step.filmed.x, corner.y + step.ruled.y - step.filmed.y);
    return screen;
}

void writeReplay(const Replay& replay, const Footage& footage, const std::filesystem::path& file, const Job& job) {
    const Film& first = footage.clips.front().film;
    const int width = first.width();
    const int height = first.height() + first.height() % 2;
    VideoWriter writer(file, 2 * width, height, first.framesPerSecond);
    FramePicker picker;
    for (std::size_t done = 0; const Replay::Step& step : replay.steps()) {
        job.progress(static_cast<double>(done++) / static_cast<double>(replay.steps().size()), "Writing the replay");
        const Film& film = footage.clips[step.clip].film;
        Picture both = Picture::blank(2 * width, height, rgb(0, 0, 0));
        stamp(both, film.calibration.framing.apply(picker.pick(film.path, film.videoFrames[step.tick], job).picture), 0,
              0);
        stamp(both, replay.draw(step), width, 0);
        writer.write(std::move(both));
    }
    writer.finish();
}

std::string trackCsv(const Footage& footage) {
    std::string csv = "video,frame,x,y\n";
    for (const Clip& clip : footage.clips) {
        const Framing& framing = clip.film.calibration.framing;
        for (int tick = 0; tick < clip.film.frameCount(); ++tick) {
            if (const auto& seen = clip.player[tick]; seen && !clip.film.isFilledIn(tick)) {
                const Point camera = clip.camera.positions[tick];
                csv += formatRow({clip.film.name(), std::to_string(clip.film.videoFrames[tick]),
                                  fmt::format("{:.1f}", framing.area.x + (seen->x - camera.x) * framing.scale()),
                                  fmt::format("{:.1f}", framing.area.y + (seen->y - camera.y) * framing.scaleDown())});
            }
        }
    }
    return csv;
}

} // namespace triptych::games
