#include "core/levels/formats/pretty_json.h"

#include <utility>

namespace triptych::levels {
namespace {

bool fitsOnALine(const Json& json) {
    // LDtk's tiles are small objects, and come by the thousand.
    return json.is_primitive() || json.empty() || (json.is_array() && json.front().is_number()) || json.contains("src");
}

void print(const Json& json, std::size_t depth, std::string& text) {
    if (fitsOnALine(json)) {
        text += dumpJson(json);
        return;
    }
    const std::string indent(depth + 1, ' ');
    const char* separator = json.is_array() ? "[\n" : "{\n";
    for (const auto& [key, value] : json.items()) {
        text += std::exchange(separator, ",\n") + indent + (json.is_array() ? "" : dumpJson(key) + ": ");
        print(value, depth + 1, text);
    }
    text += "\n" + indent.substr(1) + (json.is_array() ? "]" : "}");
}

} // namespace

std::string prettyJson(const Json& json) {
    std::string text;
    print(json, 0, text);
    return text + "\n";
}

} // namespace triptych::levels
