#include "app/cli/card_options.h"
#include "app/cli/card_verbs.h"
#include "core/cards/magic/colors.h"
#include "core/cards/themes/mechanic.h"
#include "core/cards/themes/theme_input.h"
#include "core/io/text.h"

#include <fmt/format.h>

namespace triptych::cli {
namespace {

using namespace cards;

struct ThemeOptions : GameOptions {
    std::filesystem::path input;
    std::filesystem::path output;
    std::string keyword;
    std::optional<std::string> reminder;
    std::optional<int> share;
    std::optional<std::string> types;
    std::optional<std::string> colors;
    std::vector<std::string> briefs;
    std::vector<std::string> pairKeywords;
    World world;
    std::vector<std::string> removed;
};

void editKeyword(CardSet& set, const ThemeOptions& options) {
    auto keyword =
        std::ranges::find(set.keywords, toLower(options.keyword), [](const Keyword& one) { return toLower(one.name); });
    if (keyword == set.keywords.end() && !options.reminder) {
        throw Error(fmt::format("the set has no keyword \"{}\": give its --reminder to add it", options.keyword));
    }
    if (keyword == set.keywords.end()) {
        keyword = set.keywords.insert(keyword, {options.keyword});
    }
    keyword->reminder = options.reminder.value_or(keyword->reminder);
    keyword->share = options.share.value_or(keyword->share);
    keyword->types = options.types ? parseTypes(*options.types) : keyword->types;
    keyword->colors = options.colors ? parseColors(*options.colors) : keyword->colors;
}

void editArchetypes(CardSet& set, std::span<const std::string> settings, std::string Archetype::* part) {
    for (const std::string& setting : settings) {
        const std::size_t sign = setting.find('=');
        if (sign == std::string::npos) {
            throw CLI::ValidationError(
                fmt::format("\"{}\" should start with a pair of colours and =, as in WU=", setting));
        }
        set.archetypes[parsePair(*set.schema, setting.substr(0, sign))].*part = trim(setting.substr(sign + 1));
    }
    std::erase_if(set.archetypes, [](const auto& pair) { return pair.second == Archetype(); });
}

void edit(CardSet& set, const ThemeOptions& options) {
    auto& [places, factions, people] = set.world;
    for (const std::string& name : options.removed) {
        const auto isIt = [&](const Keyword& keyword) { return keyword.name == name; };
        if (std::erase(places, name) + std::erase(factions, name) + std::erase(people, name) +
                std::erase_if(set.keywords, isIt) ==
            0) {
            throw Error(fmt::format("the set has no keyword, place, faction or person \"{}\"", name));
        }
    }
    if (!options.keyword.empty()) {
        editKeyword(set, options);
    }
    editArchetypes(set, options.briefs, &Archetype::brief);
    editArchetypes(set, options.pairKeywords, &Archetype::keyword);
    addNames(places, options.world.places);
    addNames(factions, options.world.factions);
    addNames(people, options.world.people);
}

void report(const CardSet& set, ThemeOptions& options, Context& context) {
    const Reporter& reporter = context.reporter;
    const SetContext cards = SetContext::of(set);
    for (const Keyword& keyword : set.keywords) {
        const Mechanic mechanic(options.modelFor(*set.schema, context.device), cards, keyword);
        reporter.result({{"kind", "keyword"},
                         {"name", keyword.name},
                         {"reminder", keyword.reminder},
                         {"share", keyword.share},
                         {"cards", mechanic.exampleCount()},
                         {"types", mechanic.types()},
                         {"colors", mechanic.colors()}},
                        fmt::format("{}: on {} of {} cards, with a share of {}%. For {} of {}", keyword.name,
                                    mechanic.exampleCount(), set.cards.size(), keyword.share,
                                    mechanic.types().empty() ? "cards" : join(mechanic.types(), ", "),
                                    mechanic.colors().empty() ? "any colour" : describeColors(mechanic.colors())));
    }
    for (const auto& [pair, archetype] : set.archetypes) {
        const auto& [brief, keyword] = archetype;
        reporter.result({{"kind", "archetype"}, {"colors", pair}, {"brief", brief}, {"keyword", keyword}},
                        fmt::format("{}: {}{}{}", pair, brief, brief.empty() || keyword.empty() ? "" : "; ", keyword));
    }
    const auto& [places, factions, people] = set.world;
    std::vector<std::string> lines;
    for (const auto& [title, names] : {std::pair{"Places", &places}, {"Factions", &factions}, {"People", &people}}) {
        lines.push_back(fmt::format("{}: {}", title, names->empty() ? "none" : join(*names, "; ")));
    }
    reporter.result({{"kind", "world"}, {"places", places}, {"factions", factions}, {"people", people}},
                    join(lines, "\n"));
}

void themes(ThemeOptions& options, Context& context) {
    CardSet set = options.read(options.input, context).set;
    if (!options.output.empty()) {
        aboutFile(options.input, [&] { edit(set, options); });
        saveSet(set, options.output, context.reporter);
    }
    report(set, options, context);
}

} // namespace

void addCardThemeVerb(VerbGroup& group) {
    const auto options = std::make_shared<ThemeOptions>();
    CLI::App& verb = group.add(
        "themes", "Show or change a set's mechanics, archetypes, places, factions and people",
        [options](Context& context) { themes(*options, context); },
        [options] { return isOwnSet(options->input, options->output); });
    verb.add_option("SET", options->input)->required();
    CLI::Option* output = verb.add_option("-o,--output", options->output, "The .cardset to write, which may be SET");
    CLI::Option* keyword =
        verb.add_option("--keyword", options->keyword, "The keyword of the set's own to add or change")->needs(output);
    verb.add_option("--reminder", options->reminder,
                    "Its reminder text, with {number} or {cost} for what cards give it")
        ->needs(keyword);
    verb.add_option("--share", options->share, "How many cards in a hundred are to have it")
        ->check(CLI::Range(0, 100))
        ->needs(keyword);
    verb.add_option("--types", options->types, "The types or subtypes that it is for; \"\" to infer them")
        ->needs(keyword);
    verb.add_option("--colors", options->colors, "The colours that it is for; \"\" to infer them")->needs(keyword);
    for (const auto& [flag, values, help] :
         std::initializer_list<std::tuple<const char*, std::vector<std::string>*, const char*>>{
             {"--archetype", &options->briefs, "What a pair of colours is about, as in \"WU=fliers that gain life\""},
             {"--archetype-keyword", &options->pairKeywords, "Its mechanic, the set's or the game's, as in BR=Kindle"},
             {"--place", &options->world.places, "Adds places, for names and flavour text"},
             {"--faction", &options->world.factions, "Adds factions"},
             {"--person", &options->world.people, "Adds people"},
             {"--remove", &options->removed, "Removes keywords, places, factions or people"}}) {
        verb.add_option(flag, *values, help)->needs(output);
    }
    options->addGameTo(verb);
    options->addModelTo(verb);
}

} // namespace triptych::cli
