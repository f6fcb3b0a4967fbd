#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace triptych::cards {

/// What a drafter wants an effect for.
enum class Purpose {
    Removal,
    Sweep,
    Tempo,
    Answer,
    Cards,
    Select,
    Mana,
    Bodies,
    Counters,
    Team,
    Pump,
    Life,
    Other,
    Cost
};
inline constexpr int kPurposes = static_cast<int>(Purpose::Cost) + 1;

/// A kind of thing that an ability does.
struct Gain {
    std::string_view name;
    Purpose purpose = Purpose::Other;
    /// " .. " skips any words of one sentence, and "TARGET" stands for "up to two other target" and the like.
    std::string_view pattern;
    /// A first guess in mana: the base, and so much for each of the amount that the words give, up to `most`.
    float base = 0;
    float each = 0;
    int most = 1;
};

std::span<const Gain> gains();

/// The guessed worth of each of gains() in an effect, which is in lower case and has no cost or trigger.
std::vector<float> gainsIn(const std::string& effect);

/// Whether the words hold only under some condition.
bool isConditional(std::string_view words);

/// The first number that the words give, or else how many symbols they have, and at least 1.
int amountIn(std::string_view words);

} // namespace triptych::cards
