#include "core/cards/flavor/flavor_corpus.h"

#include "core/cards/game_rules.h"
#include "core/common/mapped.h"
#include "core/io/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace triptych::cards {
namespace {

constexpr std::size_t kFewestLines = 50;
constexpr std::size_t kMostWords = 4900;
constexpr std::size_t kLongestLine = 48;

bool isCapitalised(const std::string& word) {
    return word.front() >= 'A' && word.front() <= 'Z' && word != "I" && !word.starts_with("I'");
}

bool isAmong(const std::string& word, std::string_view list) {
    return !word.empty() && list.contains(" " + toLower(word) + " ");
}

bool opensSentence(const Words& words, std::size_t index) {
    return index == 0 || endsSentence(words[index - 1]) || words[index - 1] == "\"";
}

FlavorLine lineOf(const std::string& flavor, Face face) {
    std::string text = replaceAll(replaceAll(replaceAll(flavor, "“", "\""), "”", "\""), "*", "");
    text = trim(text.substr(0, std::min(text.find("\n—"), text.find("\" —"))));
    const bool isSpoken = text.starts_with('"') && !text.substr(1, text.size() - 2).contains('"');
    FlavorLine line{std::move(face), splitProse(isSpoken ? replaceAll(text, "\"", "") : text), {.isSpoken = isSpoken}};
    const std::size_t length = line.words.size();
    line.style.length = length <= 13 ? LineLength::Short : (length <= 22 ? LineLength::Medium : LineLength::Long);
    return line;
}

/// Tells people, places and factions apart by the words that come before them.
class ProperNouns {
public:
    ProperNouns(std::span<const FlavorLine> lines, const std::set<std::string>& dictionary) : dictionary_(&dictionary) {
        for (const FlavorLine& line : lines) {
            for (std::size_t index = 0; index < line.words.size(); ++index) {
                count(line.words, index);
            }
        }
    }

    /// In lower case, with one stand-in for each run of proper nouns.
    Words replaceIn(const Words& words) const {
        Words plain;
        for (std::size_t index = 0; index < words.size(); ++index) {
            if (!isProper(words, index)) {
                plain.push_back(toLower(words[index]));
                continue;
            }
            const std::string& first = words[index];
            while (index + 1 < words.size() && isProper(words, index + 1)) {
                ++index;
            }
            const std::string kind = kindOf(first, plain.empty() ? "" : plain.back());
            if ((kind == stand_in::kPlace || kind == stand_in::kFaction) && !plain.empty() && plain.back() == "the") {
                plain.pop_back();
            }
            plain.push_back(kind);
        }
        return plain;
    }

private:
    struct Uses {
        int lowerCase = 0;
        int capitalised = 0;
        int afterArticle = 0;
        int asPlace = 0;
    };

    void count(const Words& words, std::size_t index) {
        if (opensSentence(words, index)) {
            return;
        }
        Uses& uses = uses_[toLower(words[index])];
        if (!isCapitalised(words[index])) {
            ++uses.lowerCase;
            return;
        }
        ++uses.capitalised;
        const bool hasArticle = isAmong(words[index - 1], " the a an ");
        uses.afterArticle += hasArticle ? 1 : 0;
        const std::size_t back = hasArticle && index > 1 ? 2 : 1;
        uses.asPlace += isAmong(words[index - back], " in on across through throughout into from over within ") ? 1 : 0;
    }

    Uses usesOf(const std::string& word) const {
        const auto found = uses_.find(toLower(word));
        return found == uses_.end() ? Uses() : found->second;
    }

    bool isProper(const Words& words, std::size_t index) const {
        const std::string& word = words[index];
        if (!isCapitalised(word) || !opensSentence(words, index)) {
            return isCapitalised(word);
        }
        return !dictionary_->contains(toLower(word)) || usesOf(word).capitalised > usesOf(word).lowerCase;
    }

    std::string kindOf(const std::string& word, const std::string& before) const {
        const Uses uses = usesOf(word);
        const bool isBare = uses.afterArticle * 4 <= uses.capitalised;
        if (uses.asPlace * 4 > uses.capitalised && !isAmong(before, " a an ") && isBare == (before != "the")) {
            return stand_in::kPlace;
        }
        if (before == "the" && uses.capitalised > uses.lowerCase) {
            return stand_in::kFaction;
        }
        const bool isTitled = isAmong(before, " the a an every each no my your his her its our their - ");
        return isBare && !isTitled && !word.ends_with("ans") ? stand_in::kPerson : "<rare-name>";
    }

    const std::set<std::string>* dictionary_;
    std::map<std::string, Uses> uses_;
};

/// The ending keeps a rare word's part in its sentence.
std::string standInForRare(const std::string& word) {
    for (const std::string_view ending : {"ing", "ed", "ly", "s"}) {
        if (word.ends_with(ending)) {
            return fmt::format("<rare-{}>", ending);
        }
    }
    return "<rare>";
}

std::set<std::string> commonWords(std::span<const FlavorLine> lines, const std::set<std::string>& dictionary) {
    std::map<std::string, int> counts;
    for (const FlavorLine& line : lines) {
        for (const std::string& word : line.words) {
            if (dictionary.contains(word) || word == "i" || word.starts_with("i'") ||
                isAmong(word, " . , ; : ! ? — - \" ' 's ... <person> <place> <faction> ")) {
                ++counts[word];
            }
        }
    }
    std::vector<std::pair<std::string, int>> ranked(counts.begin(), counts.end());
    std::erase_if(ranked, [](const auto& counted) { return counted.second < 2; });
    std::ranges::stable_sort(ranked, std::greater(), [](const auto& counted) { return counted.second; });
    ranked.resize(std::min(ranked.size(), kMostWords));
    return {std::from_range, mapped(ranked, [](const auto& counted) { return counted.first; })};
}

std::vector<FlavorLine> joinLines(const GameRules& rules, std::span<const Card> lines, std::span<const Card> cards) {
    std::map<std::string, const Face*> byName;
    for (const Card& card : cards) {
        for (const Face& face : card.faces) {
            byName.emplace(face[key::kName], &face);
        }
    }
    std::vector<FlavorLine> joined;
    std::set<Words> seen;
    for (const Card& card : lines) {
        for (const Face& face : card.faces) {
            const auto found = byName.find(face[key::kName]);
            FlavorLine line = lineOf(face[key::kFlavor], found == byName.end() ? face : *found->second);
            if (!line.words.empty() && seen.insert(line.words).second) {
                rules.derive(line.face);
                joined.push_back(std::move(line));
            }
        }
    }
    return joined;
}

Vocabulary vocabularyOf(std::span<const FlavorLine> lines) {
    const auto faceOf = [](const Words& words) { return Face{.fields = {{kWordsKey, join(words, " ")}}}; };
    std::vector<Face> faces = mapped(lines, [&](const FlavorLine& line) { return faceOf(line.words); });
    faces.push_back(faceOf(cueMarkers()));
    const auto schema = flavorSchema();
    return Vocabulary::learn(std::vector<Vocabulary::Source>{{schema.get(), faces}}, 1);
}

} // namespace

FlavorCorpus makeFlavorCorpus(const GameRules& rules, std::span<const Card> lines, std::span<const Card> cards,
                              const std::set<std::string>& dictionary) {
    std::vector<FlavorLine> all = joinLines(rules, lines, cards);
    const ProperNouns properNouns(all, dictionary);
    FlavorCorpus corpus;
    for (FlavorLine& line : all) {
        line.words = properNouns.replaceIn(line.words);
        const std::uint64_t percentile = stableHash(line.face[key::kName]) % 100;
        (percentile < 5 ? corpus.test : (percentile < 8 ? corpus.validation : corpus.training)).push_back(line);
    }
    if (corpus.training.size() < kFewestLines) {
        throw Error(fmt::format("{} lines of flavour text are too few to learn from: it takes {} to run at all",
                                corpus.training.size(), kFewestLines));
    }
    const std::set<std::string> common = commonWords(corpus.training, dictionary);
    for (auto* part : {&corpus.training, &corpus.validation, &corpus.test}) {
        for (FlavorLine& line : *part) {
            for (std::string& word : line.words) {
                word = common.contains(word) || word.starts_with("<rare") ? word : standInForRare(word);
            }
            corpus.realLines.forbid(line.words);
            corpus.copyMarks.insert_range(copyMarksOf(line.words));
        }
    }
    std::erase_if(corpus.training, [](const FlavorLine& line) { return line.words.size() > kLongestLine; });
    for (const FlavorLine& line : corpus.training) {
        corpus.realLines.attest(line.words);
    }
    corpus.vocabulary = vocabularyOf(corpus.training);
    return corpus;
}

std::vector<Example> drawFlavorExamples(const FlavorCorpus& corpus, Random& random) {
    const Vocabulary& vocabulary = corpus.vocabulary;
    return mapped(corpus.training, [&](const FlavorLine& line) {
        const auto rarity = mapped(line.words, [&](const std::string& word) {
            const bool isSubject = !isFunctionWord(word) || isAmong(word, " <person> <place> <faction> ");
            return isSubject ? std::pow(std::min(vocabulary.count(vocabulary.find(word)), 300), -0.3) : 0;
        });
        LineStyle style = line.style;
        if (random.chance(0.5) && std::ranges::max(rarity) > 0) {
            style.word = line.words[random.weighted(rarity)];
        }
        return lineExample(vocabulary, cuesFor(vocabulary, random.chance(0.12) ? Face() : line.face, style),
                           line.words);
    });
}

std::vector<Example> scoredFlavorExamples(const Vocabulary& vocabulary, std::span<const FlavorLine> lines) {
    return mapped(lines, [&](const FlavorLine& line) {
        return lineExample(vocabulary, cuesFor(vocabulary, line.face, line.style), line.words);
    });
}

double tokensIn(std::span<const FlavorLine> lines) {
    double tokens = 0;
    for (const FlavorLine& line : lines) {
        tokens += static_cast<double>(line.words.size() + 1);
    }
    return tokens;
}

} // namespace triptych::cards
