#include "core/levels/map/properties.h"

#include <charconv>
#include <cmath>
#include <locale>

namespace triptych::levels {

std::string plainName(std::string_view name) {
    std::string plain;
    for (const char letter : name) {
        if (!std::ispunct(letter, std::locale::classic()) && letter != ' ') {
            plain += std::tolower(letter, std::locale::classic());
        }
    }
    return plain;
}

std::vector<Property> propertiesOf(const Map& map, const MapObject& object) {
    std::vector<Property> properties = object.properties;
    if (const TileKind* tile = map.kindOf(object.tile)) {
        properties.append_range(tile->properties);
    }
    return properties;
}

const Property* findProperty(std::span<const Property> properties, std::initializer_list<std::string_view> names) {
    const auto found = std::ranges::find_if(properties, [&](const Property& property) {
        return !property.value.empty() && std::ranges::contains(names, plainName(property.name));
    });
    return found == properties.end() ? nullptr : &*found;
}

std::optional<double> findNumber(std::span<const Property> properties, std::initializer_list<std::string_view> names) {
    const Property* property = findProperty(properties, names);
    std::string text = property == nullptr ? "" : property->value;
    std::ranges::replace(text, ',', '.');
    std::erase_if(text, [](char letter) { return letter == ' ' || letter == '+'; });
    double number = 0;
    const bool isRead = std::from_chars(text.data(), text.data() + text.size(), number).ec == std::errc{};
    return isRead && std::isfinite(number) ? std::optional(number) : std::nullopt;
}

std::vector<std::string> tokensOf(const MapObject& object) {
    std::vector<std::string> tokens{plainName(object.name)};
    for (const auto& [name, type, value] : object.properties) {
        const std::string plain = plainName(name);
        const bool identifies = plain.ends_with("id") || plain.contains("key") || plain.contains("lock");
        if (plain != "role" && (identifies || value.find_first_not_of("0123456789.-") != std::string::npos)) {
            tokens.push_back(plainName(value));
        }
    }
    std::erase_if(tokens,
                  [](const std::string& token) { return token.empty() || token == "true" || token == "false"; });
    return tokens;
}

} // namespace triptych::levels
