#pragma once

#include <algorithm>
#include <vector>

namespace triptych::games {

/// The value below which `share` of the values lie, or `fallback` if there are none.
inline float quantile(std::vector<float> values, float share, float fallback = 0) {
    if (values.empty()) {
        return fallback;
    }
    const auto nth = values.begin() + static_cast<int>(share * static_cast<float>(values.size() - 1));
    std::ranges::nth_element(values, nth);
    return *nth;
}

/// The remainder, which is never negative.
inline int wrapped(int value, int period) {
    return (value % period + period) % period;
}

} // namespace triptych::games
