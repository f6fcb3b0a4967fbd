#pragma once

#include <triptych/error.h>

#include <nlohmann/json.hpp>

#include <string>
#include <string_view>

namespace triptych {

/// Keeps keys in their order, so saved files and printed results read well. Finding a key takes linear time.
using Json = nlohmann::ordered_json;

/// Throws Error with the line and column of a syntax error, or of nesting beyond the limit.
/// `start` is where the text begins, for JSON that is one line of a longer file.
Json parseJson(std::string_view text, const Place& start);

/// Compact when `indent` is negative. Bytes that are not UTF-8 become U+FFFD.
std::string dumpJson(const Json& json, int indent = -1);

/// Throws Error unless `json` has this "format" and a "version" from 1 to `newestVersion`. Returns the version.
int requireFormat(const Json& json, std::string_view format, int newestVersion, const std::filesystem::path& file);

/// What the library's exception says, without its error number.
std::string causeOf(const Json::exception& exception);

} // namespace triptych
