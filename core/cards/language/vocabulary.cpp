#include "core/cards/language/vocabulary.h"

#include "core/cards/language/tokenizer.h"
#include "core/cards/rules_text.h"
#include "core/common/mapped.h"
#include "core/io/json_numbers.h"
#include "core/io/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace triptych::cards {
namespace {

/// Syllables are spelled "Ka·" and "·reth".
const std::string kJoint = "·";

std::vector<std::string> markedSyllables(const std::string& word) {
    std::vector<std::string> syllables = splitSyllables(word);
    for (std::string& syllable : syllables) {
        syllable = &syllable == syllables.data() ? syllable + kJoint : kJoint + syllable;
    }
    return syllables;
}

std::string spellingOfTag(std::string_view tag) {
    return fmt::format("<tag {}>", tag);
}

struct Usage {
    int count = 0;
    bool isInShortField = false;
    std::map<std::string, double> spellings;
    std::set<std::string> fields;
};

void countUsage(const Schema& schema, std::span<const Face> faces, std::map<std::string, Usage>& usage) {
    for (const Field& field : schema.fields) {
        if (!field.isModelled() || field.kind == FieldKind::Name) {
            continue;
        }
        const bool isText = field.kind == FieldKind::Text;
        for (const Face& face : faces) {
            const auto tokens = tokenizeField(*schema.rules, field, face);
            for (std::size_t index = 0; index < tokens.size(); ++index) {
                Usage& use = usage[toLower(tokens[index])];
                ++use.count;
                use.isInShortField = use.isInShortField || !isText;
                use.fields.insert(field.key);
                // Only text can show a word's own case, and only away from the start of a sentence.
                use.spellings[tokens[index]] += isText && !startsSentence(tokens, index) ? 1 : 1e-6;
            }
        }
    }
}

} // namespace

Vocabulary Vocabulary::learn(std::span<const Source> sources, int minimumCount) {
    Vocabulary vocabulary;
    for (const char* special : {"<end>", "<unknown>", "<decode>", "<mentions>"}) {
        vocabulary.add(special, 0);
    }
    for (const Source& source : sources) {
        for (const Field& field : source.schema->fields) {
            if (field.isModelled() && vocabulary.fieldTokens_.try_emplace(field.key).second) {
                vocabulary.add(fmt::format("<field {}>", field.key), 0);
                vocabulary.add(fmt::format("<missing {}>", field.key), 0);
            }
        }
        for (const std::string& tag : source.tags) {
            vocabulary.add(spellingOfTag(tag), 0);
        }
    }
    vocabulary.addRulesTokens(sources, minimumCount);
    vocabulary.addNamePieces(sources, minimumCount);
    return vocabulary;
}

void Vocabulary::add(std::string spelling, int count) {
    if (nameStart_ > 0 && size() >= nameStart_) {
        nameIds_[spelling] = size();
    } else {
        rulesIds_[toLower(spelling)] = size();
    }
    entries_.push_back({std::move(spelling), count});
}

void Vocabulary::addRulesTokens(std::span<const Source> sources, int minimumCount) {
    std::map<std::string, Usage> usage;
    for (const Source& source : sources) {
        countUsage(*source.schema, source.faces, usage);
    }
    for (const auto& [token, use] : usage) {
        if (use.count < minimumCount && !use.isInShortField) {
            continue;
        }
        for (const std::string& field : use.fields) {
            fieldTokens_[field].push_back(size());
        }
        add(std::ranges::max_element(use.spellings, {}, [](const auto& spelling) { return spelling.second; })->first,
            use.count);
    }
}

void Vocabulary::addNamePieces(std::span<const Source> sources, int minimumCount) {
    std::map<std::string, int> words;
    for (const Source& source : sources) {
        for (const Face& face : source.faces) {
            for (const std::string& word :
                 tokenizeField(*source.schema->rules, *source.schema->find(key::kName), face)) {
                ++words[word];
            }
        }
    }
    std::map<std::string, int> pieces;
    for (const auto& [word, count] : words) {
        const auto syllables = markedSyllables(word);
        for (const std::string& piece :
             count >= minimumCount || syllables.size() == 1 ? std::vector{word} : syllables) {
            pieces[piece] += count;
        }
    }
    nameStart_ = size();
    add("<end>", 0);
    add("<unknown>", 0);
    for (const auto& [piece, count] : pieces) {
        if (count >= minimumCount) {
            fieldTokens_[key::kName].push_back(size());
            add(piece, count);
        }
    }
}

Vocabulary Vocabulary::parse(const std::string& json) {
    const Json parsed = parseJson(json, {});
    Vocabulary vocabulary;
    vocabulary.nameStart_ = wholeNumber(parsed.at("nameStart"));
    for (const auto& [key, tokens] : parsed.at("fields").items()) {
        vocabulary.fieldTokens_[key] = mapped(tokens, wholeNumber);
    }
    for (const Json& entry : parsed.at("tokens")) {
        vocabulary.add(entry.at(0).get<std::string>(), wholeNumber(entry.at(1)));
    }
    const auto isToken = [&](TokenId token) { return token > kMentions && token < vocabulary.size(); };
    if (vocabulary.nameStart_ >= vocabulary.size() || !isToken(vocabulary.nameStart_ + 1) ||
        !std::ranges::all_of(vocabulary.fieldTokens_,
                             [&](const auto& field) { return std::ranges::all_of(field.second, isToken); })) {
        throw Error("its vocabulary is damaged");
    }
    return vocabulary;
}

std::string Vocabulary::serialize() const {
    Json tokens = Json::array();
    for (const Entry& entry : entries_) {
        tokens.push_back(Json::array({entry.spelling, entry.count}));
    }
    return dumpJson({{"nameStart", nameStart_}, {"tokens", tokens}, {"fields", fieldTokens_}});
}

TokenId Vocabulary::markerOf(const Field& field) const {
    const TokenId marker = find(fmt::format("<field {}>", field.key));
    if (marker == kUnknown) {
        throw Error(fmt::format("the model was not trained with the field \"{}\"", field.key));
    }
    return marker;
}

TokenId Vocabulary::find(std::string_view token) const {
    const auto found = rulesIds_.find(toLower(token));
    return found == rulesIds_.end() ? kUnknown : found->second;
}

TokenId Vocabulary::findTag(std::string_view tag) const {
    return find(spellingOfTag(tag));
}

TokenId Vocabulary::findInNames(const std::string& piece) const {
    const auto found = nameIds_.find(piece);
    return found == nameIds_.end() ? nameStart_ + kUnknown : found->second;
}

const Tokens& Vocabulary::tokensOf(const Field& field) const {
    return fieldTokens_.at(field.key);
}

Tokens Vocabulary::encode(const GameRules& rules, const Field& field, const Face& face) const {
    const auto words = tokenizeField(rules, field, face);
    if (field.kind == FieldKind::Name) {
        return encodeName(words);
    }
    return mapped(words, [this](const std::string& word) { return find(word); });
}

Tokens Vocabulary::encodeName(const std::vector<std::string>& words) const {
    const auto isKnown = [this](const std::string& piece) { return nameIds_.contains(piece); };
    Tokens tokens;
    for (const std::string& word : words) {
        const auto pieces = isKnown(word) ? std::vector{word} : markedSyllables(word);
        if (std::ranges::all_of(pieces, isKnown)) {
            for (const std::string& piece : pieces) {
                tokens.push_back(nameIds_.at(piece));
            }
        } else {
            tokens.push_back(nameStart_ + kUnknown);
        }
    }
    return tokens;
}

std::string Vocabulary::decode(const Field& field, std::span<const TokenId> tokens, std::size_t from) const {
    if (field.kind == FieldKind::Name) {
        return decodeName(tokens);
    }
    std::vector<std::string> words = mapped(tokens, [&](TokenId token) {
        return field.kind == FieldKind::Text ? spelling(token) : listedSpelling(field, token);
    });
    if (field.kind != FieldKind::Text) {
        return join(words, field.kind == FieldKind::Words ? field.separator : "");
    }
    // "Blood" is a token's type, and "blood counter" a counter.
    for (std::size_t index = 0; index + 1 < words.size(); ++index) {
        if (words[index + 1].starts_with("counter") && words[index].size() > 1 && isWord(words[index])) {
            words[index] = toLower(words[index]);
        }
    }
    return joinRulesText(words, from);
}

std::string Vocabulary::listedSpelling(const Field& field, TokenId token) const {
    // The token "creature" is "Creature" in a type line.
    const std::string& inText = spelling(token);
    const auto choice = std::ranges::find(field.choices, toLower(inText), toLower);
    if (choice != field.choices.end()) {
        return *choice;
    }
    if (!field.followsFrom.empty()) {
        return toUpper(inText);
    }
    return field.kind == FieldKind::Words ? capitalised(inText) : inText;
}

std::string Vocabulary::decodeName(std::span<const TokenId> tokens) const {
    std::string name;
    for (const TokenId token : tokens) {
        name += name.empty() || isLaterSyllable(token) || spelling(token) == "," ? "" : " ";
        name += replaceAll(spelling(token), kJoint, "");
    }
    return capitalised(name);
}

bool Vocabulary::isFirstSyllable(TokenId token) const {
    return spelling(token).ends_with(kJoint);
}

bool Vocabulary::isLaterSyllable(TokenId token) const {
    return spelling(token).starts_with(kJoint);
}

} // namespace triptych::cards
