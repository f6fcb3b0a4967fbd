#pragma once

#include "core/games/graph/picture.h"

#include <filesystem>
#include <memory>

namespace triptych::games {

/// Reads a video file, or a folder of numbered frames, one frame at a time.
class VideoReader {
public:
    explicit VideoReader(const std::filesystem::path& path);
    ~VideoReader();

    /// False at the end, or where the rest cannot be decoded.
    bool read(Picture& frame);
    bool skip();
    /// Goes to about this frame, which must not lie behind. Frames and times are then no longer exact.
    void jumpTo(int frame);
    /// When the frame that was last read is shown, in seconds. Each is later than the one before.
    [[nodiscard]] double time() const;
    /// What the container claims, which a truncated file does not live up to; 0 if it does not say.
    [[nodiscard]] int promisedFrames() const;
    /// 60 for a folder.
    [[nodiscard]] float framesPerSecond() const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

/// Writes lossless video (FFV1). The file's suffix should be `.mkv`. It is left as it was until finish().
class VideoWriter {
public:
    VideoWriter(const std::filesystem::path& file, int width, int height, float framesPerSecond);
    ~VideoWriter();

    void write(Picture frame);
    void finish();

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace triptych::games
