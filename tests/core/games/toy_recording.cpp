#include "tests/core/games/toy_recording.h"

#include "core/common/mapped.h"
#include "core/common/random.h"
#include "core/games/learning/vision/opencv_bridge.h"

#include <opencv2/imgcodecs.hpp>
#include <opencv2/imgproc.hpp>

#include <ranges>

namespace triptych::games::toy {

GameGraph fineGame() {
    GameGraph graph = game();
    Random random(1);
    for (Node& node : graph.nodes) {
        const std::vector<Colour> shades =
            node.picture.pixels | std::views::filter(isOpaque) | std::ranges::to<std::vector>();
        for (Colour& pixel : node.picture.pixels | std::views::filter(isOpaque)) {
            pixel = random.chance(0.5) ? random.pick(shades) : pixel;
        }
    }
    return graph;
}

std::vector<Shot> playFine(int ticks, std::uint64_t seed) {
    return film(fineGame(), longLevel(), std::array{mapped(play(ticks, seed), &Shot::buttons)});
}

Picture asRecorded(Picture frame) {
    const cv::Rect window(kWindow.x, kWindow.y, static_cast<int>(kZoom * frame.width),
                          static_cast<int>(kZoom * frame.height));
    Picture screen = Picture::blank(window.br().x + window.x, window.br().y + window.y, rgb(0, 0, 0));
    cv::resize(viewOf(frame), viewOf(screen)(window), window.size());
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
