#include "tests/core/games/toy_recording.h"

#include "core/games/learning/vision/opencv_bridge.h"

#include <opencv2/imgcodecs.hpp>
#include <opencv2/imgproc.hpp>

namespace triptych::games::toy {

Picture asRecorded(Picture frame) {
    Picture screen = Picture::blank(kWindow.width + 2 * kWindow.x, kWindow.height + 2 * kWindow.y, rgb(0, 0, 0));
    cv::resize(viewOf(frame), viewOf(screen)(rectOf(kWindow)), rectOf(kWindow).size());
    std::vector<std::uint8_t> bytes;
    cv::imencode(".jpg", viewOf(screen), bytes, {cv::IMWRITE_JPEG_QUALITY, 88});
    cv::cvtColor(cv::imdecode(bytes, cv::IMREAD_COLOR), viewOf(screen), cv::COLOR_BGR2BGRA);
    return screen;
}

std::filesystem::path screenRecording(std::vector<Shot> shots, const std::filesystem::path& video) {
    for (Shot& shot : shots) {
        shot.frame = asRecorded(std::move(shot.frame));
    }
    return save(shots, video, false);
}

} // namespace triptych::games::toy
