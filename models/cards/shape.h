#pragma once

namespace triptych::cards {

/// The sizes and wiring of a card network.
struct NetworkShape {
    static constexpr int kHeads = 4;
    static constexpr int kHeadWidth = 32;

    int vocabulary = 0;
    /// Tokens from here on are pieces of names, which have a softmax of their own.
    int nameStart = 0;
    int width = 256;
    int layers = 3;
    /// How many LSTM layers lie below the attention: all of them, unless they are shared.
    int attentionAfter = 3;
    /// Whether encoder and decoder are one stack of LSTMs, which then attends to what it wrote too.
    bool sharesLayers = false;
};

} // namespace triptych::cards
