#include "core/cards/language/corruption.h"

#include "core/cards/rules_text.h"
#include "core/common/mapped.h"
#include <triptych/error.h>

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace triptych::cards {
namespace {

constexpr std::array<std::string_view, 3> kRecipeNames{"studio", "paper", "paper-standard"};

/// Names have the most entropy and matter least; mana value and colours are one token each and matter most.
float importanceOf(const Field& field) {
    if (field.kind == FieldKind::Name) {
        return 0.4F;
    }
    return field.followsFrom.empty() ? 1 : 1.5F;
}

bool isCost(const Field& field) {
    return field.kind == FieldKind::ManaCost || !field.followsFrom.empty() || field.key == "cost";
}

/// Mixes the requests that designers make: a card from nothing, a cost for a finished design, and anything between.
void corruptForStudio(EncodedCard& card, Random& random) {
    enum class Request { Everything, Cost, Some };
    const auto request = static_cast<Request>(random.weighted(std::array{0.12, 0.3, 0.58}));
    const double share = random.uniform(0.3, 1);
    for (EncodedField& entry : card) {
        const Field& field = *entry.field;
        if (request == Request::Everything) {
            entry.isBlank = !field.isHidden || random.chance(0.5);
        } else if (field.isHidden) {
            entry.isBlank = false;
        } else if (field.kind == FieldKind::Name) {
            entry.isBlank = random.chance(0.7);
        } else if (request == Request::Cost) {
            entry.isBlank = isCost(field) || (field.key == key::kRarity && random.chance(0.4));
        } else {
            entry.isBlank = random.chance(field.kind == FieldKind::Text ? std::sqrt(share) : share);
        }
    }
    for (EncodedField& entry : card) {
        const auto origin =
            std::ranges::find(card, entry.field->followsFrom, [](const auto& other) { return other.field->key; });
        entry.isBlank = entry.isBlank && (origin == card.end() || origin->isBlank);
    }
}

} // namespace

std::string recipeName(Recipe recipe) {
    return std::string(kRecipeNames.at(static_cast<std::size_t>(recipe)));
}

Recipe parseRecipe(std::string_view name) {
    const auto* found = std::ranges::find(kRecipeNames, name);
    if (found == kRecipeNames.end()) {
        throw Error(fmt::format("\"{}\" is not a recipe: use studio, paper or paper-standard", name));
    }
    return static_cast<Recipe>(found - kRecipeNames.begin());
}

EncodedCard encodeCard(const Schema& schema, const Vocabulary& vocabulary, const Face& face) {
    EncodedCard card;
    for (const Field& field : schema.fields) {
        if (field.isModelled()) {
            card.push_back(
                {&field, vocabulary.encode(*schema.rules, field, face), !face.has(field.key) && !field.isHidden});
        }
    }
    return card;
}

bool isPaperField(const Field& field) {
    return field.kind != FieldKind::Name && !field.isHidden && field.followsFrom.empty();
}

Example encoderInput(const EncodedCard& card, const Vocabulary& vocabulary, Recipe recipe, const Tokens& mentions,
                     Random& random) {
    const bool isStudio = recipe == Recipe::Studio;
    EncodedCard shown = card;
    if (isStudio) {
        std::ranges::stable_partition(shown, &EncodedField::isBlank);
    } else {
        std::erase_if(shown, [](const EncodedField& entry) { return !isPaperField(*entry.field); });
        random.shuffle(shown);
    }

    Example example;
    for (const EncodedField& entry : shown) {
        if (entry.isBlank && recipe != Recipe::PaperStandard) {
            example.steps.push_back({.input = vocabulary.missingMarkerOf(*entry.field)});
        } else if (!entry.isBlank && !entry.tokens.empty()) {
            // The studio's encoder is also its decoder, so what it reads teaches it the language too.
            appendField(example, entry, vocabulary, isStudio ? importanceOf(*entry.field) : 0);
        }
    }
    if (isStudio && !mentions.empty()) {
        example.steps.push_back({.input = Vocabulary::kMentions});
        for (const TokenId token : mentions) {
            example.steps.push_back({.input = token});
        }
    }
    example.steps.push_back({.input = Vocabulary::kDecode});
    example.encoderSteps = static_cast<int>(example.steps.size());
    return example;
}

bool isDecoded(const EncodedField& field, Recipe recipe) {
    return field.isBlank || recipe != Recipe::Studio;
}

void appendField(Example& example, const EncodedField& field, const Vocabulary& vocabulary, float weight) {
    TokenId input = vocabulary.markerOf(*field.field);
    for (const TokenId token : field.tokens) {
        example.steps.push_back({input, token, weight});
        input = token;
    }
    example.steps.push_back({input, vocabulary.endOf(*field.field), weight});
}

void corrupt(EncodedCard& card, Recipe recipe, Random& random) {
    if (recipe == Recipe::Studio) {
        corruptForStudio(card, random);
        return;
    }
    // In the paper only what a card has can go missing: a sorcery never lacks its power.
    for (EncodedField& entry : card) {
        entry.isBlank = !entry.tokens.empty() && random.chance(1.0 / 3);
    }
}

EncodedCard withRareWordsHidden(EncodedCard card, const Vocabulary& vocabulary, Random& random) {
    for (EncodedField& entry : card) {
        for (TokenId& token : entry.tokens) {
            if (entry.field->kind != FieldKind::Name && vocabulary.count(token) == 1 && random.chance(0.3)) {
                token = Vocabulary::kUnknown;
            }
        }
    }
    return card;
}

Tokens drawMention(const Tokens& text, const Vocabulary& vocabulary, Random& random) {
    const auto rarity = mapped(text, [&](TokenId token) {
        return isWord(vocabulary.spelling(token)) ? std::pow(vocabulary.count(token), -0.6) : 0;
    });
    const std::size_t first = random.weighted(rarity);
    const bool takesTwo = first + 1 < text.size() && rarity[first + 1] > 0 && random.chance(0.2);
    return takesTwo ? Tokens{text[first], text[first + 1]} : Tokens{text[first]};
}

Example exampleOf(const EncodedCard& card, const Vocabulary& vocabulary, Recipe recipe, const Tokens& mentions,
                  Random& random) {
    Example example = encoderInput(card, vocabulary, recipe, mentions, random);
    for (const EncodedField& entry : card) {
        if (isDecoded(entry, recipe)) {
            appendField(example, entry, vocabulary, importanceOf(*entry.field));
        }
    }
    return example;
}

Example trainingExample(EncodedCard card, const Vocabulary& vocabulary, Recipe recipe, Random& random) {
    corrupt(card, recipe, random);
    const auto text = std::ranges::find(card, FieldKind::Text, [](const auto& entry) { return entry.field->kind; });
    const bool isHinted = text->isBlank && !text->tokens.empty() && random.chance(0.2);
    return exampleOf(card, vocabulary, recipe, isHinted ? drawMention(text->tokens, vocabulary, random) : Tokens(),
                     random);
}

} // namespace triptych::cards
