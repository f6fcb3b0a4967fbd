#include "app/cli/card_options.h"
#include "app/cli/card_verbs.h"
#include "core/cards/completion/completer.h"
#include "core/cards/completion/evaluation.h"
#include "core/cards/formats/card_file.h"
#include "core/cards/formats/release_years.h"
#include "core/cards/formats/table_format.h"
#include "core/cards/formats/training_briefs.h"
#include "core/cards/games/games.h"
#include "core/cards/language/brief_tokens.h"
#include "core/cards/schema_inference.h"
#include "core/io/files.h"
#include "core/io/text.h"
#include "models/cards/lstm_card_model.h"
#include "models/cards/training.h"

#include <fmt/format.h>

#include <csignal>

namespace triptych::cli {
namespace {

using namespace cards;

struct TrainOptions : GameOptions {
    std::filesystem::path input;
    std::filesystem::path output;
    std::filesystem::path dates;
    std::filesystem::path briefs;
    std::string recipe = "studio";
    TrainingSettings settings;
    bool startsFromNothing = false;
    std::vector<std::pair<std::string, std::filesystem::path>> otherGames;
    std::size_t limit = 0;
    bool usesValidation = false;
    bool holdsRequests = false;
};

volatile std::sig_atomic_t wasInterrupted = 0;

/// Shows progress, and stops in good order on Ctrl+C.
Job interruptibleJob(const Reporter& reporter) {
    for (const int signal : {SIGINT, SIGTERM}) {
        std::signal(signal, [](int) { wasInterrupted = 1; });
    }
    const std::stop_source stop;
    return Job(stop.get_token(), [stop, shown = reporter.job()](double fraction, std::string_view step) {
        shown.progress(fraction, step);
        if (wasInterrupted != 0) {
            stop.request_stop();
        }
    });
}

bool suitsItsGame(const CardSet& set) {
    const auto isRecognized = [&](const Card& card) { return set.schema->rules->recognizes(card.front()); };
    return std::ranges::count_if(set.cards, isRecognized) * 10 >= std::ssize(set.cards) * 9;
}

/// A spreadsheet that is not of the default game's cards is taken as the designer's own game, and gets a schema file.
Import readCorpus(TrainOptions& options, Context& context) {
    if (options.namesGame() || !isSpreadsheet(options.input)) {
        return options.read(options.input, context);
    }
    const Table table = readSpreadsheet(options.input);
    const auto usual = options.schema(context.device);
    if (!std::ranges::all_of(guessMapping(*usual, table).keys, &std::string::empty) &&
        suitsItsGame(readCardFile(options.input, usual).set)) {
        return options.read(options.input, context);
    }
    const auto schemaFile = std::filesystem::path(options.output).replace_extension(".json");
    if (!exists(schemaFile)) {
        writeFileAtomically(schemaFile, inferSchema(table, options.output.stem().string()));
    }
    context.reporter.note(
        fmt::format("These are not {} cards, so {} describes their game. Read it over; pass it as --game from now on.",
                    usual->title, schemaFile.string()));
    return readCardFile(options.input, std::make_shared<Schema>(loadSchema(schemaFile.string())));
}

void train(TrainOptions& options, Context& context) {
    const Import import = readCorpus(options, context);
    Corpus corpus = corpusOf(import, context.reporter);
    if (options.limit > 0 && options.limit < corpus.training.size()) {
        Random(context.seed).shuffle(corpus.training);
        corpus.training.resize(options.limit);
    }
    requireEnoughCards(corpus, options.input);
    if (!options.dates.empty()) {
        addReleaseYears(options.dates, corpus.training);
    }
    if (!options.briefs.empty()) {
        context.reporter.note(
            fmt::format("{} training cards have a brief.", addBriefs(options.briefs, corpus.training)));
    }
    const std::size_t count = corpus.training.size();
    context.reporter.note(fmt::format("Training on {} cards; {} are held out to watch, and {} to test.", count,
                                      corpus.validation.size(), corpus.test.size()));
    options.settings.recipe = parseRecipe(options.recipe);
    options.settings.seed = context.seed;
    options.settings.device = context.device;
    if (options.settings.starter.empty() && !options.startsFromNothing) {
        options.settings.starter = usualStarter(corpus, options.settings);
    }
    for (const auto& [game, file] : options.otherGames) {
        const Import other = readCardFile(file, std::make_shared<Schema>(loadSchema(game)));
        options.settings.otherGames.push_back({other.set.schema, corpusOf(other, context.reporter)});
        requireEnoughCards(options.settings.otherGames.back().corpus, file);
    }

    EpochReport last;
    const auto onEpoch = [&](const EpochReport& report) {
        last = report;
        context.reporter.note(
            fmt::format("Epoch {}: loss {:.3f}, held-out perplexity {:.3f}, {:.0f} s of CPU time so far", report.epoch,
                        report.trainingLoss, report.validationPerplexity, report.cpuSeconds));
    };
    try {
        trainCardModel(import.set.schema, corpus, options.settings, options.output, onEpoch,
                       interruptibleJob(context.reporter));
    } catch (const Cancelled&) {
        throw Error({checkpointPathFor(options.output)},
                    "training was interrupted and saved here. Run the same command with --resume to go on");
    }

    Json json{{"file", options.output.string()},
              {"cards", count},
              {"epochs", last.epoch},
              {"validation_perplexity", rounded(last.validationPerplexity)},
              {"warnings", Json::array()}};
    if (count < kEnoughCards) {
        json["warnings"].push_back(warningOfFewCards(*loadCardModel(options.output, context.device), count));
        context.reporter.note("warning: " + json["warnings"][0].get<std::string>());
    }
    if (!options.briefs.empty() && !readsBriefs(loadCardModel(options.output, context.device)->language().vocabulary)) {
        json["warnings"].push_back(
            "No briefs were taught. That takes 1,000 of them, 10,000 cards of one game and the studio recipe.");
        context.reporter.note("warning: " + json["warnings"].back().get<std::string>());
    }
    context.reporter.result(json, "Wrote " + options.output.string());
}

/// For a reader to grade: each request's first draft, and its first result.
void completeRequests(TrainOptions& options, Context& context) {
    const Import import = options.read(options.input, context);
    refuseBadCards(import, context.reporter);
    const Schema& schema = *import.set.schema;
    const CardModel& model = options.modelFor(schema, context.device);
    Random seeds(context.seed);
    for (const Card& card : import.set.cards) {
        const std::uint64_t seed = seeds.next();
        Json json;
        std::string text;
        for (const auto& [key, isFiltered] : {std::pair("unfiltered", false), {"filtered", true}}) {
            const Face face =
                completeCard(model, {.given = card.front(), .seed = seed, .isFiltered = isFiltered}).front().face;
            json[key] = schema.rules->toJson(schema, face);
            text += fmt::format("{}: {}\n", key, join(schema.rules->postedLines(schema, face), "\n  "));
        }
        context.reporter.result(json, text);
    }
}

void evaluate(TrainOptions& options, Context& context) {
    const Import import = options.read(options.input, context);
    const CardModel& model = options.modelFor(*import.set.schema, context.device);
    const Corpus corpus = corpusOf(import, context.reporter);
    const auto limited = [&](std::span<const Face> faces, std::size_t most) {
        return faces.first(std::min(faces.size(), most > 0 ? most : faces.size()));
    };
    const auto unseen = limited(options.usesValidation ? corpus.validation : corpus.test, options.limit);
    if (unseen.empty()) {
        throw Error({options.input}, "there are too few cards: none falls in the held-out part");
    }

    Json json{{"recipe", recipeName(model.language().recipe)}, {"cards", unseen.size()}};
    std::string text = fmt::format("{} unseen cards", unseen.size());
    const auto addPerplexity = [&](const char* key, const char* title, double value) {
        json[key] = rounded(value);
        text += fmt::format("\n{:<58}{:.3f}", title, value);
    };
    const auto addShare = [&](const char* key, const char* title, const Share& share) {
        if (share.trials > 0) {
            json[key] = rounded(share.value(), 4);
            text += fmt::format("\n{:<58}{:.1f}% ({} of {})", title, 100 * share.value(), share.hits, share.trials);
        }
    };
    if (model.language().recipe != Recipe::Studio) {
        // The paper scores cards that it trained on, corrupted anew.
        std::vector<Face> seen = corpus.training;
        Random(context.seed).shuffle(seen);
        addPerplexity("paper_perplexity", "Paper's protocol: training cards, corrupted anew",
                      corruptedCardPerplexity(model, limited(seen, seen.size() / 10), context.seed));
        addPerplexity("corrupted_perplexity", "The same on unseen cards",
                      corruptedCardPerplexity(model, unseen, context.seed));
    } else if (!options.briefs.empty()) {
        if (!readsBriefs(model.language().vocabulary)) {
            throw Error({options.briefs}, "the model was taught no briefs, so there is nothing to score");
        }
        std::vector briefed(unseen.begin(), unseen.end());
        addBriefs(options.briefs, briefed);
        addPerplexity("perplexity", "Perplexity of a whole card, all fields blank", wholeCardPerplexity(model, unseen));
        addShare("briefs_recognized", "A brief picks its own card out of ten", scoreBriefs(model, briefed));
    } else {
        addPerplexity("perplexity", "Perplexity of a whole card, all fields blank", wholeCardPerplexity(model, unseen));
        constexpr int kDrafts = 200;
        addShare("copies_from_nothing", "First drafts from nothing that repeat a known text",
                 copiesFromNothing(model, kDrafts, context.seed));
        const CompletionScores scores = scoreCompletions(model, unseen, context.seed, context.reporter.job());
        addShare("mana_value_exact", "Cost blank: mana value exact", scores.manaValueExact);
        addShare("mana_value_within_1", "Cost blank: mana value within 1", scores.manaValueWithinOne);
        addShare("colors_exact", "Cost blank: colours exact", scores.colorsExact);
        addShare("given_fields_kept", "Given fields kept letter for letter", scores.givenFieldsKept);
        addShare("pass_checker", "Completions that pass the checker", scores.filtered.passChecker);
        addShare("pass_checker_unfiltered", "  The same before the filter", scores.unfiltered.passChecker);
        addShare("copied_texts", "Text blank: copies of a real text, of 15 words or more", scores.filtered.copiedTexts);
        addShare("copied_texts_unfiltered", "  The same before the filter", scores.unfiltered.copiedTexts);
        addShare("real_names", "Name blank: a real card's name", scores.filtered.realNames);
        addShare("real_names_unfiltered", "  The same before the filter", scores.unfiltered.realNames);
        constexpr std::size_t kRoleTrials = 30;
        const int trials = static_cast<int>(std::min(unseen.size(), kRoleTrials));
        for (const auto& [role, unasked, unfiltered, filtered] :
             scoreRoles(model, trials, context.seed, context.reporter.job())) {
            json["roles"][role] = {{"filtered", rounded(filtered.value())},
                                   {"unfiltered", rounded(unfiltered.value())},
                                   {"unasked", rounded(unasked.value())}};
            text += fmt::format("\n{:<58}{} of {}; {} before the filter, {} unasked", "Worded as " + role,
                                filtered.hits, trials, unfiltered.hits, unasked.hits);
        }
    }
    context.reporter.result(json, text);
}

} // namespace

void addCardTrainingVerbs(VerbGroup& group) {
    const auto options = std::make_shared<TrainOptions>();
    const std::string aboutInput = "Finished cards: any file that Triptych reads, or a folder of them";

    CLI::App& training = group.add("train", "Train a model that completes cards",
                                   [options](Context& context) { train(*options, context); });
    training.add_option("CARDS", options->input, aboutInput)->required();
    training
        .add_option("-o,--output", options->output, "The .safetensors file to write. A .checkpoint is kept beside it")
        ->required();
    options->addGameTo(training);
    training.add_option("--epochs", options->settings.epochs, "Passes over the cards (default: by their number)")
        ->check(CLI::Range(1, 10'000));
    training.add_option("--recipe", options->recipe, "Triptych's network, or one of Mystical Tutor's two")
        ->check(CLI::IsMember({"studio", "paper", "paper-standard"}))
        ->capture_default_str();
    training
        .add_option("--width", options->settings.width,
                    "LSTM cells in a layer (default: by the recipe and the number of cards)")
        ->check(CLI::Range(8, 2048));
    training.add_option("--layers", options->settings.layers, "LSTM layers (default: by the recipe)")
        ->check(CLI::Range(1, 8));
    training.add_option("--dropout", options->settings.dropout, "Longer training needs more (default: 0.1 or 0.25)")
        ->check(CLI::Range(0.0, 0.9));
    training.add_option("--threads", options->settings.threads, "CPU threads")
        ->check(CLI::Range(1, 256))
        ->capture_default_str();
    CLI::Option* starter =
        training
            .add_option("--start-from", options->settings.starter,
                        "A model of other games to start from (default: the bundled one, under 10,000 cards)")
            ->excludes("--width", "--layers");
    training.add_flag("--from-scratch", options->startsFromNothing, "Start from nothing")->excludes(starter);
    training.add_option("--with", options->otherGames, "Learn this game's cards too, to make a model to start from")
        ->type_name("GAME CARDS");
    training.add_option("--dates", options->dates,
                        "An MTGJSON atomic file with release dates, to teach the style of recent cards");
    training.add_option("--briefs", options->briefs, "A table with the columns card and brief, to teach briefs");
    training.add_option("--limit", options->limit, "Train on only so many of the cards, drawn by the seed");
    training.add_flag("--resume", options->settings.resumes, "Go on from the checkpoint");

    CLI::App& scoring =
        group.add("evaluate", "Score a model on the cards that its training held out", [options](Context& context) {
            (options->holdsRequests ? completeRequests : evaluate)(*options, context);
        });
    scoring.add_option("CARDS", options->input, aboutInput)->required();
    options->addGameTo(scoring);
    options->addModelTo(scoring);
    scoring.add_option("--limit", options->limit, "Score only so many cards");
    scoring.add_option("--briefs", options->briefs, "Score only how well this table's briefs are read");
    scoring.add_flag("--requests", options->holdsRequests,
                     "The cards are unfinished: print each one's first completion, before the filters and after");
    scoring.add_flag("--validation", options->usesValidation,
                     "Score the validation cards, and leave the test cards unseen");
}

} // namespace triptych::cli
