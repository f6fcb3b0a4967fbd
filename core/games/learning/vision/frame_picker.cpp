#include "core/games/learning/vision/frame_picker.h"

#include <triptych/error.h>

namespace triptych::games {

FramePicker::Picked FramePicker::pick(const std::filesystem::path& video, int frame, const Job& job) {
    if (reader_ && video == video_ && frame == last_.frame && !last_.picture.empty()) {
        return last_;
    }
    last_ = {};
    if (!reader_ || video != video_ || frame < next_) {
        reader_.emplace(video);
        video_ = video;
        next_ = 0;
    }
    while (next_ < frame && reader_->skip()) {
        ++next_;
        job.throwIfCancelled();
    }
    Picked picked{.frame = frame, .promisedFrames = reader_->promisedFrames()};
    if (reader_->read(picked.picture)) {
        ++next_;
        return last_ = std::move(picked);
    }
    if (next_ == 0) {
        throw Error(Place{video}, "the video has no frame that can be decoded");
    }
    return pick(video, next_ - 1, job);
}

} // namespace triptych::games
