#include "models/common/device.h"

#include <triptych/error.h>

#include <ATen/Parallel.h>
#include <torch/cuda.h>

namespace triptych {

Device resolveDevice(Device wanted) {
    if (wanted == Device::Cpu) {
        return wanted;
    }
    if (torch::cuda::is_available()) {
        return Device::Cuda;
    }
    if (wanted == Device::Cuda) {
        throw Error("CUDA is not available: there is no NVIDIA GPU, or this build's LibTorch is for CPUs only. "
                    "Use --device cpu or --device auto.");
    }
    return Device::Cpu;
}

std::string deviceName(Device wanted) {
    return resolveDevice(wanted) == Device::Cuda ? "cuda" : "cpu";
}

void useCpuThreads(int count) {
    if (at::get_num_threads() != count) {
        at::set_num_threads(count);
    }
}

} // namespace triptych
