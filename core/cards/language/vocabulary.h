#pragma once

#include "core/cards/schema.h"

#include <span>
#include <string>
#include <unordered_map>
#include <vector>

namespace triptych::cards {

using TokenId = int;
using Tokens = std::vector<TokenId>;

/// The tokens of one game's model. Rules tokens come first, shared by all fields so that "Goblin" is one thing in a
/// type line and in text. The pieces of names follow, from nameStart(), and are predicted apart.
class Vocabulary {
public:
    static constexpr TokenId kEnd = 0;
    static constexpr TokenId kUnknown = 1;
    /// Parts what the encoder reads from what the decoder writes.
    static constexpr TokenId kDecode = 2;
    /// Announces hints at the rules text: tags, and words that it will contain.
    static constexpr TokenId kMentions = 3;

    struct Source {
        const Schema* schema;
        std::span<const Face> faces;
        /// What the model may be told of a rules text that it is to write.
        std::vector<std::string> tags;
    };
    /// Keeps the tokens that occur at least `minimumCount` times, and every value of the short fields. Several games
    /// share the words and the fields that they have in common.
    static Vocabulary learn(std::span<const Source> sources, int minimumCount);
    /// Throws Error if the text is damaged.
    static Vocabulary parse(const std::string& json);
    std::string serialize() const;

    int size() const { return static_cast<int>(entries_.size()); }
    TokenId nameStart() const { return nameStart_; }
    TokenId markerOf(const Field& field) const;
    /// Tells the encoder that the field is to be filled, rather than absent by design.
    TokenId missingMarkerOf(const Field& field) const { return markerOf(field) + 1; }
    TokenId endOf(const Field& field) const { return field.kind == FieldKind::Name ? nameStart_ : kEnd; }

    /// kUnknown if there is no such rules token.
    TokenId find(std::string_view token) const;
    /// kUnknown if the model was not taught this tag.
    TokenId findTag(std::string_view tag) const;
    /// The unknown piece of names if there is no such piece.
    TokenId findInNames(const std::string& piece) const;
    Tokens encode(const GameRules& rules, const Field& field, const Face& face) const;
    /// Rules text can be decoded from its `from`th token on, to continue what a designer wrote.
    std::string decode(const Field& field, std::span<const TokenId> tokens, std::size_t from = 0) const;

    /// As printed in the middle of a sentence.
    const std::string& spelling(TokenId token) const { return entries_.at(token).spelling; }
    int count(TokenId token) const { return entries_.at(token).count; }
    /// The tokens that this field held in training.
    const Tokens& tokensOf(const Field& field) const;

    /// A syllable that starts an invented word, or one that continues it.
    bool isFirstSyllable(TokenId token) const;
    bool isLaterSyllable(TokenId token) const;

private:
    struct Entry {
        std::string spelling;
        int count = 0;
    };

    void add(std::string spelling, int count);
    void addRulesTokens(std::span<const Source> sources, int minimumCount);
    void addNamePieces(std::span<const Source> sources, int minimumCount);
    Tokens encodeName(const std::vector<std::string>& words) const;
    std::string listedSpelling(const Field& field, TokenId token) const;
    std::string decodeName(std::span<const TokenId> tokens) const;

    std::vector<Entry> entries_;
    TokenId nameStart_ = 0;
    std::map<std::string, Tokens> fieldTokens_;
    std::unordered_map<std::string, TokenId> rulesIds_;
    std::unordered_map<std::string, TokenId> nameIds_;
};

} // namespace triptych::cards
