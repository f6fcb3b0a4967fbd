#include "app/cli/card_options.h"
#include "app/cli/card_verbs.h"
#include "core/cards/completion/intent.h"
#include "core/cards/formats/card_file.h"
#include "core/cards/themes/set_completion.h"
#include "core/cards/themes/theme_input.h"
#include "core/io/files.h"
#include "core/io/text.h"

#include <fmt/format.h>

namespace triptych::cli {
namespace {

using namespace cards;

struct CompleteOptions : GameOptions {
    Record fields;
    std::filesystem::path from;
    std::filesystem::path output;
    std::filesystem::path leanOn;
    CompletionRequest request;
};

Import readRequest(CompleteOptions& options, Context& context) {
    if (!options.from.empty()) {
        return options.read(options.from, context);
    }
    Import import{.set = {.schema = options.schema(context.device)}};
    for (const auto& [name, value] : options.fields) {
        if (keyForColumn(*import.set.schema, name).empty()) {
            throw CLI::ValidationError(fmt::format("{} has no field \"{}\"", import.set.schema->title, name));
        }
    }
    import.addCard(options.fields, {});
    for (const std::string& warning : import.warnings) {
        context.reporter.note("warning: " + warning);
    }
    return import;
}

void warnOfUnusedBrief(const CardModel& model, const Card& card, std::size_t index, const Reporter& reporter) {
    for (const Face& face : card.faces) {
        if (const std::string why = whyBriefIsUnused(model.language(), face); !why.empty()) {
            reporter.note(fmt::format("warning: card {}: {}", index + 1, why));
        }
    }
}

/// One card for each, all different from each other, saved as a set.
void completeAsSet(const CardModel& model, Import& import, CompleteOptions& options, Context& context) {
    if (!isWritableCardFile(options.output)) {
        throw CLI::ValidationError("--output", "name a card file, such as set.cardset. `card render` then draws it");
    }
    const Stopwatch stopwatch;
    const auto filled = completeSet(model, import.set, options.request, context.reporter.job());
    const double elapsed =
        rounded(stopwatch.elapsedMs() / static_cast<double>(std::max<std::size_t>(filled.size(), 1)));
    for (const std::string& shortfall : findShortfalls(model, import.set, filled)) {
        context.reporter.note("warning: " + shortfall);
    }
    for (const auto& [index, card, refusal] : filled) {
        if (refusal.empty()) {
            warnOfUnusedBrief(model, import.set.cards[index], index, context.reporter);
            import.set.cards[index] = card;
            printCompletion(model, card, {{"index", index}, {"rank", 0}, {"elapsed_ms", elapsed}}, context.reporter);
        } else if (!import.isBad(index)) {
            context.reporter.refuse(options.from, Error(fmt::format("card {}: {}", index + 1, refusal)));
        }
    }
    saveSet(import.set, options.output, context.reporter);
}

void complete(CompleteOptions& options, Context& context) {
    Import import = readRequest(options, context);
    const CardModel& model = options.modelFor(*import.set.schema, context.device);
    refuseBadCards(import, context.reporter);
    options.request.seed = context.seed;
    if (!options.output.empty()) {
        completeAsSet(model, import, options, context);
        return;
    }
    if (!options.leanOn.empty()) {
        options.request.set = std::make_shared<SetContext>(SetContext::of(options.read(options.leanOn, context).set));
        options.request.leansOnSet = true;
    } else if (hasThemes(import.set) || (!import.set.keywords.empty() && !options.request.keywords.empty())) {
        options.request.set = std::make_shared<SetContext>(SetContext::of(import.set));
    }
    std::vector seeds(import.set.cards.size(), context.seed);
    std::ranges::generate(seeds | std::views::drop(1),
                          [random = Random(context.seed)] mutable { return random.next(); });
    context.reporter.shareOut(seeds.size(), [&](std::size_t index, Reporter& reporter) {
        CompletionRequest request = options.request;
        request.seed = seeds[index];
        try {
            const Stopwatch stopwatch;
            const auto cards =
                import.isBad(index) ? std::vector<Card>() : completeFaces(model, import.set.cards[index], request);
            const double elapsed = stopwatch.elapsedMs();
            warnOfUnusedBrief(model, import.set.cards[index], index, reporter);
            for (std::size_t rank = 0; rank < cards.size(); ++rank) {
                printCompletion(model, cards[rank], {{"index", index}, {"rank", rank}, {"elapsed_ms", elapsed}},
                                reporter);
            }
        } catch (const Error& error) {
            reporter.refuse(options.from,
                            options.from.empty() ? error : Error(fmt::format("card {}: {}", index + 1, error.cause())));
        }
    });
}

void addFieldOptions(CLI::App& verb, const std::shared_ptr<CompleteOptions>& options, CLI::Option* from) {
    const std::string group = "Fields (leave one out to have it filled, or give \"\" for none)";
    for (const auto& [name, help] : std::initializer_list<std::pair<std::string, std::string>>{
             {"name", "The card's name"},
             {"cost", "As 2uu or {2}{U}{U}"},
             {"type", "A type line. \"Creature\" gets a creature type, and \"Artifact -\" asks for a subtype"},
             {"text", "Rules text, with \\n for a new line. End it with ... to have it continued"},
             {"power", ""},
             {"toughness", ""},
             {"loyalty", ""},
             {"rarity", "common, uncommon, rare or mythic"},
             {"role", "What the card is for: removal, sweeper, counterspell, card-draw, ramp, dual-land and others"},
             {"brief", "The same in your own words: \"a wall that punishes attackers\""},
             {"flavor", "Flavour text, which steers the rest"},
             {"colors", "Letters such as WU, or C for colourless"},
             {"mana-value", "The cost's total"}}) {
        const auto keep = [options, name](const std::string& value) {
            options->fields.emplace_back(name, replaceAll(value, "\\n", "\n"));
        };
        verb.add_option_function<std::string>("--" + name, keep, help)->group(group)->excludes(from);
    }
    const auto keepAny = [options](const std::vector<std::string>& pairs) {
        for (const std::string& pair : pairs) {
            if (!pair.contains('=')) {
                throw CLI::ValidationError("--field", "expected KEY=VALUE, not " + pair);
            }
            options->fields.emplace_back(pair.substr(0, pair.find('=')), pair.substr(pair.find('=') + 1));
        }
    };
    verb.add_option_function<std::vector<std::string>>("--field", keepAny, "Any field of any game, as KEY=VALUE")
        ->group(group)
        ->excludes(from);
}

} // namespace

void addCardCompletionVerbs(VerbGroup& group) {
    const auto options = std::make_shared<CompleteOptions>();
    CLI::App& verb = group.add(
        "complete", "Fill in a card's blank fields", [options](Context& context) { complete(*options, context); },
        [options] { return isOwnSet(options->from, options->output); });
    CLI::Option* from = verb.add_option("--from", options->from, "Complete every card of this file");
    CLI::Option* count = verb.add_option("--count", options->request.count, "How many different results for each card")
                             ->check(CLI::Range(1, 1000));
    verb.add_option("--wildness", options->request.wildness, "From 0, conventional, to 1, wild")
        ->check(CLI::Range(0.0, 1.0))
        ->capture_default_str();
    verb.add_option("--keyword", options->request.keywords, "A keyword that the rules text must use");
    CLI::Option* lean =
        verb.add_option("--lean-on", options->leanOn,
                        "Use this set's themes, favour its creature types, and avoid repeating its cards");
    verb.add_option("-o,--output", options->output, "Save the cards as one set, without near-duplicates")
        ->needs(from)
        ->excludes(count)
        ->excludes(lean);
    options->addGameTo(verb);
    options->addModelTo(verb);
    addFieldOptions(verb, options, from);
}

} // namespace triptych::cli
