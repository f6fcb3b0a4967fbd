#include "app/cli/card_options.h"
#include "app/cli/card_verbs.h"
#include "core/cards/game_rules.h"
#include "core/io/text.h"
#include "models/cards/word_training.h"

#include <fmt/format.h>

namespace triptych::cli {
namespace {

using namespace cards;

struct WordOptions : GameOptions {
    std::filesystem::path corpus;
    std::filesystem::path flavor;
    std::filesystem::path vectors;
    std::filesystem::path dictionary;
    std::filesystem::path output;
};

void trainWords(WordOptions& options, Context& context) {
    Import import = options.read(options.corpus, context);
    const Schema& schema = *import.set.schema;
    if (schema.rules->effects().empty()) {
        throw Error({options.corpus}, fmt::format("{} has no effects that a brief could ask for", schema.title));
    }
    std::map<std::string, std::string> flavors;
    for (const Card& card : options.read(options.flavor, context).set.cards) {
        flavors.try_emplace(card.front()[key::kName], card.front()[key::kFlavor]);
    }
    for (Card& card : import.set.cards) {
        card.front().fields[key::kFlavor] = flavors[card.front()[key::kName]];
    }
    WordSources sources{.corpus = corpusOf(import, context.reporter), .vectors = options.vectors};
    for (const std::string& word : splitWords(readTextFile(options.dictionary))) {
        if (word == toLower(word) && !word.ends_with("'s")) {
            sources.dictionary.insert(word);
        }
    }
    requireEnoughCards(sources.corpus, options.corpus);
    if (sources.dictionary.empty()) {
        throw Error({options.dictionary}, "expected a list of words in lower case");
    }

    Json json{{"file", options.output.string()}};
    std::string text = "On validation cards, how often the likeliest is right, and how often the commonest:";
    for (const auto& [prose, key, right, baseline] :
         trainWordSense(schema, sources, context.seed, options.output, context.reporter.job())) {
        json[prose][key] = {{"right", rounded(right)}, {"baseline", rounded(baseline)}};
        text +=
            fmt::format("\n{:<32}{:.1f}%  {:.1f}%", fmt::format("{} from {}", key, prose), 100 * right, 100 * baseline);
    }
    context.reporter.result(json, text);
}

} // namespace

void addCardWordVerbs(VerbGroup& group) {
    const auto options = std::make_shared<WordOptions>();
    CLI::App& verb = group.add("train-words", "Learn what names, flavour text and briefs say about a card",
                               [options](Context& context) { trainWords(*options, context); });
    verb.add_option("CARDS", options->corpus, "Finished cards")->required();
    verb.add_option("--flavour", options->flavor, "Cards with a name and flavour text")->required();
    verb.add_option("--vectors", options->vectors, "A word and its vector on each line")->required();
    verb.add_option("--dictionary", options->dictionary, "A list of words, such as /usr/share/dict/words")->required();
    verb.add_option("-o,--output", options->output, "The .safetensors file to write")->required();
}

} // namespace triptych::cli
