#include "core/cards/mana_cost.h"

#include "core/io/text.h"

#include <fmt/format.h>

#include <algorithm>

namespace triptych::cards {
namespace {

bool isDigit(char letter) {
    return letter >= '0' && letter <= '9';
}

bool isNumber(std::string_view symbol) {
    return !symbol.empty() && symbol.size() <= 7 && std::ranges::all_of(symbol, isDigit);
}

/// Steps clockwise round the colour wheel.
std::size_t stepsBetween(char from, char to) {
    return (kColorLetters.find(to) + 5 - kColorLetters.find(from)) % 5;
}

/// X, then generic mana, then colourless and snow, then colours as they were typed.
int printingRank(const std::string& symbol) {
    if (symbol == "X" || symbol == "Y" || symbol == "Z") {
        return 0;
    }
    if (isNumber(symbol)) {
        return 1;
    }
    return symbol == "C" || symbol == "S" ? 2 : 3;
}

} // namespace

std::optional<std::string> manaSymbol(std::string_view typed) {
    std::string letters = toUpper(trim(typed));
    if (isNumber(letters)) {
        return std::to_string(*parseInteger(letters));
    }
    if (letters.size() == 1) {
        return std::string_view("WUBRGCSXYZ").contains(letters) ? std::optional(letters) : std::nullopt;
    }
    std::erase(letters, '/');
    std::ranges::replace(letters, 'H', 'P'); // Magic Set Editor's letter for Phyrexian mana.
    std::string colors = colorsAmong(letters);
    if (colors.size() == 2 && stepsBetween(colors[0], colors[1]) > 2) {
        std::swap(colors[0], colors[1]);
    }
    std::erase_if(letters, [](char letter) { return kColorLetters.contains(letter); });
    const std::string suffix = letters == "P" ? "/P" : "";
    if (colors.size() == 2 && (letters.empty() || letters == "P")) {
        return fmt::format("{}/{}{}", colors[0], colors[1], suffix);
    }
    if (colors.size() == 1 && letters == "P") {
        return colors + suffix;
    }
    if (colors.empty() && letters == "LC") {
        return "L/C";
    }
    // L is Magic Set Editor's legendary mana.
    if (colors.size() == 1 && (letters == "2" || letters == "C" || letters == "L")) {
        return letters + "/" + colors;
    }
    return std::nullopt;
}

std::vector<std::string> splitTypedSymbols(std::string_view typed) {
    std::vector<std::string> pieces;
    while (!(typed = trim(typed)).empty()) {
        std::size_t length = 1;
        if (typed[0] == '{' || typed[0] == '(') {
            length = typed.find_first_of("})");
            if (length == std::string_view::npos) {
                throw Error(fmt::format("\"{}\" is never closed", typed));
            }
            pieces.emplace_back(typed.substr(1, length++ - 1));
        } else {
            // "12/W" is {1} and {2/W}.
            const auto continuesNumber = [&] {
                return isDigit(typed[0]) && isDigit(typed[length]) && !typed.substr(length).starts_with("2/");
            };
            const auto continuesCharacter = [&] { return (static_cast<unsigned char>(typed[length]) & 0xc0U) == 0x80; };
            while (length < typed.size() &&
                   (continuesNumber() || continuesCharacter() || typed[length] == '/' || typed[length - 1] == '/')) {
                ++length;
            }
            pieces.emplace_back(typed.substr(0, length));
        }
        typed.remove_prefix(length);
    }
    return pieces;
}

std::vector<std::string> symbolsOf(std::string_view cost) {
    std::vector<std::string> symbols;
    for (const std::string_view piece : split(cost, '}')) {
        if (const auto open = piece.rfind('{'); open != std::string_view::npos) {
            symbols.emplace_back(piece.substr(open + 1));
        }
    }
    return symbols;
}

std::string parseManaCost(std::string_view typed) {
    std::vector<std::string> symbols;
    for (const std::string& piece : splitTypedSymbols(typed)) {
        const auto symbol = manaSymbol(piece);
        if (!symbol) {
            throw Error(fmt::format(R"("{}" in the cost "{}" is not a mana symbol)", piece, typed));
        }
        symbols.push_back(*symbol);
    }
    std::ranges::stable_sort(symbols, {}, printingRank);
    return symbols.empty() ? "" : "{" + join(symbols, "}{") + "}";
}

int manaValueOf(std::string_view cost) {
    int value = 0;
    for (const std::string& symbol : symbolsOf(cost)) {
        if (isNumber(symbol)) {
            value += *parseInteger(symbol);
        } else if (printingRank(symbol) > 0) {
            value += symbol.starts_with("2/") ? 2 : 1;
        }
    }
    return value;
}

std::string colorsOf(std::string_view cost) {
    return colorsAmong(join(symbolsOf(cost), ""));
}

std::string colorsAmong(std::string_view letters) {
    std::string colors(kColorLetters);
    std::erase_if(colors, [&](char color) { return !letters.contains(color); });
    return colors;
}

} // namespace triptych::cards
