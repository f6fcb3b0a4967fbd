#include "core/cards/language/kinship.h"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>

namespace triptych::cards {
namespace {

TokenId nearestWord(std::string word, const Vocabulary& known) {
    if (const TokenId same = known.find(word); same != Vocabulary::kUnknown) {
        return same;
    }
    std::erase_if(word, [](char letter) { return std::string_view("{}[]").contains(letter); });
    for (const std::string_view ending : {"", "s", "es", "d", "ed", "ing", "'s"}) {
        const bool hasStem = word.size() > ending.size() + 2 && word.ends_with(ending);
        for (const std::string& form :
             {word + std::string(ending), hasStem ? word.substr(0, word.size() - ending.size()) : word}) {
            if (const TokenId found = known.find(form); found != Vocabulary::kUnknown) {
                return found;
            }
        }
    }
    return Vocabulary::kUnknown;
}

TokenId nearestMarker(const Field& field, const Schema& knownSchema, const Vocabulary& known) {
    if (const TokenId same = known.find(fmt::format("<field {}>", field.key)); same != Vocabulary::kUnknown) {
        return same;
    }
    const auto alike = std::ranges::find_if(knownSchema.fields, [&](const Field& other) {
        return other.kind == field.kind && !other.isHidden && other.followsFrom.empty();
    });
    return known.markerOf(alike == knownSchema.fields.end() ? *knownSchema.find(key::kText) : *alike);
}

} // namespace

Tokens nearestTokens(const Schema& schema, const Vocabulary& vocabulary, const Schema& knownSchema,
                     const Vocabulary& known) {
    Tokens nearest;
    for (TokenId token = 0; token < vocabulary.size(); ++token) {
        const std::string& spelling = vocabulary.spelling(token);
        nearest.push_back(token < vocabulary.nameStart() ? nearestWord(spelling, known) : known.findInNames(spelling));
    }
    for (const Field& field : schema.fields | std::views::filter(&Field::isModelled)) {
        const TokenId marker = nearestMarker(field, knownSchema, known);
        nearest[vocabulary.markerOf(field)] = marker;
        nearest[vocabulary.missingMarkerOf(field)] = marker + 1;
    }
    return nearest;
}

} // namespace triptych::cards
