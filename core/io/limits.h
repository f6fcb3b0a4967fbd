#pragma once

#include <cstdint>

/// Input beyond these is refused at once, with a message that names the limit.
namespace triptych::limits {

inline constexpr int kLevelColumns = 10'000;
inline constexpr int kLevelRows = 512;
inline constexpr int kCards = 200'000;
inline constexpr std::uint64_t kUnpackedBytes = 4ULL << 30U;
inline constexpr int kNesting = 64;
inline constexpr int kVideoSide = 4096;

} // namespace triptych::limits
