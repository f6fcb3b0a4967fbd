#include "core/levels/formats/common/opened_map.h"

#include "core/io/limits.h"
#include <triptych/error.h>

#include <fmt/format.h>

namespace triptych::levels {

void requireSaneSize(std::int64_t width, std::int64_t height, const std::filesystem::path& file) {
    if (width <= 0 || height <= 0) {
        throw Error({file}, "the level is empty");
    }
    if (width > limits::kLevelColumns || height > limits::kLevelRows) {
        throw Error({file}, fmt::format("the level is {} x {} tiles, and the limit is {} x {}", width, height,
                                        limits::kLevelColumns, limits::kLevelRows));
    }
}

} // namespace triptych::levels
