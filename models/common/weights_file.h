#pragma once

#include "models/common/weights.h"

#include <filesystem>
#include <functional>

namespace triptych {

/// What a weights file is for, such as {"triptych-card-model", 1}. Kept in its metadata.
struct WeightsFormat {
    std::string_view name;
    int version = 1;
};

/// Saves atomically.
void saveWeights(const std::filesystem::path& file, WeightsFormat format, Weights weights);

/// Reads a file of this format, at this version or an older one, and hands it to `use`.
/// Whatever goes wrong, in `use` too, is thrown as an Error that names the file.
void loadWeights(const std::filesystem::path& file, WeightsFormat format,
                 const std::function<void(const Weights&)>& use);

} // namespace triptych
