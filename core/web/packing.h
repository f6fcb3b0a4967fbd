#pragma once

#include "core/play/grid.h"

#include <bit>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <ranges>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <variant>

// Plain values as bytes, between two builds of the same sources. A struct's fields are found by the compiler, so a new
// one travels without being named here. Floats keep every bit, and an integer may be of another width at the far end.
// Paths and interfaces stay behind, and so does any field named `pixels`: the engine needs only a picture's size.

#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wc++26-extensions" // A structured binding that is a pack.

namespace triptych::web {
namespace packing {

template <typename T, template <typename...> typename Template>
inline constexpr bool kIsA = false;
template <template <typename...> typename Template, typename... Arguments>
inline constexpr bool kIsA<Template<Arguments...>, Template> = true;

template <typename T>
concept StaysBehind = std::same_as<T, std::filesystem::path> || std::is_abstract_v<typename T::element_type>;
template <typename T>
concept Whole = std::integral<T> || std::is_enum_v<T>;
template <std::floating_point T>
using BitsOf = std::conditional_t<sizeof(T) == sizeof(std::uint32_t), std::uint32_t, std::uint64_t>;

/// Integers take seven bits a byte. The eighth says that more follow.
inline constexpr unsigned kMore = 0x80;

template <typename T>
decltype(auto) withoutPixels(const T& value) {
    if constexpr (requires { value.pixels; }) {
        T blank = value;
        blank.pixels = {};
        return blank;
    } else {
        return value;
    }
}

template <typename T>
void write(std::string& bytes, const T& value) {
    if constexpr (StaysBehind<T>) {
        return;
    } else if constexpr (Whole<T>) {
        auto rest = static_cast<std::uint64_t>(value); // NOLINT(bugprone-signed-char-misuse): read() casts it back.
        for (; rest >= kMore; rest /= kMore) {
            bytes += static_cast<char>(rest | kMore);
        }
        bytes += static_cast<char>(rest);
    } else if constexpr (std::floating_point<T>) {
        write(bytes, std::bit_cast<BitsOf<T>>(value));
    } else if constexpr (kIsA<T, std::optional> || kIsA<T, std::shared_ptr>) {
        write(bytes, static_cast<bool>(value));
        if (value) {
            write(bytes, *value);
        }
    } else if constexpr (kIsA<T, std::variant>) {
        write(bytes, value.index());
        std::visit([&](const auto& held) { write(bytes, held); }, value);
    } else if constexpr (kIsA<T, play::Grid>) {
        write(bytes, value.area());
        value.area().forEach([&](play::Cell cell) { write(bytes, value[cell]); });
    } else if constexpr (std::ranges::range<T>) {
        write(bytes, value.size());
        for (const typename T::value_type& item : value) {
            write(bytes, item);
        }
    } else {
        const auto& [... fields] = withoutPixels(value);
        (write(bytes, fields), ...);
    }
}

class Reader {
public:
    explicit Reader(std::string_view bytes) : rest_(bytes) {}

    /// Whether all the bytes were read, and no more were wanted.
    bool endedExactly() const { return rest_.empty() && !ranOut_; }

    template <typename T>
    T next() {
        T value{};
        read(value);
        return value;
    }

private:
    std::uint64_t nextWhole() {
        std::uint64_t value = 0;
        for (std::uint64_t place = 1; !rest_.empty(); place *= kMore) {
            const auto byte = static_cast<unsigned char>(rest_.front());
            rest_.remove_prefix(1);
            value += place * (byte % kMore);
            if (byte < kMore) {
                return value;
            }
        }
        ranOut_ = true;
        return 0;
    }

    template <typename T>
    void read(T& value) {
        if constexpr (StaysBehind<T>) {
            value = T();
        } else if constexpr (Whole<T>) {
            value = static_cast<T>(nextWhole());
        } else if constexpr (std::floating_point<T>) {
            value = std::bit_cast<T>(next<BitsOf<T>>());
        } else if constexpr (kIsA<T, std::optional>) {
            value = next<bool>() ? T(next<typename T::value_type>()) : T();
        } else if constexpr (kIsA<T, std::shared_ptr>) {
            using Held = std::remove_const_t<typename T::element_type>;
            value = next<bool>() ? std::make_shared<Held>(next<Held>()) : nullptr;
        } else if constexpr (kIsA<T, std::variant>) {
            readAlternative(value, next<std::size_t>());
        } else if constexpr (kIsA<T, play::Grid>) {
            const auto area = next<play::Area>();
            value = T(area.width, area.height);
            area.forEach([&](play::Cell cell) { read(value[cell]); });
        } else if constexpr (std::ranges::range<T>) {
            readItems(value, next<std::size_t>());
        } else {
            auto& [... fields] = value;
            (read(fields), ...);
        }
    }

    template <typename... Alternatives>
    void readAlternative(std::variant<Alternatives...>& value, std::size_t index) {
        std::size_t place = 0;
        ranOut_ |= !((place++ == index && (value = next<Alternatives>(), true)) || ...);
    }

    template <typename T>
    void readItems(T& items, std::size_t count) {
        items = T();
        for (std::size_t index = 0; index < count && !ranOut_; ++index) {
            if constexpr (requires { typename T::mapped_type; }) {
                items.insert(next<std::pair<typename T::key_type, typename T::mapped_type>>());
            } else if constexpr (requires { items.clear(); }) {
                items.insert(items.end(), next<typename T::value_type>());
            } else {
                read(items.at(index));
            }
        }
    }

    std::string_view rest_;
    bool ranOut_ = false;
};

} // namespace packing

template <typename T>
std::string pack(const T& value) {
    std::string bytes;
    packing::write(bytes, value);
    return bytes;
}

/// Nothing, if the bytes are too few or too many.
template <typename T>
std::optional<T> unpack(std::string_view bytes) {
    packing::Reader reader(bytes);
    T value = reader.next<T>();
    return reader.endedExactly() ? std::optional(std::move(value)) : std::nullopt;
}

} // namespace triptych::web

#pragma clang diagnostic pop
