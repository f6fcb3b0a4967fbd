#include "core/games/learning/vision/sheet.h"

#include "core/games/learning/vision/opencv_bridge.h"

#include <fmt/format.h>
#include <opencv2/imgproc.hpp>

#include <algorithm>
#include <map>
#include <optional>

namespace triptych::games {
namespace {

/// The commonest colour on the picture's border, and its share of the border.
Swatch borderColour(const Picture& picture) {
    std::map<Colour, float> counts;
    float total = 0;
    for (int y = 0; y < picture.height; ++y) {
        const int step = y == 0 || y == picture.height - 1 ? 1 : std::max(1, picture.width - 1);
        for (int x = 0; x < picture.width; x += step, ++total) {
            ++counts[picture.at(x, y)];
        }
    }
    const auto commonest = std::ranges::max_element(counts, {}, &decltype(counts)::value_type::second);
    return {commonest->first, commonest->second / total};
}

Box united(const Box& a, const Box& b) {
    const int x = std::min(a.x, b.x);
    const int y = std::min(a.y, b.y);
    return {x, y, std::max(a.right(), b.right()) - x, std::max(a.bottom(), b.bottom()) - y};
}

/// The boxes of the sheet's opaque islands. Islands whose boxes overlap are parts of one sprite.
std::vector<Box> islandsOf(const Picture& sheet) {
    cv::Mat mask(sheet.height, sheet.width, CV_8U);
    std::ranges::transform(sheet.pixels, mask.ptr<uchar>(), [](Colour c) { return static_cast<uchar>(isOpaque(c)); });
    cv::Mat labels;
    cv::Mat stats;
    cv::Mat centres;
    const int count = cv::connectedComponentsWithStats(mask, labels, stats, centres);
    std::vector<Box> boxes;
    for (int label = 1; label < count; ++label) {
        const auto stat = [&](int which) { return stats.at<int>(label, which); };
        Box box{stat(cv::CC_STAT_LEFT), stat(cv::CC_STAT_TOP), stat(cv::CC_STAT_WIDTH), stat(cv::CC_STAT_HEIGHT)};
        const auto touching = [&box](const Box& other) { return box.meets(other); };
        for (auto other = std::ranges::find_if(boxes, touching); other != boxes.end();
             other = std::ranges::find_if(boxes, touching)) {
            box = united(box, *other);
            boxes.erase(other);
        }
        boxes.push_back(box);
    }
    std::ranges::sort(boxes, {}, [](const Box& box) { return std::pair(box.y, box.x); });
    return boxes;
}

bool isBlock(const Box& box) {
    return box.width % kUsualTile == 0 && box.height % kUsualTile == 0 &&
           box.width * box.height > 6 * kUsualTile * kUsualTile;
}

std::vector<Box> slices(const Box& box) {
    if (!isBlock(box)) {
        return {box};
    }
    std::vector<Box> pieces;
    for (int y = box.y; y < box.bottom(); y += kUsualTile) {
        for (int x = box.x; x < box.right(); x += kUsualTile) {
            pieces.push_back({x, y, kUsualTile, kUsualTile});
        }
    }
    return pieces;
}

/// The sheet without the rows and columns that are all one colour, if there are two or more such lines.
std::optional<Picture> withoutLines(const Picture& sheet) {
    std::map<Colour, std::vector<Box>> lines;
    for (int index = 0; index < sheet.height + sheet.width; ++index) {
        const Box line =
            index < sheet.height ? Box{0, index, sheet.width, 1} : Box{index - sheet.height, 0, 1, sheet.height};
        const std::vector<Colour> pixels = cropped(sheet, line).pixels;
        if (isOpaque(pixels.front()) && std::ranges::count(pixels, pixels.front()) == std::ssize(pixels)) {
            lines[pixels.front()].push_back(line);
        }
    }
    const auto ruling = std::ranges::max_element(lines, {}, [](const auto& entry) { return entry.second.size(); });
    if (ruling == lines.end() || ruling->second.size() < 2) {
        return std::nullopt;
    }
    Picture bare = sheet;
    for (const Box& line : ruling->second) {
        for (int y = line.y; y < line.bottom(); ++y) {
            std::fill_n(&bare.at(line.x, y), line.width, Colour{0});
        }
    }
    return bare;
}

/// Where a sheet is cut into filled cells already, clears the colour that lies behind their figures. A tile's own
/// ground colour is told from that by what it would leave: specks, or a plain rectangle.
bool clearCells(Picture& sheet) {
    std::vector<Picture> cells;
    std::map<Colour, float> borders;
    const std::vector<Box> islands = islandsOf(sheet);
    for (const Box& island : islands) {
        if (Picture cell = cropped(sheet, island); std::ranges::all_of(cell.pixels, isOpaque)) {
            const Swatch border = borderColour(cell);
            borders[border.colour] += border.share;
            cells.push_back(std::move(cell));
        }
    }
    if (cells.empty() || 10 * cells.size() < 9 * islands.size()) {
        return false;
    }
    const auto [background, share] = *std::ranges::max_element(borders, {}, &decltype(borders)::value_type::second);
    int balance = 0;
    for (Picture& cell : cells) {
        std::ranges::replace(cell.pixels, background, Colour{0});
        const Box bounds = opaqueBounds(cell);
        if (opaqueCount(cell) < bounds.width * bounds.height) {
            balance += islandsOf(cell).size() <= 2 ? 1 : -1;
        }
    }
    if (balance < 2 || 4 * share < static_cast<float>(cells.size())) {
        return false;
    }
    std::ranges::replace(sheet.pixels, background, Colour{0});
    return true;
}

/// Makes all that is not a sprite transparent: ruled lines, the page, and the boxes that sprites stand in.
Picture withoutBackground(Picture sheet) {
    std::optional<Picture> bare = withoutLines(sheet);
    const Swatch border = borderColour(sheet);
    if (bare && clearCells(*bare)) {
        return *bare;
    }
    if (border.share > 0.4F && std::ranges::all_of(sheet.pixels, isOpaque)) {
        std::ranges::replace(sheet.pixels, border.colour, Colour{0});
        clearCells(sheet);
        return sheet;
    }
    return bare && !isBlock({0, 0, sheet.width, sheet.height}) ? *bare : sheet;
}

} // namespace

int opaqueCount(const Picture& picture) {
    return static_cast<int>(std::ranges::count_if(picture.pixels, isOpaque));
}

std::vector<Sprite> cutSheet(Picture sheet, const std::string& stem) {
    sheet = withoutBackground(std::move(sheet));
    std::vector<Sprite> sprites;
    for (const Box& island : islandsOf(sheet)) {
        for (const Box& box : slices(island)) {
            Picture picture = cropped(sheet, box);
            if (opaqueCount(picture) >= kFewestSpritePixels) {
                sprites.push_back({fmt::format("{}_{}_{}", stem, box.x, box.y), std::move(picture)});
            }
        }
    }
    return sprites;
}

Picture cutFromFrame(const Picture& frame, const Box& box) {
    Picture picture = cropped(frame, box);
    const Swatch border = borderColour(picture);
    if (border.share < 0.4F) {
        return picture;
    }
    std::ranges::replace(picture.pixels, border.colour, Colour{0});
    return cropped(picture, opaqueBounds(picture));
}

} // namespace triptych::games
