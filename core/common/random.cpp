#include "core/common/random.h"

#include <cmath>
#include <numbers>
#include <numeric>

namespace triptych {

std::uint64_t stableHash(std::string_view bytes) {
    std::uint64_t hash = 0xcbf29ce484222325;
    for (const char byte : bytes) {
        hash = (hash ^ static_cast<unsigned char>(byte)) * 0x100000001b3;
    }
    return Random(hash).next();
}

std::uint64_t Random::next() {
    std::uint64_t bits = state_ += 0x9e3779b97f4a7c15;
    bits = (bits ^ (bits >> 30U)) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ (bits >> 27U)) * 0x94d049bb133111eb;
    return bits ^ (bits >> 31U);
}

double Random::uniform(double low, double high) {
    return low + (high - low) * static_cast<double>(next() >> 11U) * 0x1p-53;
}

double Random::normal(double mean, double deviation) {
    const double radius = std::sqrt(-2 * std::log(1 - uniform()));
    return mean + deviation * radius * std::cos(2 * std::numbers::pi * uniform());
}

std::size_t Random::weighted(std::span<const double> weights) {
    double left = uniform(0, std::accumulate(weights.begin(), weights.end(), 0.0));
    std::size_t chosen = 0;
    for (std::size_t index = 0; index < weights.size() && left >= 0; ++index) {
        if (weights[index] > 0) {
            chosen = index;
            left -= weights[index];
        }
    }
    return chosen;
}

} // namespace triptych
