#include "models/common/device.h"

#include "core/common/system.h"
#include <triptych/error.h>

#include <ATen/Context.h>
#include <ATen/Parallel.h>
#include <torch/cuda.h>

#include <mutex>

namespace triptych {
namespace {

/// By default a GPU sums in any order and rounds to 10 bits, so a seed would not repeat, nor results match the CPU's.
void makeCudaExact() {
    os::setDefaultVariable("CUBLAS_WORKSPACE_CONFIG", ":4096:8");
    at::Context& context = at::globalContext();
    context.setDeterministicAlgorithms(true, false);
    context.setDeterministicFillUninitializedMemory(false);
    context.setAllowTF32CuDNN(false);
}

} // namespace

bool hasCuda() {
    return torch::cuda::is_available();
}

Device resolveDevice(Device wanted, Device faster) {
    if (wanted == Device::Cpu || (wanted == Device::Auto && (faster == Device::Cpu || !hasCuda()))) {
        return Device::Cpu;
    }
    if (!hasCuda()) {
        throw Error(at::detail::getCUDAHooks().hasCUDART()
                        ? "CUDA is not available: no NVIDIA GPU with a working driver was found. Use --device cpu."
                        : "CUDA is not available: this build is for the CPU. Use --device cpu, or build for NVIDIA "
                          "GPUs with ./run --cuda.");
    }
    static std::once_flag configured;
    std::call_once(configured, makeCudaExact);
    return Device::Cuda;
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
