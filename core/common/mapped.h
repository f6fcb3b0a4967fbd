#pragma once

#include <functional>
#include <ranges>
#include <type_traits>
#include <vector>

namespace triptych {

/// What `make` gives for each item, called once for each and in order. Unlike views::transform, it compiles quickly.
template <typename Items, typename Make>
auto mapped(Items&& items, Make make) {
    std::vector<std::decay_t<std::invoke_result_t<Make&, std::ranges::range_reference_t<Items>>>> made;
    if constexpr (std::ranges::sized_range<Items>) {
        made.reserve(std::ranges::size(items));
    }
    for (auto&& item : items) {
        made.push_back(std::invoke(make, item));
    }
    return made;
}

} // namespace triptych
