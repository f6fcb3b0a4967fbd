#pragma once

#include <string>

namespace triptych {

/// Where a network runs. Free of LibTorch, so that the application can pass the user's choice along.
enum class Device { Auto, Cpu, Cuda };

bool hasCuda();

/// Cpu or Cuda. Auto becomes `faster`, the one that does the work at hand faster, if this machine has it.
/// Throws Error if CUDA is asked for and absent.
Device resolveDevice(Device wanted, Device faster = Device::Cuda);

/// "cpu" or "cuda" after resolving, which is also what torch::Device's constructor takes.
std::string deviceName(Device wanted);

/// Sets LibTorch's CPU threads for the calling thread. Interactive work wants one: with anything else on the cores,
/// two are many times slower.
void useCpuThreads(int count);

} // namespace triptych
