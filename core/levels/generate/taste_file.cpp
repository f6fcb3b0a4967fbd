#include "core/levels/generate/taste_file.h"

#include "core/io/files.h"
#include "core/io/json.h"
#include "core/io/text.h"

#include <fmt/ranges.h>

namespace triptych::levels {
namespace {

constexpr std::string_view kFormat = "triptych-level-taste";
constexpr int kVersion = 1;
constexpr double kMostWeight = 20;

} // namespace

Taste readTaste(const std::filesystem::path& file) {
    Taste taste;
    if (std::error_code missing; !exists(file, missing)) {
        return taste;
    }
    const Json json = parseJson(decodeText(readFile(file), file), {file});
    requireFormat(json, kFormat, kVersion, file);
    const Json weights = json.value("weights", Json());
    const Json reactions = json.value("reactions", Json(0));
    if (!weights.is_object() || !reactions.is_number()) {
        throw Error({file}, R"("weights" must be an object, and "reactions" a number)");
    }
    taste.reactions = static_cast<int>(std::clamp(reactions.get<double>(), 0.0, 1e9));
    for (const auto& [key, weight] : weights.items()) {
        const auto* known = std::ranges::find(kIngredientKeys, key);
        if (known == kIngredientKeys.end()) {
            throw Error({file}, fmt::format("\"{}\" is none of {}", key, fmt::join(kIngredientKeys, ", ")));
        }
        if (!weight.is_number() || std::abs(weight.get<double>()) > kMostWeight) {
            throw Error({file}, fmt::format("\"{0}\" must be a number from -{1} to {1}", key, kMostWeight));
        }
        taste.weights.values[known - kIngredientKeys.begin()] = weight;
    }
    return taste;
}

void writeTaste(const Taste& taste, const std::filesystem::path& file) {
    Json json{{"format", kFormat}, {"version", kVersion}, {"reactions", taste.reactions}};
    for (const auto& [key, weight] : std::views::zip(kIngredientKeys, taste.weights.values)) {
        json["weights"][key] = std::round(std::clamp<double>(weight, -kMostWeight, kMostWeight) * 1e4) / 1e4;
    }
    writeFileAtomically(file, dumpJson(json, 2) + "\n");
}

} // namespace triptych::levels
