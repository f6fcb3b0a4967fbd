#include "core/cards/formats/release_years.h"

#include "core/cards/language/hints.h"
#include "core/io/json.h"
#include "core/io/unpacking_stream.h"

namespace triptych::cards {

void addReleaseYears(const std::filesystem::path& file, std::span<Face> faces) {
    std::map<std::string, std::string> years;
    try {
        UnpackingStream stream(file);
        const nlohmann::json atomic = nlohmann::json::parse(stream);
        for (const nlohmann::json& card : atomic.at("data")) {
            for (const nlohmann::json& face : card) {
                if (const std::string date = face.value("originalReleaseDate", ""); !date.empty()) {
                    years[face.value("faceName", face.value("name", ""))] = date.substr(0, date.find('-'));
                }
            }
        }
    } catch (const Json::exception& exception) {
        throw Error({file}, "this is not an MTGJSON atomic file: " + causeOf(exception));
    }
    if (years.empty()) {
        throw Error({file}, "no card here has an originalReleaseDate");
    }
    for (Face& face : faces) {
        if (const auto year = years.find(face[key::kName]); year != years.end()) {
            face.fields[key::kYear] = year->second;
        }
    }
}

} // namespace triptych::cards
