// Not `#pragma once`, which misses the file when a cached header knows it under another path.
#ifndef TRIPTYCH_CORE_COMMON_PRECOMPILED_H
#define TRIPTYCH_CORE_COMMON_PRECOMPILED_H
#pragma GCC system_header // Its functions are not the program's, so no warning applies.

// Every file is compiled with this header, ready-made. Include what a file uses all the same.

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>
#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <numeric>
#include <optional>
#include <random>
#include <ranges>
#include <set>
#include <span>
#include <stop_token>
#include <string>
#include <thread>
#include <unordered_map>
#include <variant>
#include <vector>

#if defined(__clang__) && defined(_GLIBCXX_RELEASE) && _GLIBCXX_RELEASE == 15
// <chrono> mentions these, and Clang would instantiate their virtual functions anew in every file.
#define TRIPTYCH_SHARES_FORMAT_SINKS
extern template class std::__format::_Seq_sink<std::string>;
extern template class std::__format::_Seq_sink<std::wstring>;
#endif

/// Nothing calls these. Clang keeps the templates that they use in the precompiled header, where the files find them.
namespace triptych::precompiled {

template <typename Item>
void useList(std::vector<Item> list, const Item& item) {
    std::vector<Item> other(list.size());
    other = list;
    other = {item};
    other.push_back(item);
    other.push_back(Item(item));
    other.resize(1);
    other.reserve(1);
    other.append_range(list);
    const std::span<const Item> view = other;
    for (const Item& each : view) {
        list.erase(std::ranges::find(list, each));
    }
    std::ranges::sort(list);
    std::optional<Item> some = item;
    list = std::vector<Item>(some == item ? 1 : 0, item);
}

inline void useContainers(const std::string& text, std::map<std::string, std::string> texts,
                          std::set<std::string> keys) {
    useList<std::string>({}, text);
    useList<std::string_view>({}, text);
    useList<int>({}, 0);
    useList<float>({}, 0);
    useList<double>({}, 0);
    useList<std::size_t>({}, 0);
    texts[text] = texts.at(text);
    texts.erase(texts.emplace(text, text).first);
    keys.insert(text);
    texts = std::map(texts);
    keys = std::set(keys);
    texts[fmt::format("{}{}{}{}", text, std::string_view(), 0, 0.0) + fmt::format("{}", text)];
}

inline void useJson(nlohmann::ordered_json json, const std::string& text) {
    using Json = nlohmann::ordered_json;
    json = {{"a", text},
            {"b", 0},
            {"c", 0.0},
            {"d", 0.0F},
            {"e", true},
            {"f", text.size()},
            {"g", "text"},
            {"h", std::string_view()},
            {"i", std::vector<std::string>()},
            {"j", std::string()},
            {"k", json}};
    json[text] = Json::array({json.at("a").get<std::string>(), json["b"].get<int>(), json.at(text).get<double>()});
    json["a"] = json.value("a", "") + std::to_string(json.value("b", 0));
    json.push_back(json.value("c", Json::object()));
    json.update(json);
    for (const auto& [key, value] : std::as_const(json).items()) {
        json[key] = value == json || value.contains(key) || value.contains("a") || value.get<bool>();
    }
    for (const Json& item : std::as_const(json)) {
        json = item.get<float>();
    }
}

} // namespace triptych::precompiled

#endif
