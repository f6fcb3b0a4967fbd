#pragma once

#include "core/common/job.h"
#include "core/games/learning/vision/detector.h"
#include "core/games/learning/vision/framing.h"

#include <filesystem>

namespace triptych::games {

struct WatchOptions {
    float scale = 0;          ///< video pixels to a game pixel; 0 finds it
    std::vector<Box> ignored; ///< parts of the screen, in game pixels
    Box area;                 ///< where the game lies, in video pixels; empty finds it
    int tileSize = 0;         ///< 0 finds it
    bool findsStatusBar = true;

    static constexpr int kSmallestTile = 8;
    static constexpr int kLargestTile = 80;
    bool operator==(const WatchOptions&) const = default;
};

struct Point {
    int x = 0;
    int y = 0;
    auto operator<=>(const Point&) const = default;
};

/// What part of the world a frame shows.
struct View {
    Point camera;
    int scene = 0; ///< it changes at each cut
    bool operator==(const View&) const = default;
};

/// How to look at one video.
struct Calibration {
    Framing framing;
    bool tolerant = false; ///< the colours are not exactly the sprites'
    int explainedPixels = 0;
    int tiledPixels = 0; ///< see Detector::tiledPixels(); 0 if too few to mean anything
};

/// What one frame shows, sorted by sprite.
using Detections = std::vector<Detection>;

/// All that is kept of a video once it has been watched.
struct Film {
    std::filesystem::path path;
    float framesPerSecond = 60;
    bool statesRate = true; ///< a folder of frames does not
    Calibration calibration;
    Colour backdrop = 0;
    std::vector<Detections> frames; ///< the video's, and after keepGameTime() one for each tick
    std::vector<double> times;      ///< by frame, in seconds
    std::vector<int> videoFrames;   ///< by frame: its number in the video
    std::vector<bool> repeats;      ///< the frame shows just what the one before it did
    std::vector<View> views;        ///< by frame; empty unless the camera was followed from pixels
    std::vector<Box> statusBar;     ///< as found from pixels
    float idleSeconds = 0;          ///< of titles, menus and fades, which were passed over
    float matchRate = 0;            ///< the mean share of a detected sprite's pixels that agreed
    bool isDoubtful = false;        ///< its matches look like chance, whatever their rate
    std::vector<std::string> warnings;

    [[nodiscard]] std::string name() const { return (path.has_filename() ? path : path.parent_path()).filename(); }
    [[nodiscard]] int frameCount() const { return static_cast<int>(frames.size()); }
    /// True of a tick that the recorder lost.
    [[nodiscard]] bool isFilledIn(int frame) const {
        return frame + 1 < frameCount() && videoFrames[frame] == videoFrames[frame + 1];
    }
    [[nodiscard]] int width() const { return calibration.framing.width; }
    [[nodiscard]] int height() const { return calibration.framing.height; }
};

/// Some frames from the start of a video, `spacing` apart if it is long enough.
std::vector<Picture> sampleFrames(const std::filesystem::path& video, int count, int spacing, const Job& job);

/// A few frames from all along a video.
std::vector<Picture> glanceAt(const std::filesystem::path& video, const Job& job);

/// Hands each frame of a film's video to `look`, at the game's size, until that returns false. It fills in the film's
/// rate and times, and warns of a video that ends early. `from` is the share of the video to pass over first.
void playThrough(Film& film, const Job& job, const std::function<bool(Picture)>& look, double from = 0);

/// Finds the scale and the matcher under which the sprites explain the most of these frames.
Calibration calibrate(std::span<const Picture> frames, const SpriteSet& sprites, const WatchOptions& options,
                      const Job& job);

/// Drops the detections whose middles lie in an ignored area.
void dropIgnored(std::vector<Detection>& detections, const SpriteSet& sprites, std::span<const Box> ignored);

/// Detects the sprites in every frame. Refuses a video in which they match nothing.
Film watch(const std::filesystem::path& video, const SpriteSet& sprites, const WatchOptions& options, const Job& job);

/// `frame,sprite,x,y`, in video pixels.
std::string detectionsCsv(const Film& film, const SpriteSet& sprites);

} // namespace triptych::games
