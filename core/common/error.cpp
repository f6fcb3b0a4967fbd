#include <triptych/error.h>

#include <fmt/format.h>

#include <utility>

namespace triptych {

std::string describe(const Place& place, const std::string& cause) {
    std::string where = place.file.string();
    if (place.line > 0) {
        where += fmt::format("{}{}", where.empty() ? "line " : ":", place.line);
        if (place.column > 0) {
            where += fmt::format("{}{}", place.file.empty() ? ", column " : ":", place.column);
        }
    }
    return where.empty() ? cause : where + ": " + cause;
}

Error::Error(std::string cause) : Error(Place{}, std::move(cause)) {}

Error::Error(Place place, std::string cause)
    : std::runtime_error(describe(place, cause)), place_(std::move(place)), cause_(std::move(cause)) {}

} // namespace triptych
