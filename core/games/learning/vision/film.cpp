#include "core/games/learning/vision/film.h"

#include "core/games/learning/vision/video.h"
#include "core/io/table.h"
#include <triptych/error.h>

#include <fmt/format.h>

#include <algorithm>
#include <future>
#include <map>

namespace triptych::games {
namespace {

Calibration bestFraming(std::span<const Picture> frames, std::span<const Framing> framings, const SpriteSet& sprites,
                        bool tolerant, const Job& job) {
    Detector detector(sprites, tolerant);
    Calibration best{framings.front(), tolerant};
    for (const Framing& framing : framings) {
        job.throwIfCancelled();
        int explained = 0;
        for (const Picture& frame : frames) {
            detector.detect(framing.apply(frame));
            explained += detector.explainedPixels();
        }
        explained /= static_cast<int>(frames.size());
        if (explained > best.explainedPixels) {
            best = {framing, tolerant, explained};
        }
        if (!tolerant && 10 * explained > framing.width * framing.height) {
            break; // exact matches on this scale are no accident
        }
    }
    return best;
}

float matchRateOf(const Film& film) {
    double sum = 0;
    double count = 0;
    for (const auto& frame : film.frames) {
        for (const Detection& found : frame) {
            sum += found.percent;
            ++count;
        }
    }
    return count == 0 ? 0 : static_cast<float>(sum / count / 100);
}

} // namespace

std::vector<Picture> sampleFrames(const std::filesystem::path& video, int count, int spacing, const Job& job) {
    VideoReader reader(video);
    if (reader.promisedFrames() > 0) {
        spacing = std::clamp(reader.promisedFrames() / count, 1, spacing);
    }
    std::vector<Picture> frames;
    Picture frame;
    while (std::ssize(frames) < count && reader.read(frame)) {
        frames.push_back(frame);
        for (int skipped = 1; std::ssize(frames) < count && skipped < spacing && reader.skip(); ++skipped) {
            job.throwIfCancelled();
        }
    }
    if (frames.empty()) {
        throw Error(Place{.file = video}, "the video has no frame that can be decoded");
    }
    return frames;
}

Calibration calibrate(std::span<const Picture> frames, const SpriteSet& sprites, float scale, const Job& job) {
    const std::vector<Framing> framings = candidateFramings(frames, scale);
    const Calibration exact = bestFraming(frames, framings, sprites, false, job);
    if (20 * exact.explainedPixels > exact.framing.width * exact.framing.height) {
        return exact;
    }
    // Tolerant matching is slow, so one frame chooses the framing, and the rest only confirm it.
    const Calibration rough = bestFraming(frames.last(1), framings, sprites, true, job);
    const Calibration tolerant = bestFraming(frames, std::span(&rough.framing, 1), sprites, true, job);
    return tolerant.explainedPixels > 2 * exact.explainedPixels ? tolerant : exact;
}

void dropIgnored(std::vector<Detection>& detections, const SpriteSet& sprites, std::span<const Box> ignored) {
    std::erase_if(detections, [&](const Detection& found) {
        const Picture& picture = sprites.picture(found.sprite);
        return std::ranges::any_of(ignored, [&](const Box& box) {
            return box.contains(found.x + picture.width / 2, found.y + picture.height / 2);
        });
    });
}

Film watch(const std::filesystem::path& video, const SpriteSet& sprites, const WatchOptions& options, const Job& job) {
    constexpr int kGlances = 4;
    Film film{.path = video};
    film.calibration = calibrate(sampleFrames(video, kGlances, 50, job), sprites, options.scale, job);
    if (film.calibration.explainedPixels == 0) { // it may open on a title screen
        film.calibration = calibrate(sampleFrames(video, kGlances, 1000, job), sprites, options.scale, job);
    }
    if (film.calibration.explainedPixels == 0) {
        throw Error(Place{.file = video}, "none of the sprites appears in this video; check that they belong to this "
                                          "game, and give the scale (--scale) if the video was resized");
    }

    VideoReader reader(video);
    film.framesPerSecond = reader.framesPerSecond();
    const int promised = reader.promisedFrames();
    Detector detector(sprites, film.calibration.tolerant);
    // A second core decodes each frame while this one searches the frame before.
    const auto decodeNext = [&] {
        return std::async(std::launch::async, [&] {
            Picture frame;
            return reader.read(frame) ? std::optional(film.calibration.framing.apply(frame)) : std::nullopt;
        });
    };
    std::map<Colour, int> backdrops;
    for (auto next = decodeNext(); const std::optional<Picture> decoded = next.get();) {
        next = decodeNext();
        job.progress(promised > 0 ? std::min(1.0, 1.0 * film.frameCount() / promised) : 0.5,
                     "Watching " + video.filename().string());
        const Picture& screen = *decoded;
        std::vector<Detection> detections = detector.detect(screen);
        if (film.frameCount() % 60 == 0) {
            ++backdrops[detector.backdropOf(screen)];
        }
        dropIgnored(detections, sprites, options.ignored);
        detections.shrink_to_fit();
        film.repeats.push_back(!film.frames.empty() && detections == film.frames.back());
        film.frames.push_back(std::move(detections));
    }
    film.backdrop = std::ranges::max_element(backdrops, {}, &decltype(backdrops)::value_type::second)->first;
    film.matchRate = matchRateOf(film);
    if (film.frameCount() < promised * 95 / 100 - 1) {
        film.warnings.push_back(fmt::format("{} ends early: {} of its {} frames could be read.",
                                            video.filename().string(), film.frameCount(), promised));
    }
    return film;
}

std::string detectionsCsv(const Film& film, const SpriteSet& sprites) {
    std::string csv = "frame,sprite,x,y\n";
    const Framing& framing = film.calibration.framing;
    for (int frame = 0; frame < film.frameCount(); ++frame) {
        for (const Detection& found : film.frames[frame]) {
            csv += formatRow({std::to_string(frame), sprites.sprites[found.sprite].name,
                              std::to_string(framing.videoX(found.x)), std::to_string(framing.videoY(found.y))});
        }
    }
    return csv;
}

} // namespace triptych::games
