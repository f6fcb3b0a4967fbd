#include "models/cards/word_training.h"

#include "core/cards/language/word_forms.h"
#include "core/cards/sense/invented_briefs.h"
#include "core/common/mapped.h"
#include "core/io/text.h"
#include "core/io/unpacking_stream.h"
#include "models/cards/word_reader.h"
#include "models/common/device.h"

#include <fmt/format.h>
#include <torch/optim/adamw.h>

#include <algorithm>
#include <ranges>

namespace triptych::cards {
namespace {

constexpr std::int64_t kVectorWidth = 120;

/// Of the words that are `wanted`, and of the dictionary's. Any other form of a word goes by that word.
std::map<std::string, torch::Tensor> readVectors(const WordSources& sources, const std::set<std::string>& wanted) {
    std::map<std::string, torch::Tensor> vectors;
    UnpackingStream input(sources.vectors);
    std::int64_t width = 0;
    int number = 0;
    for (std::string line; std::getline(input, line);) {
        const Place place{sources.vectors, ++number};
        const std::string word = line.substr(0, line.find_first_of(" \t"));
        const auto isListed = [&](const std::string& form) { return sources.dictionary.contains(form); };
        if (!wanted.contains(word) && (!isListed(word) || std::ranges::count_if(formsOf(word), isListed) > 1)) {
            continue;
        }
        const auto values = mapped(splitWords(line.substr(word.size())), [&](const std::string& text) {
            const auto value = parseNumber(text);
            return value ? static_cast<float>(*value) : throw Error(place, fmt::format("\"{}\" is not a number", text));
        });
        width = width == 0 ? std::ssize(values) : width;
        if (std::ssize(values) != width || width == 0) {
            throw Error(place, "expected a word and as many numbers as the other words have");
        }
        vectors.try_emplace(word, torch::tensor(values));
    }
    if (vectors.empty()) {
        throw Error({sources.vectors}, "none of its words is in the dictionary");
    }
    return vectors;
}

/// Keeps the directions in which words differ most, half evened out, and gives every word one length.
void takeVectors(const std::map<std::string, torch::Tensor>& vectors, LearnedWordSense& sense) {
    sense.lexicon = Lexicon(mapped(vectors, [](const auto& entry) { return entry.first; }));
    const auto unit = [](const torch::Tensor& rows) { return rows / (rows.norm(2, 1, true) + 1e-9); };
    torch::Tensor all = unit(torch::stack(mapped(vectors, [](const auto& entry) { return entry.second; })));
    all -= all.mean(0);
    const auto [variances, directions] = torch::linalg_eigh(all.t().mm(all));
    const std::int64_t first = std::max<std::int64_t>(all.size(1) - kVectorWidth, 0);
    const torch::Tensor words =
        all.mm(directions.slice(1, first) * variances.slice(0, first).clamp_min(1e-6).pow(-0.25));
    const torch::Tensor marks = torch::randn({Lexicon::Marks, words.size(1)});
    marks[Lexicon::Padding].zero_();
    sense.vectors =
        (unit(torch::cat({marks, words})) * LearnedWordSense::kVectorLength).round().clamp(-127, 127).to(torch::kInt8);
}

struct Course {
    std::vector<Lesson> lessons;
    int epochs = 0;
    double dropout = 0;
};

std::vector<Trait> commonTraits(std::span<const Lesson> lessons) {
    constexpr int kFewestUses = 15;
    std::map<Trait, int> counts;
    for (const Lesson& lesson : lessons) {
        for (const Trait& trait : lesson.traits) {
            ++counts[trait];
        }
    }
    std::erase_if(counts, [](const auto& count) { return count.second < kFewestUses; });
    return mapped(counts, [](const auto& count) { return count.first; });
}

/// [lessons, traits], with 1 where a lesson has a trait.
torch::Tensor answersOf(std::span<const Lesson> lessons, const std::vector<Trait>& traits) {
    torch::Tensor answers = torch::zeros({std::ssize(lessons), std::ssize(traits)});
    auto answer = answers.accessor<float, 2>();
    for (std::int64_t lesson = 0; lesson < std::ssize(lessons); ++lesson) {
        for (const Trait& trait : lessons[lesson].traits) {
            if (const auto found = std::ranges::equal_range(traits, trait); !found.empty()) {
                answer[lesson][found.begin() - traits.begin()] = 1;
            }
        }
    }
    return answers;
}

std::shared_ptr<WordReader> teach(const LearnedWordSense& sense, Course course, std::string_view title, Random& random,
                                  const Job& job) {
    constexpr std::size_t kBatch = 64;
    constexpr double kPeakRate = 3e-3;
    auto& [lessons, epochs, dropout] = course;
    auto reader = std::make_shared<WordReader>(commonTraits(lessons), sense.vectors.size(1));
    if (reader->traits().empty()) {
        throw Error(fmt::format("there are too few {} to learn from", title));
    }
    // Texts of like length share a batch, since each is padded to the longest.
    random.shuffle(lessons);
    std::ranges::stable_sort(lessons, {}, [](const Lesson& lesson) { return std::ranges::count(lesson.text, ' '); });
    const auto texts = mapped(lessons, [&](const Lesson& lesson) { return sense.lexicon.rowsOf(lesson.text); });
    const torch::Tensor answers = answersOf(lessons, reader->traits());
    reader->expect(answers.mean(0));

    torch::optim::AdamW optimizer(reader->parameters(),
                                  torch::optim::AdamWOptions(kPeakRate).betas({0.9, 0.99}).weight_decay(0.03));
    std::vector<std::size_t> starts;
    for (std::size_t start = 0; start < lessons.size() * epochs; start += kBatch) {
        starts.push_back(start % lessons.size());
    }
    random.shuffle(starts);
    for (double step = 0; const std::size_t start : starts) {
        const double progress = step++ / static_cast<double>(starts.size());
        job.progress(progress, fmt::format("learning from {}", title));
        optimizer.param_groups().front().options().set_lr(kPeakRate * std::min(step / 30, 1 - progress));
        const auto batch = std::span(texts).subspan(start, std::min(kBatch, texts.size() - start));
        optimizer.zero_grad();
        const torch::Tensor wanted = answers.narrow(0, static_cast<std::int64_t>(start), std::ssize(batch));
        (torch::binary_cross_entropy_with_logits(reader->forward(sense.vectors, batch, dropout), wanted) *
         answers.size(1))
            .backward();
        optimizer.step();
    }
    return reader;
}

std::vector<Lesson> lessonsOf(const Schema& schema, std::span<const Face> faces, const std::string& key) {
    std::vector<Lesson> lessons;
    for (const Face& face : faces) {
        if (!face[key].empty()) {
            lessons.push_back({face[key], traitsOf(schema, face)});
        }
    }
    return lessons;
}

void score(const WordSense& sense, Prose prose, const std::string& title, std::span<const Lesson> lessons,
           std::vector<WordScore>& scores) {
    const auto all = sense.read(prose, mapped(lessons, &Lesson::text));
    struct Tally {
        double cards = 0;
        double right = 0;
        double baseline = 0;
    };
    std::map<std::string, Tally> tallies;
    for (std::size_t index = 0; index < lessons.size(); ++index) {
        const std::vector<Trait>& traits = lessons[index].traits;
        for (const std::string& key : std::ranges::to<std::set>(mapped(traits, &Trait::key))) {
            const auto rivals =
                std::ranges::equal_range(all[index], key, {}, [](const Association& each) { return each.trait->key; });
            const auto isRight = [&](double Association::* chance) {
                return !rivals.empty() &&
                       std::ranges::binary_search(traits, *std::ranges::max(rivals, {}, chance).trait);
            };
            Tally& tally = tallies[key];
            ++tally.cards;
            tally.right += isRight(&Association::chance) ? 1 : 0;
            tally.baseline += isRight(&Association::usualChance) ? 1 : 0;
        }
    }
    for (const auto& [key, tally] : tallies) {
        scores.push_back({title, key, tally.right / tally.cards, tally.baseline / tally.cards});
    }
}

} // namespace

std::vector<WordScore> trainWordSense(const Schema& schema, const WordSources& sources, std::uint64_t seed,
                                      const std::filesystem::path& output, const Job& job) {
    useCpuThreads(1);
    torch::manual_seed(seed);
    Random random(seed);
    Course names{lessonsOf(schema, sources.corpus.training, key::kName), 10, 0.15};
    Course flavor{lessonsOf(schema, sources.corpus.training, key::kFlavor), 4, 0.2};

    std::set<std::string> wanted{",", "'s"};
    std::vector<std::string> nouns;
    for (const Lesson& lesson : names.lessons) {
        const std::vector<std::string> words = plainWordsOf(lesson.text);
        for (const std::string& word :
             words | std::views::filter([&](const auto& each) { return sources.dictionary.contains(each); })) {
            wanted.insert(word);
        }
        for (const Trait& trait :
             lesson.traits | std::views::filter([](const Trait& each) { return each.key == key::kSubtypes; })) {
            nouns.push_back(words.size() == 2 && random.chance(0.5) ? words.back() : toLower(trait.value));
        }
    }
    const std::vector<std::string> otherWords(sources.dictionary.begin(), sources.dictionary.end());
    const std::array<std::string, 1> plain{"card"};
    std::set<std::string> cueWords;
    Course briefs{inventBriefs(schema, nouns, otherWords, names.lessons.size() * 12, random), 1, 0.03};
    for (const Lesson& lesson : inventBriefs(schema, plain, plain, names.lessons.size() * 2, random)) {
        const std::vector<std::string> words = plainWordsOf(lesson.text);
        cueWords.insert(words.begin(), words.end());
    }

    LearnedWordSense sense;
    job.progress(0, "reading the vectors");
    wanted.insert(cueWords.begin(), cueWords.end());
    auto vectors = readVectors(sources, wanted);
    for (const std::string& jargon : cueWords) { // "Trampler" has no vector, but any will do to learn it by.
        vectors.try_emplace(jargon, torch::randn_like(vectors.begin()->second));
    }
    takeVectors(vectors, sense);
    sense.readers = {teach(sense, std::move(names), "names", random, job),
                     teach(sense, std::move(flavor), "flavour texts", random, job),
                     teach(sense, std::move(briefs), "briefs", random, job)};
    saveWeights(output, kWordSenseFormat, sense.pack());

    std::vector<WordScore> scores;
    score(sense, Prose::Name, key::kName, lessonsOf(schema, sources.corpus.validation, key::kName), scores);
    score(sense, Prose::Flavor, key::kFlavor, lessonsOf(schema, sources.corpus.validation, key::kFlavor), scores);
    return scores;
}

} // namespace triptych::cards
