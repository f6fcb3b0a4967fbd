#include "app/cli/card_options.h"
#include "app/cli/card_verbs.h"
#include "core/cards/games/games.h"
#include "core/cards/magic/judge/judge_training.h"
#include "core/io/text.h"
#include "core/io/unpacking_stream.h"
#include "models/cards/lstm_card_model.h"

#include <fmt/format.h>

namespace triptych::cli {
namespace {

using namespace cards;

struct JudgeOptions : GameOptions {
    std::filesystem::path corpus;
    std::filesystem::path winRates;
    std::filesystem::path dictionary;
    std::filesystem::path output;
    bool scoresTest = false;
};

/// A card reader takes only a game's fields, so the set and the win rate are read beside it, line by line.
std::vector<DraftedSet> readWinRates(JudgeOptions& options, Context& context) {
    const std::filesystem::path& file = options.winRates;
    const Import import = options.read(file, context);
    std::vector<DraftedSet> sets;
    UnpackingStream input(file);
    std::size_t card = 0;
    int number = 0;
    for (std::string line; std::getline(input, line);) {
        const Place place{file, ++number};
        if (trim(line).empty()) {
            continue;
        }
        const Json json = parseJson(line, place);
        if (!json.is_object() || !json.value("set", Json()).is_string() ||
            !json.value("win_rate", Json()).is_number() || card >= import.set.cards.size() || import.isBad(card)) {
            throw Error(place, R"(expected one card with a "set" and a "win_rate")");
        }
        if (sets.empty() || sets.back().code != json["set"].get<std::string>()) {
            sets.push_back({json["set"].get<std::string>()});
        }
        sets.back().faces.push_back(import.set.cards[card++].front());
        sets.back().winRates.push_back(json["win_rate"].get<double>());
    }
    if (sets.size() < JudgeSources::kFewestSets) {
        throw Error({file}, fmt::format("{} sets are too few: it takes {}", sets.size(), JudgeSources::kFewestSets));
    }
    return sets;
}

void report(const JudgeScores& scores, Reporter& reporter) {
    Json json;
    std::string text = "Spearman within a set: the judge, ridge regression, rarity alone";
    JudgeScores::OfSet mean{"mean"};
    const auto addSet = [&](const JudgeScores::OfSet& set) {
        json["spearman"][set.code] = {
            {"judge", rounded(set.judge)}, {"ridge", rounded(set.ridge)}, {"rarity", rounded(set.rarity)}};
        text += fmt::format("\n  {:<6}{:.3f}  {:.3f}  {:.3f}", set.code, set.judge, set.ridge, set.rarity);
    };
    for (const JudgeScores::OfSet& set : scores.sets) {
        addSet(set);
        const auto count = static_cast<double>(scores.sets.size());
        mean = {mean.code, mean.judge + (set.judge / count), mean.ridge + (set.ridge / count),
                mean.rarity + (set.rarity / count)};
    }
    addSet(mean);
    for (const auto& [key, title, share] : std::initializer_list<std::tuple<const char*, const char*, Share>>{
             {"within_interval", "Strength within its interval", scores.withinInterval},
             {"any_alarm", "Real cards with any alarm", scores.anyAlarm},
             {"problems", "  A problem", scores.problems},
             {"strong", "  Strong", scores.calledStrong},
             {"weak", "  Weak", scores.calledWeak},
             {"off_colour", "  Off colour", scores.calledOffColor},
             {"cheaper_caught", "Three mana cheaper: called strong", scores.cheaperCaught},
             {"cheaper_caught_by_size", "  The same by type, size and length alone", scores.cheaperCaughtBySize},
             {"dearer_caught", "Four mana dearer: called weak", scores.dearerCaught},
             {"dearer_caught_by_size", "  The same by type, size and length alone", scores.dearerCaughtBySize},
             {"moved_caught", "In a wrong colour: named, with the right one", scores.movedCaught},
             {"kind_from_name", "Kind of card, from its name", scores.kindFromName},
             {"commonest_kind", "  The same by always saying creature", scores.commonestKind}}) {
        json[key] = rounded(share.value(), 4);
        text += fmt::format("\n{:<48}{:.1f}% ({} of {})", title, 100 * share.value(), share.hits, share.trials);
    }
    reporter.result(json, text);
}

void trainJudge(JudgeOptions& options, Context& context) {
    const auto schema = options.schema(context.device);
    const CardModel& model = options.modelFor(*schema, context.device);
    if (!hasJudge(*schema) || model.language().recipe != Recipe::Studio) {
        throw Error({options.modelFileFor(*schema)}, "only a studio model of Magic can have a judge");
    }
    JudgeSources sources{.sets = readWinRates(options, context)};
    sources.dictionary.insert_range(splitWords(readTextFile(options.dictionary)));
    sources.corpus = corpusOf(options.read(options.corpus, context), context.reporter);
    if (sources.corpus.validation.empty() || sources.corpus.test.empty()) {
        throw Error({options.corpus}, "there are too few cards: none falls in the held-out parts");
    }
    const auto [judge, scores] = trainMagicJudge(model, sources, options.scoresTest, context.reporter.job());
    saveWithJudge(options.modelFileFor(*schema), *judge, options.output);
    report(scores, context.reporter);
}

} // namespace

void addCardJudgeVerbs(VerbGroup& group) {
    const auto options = std::make_shared<JudgeOptions>();
    CLI::App& verb = group.add("train-judge", "Teach a card model to judge strength, balance, colours and names",
                               [options](Context& context) { trainJudge(*options, context); });
    verb.add_option("CARDS", options->corpus, "The cards that the model was trained on")->required();
    verb.add_option("--win-rates", options->winRates,
                    R"(JSON lines of cards with "set" and "win_rate", the oldest set first)")
        ->required();
    verb.add_option("--dictionary", options->dictionary, "A list of words, such as /usr/share/dict/words")->required();
    verb.add_option("-o,--output", options->output, "The .safetensors file to write: the model with its judge")
        ->required();
    verb.add_flag("--test", options->scoresTest,
                  "Score the test cards and the last three sets, in place of the validation ones");
    options->addModelTo(verb);
}

} // namespace triptych::cli
