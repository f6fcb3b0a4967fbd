#include "app/cli/card_options.h"
#include "app/cli/card_verbs.h"
#include "core/cards/flavor/flavor_scores.h"
#include "core/io/text.h"
#include "models/cards/flavor_file.h"
#include "models/cards/flavor_training.h"

#include <fmt/format.h>

namespace triptych::cli {
namespace {

using namespace cards;

struct FlavorOptions : GameOptions {
    std::filesystem::path lines;
    std::vector<std::filesystem::path> cards;
    std::filesystem::path dictionary;
    std::filesystem::path output;
    std::filesystem::path scored;
    FlavorSettings settings;
    bool scoresTest = false;
};

FlavorCorpus readCorpus(FlavorOptions& options, Context& context) {
    const std::set<std::string> dictionary(std::from_range, splitWords(readTextFile(options.dictionary)));
    const CardSet lines = options.read(options.lines, context).set;
    std::vector<Card> cards;
    for (const std::filesystem::path& file : options.cards) {
        cards.append_range(options.read(file, context).set.cards);
    }
    return aboutFile(options.lines,
                     [&] { return makeFlavorCorpus(*lines.schema->rules, lines.cards, cards, dictionary); });
}

void trainFlavor(FlavorOptions& options, Context& context) {
    const FlavorCorpus corpus = readCorpus(options, context);
    if (options.scored.empty()) {
        context.reporter.note(fmt::format(
            "Training on {} lines of {:.0f} tokens; {} are held out to watch, and {} to test.", corpus.training.size(),
            tokensIn(corpus.training), corpus.validation.size(), corpus.test.size()));
        options.settings.seed = context.seed;
        options.settings.device = context.device;
        const auto onEpoch = [&](const EpochReport& report) {
            context.reporter.note(fmt::format("Epoch {}: loss {:.3f}, held-out perplexity {:.1f}, {:.0f} s of CPU time",
                                              report.epoch, report.trainingLoss, report.validationPerplexity,
                                              report.cpuSeconds));
        };
        trainFlavorModel(corpus, options.settings, options.output, onEpoch, context.reporter.job());
    }
    const auto model = loadFlavorModel(options.scored.empty() ? options.output : options.scored);
    const auto& lines = options.scoresTest ? corpus.test : corpus.validation;
    if (lines.empty()) {
        throw Error({options.lines}, "there are too few lines to score: none falls in the held-out part");
    }
    const auto [perplexity, withoutCard, trigrams, drafts, offers] =
        scoreFlavor(*model, corpus, lines, context.seed, context.reporter.job());
    context.reporter.result(
        {{"lines", lines.size()},
         {"perplexity", rounded(perplexity)},
         {"perplexity_without_card", rounded(withoutCard)},
         {"trigram_perplexity", rounded(trigrams)},
         {"near_copies_unfiltered", rounded(drafts.value(), 4)},
         {"near_copies", rounded(offers.value(), 4)}},
        fmt::format("Perplexity on {} unseen lines: {:.1f}; {:.1f} without their cards; {:.1f} for a trigram model\n"
                    "Near copies of a real line: {} of {} drafts, and {} of {} lines offered",
                    lines.size(), perplexity, withoutCard, trigrams, drafts.hits, drafts.trials, offers.hits,
                    offers.trials));
}

} // namespace

void addCardFlavorTrainingVerb(VerbGroup& group) {
    const auto options = std::make_shared<FlavorOptions>();
    CLI::App& verb = group.add("train-flavor", "Train a model that writes flavour text, and score it",
                               [options](Context& context) { trainFlavor(*options, context); });
    verb.add_option("LINES", options->lines, "A card file, or a folder of them, with names and flavour text")
        ->required();
    verb.add_option("--cards", options->cards, "Files with the types and colours of those cards, if LINES lacks them");
    verb.add_option("--dictionary", options->dictionary, "A list of words, such as /usr/share/dict/words")->required();
    CLI::Option_group* model = verb.add_option_group("Model");
    model->add_option("-o,--output", options->output, "The .safetensors file to write");
    model->add_option("--score", options->scored, "Only score this model, which was trained on the same files");
    model->require_option(1);
    verb.add_option("--epochs", options->settings.epochs, "Passes over the lines")
        ->check(CLI::Range(1, 1000))
        ->capture_default_str();
    verb.add_flag("--test", options->scoresTest, "Score the test lines, in place of the validation ones");
    options->addGameTo(verb);
}

} // namespace triptych::cli
