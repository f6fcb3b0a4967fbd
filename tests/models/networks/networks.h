#pragma once

#include "models/common/device.h"
#include "models/common/weights.h"

#include <catch2/catch_test_macros.hpp>

#include <fstream>
#include <sstream>

namespace triptych::test {

/// Skips the test where there is no GPU.
inline torch::Device gpu() {
    if (!hasCuda()) {
        SKIP("there is no GPU");
    }
    return {deviceName(Device::Cuda)};
}

inline Weights shippedWeights(const std::string& name) {
    std::ostringstream bytes;
    bytes << std::ifstream(TRIPTYCH_WEIGHTS "/" + name + ".safetensors", std::ios::binary).rdbuf();
    return decodeSafetensors(bytes.str());
}

/// The file that would be saved of it.
inline std::string bytesOf(const torch::nn::Module& network) {
    Weights weights;
    weights.store(network);
    return encodeSafetensors(weights);
}

inline double largestDifference(const torch::Tensor& one, const torch::Tensor& other) {
    return (one.cpu() - other.cpu()).abs().max().item<double>();
}

} // namespace triptych::test
