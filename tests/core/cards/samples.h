#pragma once

#include "core/cards/formats/card_file.h"
#include "core/cards/formats/plain_text_format.h"
#include "core/cards/games/games.h"
#include "tests/support/files.h"

#include <catch2/catch_test_macros.hpp>

namespace triptych::test {

inline std::shared_ptr<const cards::Schema> magic() {
    static const auto schema = std::make_shared<const cards::Schema>(cards::loadSchema("magic"));
    return schema;
}

/// A set from cards written as people post them.
inline cards::CardSet setOf(std::string_view text) {
    cards::Import import{.set = {.schema = magic()}};
    cards::importPlainText(text, "sample", import);
    REQUIRE(import.badCards.empty());
    return import.set;
}

inline cards::Face faceOf(std::string_view text) {
    return setOf(text).cards.at(0).front();
}

inline cards::Import read(const std::string& name, std::string_view bytes) {
    const TempFolder folder;
    return cards::readCardFile(folder.write(name, bytes), magic());
}

inline cards::CardSet throughFile(const cards::CardSet& set, const std::string& suffix) {
    const TempFolder folder;
    writeCardFile(set, folder / ("set" + suffix));
    return readCardFile(folder / ("set" + suffix), set.schema).set;
}

/// What every format must hold of a card.
inline std::string printed(const cards::Card& card) {
    return formatPlainText(*magic(), card);
}

} // namespace triptych::test

template <>
struct Catch::StringMaker<triptych::cards::Card> {
    static std::string convert(const triptych::cards::Card& card) {
        std::string text;
        for (const auto& face : card.faces) {
            for (const auto& [key, value] : face.fields) {
                text += key + (face.generated.contains(key) ? "~" : "=") + value + "; ";
            }
            text += '\n';
        }
        return text;
    }
};
