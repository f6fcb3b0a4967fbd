#include "core/games/learning/vision/picture_file.h"

#include "core/games/learning/vision/opencv_bridge.h"
#include "core/io/files.h"
#include "core/io/limits.h"
#include "core/io/png.h"
#include "core/io/text.h"
#include <triptych/error.h>

#include <fmt/format.h>
#include <opencv2/imgcodecs.hpp>
#include <opencv2/imgproc.hpp>

#include <algorithm>
#include <array>

namespace triptych::games {
namespace {

/// The name with every run of digits padded, so that text order is number order.
std::string sortKey(const std::filesystem::path& file) {
    constexpr std::size_t kDigits = 20;
    std::string key;
    std::string run;
    for (const char letter : file.filename().string() + '/') {
        if (letter >= '0' && letter <= '9') {
            run += letter;
            continue;
        }
        if (!run.empty()) {
            key += std::string(kDigits - std::min(kDigits, run.size()), '0') + run;
        }
        run.clear();
        key += letter;
    }
    return key;
}

} // namespace

void copyInto(Picture& picture, const cv::Mat& image) {
    cv::Mat bytes = image;
    if (image.depth() != CV_8U) {
        image.convertTo(bytes, CV_8U, 1.0 / 257);
    }
    picture.width = image.cols;
    picture.height = image.rows;
    picture.pixels.resize(image.total());
    cv::Mat target = viewOf(picture);
    if (image.channels() == 4) {
        bytes.copyTo(target);
    } else {
        cv::cvtColor(bytes, target, image.channels() == 1 ? cv::COLOR_GRAY2BGRA : cv::COLOR_BGR2BGRA);
    }
}

Picture readPicture(const std::filesystem::path& file) {
    const std::string bytes = readFile(file);
    if (const auto stated = sizeOfPng(bytes)) { // A small PNG can unpack to gigabytes.
        checkPictureSize(file, stated->width, stated->height);
    }
    cv::Mat image;
    try {
        if (!bytes.empty()) {
            image = cv::imdecode(std::vector<uchar>(bytes.begin(), bytes.end()), cv::IMREAD_UNCHANGED);
        }
    } catch (const cv::Exception& error) {
        if (error.code == cv::Error::StsNoMem || error.func == "validateInputImageSize") {
            throw Error({file}, fmt::format("the image is beyond the limit of {} pixels a side", limits::kVideoSide));
        }
    }
    if (image.empty() || image.channels() == 2) {
        throw Error(Place{.file = file}, "not a readable image");
    }
    checkPictureSize(file, image.cols, image.rows);
    Picture picture;
    copyInto(picture, image);
    return picture;
}

std::vector<std::filesystem::path> picturesIn(const std::filesystem::path& folder) {
    constexpr auto kSuffixes = std::to_array<std::string_view>({".png", ".bmp", ".gif", ".jpg", ".jpeg", ".webp"});
    std::vector<std::filesystem::path> files;
    std::error_code failure;
    for (const auto& entry : std::filesystem::directory_iterator(folder, failure)) {
        const bool hidden = entry.path().filename().string().starts_with('.');
        if (!hidden && entry.is_regular_file() && std::ranges::contains(kSuffixes, suffixOf(entry.path()))) {
            files.push_back(entry.path());
        }
    }
    if (failure) {
        throw Error(Place{.file = folder}, failure.message());
    }
    std::ranges::sort(files, {}, sortKey);
    return files;
}

} // namespace triptych::games
