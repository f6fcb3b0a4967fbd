#include "core/io/json.h"

#include "core/io/limits.h"
#include "core/io/text.h"

#include <fmt/format.h>

namespace triptych {
namespace {

Place placeIn(std::string_view text, std::size_t offset, const Place& start) {
    Place place = placeAt(text, offset, start.file);
    place.line += std::max(start.line - 1, 0);
    return place;
}

void refuseDeepNesting(std::string_view text, const Place& start) {
    int depth = 0;
    bool inString = false;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const char byte = text[at];
        if (byte == '"') {
            inString = !inString;
        } else if (inString) {
            at += byte == '\\' ? 1 : 0;
        } else if (byte == '[' || byte == '{') {
            ++depth;
        } else if (byte == ']' || byte == '}') {
            --depth;
        }
        if (depth > limits::kNesting) {
            throw Error(placeIn(text, at, start), fmt::format("nested deeper than the limit of {}", limits::kNesting));
        }
    }
}

} // namespace

Json parseJson(std::string_view text, const Place& start) {
    refuseDeepNesting(text, start);
    try {
        return Json::parse(text);
    } catch (const Json::parse_error& error) {
        const std::string cause = causeOf(error);
        const std::size_t afterPosition = cause.find(": ") + 2;
        throw Error(placeIn(text, error.byte - 1, start), "not valid JSON: " + cause.substr(afterPosition, 200));
    } catch (const Json::exception& error) {
        throw Error(start, "not valid JSON: " + causeOf(error));
    }
}

std::string dumpJson(const Json& json, int indent) {
    return json.dump(indent, ' ', false, Json::error_handler_t::replace);
}

int requireFormat(const Json& json, std::string_view format, int newestVersion, const std::filesystem::path& file) {
    if (!json.contains("format") || json["format"] != std::string(format)) {
        throw Error({file},
                    fmt::format(R"(this is not a Triptych file of the right kind: "format" should be "{}")", format));
    }
    if (!json.contains("version") || !json["version"].is_number_integer() || json["version"] < 1) {
        throw Error({file}, R"("version" should be a whole number from 1)");
    }
    if (json["version"] > newestVersion) {
        throw Error({file}, fmt::format("has format version {}, and this Triptych reads up to {}: update Triptych",
                                        json["version"].dump(), newestVersion));
    }
    return json["version"].get<int>();
}

std::string causeOf(const Json::exception& exception) {
    const std::string_view message = exception.what();
    return std::string(trim(message.substr(message.find(']') + 1)));
}

} // namespace triptych
