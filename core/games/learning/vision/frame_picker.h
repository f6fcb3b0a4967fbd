#pragma once

#include "core/common/job.h"
#include "core/games/learning/vision/video.h"

#include <optional>

namespace triptych::games {

/// Fetches single frames. It decodes its way to each, since a container's own seeking can be a few frames off.
class FramePicker {
public:
    struct Picked {
        Picture picture;
        int frame = 0; ///< the last one, if the video ended before the frame that was asked for
        int promisedFrames = 0;
    };
    Picked pick(const std::filesystem::path& video, int frame, const Job& job);

private:
    std::filesystem::path video_;
    std::optional<VideoReader> reader_;
    int next_ = 0;
    Picked last_; ///< several ticks may share a frame
};

} // namespace triptych::games
