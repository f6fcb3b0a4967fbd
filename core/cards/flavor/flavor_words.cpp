#include "core/cards/flavor/flavor_words.h"

#include "core/cards/games/games.h"
#include "core/cards/magic/keys.h"
#include "core/cards/rules_text.h"
#include "core/common/mapped.h"
#include "core/io/text.h"

#include <QRegularExpression>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <set>

namespace triptych::cards {
namespace {

const std::array<std::string, 3> kLengths{"<short>", "<medium>", "<long>"};
const std::string kSpoken = "<spoken>";
const std::string kNamed = "<named>";
const std::string kLine = "<line>";

/// "stormcallers" gives "storm". Empty if no start of it is known.
std::string knownStem(const Vocabulary& vocabulary, const std::string& word) {
    constexpr std::size_t kShortestStem = 4;
    for (std::size_t length = word.size(); length >= std::min(kShortestStem, word.size()) && length > 0; --length) {
        // A short stem of a long word is more often chance than kinship: "card" in "cardinal".
        const bool isLikely = length > kShortestStem || word.size() <= length + 1 ||
                              vocabulary.find(word.substr(length)) != Vocabulary::kUnknown;
        if (isLikely && vocabulary.find(word.substr(0, length)) != Vocabulary::kUnknown) {
            return word.substr(0, length);
        }
    }
    return vocabulary.find(word + "s") == Vocabulary::kUnknown ? "" : word + "s";
}

} // namespace

Words splitProse(std::string_view text) {
    static const QRegularExpression piece(R"([\p{L}\d]+(?:'(?!s\b)\p{L}+)*|'s\b|\.\.\.|\S)");
    Words words;
    const std::string plain = replaceAll(replaceAll(std::string(text), "’", "'"), ". . .", "...");
    for (const auto& match : piece.globalMatch(QString::fromStdString(plain))) {
        words.push_back(match.captured().toStdString());
    }
    return words;
}

std::string joinProse(const Words& words) {
    std::string text;
    for (std::size_t index = 0; index < words.size(); ++index) {
        const std::string& word = words[index];
        const bool isTight = index == 0 || word == "'s" || word == "—" || words[index - 1] == "—" ||
                             (word.size() == 1 && std::string_view(".,;:!?").contains(word));
        const bool isCapital = index == 0 || endsSentence(words[index - 1]) || word == "i" || word.starts_with("i'");
        text += (isTight ? "" : " ") + (isCapital ? capitalised(word) : word);
    }
    return text;
}

bool endsSentence(std::string_view word) {
    return word == "." || word == "!" || word == "?";
}

bool isPlainWord(std::string_view word) {
    return !word.empty() && word.front() >= 'a' && word.front() <= 'z';
}

bool isFunctionWord(std::string_view word) {
    static const std::set<std::string, std::less<>> words(
        std::from_range,
        splitWords("a all always an and any are as at be been but by can can't do does don't each even ever every for "
                   "from had has have he her him his how i if in into is it its just me more most much my never no "
                   "not of on one only or our out she so some than that the their them there these they this those "
                   "to too up upon us was we were what when where which who will with without you your"));
    return !isPlainWord(word) || words.contains(word);
}

std::shared_ptr<const Schema> flavorSchema() {
    return std::make_shared<Schema>(parseSchema(
        R"({"format": "triptych-card-game", "version": 1, "id": "flavor", "title": "flavour text", "fields": [)"
        R"({"key": "words", "kind": "words"}, {"key": "text", "kind": "text"}, {"key": "name", "kind": "name"}]})",
        {}));
}

Words cueMarkers() {
    Words markers{kSpoken, kNamed, kLine};
    markers.append_range(kLengths);
    markers.append_range(
        splitWords("<w> <u> <b> <r> <g> <creature> <instant> <sorcery> <enchantment> <artifact> <land>"));
    return markers;
}

Words subjectsOf(const Vocabulary& vocabulary, const Face& face) {
    Words subjects;
    for (const std::string& word : splitProse(toLower(face[key::kSubtypes] + " " + face[key::kName]))) {
        const std::string stem = isFunctionWord(word) ? "" : knownStem(vocabulary, word);
        if (!isFunctionWord(stem) && !std::ranges::contains(subjects, stem)) {
            subjects.push_back(stem);
        }
    }
    return subjects;
}

Tokens cuesFor(const Vocabulary& vocabulary, const Face& face, const LineStyle& style) {
    Words cues = mapped(toLower(face[key::kColors]), [](char color) { return fmt::format("<{}>", color); });
    for (const std::string& type : splitWords(face[key::kTypes])) {
        cues.push_back(fmt::format("<{}>", type));
    }
    cues.append_range(subjectsOf(vocabulary, face));
    cues.push_back(kLengths.at(static_cast<std::size_t>(style.length)));
    if (style.isSpoken) {
        cues.push_back(kSpoken);
    }
    if (!style.word.empty()) {
        cues.append_range(Words{kNamed, style.word});
    }
    Tokens tokens = mapped(cues, [&](const std::string& cue) { return vocabulary.find(cue); });
    std::erase(tokens, Vocabulary::kUnknown);
    return tokens;
}

TokenId lineStart(const Vocabulary& vocabulary) {
    return vocabulary.find(kLine);
}

Example lineExample(const Vocabulary& vocabulary, const Tokens& cues, const Words& line) {
    Example example{.steps = mapped(cues, [](TokenId cue) { return Example::Step{.input = cue}; }),
                    .encoderSteps = static_cast<int>(cues.size())};
    TokenId input = lineStart(vocabulary);
    for (const std::string& word : line) {
        example.steps.push_back({input, vocabulary.find(word), 1});
        input = example.steps.back().label;
    }
    example.steps.push_back({input, Vocabulary::kEnd, 1});
    return example;
}

} // namespace triptych::cards
