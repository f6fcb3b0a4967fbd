#include "models/common/weights.h"

#include "core/io/limits.h"
#include <triptych/error.h>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>

namespace triptych {
namespace {

static_assert(std::endian::native == std::endian::little, "safetensors stores little-endian numbers");

struct NamedType {
    std::string_view name;
    torch::Dtype type;
};
constexpr std::array<NamedType, 7> kTypes{{{"F64", torch::kDouble},
                                           {"F32", torch::kFloat},
                                           {"F16", torch::kHalf},
                                           {"I64", torch::kLong},
                                           {"I32", torch::kInt},
                                           {"I8", torch::kChar},
                                           {"U8", torch::kByte}}};
constexpr const char* kMetadataKey = "__metadata__";

torch::OrderedDict<std::string, torch::Tensor> stateOf(const torch::nn::Module& module) {
    auto state = module.named_parameters();
    state.update(module.named_buffers());
    return state;
}

bool refuseDeepNesting(int depth, nlohmann::json::parse_event_t /*event*/, const nlohmann::json& /*parsed*/) {
    if (depth > limits::kNesting) {
        throw Error(fmt::format("its header is nested deeper than the limit of {}", limits::kNesting));
    }
    return true;
}

torch::Tensor decodeTensor(const std::string& name, const nlohmann::json& entry, std::string_view data) {
    const auto* type = std::ranges::find(kTypes, entry.at("dtype").get<std::string>(), &NamedType::name);
    if (type == kTypes.end()) {
        throw Error(fmt::format("tensor \"{}\" has the unsupported type {}", name, entry["dtype"].dump()));
    }
    for (const char* key : {"shape", "data_offsets"}) {
        if (!std::ranges::all_of(entry.at(key), &nlohmann::json::is_number_integer)) {
            throw Error(fmt::format(R"(the "{}" of tensor "{}" should be whole numbers)", key, name));
        }
    }
    const auto shape = entry.at("shape").get<std::vector<std::int64_t>>();
    const auto [begin, end] = entry.at("data_offsets").get<std::array<std::size_t, 2>>();
    auto bytes = static_cast<double>(c10::elementSize(type->type)); // A double cannot overflow.
    for (const std::int64_t size : shape) {
        bytes *= size < 0 ? NAN : static_cast<double>(size);
    }
    if (begin > end || end > data.size() || bytes != static_cast<double>(end - begin)) {
        throw Error(fmt::format("tensor \"{}\" does not fit its data: the file is damaged or cut short", name));
    }
    torch::Tensor tensor = torch::empty(shape, type->type);
    std::copy_n(data.data() + begin, end - begin, static_cast<char*>(tensor.data_ptr()));
    return tensor;
}

} // namespace

const std::string& Weights::text(const std::string& key) const {
    const auto found = metadata.find(key);
    if (found == metadata.end()) {
        throw Error(fmt::format("the weights' metadata lacks \"{}\"", key));
    }
    return found->second;
}

const torch::Tensor& Weights::tensor(const std::string& name) const {
    const auto found = tensors.find(name);
    if (found == tensors.end()) {
        throw Error(fmt::format("the weights lack the tensor \"{}\"", name));
    }
    return found->second;
}

void Weights::store(const torch::nn::Module& module, const std::string& prefix, torch::Dtype type) {
    for (const auto& entry : stateOf(module)) {
        const torch::Dtype stored = entry->is_floating_point() ? type : entry->scalar_type();
        tensors[prefix + entry.key()] = entry->detach().to(torch::kCPU, stored).clone();
    }
}

void Weights::restore(torch::nn::Module& module, const std::string& prefix) const {
    const torch::NoGradGuard noGradients;
    for (const auto& entry : stateOf(module)) {
        const std::string name = prefix + entry.key();
        const torch::Tensor& stored = tensor(name);
        if (stored.sizes() != entry->sizes()) {
            throw Error(fmt::format("tensor \"{}\" has the shape {}, and the network needs {}", name,
                                    c10::str(stored.sizes()), c10::str(entry->sizes())));
        }
        if (!entry->copy_(stored).isfinite().all().item<bool>()) {
            throw Error(fmt::format("tensor \"{}\" holds values that are not numbers: the file is damaged", name));
        }
    }
}

std::string encodeSafetensors(const Weights& weights) {
    nlohmann::json header{{kMetadataKey, weights.metadata}};
    std::string data;
    for (const auto& [name, tensor] : weights.tensors) {
        const auto* type = std::ranges::find(kTypes, tensor.scalar_type(), &NamedType::type);
        TORCH_CHECK(type != kTypes.end(), "tensor ", name, " has a type that cannot be stored");
        const torch::Tensor plain = tensor.detach().cpu().contiguous();
        header[name] = {{"dtype", type->name},
                        {"shape", plain.sizes().vec()},
                        {"data_offsets", {data.size(), data.size() + plain.nbytes()}}};
        data.append(static_cast<const char*>(plain.data_ptr()), plain.nbytes());
    }
    std::string text = header.dump();
    text.resize((text.size() + 7) / 8 * 8, ' ');
    const auto length = std::bit_cast<std::array<char, 8>>(std::uint64_t{text.size()});
    return std::string(length.begin(), length.end()) + text + data;
}

Weights decodeSafetensors(std::string_view bytes) {
    std::uint64_t length = 0;
    if (bytes.size() > sizeof length) {
        std::memcpy(&length, bytes.data(), sizeof length);
        bytes.remove_prefix(sizeof length);
    }
    if (length == 0 || length > bytes.size() || bytes.front() != '{') {
        throw Error("this is not a .safetensors file, or it is cut short");
    }
    try {
        const auto header = nlohmann::json::parse(bytes.substr(0, length), refuseDeepNesting);
        Weights weights;
        std::size_t taken = 0;
        for (const auto& [name, entry] : header.items()) {
            if (name == kMetadataKey) {
                entry.get_to(weights.metadata);
            } else {
                weights.tensors[name] = decodeTensor(name, entry, bytes.substr(length));
                taken += weights.tensors[name].nbytes();
            }
            if (taken > bytes.size() - length) {
                throw Error("its tensors overlap: the file is damaged");
            }
        }
        return weights;
    } catch (const nlohmann::json::exception& error) {
        throw Error(fmt::format("its header is damaged: {}", error.what()));
    }
}

} // namespace triptych
