#include "models/common/weights_file.h"

#include "core/io/files.h"
#include "core/io/text.h"

#include <fmt/format.h>

namespace triptych {
namespace {

void requireFormat(const Weights& weights, WeightsFormat format) {
    const auto name = weights.metadata.find("format");
    if (name == weights.metadata.end() || name->second != format.name) {
        throw Error(fmt::format("holds {}, where a {} is needed",
                                name == weights.metadata.end() ? "no Triptych model" : "a " + name->second,
                                format.name));
    }
    const std::string& version = weights.text("version");
    if (parseInteger(version).value_or(format.version + 1) > format.version) {
        throw Error(fmt::format("has format version {}, and this Triptych reads up to {}: update Triptych", version,
                                format.version));
    }
}

} // namespace

void saveWeights(const std::filesystem::path& file, WeightsFormat format, Weights weights) {
    weights.metadata["format"] = format.name;
    weights.metadata["version"] = std::to_string(format.version);
    writeFileAtomically(file, encodeSafetensors(weights));
}

void loadWeights(const std::filesystem::path& file, WeightsFormat format,
                 const std::function<void(const Weights&)>& use) {
    const std::string bytes = readFile(file);
    try {
        const Weights weights = decodeSafetensors(bytes);
        requireFormat(weights, format);
        use(weights);
    } catch (const Error& error) {
        throw Error({file}, error.cause());
    } catch (const c10::Error& error) {
        throw Error({file}, fmt::format("the weights are damaged: {}", error.what_without_backtrace()));
    } catch (const std::exception& error) {
        throw Error({file}, fmt::format("the weights are damaged: {}", error.what()));
    }
}

} // namespace triptych
