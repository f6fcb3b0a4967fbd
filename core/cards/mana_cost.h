#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace triptych::cards {

inline constexpr std::string_view kColorLetters = "WUBRG";

/// A mana symbol's printed form, without braces, from any spelling of it: "w/g" gives "G/W", "p/b" gives "B/P".
std::optional<std::string> manaSymbol(std::string_view typed);

/// "2G/W{u}" gives "2", "G/W" and "u". Throws Error if a brace is never closed.
std::vector<std::string> splitTypedSymbols(std::string_view typed);

/// The symbols between braces, in order: "{2}{U}" gives "2" and "U".
std::vector<std::string> symbolsOf(std::string_view cost);

/// A cost in Oracle form, from the ways designers type it: "u2" gives "{2}{U}". Throws Error, naming the bad symbol.
std::string parseManaCost(std::string_view typed);

int manaValueOf(std::string_view cost);
/// Letters in the order WUBRG.
std::string colorsOf(std::string_view cost);

std::string colorsAmong(std::string_view letters);

} // namespace triptych::cards
