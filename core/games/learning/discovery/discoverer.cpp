#include "core/games/learning/discovery/discoverer.h"

#include "core/common/mapped.h"
#include "core/common/views.h"
#include "core/games/learning/discovery/anchors.h"
#include "core/games/learning/discovery/grid.h"
#include "core/games/learning/discovery/spotter.h"
#include "core/games/learning/discovery/status_bar.h"
#include "core/games/learning/discovery/take_reader.h"
#include "core/games/learning/discovery/tileset.h"
#include "core/games/learning/vision/button_log.h"
#include "core/games/learning/vision/doubts.h"
#include "core/games/learning/vision/luma_chroma.h"
#include "core/games/learning/vision/opencv_bridge.h"
#include "core/games/learning/vision/screen.h"
#include "core/games/learning/vision/sheet.h"
#include <triptych/error.h>

#include <fmt/format.h>

#include <algorithm>
#include <ranges>

namespace triptych::games {
namespace {

constexpr float kSecondsToJudge = 20;

/// Where a take lies in the films.
struct Stretch {
    int film = 0;
    int first = 0;
    int end = 0;
};

/// The pairs of figures that are alike in bulk, shape and colour.
std::vector<std::pair<int, int>> twinsAmong(std::span<const Figure> figures) {
    std::vector<std::pair<int, int>> twins;
    for (int first = 0; first < std::ssize(figures); first += 2) {
        for (int second = 0; second < first; ++second) {
            const auto [small, large] = std::minmax({figures[first].area(), figures[second].area()});
            if (small >= 40 && 10 * small >= 7 * large && gapBetween(figures[first].tint, figures[second].tint) < 20 &&
                overlay(figures[first], figures[second]).agreement > 0.6F) {
                twins.emplace_back(first / 2, second / 2);
            }
        }
    }
    return twins;
}

/// By given sprite: it is of a thing that never kept going, as noise and the fringes of others do not.
std::vector<bool> flickersIn(const Footage& footage) {
    std::vector<int> lasting(footage.entities.size());
    for (const Clip& clip : footage.clips) {
        for (const Track& track : clip.tracks) {
            const auto size = static_cast<int>(track.size());
            const bool lasts = static_cast<float>(size) > 0.2F * clip.film.framesPerSecond &&
                               4 * size > 3 * (track.back().frame - track.front().frame);
            lasting[footage.entityIn(track)] += lasts ? size : 0;
        }
    }
    std::vector<bool> flickers(footage.sprites.givenCount, true);
    for (const auto& [entity, frames] : std::views::zip(footage.entities, lasting)) {
        const bool isReal = entity.kind == Entity::Kind::Player || (frames >= 12 && 2 * frames > entity.sightings);
        for (const int sprite : isReal ? entity.sprites : std::vector<int>()) {
            flickers[footage.sprites.givenOf(sprite)] = false;
        }
    }
    return flickers;
}

Picture padded(const Picture& picture, const Margins& margins) {
    Picture canvas =
        Picture::blank(margins.left + picture.width + margins.right, margins.top + picture.height + margins.bottom);
    stamp(canvas, picture, margins.left, margins.top);
    return canvas;
}

bool hasTiles(const Mosaic& mosaic) {
    Repetition repetition;
    repetition.add(mosaic, 1);
    return repetition.tileSize().has_value();
}

[[noreturn]] void refuseAsIdle(const Film& film) {
    throw Error(Place{.file = film.path},
                "this is not footage of a side-view game being played: no scene with tiles moves for "
                "as long as a second");
}

/// Looks at a few places alone, so that what is no such game is refused at once, however long it is.
void refuseUnlessPlayed(const Film& film, std::span<const Picture> glances, const Job& job) {
    std::vector<double> tiled; // where in the video, from 0 to 1
    for (const auto [index, glance] : enumerated(glances)) {
        Mosaic still{.colours = toLumaChroma(film.calibration.framing.apply(glance))};
        still.steadiness = cv::Mat1b(still.colours.height, still.colours.width, 100);
        if (hasTiles(still)) {
            tiled.push_back(static_cast<double>(index) / static_cast<double>(glances.size()));
        }
    }
    if (tiled.empty()) {
        throw Error(Place{.file = film.path},
                    "this is not footage of a side-view game made of tiles: no pattern of square "
                    "tiles repeats in it. If it is one, give the game's area or scale");
    }
    constexpr std::size_t kMostPeeks = 5;
    bool isPlayed = false;
    for (const double from : everyNth(tiled, tiled.size() > kMostPeeks ? 2 : 1)) {
        peekAtTakes(
            film, from,
            [&](const Take& take, int, std::span<const int>) {
                isPlayed = hasTiles(stitch(take, cv::Mat1b::zeros(take.height(), take.width())));
                return !isPlayed;
            },
            job);
        if (isPlayed) {
            return;
        }
    }
    refuseAsIdle(film);
}

/// Sprites as a set, which merges those that are alike and leaves out those that are blank.
struct Cast {
    SpriteSet sprites;
    std::vector<int> indices; ///< of each in the set, or -1

    Cast(const std::vector<Sprite>& given, std::span<const std::pair<int, int>> twins, int tileSize)
        : sprites(given | std::views::filter([](const Sprite& one) { return !one.picture.empty(); }) |
                  std::ranges::to<std::vector>()) {
        sprites.tileSize = tileSize;
        sprites.wereFound = true;
        for (const Sprite& sprite : given) {
            const auto place = std::ranges::find(sprites.sprites, sprite.picture, &Sprite::picture);
            indices.push_back(place == sprites.sprites.end() ? -1 : static_cast<int>(place - sprites.sprites.begin()));
        }
        for (const auto& [first, second] : twins) {
            if (std::min(indices[first], indices[second]) >= 0) {
                sprites.twins.emplace_back(indices[first], indices[second]);
            }
        }
    }
};

void sortFrames(Film& film) {
    film.repeats.clear();
    for (int frame = 0; frame < film.frameCount(); ++frame) {
        std::ranges::sort(film.frames[frame], {}, [](const Detection& d) { return std::tuple(d.sprite, d.y, d.x); });
        film.repeats.push_back(frame > 0 && film.frames[frame] == film.frames[frame - 1] &&
                               film.views[frame] == film.views[frame - 1]);
    }
}

/// Puts the spotter's detections in a set's terms.
Film recast(Film film, const Cast& cast, std::span<const Margins> margins) {
    const auto& [sprites, indices] = cast;
    for (Detections& frame : film.frames) {
        std::erase_if(frame, [&](const Detection& found) { return indices[found.sprite / 2] < 0; });
    }
    for (Detection& found : film.frames | std::views::join) {
        const bool isMirrored = found.sprite % 2 != 0;
        const Margins& margin = margins[found.sprite / 2];
        const int sprite = indices[found.sprite / 2];
        found.sprite = static_cast<std::int16_t>(isMirrored ? sprites.mirrorOf[sprite] : sprite);
        found.x = static_cast<std::int16_t>(found.x - (isMirrored ? margin.right : margin.left));
        found.y = static_cast<std::int16_t>(found.y - margin.top);
    }
    sortFrames(film);
    return film;
}

void layTiles(Film& film, const Stretch& stretch, std::span<const Tileset::Placed> map, std::span<const int> indices,
              int size) {
    const Box screen{-size / 2, -size / 2, film.width(), film.height()};
    for (int frame = stretch.first; frame < stretch.end; ++frame) {
        const Point camera = film.views[frame].camera;
        for (const auto& [tile, corner] : map) {
            if (screen.contains(corner.x - camera.x, corner.y - camera.y)) {
                film.frames[frame].push_back({static_cast<std::int16_t>(indices[tile]),
                                              static_cast<std::int16_t>(corner.x - camera.x),
                                              static_cast<std::int16_t>(corner.y - camera.y), 100});
            }
        }
        film.frames[frame].shrink_to_fit();
    }
}

/// True if the player goes somewhere in a stretch. It does not on a title or in a menu.
bool showsPlay(const Footage& footage, const Stretch& stretch) {
    const Clip& clip = footage.clips[stretch.film];
    cv::Rect2f roamed;
    for (int tick = 0; tick < clip.film.frameCount(); ++tick) {
        const int frame = clip.film.videoFrames[tick];
        if (const auto& seen = clip.player[tick]; seen && frame >= stretch.first && frame < stretch.end) {
            roamed |= cv::Rect2f(seen->x, seen->y, 1, 1);
        }
    }
    return std::max(roamed.width, roamed.height) > 8;
}

} // namespace

struct Discoverer::State {
    WatchOptions options;
    Spotter spotter;
    std::vector<Film> films; ///< with the spotter's detections
    std::vector<Stretch> stretches;
    std::vector<Mosaic> mosaics; ///< by stretch

    /// False if the take has no tiles, or nothing that moves.
    bool study(Film& film, const Take& take, int first, std::span<const int> shown, const Job& job) {
        if (const auto bars = options.findsStatusBar ? findStatusBar(take) : std::nullopt) {
            film.statusBar = *bars;
        }
        cv::Mat1b hidden(take.height(), take.width(), std::uint8_t{0});
        for (const Box& box : film.statusBar) {
            hidden(rectOf(box) & cv::Rect({}, hidden.size())) = 255;
        }
        Mosaic mosaic = stitch(take, hidden);
        if (!hasTiles(mosaic)) {
            return false;
        }
        const std::vector<Detections> found = spotter.spot(take, surprisesIn(take, mosaic, hidden, job), job);
        for (int frame = 0; frame < std::ssize(shown); ++frame) {
            film.frames[first + frame] = found[shown[frame]];
        }
        const bool goesOn = !stretches.empty() && stretches.back().film == std::ssize(films) &&
                            film.views[stretches.back().first].scene == film.views[first].scene;
        mosaic.scene = goesOn ? mosaics.back().scene : static_cast<int>(mosaics.size());
        stretches.push_back({static_cast<int>(films.size()), first, first + static_cast<int>(shown.size())});
        mosaics.push_back(std::move(mosaic));
        return true;
    }

    [[nodiscard]] int tileSize(std::span<const int> takes, int playerHeight) const {
        Repetition repetition;
        for (const int take : takes) {
            repetition.add(mosaics[take], static_cast<float>(stretches[take].end - stretches[take].first));
        }
        return options.tileSize > 0 ? options.tileSize : repetition.tileSize(playerHeight).value_or(kUsualTile);
    }

    /// Each is named after its pixels, so that a correction never passes to another.
    [[nodiscard]] std::vector<Sprite> figures() const {
        return mapped(everyNth(spotter.figures(), 2), [](const Figure& figure) {
            return Sprite{fmt::format("f{:06}", fingerprint(figure.picture) % 1'000'000),
                          fromLumaChroma(figure.picture)};
        });
    }

    /// True if what has been watched of a film is plainly seen from above, so that the rest need not be.
    [[nodiscard]] bool isSeenFromAbove(Film film, const Job& job) const {
        const Cast cast(figures(), {}, tileSize(std::array{static_cast<int>(mosaics.size()) - 1}, 0));
        film.frames.resize(film.views.size());
        film.times.resize(film.views.size());
        film.videoFrames.resize(film.views.size());
        Clip clip = clipOf(recast(std::move(film), cast, std::vector<Margins>(cast.indices.size())), cast.sprites);
        return !couldBeSideView(analyse(cast.sprites, {std::move(clip)}, {}, job));
    }

    /// Follows the figures as they were cut, with no tiles yet.
    [[nodiscard]] Footage rehearse(const Cast& cast, const Job& job) const {
        auto clips = mapped(films, [&](const Film& film) {
            return clipOf(recast(film, cast, std::vector<Margins>(cast.indices.size())), cast.sprites);
        });
        return analyse(cast.sprites, std::move(clips), {}, job);
    }
};

Discoverer::Discoverer(WatchOptions options) : state_(std::make_unique<State>(std::move(options))) {}
Discoverer::~Discoverer() = default;

void Discoverer::watch(const std::filesystem::path& video, const Job& job) {
    State& state = *state_;
    checkButtonLog(video);
    Film film{.path = video};
    {
        const std::vector<Picture> glances = glanceAt(video, job.part(0, 0.1));
        film.calibration.framing = findScreen(glances, state.options.scale, state.options.area);
        refuseUnlessPlayed(film, glances, job.part(0.1, 0.1));
    }
    const std::size_t known = state.stretches.size();
    float seconds = 0;
    bool isFromAbove = false;
    try {
        const Job steps = job.part(0.1, 1);
        readTakes(
            film,
            [&](const Take& take, int first, std::span<const int> shown) {
                const float before = seconds;
                seconds += state.study(film, take, first, shown, steps)
                               ? static_cast<float>(shown.size()) / film.framesPerSecond
                               : 0;
                isFromAbove = before < kSecondsToJudge && seconds >= kSecondsToJudge && state.isSeenFromAbove(film, {});
                return seconds < kMostSeconds && !isFromAbove;
            },
            steps);
    } catch (...) {
        state.stretches.resize(known);
        state.mosaics.resize(known);
        throw;
    }
    if (seconds == 0) {
        refuseAsIdle(film);
    }
    if (seconds >= kMostSeconds) {
        film.warnings.push_back(
            fmt::format("Only the first {} minutes of play in {} were watched.", kMostSeconds / 60, film.name()));
    }
    state.films.push_back(std::move(film));
}

Viewing Discoverer::conclude(const Job& job) const {
    const State& state = *state_;
    if (state.films.empty()) {
        return {SpriteSet()};
    }
    std::vector<Sprite> found = state.figures();
    auto takes = std::views::iota(0, static_cast<int>(state.stretches.size())) | std::ranges::to<std::vector>();
    const auto twins = twinsAmong(state.spotter.figures());
    const Cast raw(found, twins, state.tileSize(takes, 0));
    const Footage rehearsal = state.rehearse(raw, job.part(0, 0.4));
    const int player = rehearsal.playerEntity();
    if (player >= 0) {
        std::erase_if(takes, [&](int take) { return !showsPlay(rehearsal, state.stretches[take]); });
    }
    const std::vector<Margins> aligned = alignPoses(rehearsal);
    const std::vector<bool> flickers = flickersIn(rehearsal);
    const auto margins = mapped(raw.indices, [&](int sprite) { return aligned[sprite]; });
    for (const auto [sprite, index] : std::views::zip(found, raw.indices)) {
        sprite.picture = flickers[index] ? Picture() : padded(sprite.picture, aligned[index]);
    }

    job.progress(0.5, "Cutting tiles");
    const int size = state.tileSize(takes, player >= 0 ? rehearsal.pictureOf(player).height : 0);
    const Tileset tileset = cutTiles(mapped(takes, [&](int take) { return state.mosaics[take]; }), size, job);
    found.append_range(tileset.tiles);

    const Cast cast(found, twins, size);
    Viewing viewing{cast.sprites};
    for (int index = 0; index < std::ssize(state.films); ++index) {
        Film film = recast(state.films[index], cast, margins);
        int played = 0;
        for (const auto [take, map] : std::views::zip(takes, tileset.maps)) {
            if (state.stretches[take].film == index) {
                played += state.stretches[take].end - state.stretches[take].first;
                layTiles(film, state.stretches[take], map, std::span(cast.indices).subspan(margins.size()), size);
            }
        }
        sortFrames(film);
        film.idleSeconds = static_cast<float>(film.frameCount() - played) / film.framesPerSecond;
        film.backdrop = tileset.backdrop;
        viewing.clips.push_back(clipOf(std::move(film), viewing.sprites));
    }
    return viewing;
}

} // namespace triptych::games
