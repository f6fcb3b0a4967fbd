#pragma once

#include <torch/nn/module.h>
#include <torch/types.h>

#include <map>
#include <string>
#include <string_view>

namespace triptych {

/// Named tensors with text metadata: the content of a .safetensors file.
struct Weights {
    std::map<std::string, std::string> metadata;
    std::map<std::string, torch::Tensor> tensors;

    /// These throw Error if the entry is missing.
    const std::string& text(const std::string& key) const;
    const torch::Tensor& tensor(const std::string& name) const;

    /// Adds a CPU copy of the module's parameters and buffers, with floating-point ones stored as `type`.
    void store(const torch::nn::Module& module, const std::string& prefix = {}, torch::Dtype type = torch::kFloat);
    /// Copies them back, on the module's own device. Throws Error if one is missing, misshapen or not finite.
    void restore(torch::nn::Module& module, const std::string& prefix = {}) const;
};

std::string encodeSafetensors(const Weights& weights);
/// Throws Error, without a file name, if the bytes are damaged.
Weights decodeSafetensors(std::string_view bytes);

} // namespace triptych
