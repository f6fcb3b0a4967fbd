#pragma once

#include <algorithm>
#include <cstddef>
#include <ranges>
#include <span>
#include <utility>

// In place of views::enumerate, stride and slide, which the C++ library of macOS lacks.
namespace triptych {

/// Each item after its index.
template <typename Items>
auto enumerated(Items&& items) {
    return std::views::zip(std::views::iota(std::ptrdiff_t{0}), std::forward<Items>(items));
}

/// The first item, and each that lies `step` further on. The list must outlive the result.
template <std::ranges::contiguous_range Items>
auto everyNth(const Items& items, std::size_t step) {
    const std::span all(items);
    return std::views::iota(std::size_t{0}, (all.size() + step - 1) / step) |
           std::views::transform([=](std::size_t index) -> const auto& { return all[index * step]; });
}

/// Every run of `length` neighbours, as a span. The list must outlive the result.
template <std::ranges::contiguous_range Items>
auto windowsOf(const Items& items, std::size_t length) {
    const std::span all(items);
    return std::views::iota(std::size_t{0}, all.size() + 1 - std::min(length, all.size() + 1)) |
           std::views::transform([=](std::size_t first) { return all.subspan(first, length); });
}

} // namespace triptych
