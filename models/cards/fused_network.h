#pragma once

#include "core/cards/language/example.h"
#include "models/cards/byte_matrix.h"
#include "models/cards/shape.h"

#include <functional>
#include <span>
#include <string>
#include <vector>

namespace triptych::cards {

/// A trained Network, rebuilt for decoding on a CPU: one 8-bit matrix product for each layer, and no tensor library
/// between them. Its functions match Network's, and may be called from several threads at once.
class FusedNetwork {
public:
    /// Gives the Network's parameter of that name; a vector is one column.
    using Parameters = std::function<Eigen::MatrixXf(const std::string&)>;

    FusedNetwork(const NetworkShape& shape, const Parameters& parameter);

    struct Memory {
        Eigen::MatrixXf hidden; ///< A column for each layer.
        Eigen::MatrixXf cell;
        std::vector<float> keysAndValues; ///< [steps, 2, heads, head width]
    };

    Memory encode(std::span<const int> tokens) const;
    std::vector<std::vector<float>> step(std::span<Memory> memories, std::span<const int> tokens, bool ofNames) const;
    std::vector<double> losses(std::span<const Example> examples) const;
    /// No card may be empty.
    std::vector<CardReading> read(std::span<const std::vector<int>> cards) const;

private:
    enum class Side { Encoder, Decoder };

    struct Norm {
        Eigen::ArrayXf gain;
        Eigen::ArrayXf bias;

        Eigen::MatrixXf operator()(Eigen::MatrixXf columns) const;
    };

    /// The gates of an LSTM read its input and its last output, stacked.
    struct Layer {
        Norm norm;
        ByteMatrix encoderGates; ///< Empty where the layers are shared.
        ByteMatrix decoderGates;
    };

    Memory emptyMemory() const;
    /// Feeds each memory its token, and returns the outputs as columns.
    Eigen::MatrixXf advance(std::span<Memory* const> memories, std::span<const int> tokens, Side side) const;
    void addLayer(int layer, Side side, std::span<Memory* const> memories, Eigen::MatrixXf& stream) const;
    void addLstm(int layer, Side side, std::span<Memory* const> memories, Eigen::MatrixXf& stream) const;
    void addAttention(Side side, std::span<Memory* const> memories, Eigen::MatrixXf& stream) const;
    Eigen::MatrixXf predict(const Eigen::MatrixXf& outputs, bool ofNames) const;
    void addLosses(std::span<const Example> examples, std::span<double> losses) const;
    void readBatch(std::span<const std::vector<int>> cards, std::vector<CardReading>& readings) const;

    NetworkShape shape_;
    Eigen::MatrixXf embedding_; ///< A column for each token.
    std::vector<Layer> layers_;
    Norm attentionNorm_;
    ByteMatrix attentionIn_;
    ByteMatrix attentionOut_;
    Norm outputNorm_;
    ByteMatrix rulesTokens_;
    ByteMatrix nameTokens_;
};

} // namespace triptych::cards
