#include "core/games/learning/vision/video.h"

#include "core/common/system.h"
#include "core/games/learning/vision/opencv_bridge.h"
#include "core/games/learning/vision/picture_file.h"
#include "core/io/input_guard.h"
#include "core/io/limits.h"
#include <triptych/error.h>

#include <fmt/format.h>
#include <opencv2/core/utils/logger.hpp>
#include <opencv2/imgproc.hpp>
#include <opencv2/videoio.hpp>

#include <mutex>
#include <optional>

namespace triptych::games {
namespace {

constexpr float kUsualFrameRate = 60;

// FFmpeg's own lines name memory addresses, and ours say it better. This is set before any thread can read it.
[[maybe_unused]] const bool kQuietFfmpeg = (os::setDefaultVariable("OPENCV_FFMPEG_LOGLEVEL", "-8"), true);

void checkSize(const std::filesystem::path& path, int width, int height) {
    if (std::max(width, height) > limits::kVideoSide) {
        throw Error(Place{.file = path}, fmt::format("the video is {} × {} pixels; the limit is {} a side", width,
                                                     height, limits::kVideoSide));
    }
}

} // namespace

struct VideoReader::State {
    std::filesystem::path path;
    cv::VideoCapture capture;
    cv::Mat image;
    std::vector<std::filesystem::path> files;
    std::size_t nextFile = 0;
    cv::Size size;
    std::optional<double> time;
};

VideoReader::VideoReader(const std::filesystem::path& path) : state_(std::make_unique<State>()) {
    // Decoding has a thread of its own. OpenCV's would only spin, which makes a busy machine several times slower.
    static std::once_flag once;
    std::call_once(once, cv::setNumThreads, 1);
    state_->path = path;
    if (std::filesystem::is_directory(path)) {
        state_->files = picturesIn(path);
        if (state_->files.empty()) {
            throw Error(Place{.file = path}, "the folder holds no frames");
        }
        return;
    }
    if (!std::filesystem::is_regular_file(path)) {
        throw Error(Place{.file = path}, "no such file");
    }
    cv::utils::logging::setLogLevel(cv::utils::logging::LOG_LEVEL_SILENT); // our own errors say it better
    // An absolute path cannot be mistaken for one of FFmpeg's protocols.
    if (!state_->capture.open(std::filesystem::absolute(path).string(), cv::CAP_FFMPEG, {cv::CAP_PROP_N_THREADS, 1})) {
        throw Error(Place{.file = path}, "not a video that can be decoded");
    }
    checkSize(path, static_cast<int>(state_->capture.get(cv::CAP_PROP_FRAME_WIDTH)),
              static_cast<int>(state_->capture.get(cv::CAP_PROP_FRAME_HEIGHT)));
}

VideoReader::~VideoReader() = default;

bool VideoReader::read(Picture& frame) {
    State& state = *state_;
    if (state.capture.isOpened()) {
        if (!state.capture.read(state.image)) {
            return false;
        }
        copyInto(frame, state.image);
        const double stamp = state.capture.get(cv::CAP_PROP_POS_MSEC) / 1000; // 0 where the stream has none
        state.time = !state.time || stamp > *state.time ? stamp : *state.time + 1.0 / framesPerSecond();
        return true;
    }
    if (state.nextFile == state.files.size()) {
        return false;
    }
    const auto& file = state.files[state.nextFile++];
    frame = readPicture(file);
    for (Colour& colour : frame.pixels) {
        colour |= rgb(0, 0, 0);
    }
    if (state.size.empty()) {
        state.size = {frame.width, frame.height};
    }
    if (state.size != cv::Size(frame.width, frame.height)) {
        throw Error(Place{.file = file}, fmt::format("this frame is {} × {} pixels, but the first was {} × {}",
                                                     frame.width, frame.height, state.size.width, state.size.height));
    }
    return true;
}

bool VideoReader::skip() {
    if (state_->capture.isOpened()) {
        return state_->capture.grab();
    }
    if (state_->nextFile == state_->files.size()) {
        return false;
    }
    ++state_->nextFile;
    return true;
}

void VideoReader::jumpTo(int frame) {
    if (!state_->capture.isOpened()) {
        state_->nextFile = std::min<std::size_t>(frame, state_->files.size());
        return;
    }
    // Seeking starts again from a key frame, and those lie a few hundred frames apart.
    constexpr int kWorthSeeking = 200;
    int ahead = frame - static_cast<int>(state_->capture.get(cv::CAP_PROP_POS_FRAMES));
    if (ahead > kWorthSeeking && state_->capture.set(cv::CAP_PROP_POS_FRAMES, frame)) {
        return;
    }
    while (ahead-- > 0 && skip()) {
    }
}

double VideoReader::time() const {
    return state_->time.value_or((static_cast<double>(state_->nextFile) - 1) / kUsualFrameRate);
}

int VideoReader::promisedFrames() const {
    if (!state_->capture.isOpened()) {
        return static_cast<int>(state_->files.size());
    }
    const double count = state_->capture.get(cv::CAP_PROP_FRAME_COUNT);
    return count > 0 && count < 1e8 ? static_cast<int>(count) : 0;
}

float VideoReader::framesPerSecond() const {
    const double rate = state_->capture.isOpened() ? state_->capture.get(cv::CAP_PROP_FPS) : 0;
    return rate >= 1 && rate <= 240 ? static_cast<float>(rate) : kUsualFrameRate;
}

struct VideoWriter::State {
    std::filesystem::path file;
    std::filesystem::path draft;
    cv::VideoWriter writer;
    cv::Mat image;
    int frames = 0;
};

VideoWriter::VideoWriter(const std::filesystem::path& file, int width, int height, float framesPerSecond)
    : state_(std::make_unique<State>(file, std::filesystem::absolute(file).replace_extension(".part.mkv"))) {
    InputGuard::refuseIfInput(file);
    std::error_code ignored; // opening reports it
    std::filesystem::create_directories(state_->draft.parent_path(), ignored);
    if (!state_->writer.open(state_->draft.string(), cv::CAP_FFMPEG, cv::VideoWriter::fourcc('F', 'F', 'V', '1'),
                             framesPerSecond, {width, height})) {
        throw Error(Place{.file = file}, "the video cannot be written here");
    }
}

VideoWriter::~VideoWriter() {
    std::error_code ignored;
    std::filesystem::remove(state_->draft, ignored);
}

void VideoWriter::finish() {
    state_->writer.release();
    // OpenCV does not say when a write fails, but then the header never gets its length.
    if (VideoReader(state_->draft).promisedFrames() < state_->frames - 1) {
        throw Error(Place{.file = state_->file}, "the video could not be written in full; the disk may be full");
    }
    std::filesystem::rename(state_->draft, state_->file);
}

void VideoWriter::write(Picture frame) {
    cv::cvtColor(viewOf(frame), state_->image, cv::COLOR_BGRA2BGR);
    state_->writer.write(state_->image);
    ++state_->frames;
}

} // namespace triptych::games
