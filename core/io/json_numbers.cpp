#include "core/io/json_numbers.h"

#include <fmt/format.h>

#include <cmath>
#include <limits>

namespace triptych {

int wholeNumber(const Json& json) {
    constexpr int kLargest = std::numeric_limits<int>::max();
    const double number = json.is_number() ? json.get<double>() : NAN;
    if (number != std::floor(number) || std::abs(number) > kLargest) {
        throw Error(fmt::format("{:.40} should be a whole number within ±{}", dumpJson(json), kLargest));
    }
    return static_cast<int>(number);
}

void requireModestNumbers(const Json& json, std::string_view key, const std::filesystem::path& file,
                          std::span<const std::string_view> freeKeys) {
    constexpr int kLargest = 100'000'000;
    if (json.is_object()) {
        for (const auto& [name, member] : json.get_ref<const Json::object_t&>()) {
            requireModestNumbers(member, name, file, freeKeys);
        }
    } else if (json.is_array()) {
        for (const Json& item : json) {
            requireModestNumbers(item, key, file, freeKeys);
        }
    } else if (json.is_number() && std::abs(json.get<double>()) > kLargest && !std::ranges::contains(freeKeys, key)) {
        throw Error({file}, fmt::format(R"("{}" has {}, beyond the limit of {})", key, json.dump(), kLargest));
    }
}

} // namespace triptych
