#include "app/cli/card_options.h"
#include "app/cli/card_verbs.h"
#include "core/cards/flavor/flavor_writer.h"
#include "core/cards/themes/cycle.h"
#include "core/cards/themes/kin.h"
#include "core/io/text.h"
#include "models/cards/flavor_file.h"

#include <fmt/format.h>

namespace triptych::cli {
namespace {

using namespace cards;

struct VariationOptions : GameOptions {
    std::filesystem::path input;
    std::filesystem::path output;
    std::filesystem::path flavorModel = defaultFlavorModelPath();
    std::string card;
    int count = 0;
    double wildness = kDefaultWildness;
};

/// By its name or its place. A file of one card needs neither.
std::size_t findCard(const CardSet& set, const VariationOptions& options) {
    const std::string wanted = toLower(options.card);
    const auto named = std::ranges::find_if(set.cards, [&](const Card& card) {
        return !wanted.empty() && (toLower(card.front()[key::kName]) == wanted || toLower(card.name()) == wanted);
    });
    if (named != set.cards.end()) {
        return named - set.cards.begin();
    }
    const int place = parseInteger(wanted).value_or(wanted.empty() && set.cards.size() == 1 ? 1 : 0);
    if (place < 1 || place > std::ssize(set.cards)) {
        throw Error({options.input},
                    fmt::format("{}: give --card a name, or a place from 1 to {}",
                                wanted.empty() ? "say which card" : "no card is called \"" + options.card + '"',
                                set.cards.size()));
    }
    return place - 1;
}

using Variation = std::vector<Face> (*)(const CardModel&, const Face&, CompletionRequest, const Job&);

void vary(VariationOptions& options, Context& context, Variation variation) {
    constexpr int kUsualCount = 4;
    CardSet set = options.read(options.input, context).set;
    const std::size_t index = findCard(set, options);
    const CardModel& model = options.modelFor(*set.schema, context.device);
    const CompletionRequest request{.count = options.count > 0 ? options.count : kUsualCount,
                                    .seed = context.seed,
                                    .wildness = options.wildness,
                                    .set = std::make_shared<SetContext>(SetContext::of(set))};
    const Stopwatch stopwatch;
    const std::vector<Face> faces =
        aboutFile(options.input, [&] { return variation(model, set.cards[index].front(), request, {}); });
    const double elapsed = rounded(stopwatch.elapsedMs());
    for (std::size_t rank = 0; rank < faces.size(); ++rank) {
        const Card& card = *set.cards.insert(set.cards.begin() + static_cast<std::ptrdiff_t>(index + 1 + rank),
                                             Card{.faces = {faces[rank]}});
        printCompletion(model, card, {{"index", index}, {"rank", rank}, {"elapsed_ms", elapsed}}, context.reporter);
    }
    if (!options.output.empty()) {
        saveSet(set, options.output, context.reporter);
    }
}

void flavor(VariationOptions& options, Context& context) {
    CardSet set = options.read(options.input, context).set;
    const auto model = loadFlavorModel(options.flavorModel);
    const auto print = [&](std::size_t index, std::size_t rank, const std::string& text) {
        const std::string name = nameOfSide(set, index, 0);
        context.reporter.result({{"index", index}, {"rank", rank}, {"name", name}, {"flavorText", text}},
                                name + ": " + replaceAll(text, "\n", " "));
    };
    if (!options.card.empty() || options.count > 0) {
        const std::size_t index = findCard(set, options);
        const FlavorRequest request{set.cards[index].front(), set.world, std::max(options.count, 1), context.seed};
        const std::vector<FlavorOffer> offers = writeFlavor(*model, *set.schema->rules, request);
        for (std::size_t rank = 0; rank < offers.size(); ++rank) {
            print(index, rank, offers[rank].text);
        }
        Face& face = set.cards[index].front();
        if (!offers.empty() && (face[key::kFlavor].empty() || face.generated.contains(key::kFlavor))) {
            giveFlavor(face, offers.front().text);
        } else if (!options.output.empty() && !offers.empty()) {
            context.reporter.note("warning: the card keeps its own flavour text");
        }
    } else {
        std::vector<std::size_t> places(set.cards.size());
        std::ranges::generate(places, [place = std::size_t{0}] mutable { return place++; });
        for (auto& [index, card] : flavorCards(*model, set, places, context.seed, context.reporter.job())) {
            print(index, 0, card.front()[key::kFlavor]);
            set.cards[index] = std::move(card);
        }
    }
    if (!options.output.empty()) {
        saveSet(set, options.output, context.reporter);
    }
}

} // namespace

void addCardVariationVerbs(VerbGroup& group) {
    const auto options = std::make_shared<VariationOptions>();
    const auto add = [&](const char* name, const char* summary, const char* aboutCard, Action action) -> CLI::App& {
        CLI::App& verb = group.add(name, summary, std::move(action),
                                   [options] { return isOwnSet(options->input, options->output); });
        verb.add_option("SET", options->input, "Any card file")->required();
        verb.add_option("--card", options->card, aboutCard);
        verb.add_option("-o,--output", options->output, "Save the set with what was written");
        options->addGameTo(verb);
        return verb;
    };
    const char* original = "The card to start from: its name, or its place in the set from 1";
    CLI::App& like = add("like", "Write more cards like one", original,
                         [options](Context& context) { vary(*options, context, writeMoreLike); });
    like.add_option("--count", options->count, "How many (default 4)")->check(CLI::Range(1, 100));
    CLI::App& cycle = add("cycle", "Write a card's cycle across the five colours", original,
                          [options](Context& context) { vary(*options, context, writeCycle); });
    for (CLI::App* verb : {&like, &cycle}) {
        verb->add_option("--wildness", options->wildness, "From 0, conventional, to 1, wild")
            ->check(CLI::Range(0.0, 1.0))
            ->capture_default_str();
        options->addModelTo(*verb);
    }
    CLI::App& lines = add("flavor", "Write flavour text for each card that has none of yours",
                          "Only this card: its name, or its place in the set from 1",
                          [options](Context& context) { flavor(*options, context); });
    lines.add_option("--count", options->count, "How many lines to offer for that card")->check(CLI::Range(1, 20));
    lines.add_option("--model", options->flavorModel, "Weights to use in place of the bundled flavour model");
}

} // namespace triptych::cli
