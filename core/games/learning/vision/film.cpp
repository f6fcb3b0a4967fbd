#include "core/games/learning/vision/film.h"

#include "core/common/views.h"
#include "core/games/learning/vision/screen.h"
#include "core/games/learning/vision/video.h"
#include "core/io/table.h"
#include <triptych/error.h>

#include <fmt/format.h>

#include <algorithm>
#include <future>
#include <map>
#include <ranges>

namespace triptych::games {
namespace {

constexpr int kFewestTiles = 2;

bool isBetter(const Calibration& first, const Calibration& second) {
    // Matches turn up by chance, and most of all in a picture that is too large. Tiles on a grid do not.
    const auto rank = [](const Calibration& one) {
        return std::pair(one.tiledPixels * (one.framing.isStretched() ? 7 : 8), one.explainedPixels);
    };
    return rank(first) > rank(second);
}

/// True if no other framing need be tried. A near miss can match well too, so this is said only of likely ones.
bool isConclusive(const Calibration& one) {
    const int screen = one.framing.width * one.framing.height;
    return !one.framing.isStretched() && (one.tolerant ? one.framing.scale() == 1 && 50 * one.tiledPixels > screen
                                                       : 10 * one.explainedPixels > screen);
}

Calibration bestFraming(std::span<const Picture> frames, std::span<const Framing> framings, const SpriteSet& sprites,
                        bool tolerant, const Job& job) {
    Detector detector(sprites, tolerant);
    Calibration best{framings.front(), tolerant};
    for (const Framing& framing : framings) {
        job.throwIfCancelled();
        Calibration tried{framing, tolerant};
        for (const Picture& frame : frames) {
            detector.detect(framing.apply(frame));
            tried.explainedPixels += detector.explainedPixels();
            tried.tiledPixels += detector.tiledPixels();
        }
        tried.explainedPixels /= static_cast<int>(frames.size());
        tried.tiledPixels /= static_cast<int>(frames.size());
        if (tried.tiledPixels < kFewestTiles * sprites.tileSize * sprites.tileSize) {
            tried.tiledPixels = 0;
        }
        best = isBetter(tried, best) ? tried : best;
        if (isConclusive(tried)) {
            break;
        }
    }
    return best;
}

/// The best of `known` and the uneven framings, with its height and then its width tried at every multiple of 8.
Calibration bestUneven(std::span<const Picture> frames, const Calibration& known, const SpriteSet& sprites, float scale,
                       const Job& job) {
    std::vector<Framing> framings = unevenFramings(frames, scale);
    framings.insert(framings.begin(), known.framing);
    Calibration best = bestFraming(frames.last(1), framings, sprites, known.tolerant, job);
    for (const auto side : {&Framing::height, &Framing::width}) {
        if (best.explainedPixels == 0 || (scale > 0 && side == &Framing::width)) {
            break;
        }
        framings = {best.framing};
        for (Framing other = best.framing; const int eighth : std::views::iota(12, 61)) {
            other.*side = 8 * eighth;
            const auto [least, most] = std::minmax({other.scale(), other.scaleDown()});
            if (least >= 1 && most <= 2 * least) {
                framings.push_back(other);
            }
        }
        best = bestFraming(frames.last(1), framings, sprites, known.tolerant, job);
    }
    // One frame may have its tiles in too few rows to tell near heights apart.
    framings = {best.framing};
    for (const int change : {-8, 8}) {
        if (best.framing.isStretched() && best.framing.height + change > 0) {
            framings.emplace_back(best.framing).height += change;
        }
    }
    return bestFraming(frames, framings, sprites, known.tolerant, job);
}

/// True if tiles were given, but all that matched did so roughly and on no grid.
bool looksLikeChance(const Calibration& calibration, const SpriteSet& sprites) {
    const auto tiles = std::ranges::count_if(std::views::iota(0, sprites.givenCount),
                                             [&](int sprite) { return sprites.isTileSized(sprite); });
    return calibration.tolerant && calibration.tiledPixels == 0 && tiles >= 2;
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

std::vector<Picture> glanceAt(const std::filesystem::path& video, const Job& job) {
    constexpr int kGlances = 10;
    constexpr std::size_t kMostPixels = 60'000'000;
    VideoReader reader(video);
    const int length = reader.promisedFrames() > 0 ? reader.promisedFrames() : 50 * kGlances;
    std::vector<Picture> frames;
    Picture frame;
    for (int glance = 0; glance < kGlances && frames.size() * frame.pixels.size() < kMostPixels; ++glance) {
        job.progress(1.0 * glance / kGlances, "Finding the game in " + video.filename().string());
        reader.jumpTo(static_cast<int>((glance + 0.3) * length / kGlances));
        if (!reader.read(frame)) {
            break;
        }
        frames.push_back(frame);
    }
    if (frames.empty() && VideoReader(video).read(frame)) { // it is far shorter than it claims
        frames.push_back(frame);
    }
    if (frames.empty()) {
        throw Error(Place{.file = video}, "the video has no frame that can be decoded");
    }
    return frames;
}

void playThrough(Film& film, const Job& job, const std::function<bool(Picture)>& look, double from) {
    VideoReader reader(film.path);
    film.framesPerSecond = reader.framesPerSecond();
    film.statesRate = !std::filesystem::is_directory(film.path);
    const int promised = reader.promisedFrames();
    reader.jumpTo(static_cast<int>(from * promised));
    // A second core decodes each frame while this one looks at the frame before.
    Picture whole;
    const auto decodeNext = [&] {
        return std::async(std::launch::async, [&] {
            return reader.read(whole) ? std::optional(film.calibration.framing.apply(whole)) : std::nullopt;
        });
    };
    int count = 0;
    for (auto next = decodeNext(); std::optional<Picture> decoded = next.get();) {
        film.times.push_back(reader.time());
        film.videoFrames.push_back(count++);
        next = decodeNext();
        job.progress(promised > 0 ? std::min(1.0, 1.0 * count / promised) : 0.5, "Watching " + film.name());
        if (!look(std::move(*decoded))) {
            return;
        }
    }
    if (from > 0) {
        return;
    }
    // Some containers work their count out from their length, which is too many for a variable rate.
    const double spanned = (film.times.back() - film.times.front()) * film.framesPerSecond + 1;
    if (std::max(count, static_cast<int>(spanned)) < promised * 95 / 100 - 1) {
        film.warnings.push_back(
            fmt::format("{} ends early: {} of its {} frames could be read.", film.name(), count, promised));
    }
}

Calibration calibrate(std::span<const Picture> frames, const SpriteSet& sprites, const WatchOptions& options,
                      const Job& job) {
    const float scale = options.scale;
    const auto isEnough = [](const Calibration& one) {
        return 20 * one.explainedPixels > one.framing.width * one.framing.height;
    };
    // The picture's own lattice nearly always says it. Other framings are for a picture too plain to show one.
    const Framing found = findScreen(frames, scale, options.area);
    const std::vector<Framing> likely{{found.area, found.width, found.height}, found};
    const Calibration sharp = bestFraming(frames, std::span(likely).first(1), sprites, false, job);
    if (isEnough(sharp) && isConclusive(sharp)) {
        return sharp;
    }
    if (!isEnough(sharp) && found.scale() > 1 && found.sampling == Sampling::Middle) {
        if (const Calibration smoothed = bestFraming(frames, std::span(likely).last(1), sprites, true, job);
            smoothed.tiledPixels > 0) {
            return smoothed;
        }
    }
    std::vector<Picture> few;
    std::ranges::copy(everyNth(frames, 3), std::back_inserter(few));
    frames = few;
    std::vector<Framing> framings = candidateFramings(frames, scale);
    framings.append_range(likely);
    const Calibration exact = bestFraming(frames, framings, sprites, false, job);
    if (isEnough(exact)) {
        return exact;
    }
    // Tolerant matching is slow, so one frame chooses the framing, and the rest only confirm it.
    const Calibration rough = bestFraming(frames.last(1), framings, sprites, true, job);
    const bool isSettled = isConclusive(rough) || 8 * rough.tiledPixels > rough.framing.width * rough.framing.height;
    if (const Calibration stretched = isSettled ? exact : bestUneven(frames, exact, sprites, scale, job);
        isEnough(stretched)) {
        return stretched;
    }
    const Calibration tolerant = isSettled ? bestFraming(frames, std::span(&rough.framing, 1), sprites, true, job)
                                           : bestUneven(frames, rough, sprites, scale, job);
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
    Film film{.path = video};
    film.calibration = calibrate(glanceAt(video, job.part(0, 0.05)), sprites, options, job);
    if (film.calibration.explainedPixels == 0) {
        throw Error(Place{.file = video}, "none of the sprites appears in this video; check that they belong to this "
                                          "game, and give the scale (--scale) if the video was resized");
    }

    Detector detector(sprites, film.calibration.tolerant);
    std::map<Colour, int> backdrops;
    playThrough(film, job.part(0.05, 1), [&](const Picture& screen) {
        std::vector<Detection> detections = detector.detect(screen);
        if (film.frameCount() % 60 == 0) {
            ++backdrops[detector.backdropOf(screen)];
        }
        dropIgnored(detections, sprites, options.ignored);
        detections.shrink_to_fit();
        film.repeats.push_back(!film.frames.empty() && detections == film.frames.back());
        film.frames.push_back(std::move(detections));
        return true;
    });
    film.backdrop = std::ranges::max_element(backdrops, {}, &decltype(backdrops)::value_type::second)->first;
    film.matchRate = matchRateOf(film);
    film.isDoubtful = looksLikeChance(film.calibration, sprites);
    if (film.isDoubtful) {
        film.warnings.push_back(
            fmt::format("The sprites match {} only roughly, and form no grid of tiles, so the matches are "
                        "probably false. Either it was resized, stretched or smoothed in a way that was not worked out "
                        "(give the scale), or the sprites are another game's.",
                        film.name()));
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
