#include "core/games/learning/vision/timing.h"

#include "core/games/learning/vision/motion.h"
#include "core/games/learning/vision/statistics.h"
#include "core/games/learning/vision/tick_rate.h"

#include <fmt/format.h>

#include <cmath>
#include <numeric>
#include <ranges>

namespace triptych::games {
namespace {

constexpr double kLongestStill = 2; // seconds
constexpr int kMostFilled = 5;      // ticks in a row

/// A film's frames, as they are being put in a new time.
struct Reel {
    std::vector<Detections> frames;
    std::vector<View> views;
    std::vector<int> videoFrames;

    void add(const Film& film, int frame, int videoFrame) {
        frames.push_back(film.frames[frame]);
        videoFrames.push_back(videoFrame);
        if (!film.views.empty()) {
            views.push_back(film.views[frame]);
        }
    }

    /// Adds what lay `share` of the way along a motion from this frame.
    void addAlong(const Film& film, int frame, const Motion& motion, float share, int videoFrame) {
        add(film, frame, videoFrame);
        frames.back() = motion.at(share);
        if (!views.empty()) {
            views.back().camera.x += static_cast<int>(std::lround(share * static_cast<float>(motion.cameraStep().x)));
            views.back().camera.y += static_cast<int>(std::lround(share * static_cast<float>(motion.cameraStep().y)));
        }
    }

    void dropLast() {
        frames.pop_back();
        videoFrames.pop_back();
        views.resize(std::min(views.size(), frames.size()));
    }

    void replace(Film& film, double rate) {
        film.frames = std::move(frames);
        film.views = std::move(views);
        film.videoFrames = std::move(videoFrames);
        film.framesPerSecond = static_cast<float>(rate);
        film.times.clear();
        film.repeats.clear();
        for (int frame = 0; frame < film.frameCount(); ++frame) {
            film.times.push_back(frame / rate);
            film.repeats.push_back(frame > 0 && film.frames[frame] == film.frames[frame - 1]);
        }
    }
};

/// Counts the ticks between advances. It locks on to their phase, which single timestamps are too coarse to tell.
class TickCounter {
public:
    TickCounter(double start, double rate) : last_(start), tick_(1 / rate) {}

    int ticksUntil(const Advance& advance, bool leansToOne) {
        const double elapsed = (advance.time - last_) / tick_;
        const double ticks = leansToOne && std::abs(elapsed - 1) < 0.6 ? 1 : std::max(0.0, std::round(elapsed));
        last_ += ticks * tick_;
        if (advance.isBrisk()) {
            last_ += (advance.time - last_) / std::min(++locks_, 24);
        }
        return static_cast<int>(std::min(ticks, kLongestStill / tick_));
    }

private:
    double last_;
    double tick_;
    int locks_ = 0;
};

/// Returns how many ticks had to be filled in.
int layOnTicks(Reel& reel, const Film& film, const SpriteSet& sprites, std::span<const Advance> advances,
               const TickRate& rate, double frameTime) {
    int filled = 0;
    Point camera; // its last step, in one tick
    TickCounter counter(advances.front().time, rate.perSecond);
    reel.add(film, 0, 0);
    for (const auto& [from, to] : advances | std::views::pairwise) {
        const bool isBrisk = from.isBrisk() && to.isBrisk();
        const bool hasRepeats = to.frame > from.frame + 1;
        const int ticks = counter.ticksUntil(to, isBrisk && !rate.losesTicks);
        if (ticks == 0) {
            reel.dropLast();
            reel.add(film, to.frame, to.frame);
            continue;
        }
        const Motion motion(film, sprites, from.frame, to.frame, {camera.x * ticks, camera.y * ticks});
        camera = {motion.cameraStep().x / ticks, motion.cameraStep().y / ticks};
        const bool wereLost = (rate.losesTicks || (isBrisk && !hasRepeats)) && ticks - 1 <= kMostFilled;
        for (int tick = 1; tick < ticks; ++tick) {
            const int videoFrame = from.frame + ((to.frame - from.frame) * tick + ticks - 1) / ticks;
            if (wereLost) {
                reel.addAlong(film, from.frame, motion, static_cast<float>(tick) / static_cast<float>(ticks),
                              videoFrame);
            } else {
                reel.add(film, from.frame, videoFrame);
            }
        }
        filled += wereLost && to.isBrisk() ? ticks - 1 : 0;
        reel.add(film, to.frame, to.frame);
    }
    const Advance& last = advances.back();
    const auto stillTicks =
        static_cast<int>(std::min(film.times.back() - last.time + frameTime / 2, kLongestStill) * rate.perSecond);
    for (int tick = 1; tick <= stillTicks; ++tick) {
        reel.add(film, last.frame, last.frame + (film.frameCount() - 1 - last.frame) * tick / stillTicks);
    }
    return filled;
}

/// The rows that the log has of these.
std::vector<std::uint64_t> rowsAt(const ButtonLog& log, std::span<const int> rows) {
    std::vector<std::uint64_t> picked;
    for (const int row : rows | std::views::take_while([&](int one) { return one < std::ssize(log.rows); })) {
        picked.push_back(log.rows[row]);
    }
    return picked;
}

/// A log is written by the game, a row for each tick, or by the recorder, a row for each frame. Its length tells which.
void alignLog(Clip& clip, int videoFrames) {
    const auto rows = static_cast<int>(clip.log.rows.size());
    const int offTicks = std::abs(rows - clip.film.frameCount());
    const int offFrames = std::abs(rows - videoFrames);
    const auto isClose = [rows](int off) { return off <= 2 + rows / 20; };
    if (rows == 0 || (isClose(offTicks) && offTicks < offFrames)) {
        return;
    }
    clip.log.rows = rowsAt(clip.log, clip.film.videoFrames);
    if (!isClose(offFrames)) {
        clip.film.warnings.push_back(fmt::format("The button log of {} has {} rows, for {} frames that show {} ticks. "
                                                 "Each row was taken for a frame; if it is "
                                                 "a tick, the buttons are out of step.",
                                                 clip.film.name(), rows, videoFrames, clip.film.frameCount()));
    }
}

void followCadence(Clip& clip, const SpriteSet& sprites, std::span<const int> cadence) {
    Film& film = clip.film;
    const int videoFrames = film.frameCount();
    Reel reel;
    reel.add(film, 0, 0);
    Point camera;
    for (int frame = 1; frame < videoFrames; ++frame) {
        const int ticks = cadence[frame % cadence.size()];
        const Motion motion(film, sprites, frame - 1, frame, {camera.x * ticks, camera.y * ticks});
        camera = {motion.cameraStep().x / ticks, motion.cameraStep().y / ticks};
        for (int tick = 1; tick < ticks; ++tick) {
            reel.addAlong(film, frame - 1, motion, static_cast<float>(tick) / static_cast<float>(ticks), frame);
        }
        reel.add(film, frame, frame);
    }
    const double filmed = film.framesPerSecond;
    reel.replace(film, filmed * std::reduce(cadence.begin(), cadence.end()) / static_cast<double>(cadence.size()));
    film.warnings.push_back(fmt::format("{} has {:.3g} frames a second, but its uneven strides show a game of {:.3g} "
                                        "ticks. The ticks between were filled in.",
                                        film.name(), filmed, film.framesPerSecond));
    alignLog(clip, videoFrames);
}

} // namespace

void keepGameTime(Clip& clip, const SpriteSet& sprites) {
    Film& film = clip.film;
    std::vector<float> spacings;
    for (const auto& [first, second] : film.times | std::views::pairwise) {
        spacings.push_back(static_cast<float>(second - first));
    }
    const auto isEven = [&](float spacing) { return std::abs(spacing * film.framesPerSecond - 1) < 0.25F; };
    const bool isSteady = std::ranges::all_of(spacings, isEven);
    const double frameRate = isSteady ? film.framesPerSecond : std::clamp(1 / quantile(spacings, 0.5F), 1.0F, 240.0F);

    const std::vector<Advance> advances = advancesIn(film, sprites);
    if (const std::vector<int> cadence = isSteady ? findCadence(advances, frameRate) : std::vector<int>();
        !cadence.empty()) {
        followCadence(clip, sprites, cadence);
        return;
    }
    TickRate rate = measureTickRate(advances, frameRate);
    rate.perSecond = std::clamp(rate.perSecond, 1.0, 240.0);
    if (isSteady && rate.stalls > kFewStalls && !rate.losesTicks) {
        film.warnings.push_back(
            fmt::format("{} stutters: it stands still before {:.0f}% of its steps. Those pauses were left out.",
                        film.name(), 100 * rate.stalls));
    }
    const bool isSlower = rate.perSecond < frameRate && !isSameRate(rate.perSecond, frameRate);
    if (isSteady && !isSlower && !rate.losesTicks) {
        return;
    }

    const int videoFrames = film.frameCount();
    Reel reel;
    const int filled = layOnTicks(reel, film, sprites, advances, rate, 1 / frameRate);
    reel.replace(film, rate.perSecond);
    if (!isSteady) {
        film.warnings.push_back(
            fmt::format("{} has a variable frame rate, so it was read by its timestamps, at {:.3g} ticks a second.",
                        film.name(), rate.perSecond));
    } else if (isSlower) {
        film.warnings.push_back(
            fmt::format("{} has {:.3g} frames a second, but repeats them: the game was read at {:.3g} ticks a second.",
                        film.name(), frameRate, rate.perSecond));
    }
    if (100 * filled > film.frameCount()) {
        film.warnings.push_back(
            fmt::format("{} lost {} of the game's {} ticks. They were filled in, so the rules are less exact.",
                        film.name(), filled, film.frameCount()));
    }
    alignLog(clip, videoFrames);
}

void resample(Clip& clip, const SpriteSet& sprites, float rate, std::string_view reason) {
    Film& film = clip.film;
    if (!film.statesRate) {
        film.framesPerSecond = rate;
    }
    if (isSameRate(film.framesPerSecond, rate)) {
        return;
    }
    film.warnings.push_back(
        fmt::format("{} shows {:.3g} ticks a second, and was resampled to the {:.3g} of {}. That is "
                    "right only if both show the game at one speed.",
                    film.name(), film.framesPerSecond, rate, reason));
    Reel reel;
    std::vector<int> rows;
    Point camera;
    const double pace = film.framesPerSecond / static_cast<double>(rate);
    for (int tick = 0; tick * pace <= film.frameCount() - 1; ++tick) {
        const double position = tick * pace;
        const auto next = static_cast<int>(std::ceil(position - 0.01));
        if (next - position < 0.01) {
            reel.add(film, next, film.videoFrames[next]);
        } else {
            const Motion motion(film, sprites, next - 1, next, camera);
            camera = motion.cameraStep();
            reel.addAlong(film, next - 1, motion, static_cast<float>(position + 1 - next), film.videoFrames[next - 1]);
        }
        rows.push_back(next);
    }
    reel.replace(film, rate);
    clip.log.rows = rowsAt(clip.log, rows);
}

void shareOneRate(std::span<Clip> clips, const SpriteSet& sprites) {
    const auto support = [&](const Clip& candidate) {
        int frames = 0; // so that of two clips as long, the finer wins
        for (const Clip& clip : clips) {
            const bool agrees =
                clip.film.statesRate && isSameRate(clip.film.framesPerSecond, candidate.film.framesPerSecond);
            frames += agrees ? clip.film.frameCount() : 0;
        }
        return frames;
    };
    if (clips.empty()) {
        return;
    }
    const Film& chief = std::ranges::max_element(clips, {}, support)->film;
    for (Clip& clip : clips) {
        resample(clip, sprites, chief.framesPerSecond, chief.name());
    }
}

} // namespace triptych::games
