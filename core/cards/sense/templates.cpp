#include "core/cards/sense/templates.h"

#include "core/io/json.h"
#include "core/io/text.h"

#include <algorithm>

namespace triptych::cards {
namespace {

std::size_t endOfGroup(std::string_view text) {
    std::size_t end = 1;
    while (text.at(end) != '}') {
        end += text[end] == '{' ? endOfGroup(text.substr(end)) : 1;
    }
    return end + 1;
}

std::vector<std::string_view> optionsIn(std::string_view choices) {
    std::vector<std::string_view> options;
    std::size_t start = 0;
    for (std::size_t at = 0; at < choices.size(); at += choices[at] == '{' ? endOfGroup(choices.substr(at)) : 1) {
        if (choices[at] == '|') {
            options.push_back(choices.substr(start, at - start));
            start = at + 1;
        }
    }
    options.push_back(choices.substr(start));
    return options;
}

/// Groups, names, and the plain text between them.
std::vector<std::string_view> piecesOf(std::string_view option) {
    std::vector<std::string_view> pieces;
    for (; !option.empty(); option.remove_prefix(pieces.back().size())) {
        const std::size_t plainEnd = option.front() == '$' ? option.find_first_not_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ", 1)
                                                           : option.find_first_of("{$");
        pieces.push_back(option.substr(0, option.front() == '{' ? endOfGroup(option) : plainEnd));
    }
    return pieces;
}

bool isPlain(std::string_view piece) {
    return piece.front() != '{' && piece.front() != '$';
}

} // namespace

Templates::Templates(const std::filesystem::path& file) {
    parseJson(readTextFile(file), {file}).at("phrases").get_to(named_);
}

std::string_view Templates::choicesOf(std::string_view piece) const {
    return piece.front() == '{' ? piece.substr(1, piece.size() - 2) : named_.at(std::string(piece.substr(1)));
}

std::string Templates::draw(std::string_view choices, Random& random) const {
    std::string phrase;
    for (const std::string_view piece : piecesOf(random.pick(optionsIn(choices)))) {
        phrase += isPlain(piece) ? std::string(piece) : draw(choicesOf(piece), random);
    }
    return phrase;
}

std::vector<std::string> Templates::all(std::string_view choices) const {
    std::vector<std::string> phrases;
    for (const std::string_view option : optionsIn(choices)) {
        std::vector<std::string> starts{""};
        for (const std::string_view piece : piecesOf(option)) {
            const auto ends = isPlain(piece) ? std::vector{std::string(piece)} : all(choicesOf(piece));
            for (const std::string& start : std::exchange(starts, {})) {
                std::ranges::transform(ends, std::back_inserter(starts), [&](const auto& end) { return start + end; });
            }
        }
        std::ranges::move(starts, std::back_inserter(phrases));
    }
    // A choice that is repeated only makes a draw likelier.
    std::ranges::sort(phrases);
    phrases.erase(std::ranges::unique(phrases).begin(), phrases.end());
    return phrases;
}

} // namespace triptych::cards
