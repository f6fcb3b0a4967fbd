#pragma once

#include "core/games/learning/discovery/surprise.h"

namespace triptych::games {

/// One pose of something that moves, averaged over the frames that showed it.
struct Figure {
    struct Pixel {
        std::int16_t x = 0;
        std::int16_t y = 0;
        Colour colour = 0;
    };
    Picture picture;           ///< in luma and chroma, with no margin
    std::vector<Pixel> pixels; ///< scattered, so that a wrong place fails early
    Colour tint = 0;           ///< their mean
    int contrast = 0;          ///< their mean gap from it
    int sightings = 0;

    Figure() = default;
    Figure(Picture cutOut, int seen);
    [[nodiscard]] int area() const { return static_cast<int>(pixels.size()); }
    /// A faint figure must match more closely than `usual`, or it would match anything of its colour.
    [[nodiscard]] float limit(float usual) const {
        return usual * std::min(1.0F, 0.45F + static_cast<float>(contrast) / 70);
    }
    [[nodiscard]] cv::Size size() const { return {picture.width, picture.height}; }
};

/// No pixel counts for more than this, so that what covers a part of a figure does not hide the rest.
inline constexpr int kWorstGap = 64;

/// The mean gap between a figure and a picture, with its top left at `corner`; nothing once that passes `limit`.
std::optional<float> misfit(const Figure& figure, const Picture& picture, cv::Point corner, float limit);

/// Where one figure's top left lies on another's when they are most alike, and the share of the larger that agrees
/// then.
struct Overlay {
    cv::Point corner;
    float agreement = 0;
};
Overlay overlay(const Figure& moved, const Figure& fixed);

/// The poses that recur among a take's blobs, commonest first. A pose and its mirror image are one.
std::vector<Figure> recurringFigures(const Take& take, std::span<const std::vector<Blob>> blobs, const Job& job);

} // namespace triptych::games
