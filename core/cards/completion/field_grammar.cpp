#include "core/cards/completion/field_grammar.h"

#include "core/cards/rules_text.h"
#include "core/io/text.h"

#include <algorithm>
#include <array>

namespace triptych::cards {
namespace {

std::size_t longestOf(FieldKind kind) {
    switch (kind) {
    case FieldKind::Text:
        return 110;
    case FieldKind::ManaCost:
        return 10;
    case FieldKind::Name:
        return 7;
    case FieldKind::Words:
        return 3;
    default:
        return 1;
    }
}

bool isLinkingWord(std::string_view word) {
    return word == "," || word == toLower(word) || word == "The" || word == "A" || word == "Up";
}

} // namespace

FieldGrammar::FieldGrammar(const Language& language, const Field& field, Face face, std::size_t given)
    : language_(&language), field_(&field), face_(std::move(face)), longest_(given + longestOf(field.kind)),
      belongs_(field.belongsOn(face_)), rules_(language.schema->rules), naming_(rules_->namingOf(face_)),
      isShort_(field.kind != FieldKind::Text && field.kind != FieldKind::Name) {}

bool FieldGrammar::allows(const Tokens& written, TokenId token) const {
    if (token == language_->vocabulary.endOf(*field_)) {
        return !belongs_ || mayEnd(written);
    }
    return belongs_ && written.size() < longest_ && mayFollow(written, token);
}

Face FieldGrammar::with(const Tokens& written) const {
    Face face = face_;
    face.fields[field_->key] = language_->vocabulary.decode(*field_, written);
    return face;
}

bool FieldGrammar::mayEnd(const Tokens& written) const {
    const Vocabulary& vocabulary = language_->vocabulary;
    if (written.empty() && !field_->isOptional) {
        return vocabulary.tokensOf(*field_).empty();
    }
    if (field_->kind == FieldKind::Name) {
        const std::string& last = vocabulary.spelling(written.back());
        return !vocabulary.isFirstSyllable(written.back()) && !last.ends_with("'s") &&
               (vocabulary.isLaterSyllable(written.back()) || !isLinkingWord(last));
    }
    if (field_->kind == FieldKind::Text) {
        // Text that runs into the limit is a model going round in circles.
        const TokenId quote = vocabulary.find("\"");
        return written.size() < longest_ &&
               (quote == Vocabulary::kUnknown || std::ranges::count(written, quote) % 2 == 0);
    }
    const Face face = with(written);
    // A later field that is given must still belong on the card, once all that it depends on is known.
    const bool strandsGivenField = std::ranges::any_of(language_->schema->fields, [&](const Field& other) {
        return other.appliesTo.contains(field_->key) && !face[other.key].empty() && !other.belongsOn(face) &&
               std::ranges::all_of(other.appliesTo, [&](const auto& on) { return face.has(on.first); });
    });
    return !strandsGivenField && rules_->isWholeValue(field_->key, face);
}

bool FieldGrammar::mayFollow(const Tokens& written, TokenId token) const {
    if (field_->kind == FieldKind::Name) {
        return mayFollowInName(written, token);
    }
    if (!isShort_) {
        constexpr std::size_t kLongestRun = 5;
        return written.size() < kLongestRun ||
               std::cmp_less(std::ranges::count(std::span(written).last(kLongestRun), token), kLongestRun);
    }
    if (field_->kind == FieldKind::Words && std::ranges::contains(written, token)) {
        return false;
    }
    Tokens longer = written;
    longer.push_back(token);
    if (field_->kind == FieldKind::Choice || field_->kind == FieldKind::Number) {
        return mayEnd(longer);
    }
    return rules_->isStartOfValue(field_->key, language_->vocabulary.decode(*field_, longer), face_);
}

bool FieldGrammar::mayFollowInName(const Tokens& written, TokenId token) const {
    const Vocabulary& vocabulary = language_->vocabulary;
    if (vocabulary.isFirstSyllable(token)) {
        return written.empty() && naming_.allowsInventedWord;
    }
    const bool isMidWord = !written.empty() && vocabulary.isFirstSyllable(written.back());
    if (vocabulary.isLaterSyllable(token)) {
        return isMidWord || (written.size() == 2 && vocabulary.isLaterSyllable(written.back()));
    }
    if (written.empty() && naming_.needsInventedWord) {
        return false;
    }
    const bool isComma = vocabulary.spelling(token) == ",";
    return !isMidWord && !std::ranges::contains(written, token) &&
           (!isComma || (!written.empty() && naming_.allowsComma));
}

} // namespace triptych::cards
