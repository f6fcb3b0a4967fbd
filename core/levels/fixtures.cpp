#include "core/levels/fixtures.h"

#include <bit>
#include <cmath>

namespace triptych::levels {

using play::kTilePixels;
using play::Position;

namespace {

/// The last bit of std::hypot differs from one C library to another, and a replay must end the same way in a browser.
float distanceBetween(Position from, Position to) {
    const double across = to.x - from.x;
    const double down = to.y - from.y;
    return static_cast<float>(std::sqrt((across * across) + (down * down)));
}

} // namespace

Mask Mask::ramp(float left, float right) {
    Mask mask;
    for (int x = 0; x < kTilePixels; ++x) {
        const float height = std::lerp(left, right, (static_cast<float>(x) + 0.5F) / kTilePixels) * kTilePixels;
        mask.columns[x] = rows(kTilePixels - static_cast<int>(std::ceil(height)), kTilePixels);
    }
    return mask;
}

Mask& Mask::operator|=(const Mask& other) {
    std::ranges::transform(columns, other.columns, columns.begin(), std::bit_or{});
    return *this;
}

int Mask::pixelCount() const {
    return std::ranges::fold_left(columns, 0,
                                  [](int sum, std::uint16_t column) { return sum + std::popcount(column); });
}

Mask Mask::flipped(bool across, bool down, bool diagonally) const {
    constexpr int kLast = kTilePixels - 1;
    Mask turned;
    Area{0, 0, kTilePixels, kTilePixels}.forEach([&](Cell from) {
        if ((columns[from.x] & rows(from.y, from.y)) != 0) {
            const Cell to = diagonally ? Cell{from.y, from.x} : from;
            turned.columns[across ? kLast - to.x : to.x] |= 1U << (down ? kLast - to.y : to.y);
        }
    });
    return turned;
}

float Mover::length() const {
    float sum = 0;
    for (std::size_t leg = 1; leg < track.size(); ++leg) {
        sum += distanceBetween(track[leg - 1], track[leg]);
    }
    return sum;
}

Position Mover::at(double time) const {
    const double trips = std::fmod(time / seconds, loops ? 1 : 2);
    float along = length() * static_cast<float>(trips > 1 ? 2 - trips : trips);
    for (std::size_t leg = 1; leg < track.size(); ++leg) {
        const auto [from, to] = std::pair(track[leg - 1], track[leg]);
        const float span = distanceBetween(from, to);
        if (along < span) {
            return {std::lerp(from.x, to.x, along / span), std::lerp(from.y, to.y, along / span)};
        }
        along -= span;
    }
    return track.back();
}

} // namespace triptych::levels
