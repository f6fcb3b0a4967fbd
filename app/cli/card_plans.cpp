#include "app/cli/card_options.h"
#include "app/cli/card_verbs.h"
#include "core/cards/editing.h"
#include "core/cards/formats/card_file.h"
#include "core/cards/plan/health.h"
#include "core/common/mapped.h"
#include "core/io/files.h"
#include "core/io/text.h"

#include <fmt/format.h>

namespace triptych::cli {
namespace {

using namespace cards;

struct PlanOptions : GameOptions {
    std::vector<std::filesystem::path> inputs;
    std::filesystem::path output;
    std::string title;
    int size = kUsualSetSize;
    std::vector<std::string> counts;
    std::vector<std::string> holes;
};

/// "W:removal" or "rare".
std::pair<std::string, Measure> cellNamed(const Planner& planner, std::string_view name) {
    const std::size_t colon = name.find(':');
    return {colon == std::string_view::npos ? "" : planner.groupNamed(trim(name.substr(0, colon))).key,
            planner.measures().at(trim(name.substr(colon + 1)))};
}

void writeSet(const CardSet& set, std::size_t added, const std::filesystem::path& file, const Reporter& reporter) {
    saveSet(set, file, reporter);
    const bool needsCompleting = std::ranges::any_of(std::span(set.cards).last(added),
                                                     [&](const Card& card) { return hasBlanks(*set.schema, card); });
    reporter.result({{"file", file.string()}, {"cards", set.cards.size()}, {"added", added}, {"plan", set.plan}},
                    fmt::format("Wrote {} cards to {}, {} of them new.{}", set.cards.size(), file.string(), added,
                                needsCompleting ? " `card complete --from` fills their blanks." : ""));
}

void plan(PlanOptions& options, Context& context) {
    CardSet set{.schema = options.schema(context.device), .title = options.title};
    const Planner planner(set.schema);
    set.plan = planner.usualPlan(options.size);
    for (const std::string& setting : options.counts) {
        const auto parts = split(setting, '=');
        const int count = parts.size() == 2 ? parseInteger(parts[1]).value_or(-1) : -1;
        if (count < 0 || count > kLargestPlan) {
            throw CLI::ValidationError(
                "--count", fmt::format("\"{}\" should be like rare=60 or W:removal=6, with at most {} cards", setting,
                                       kLargestPlan));
        }
        const auto [group, measure] = cellNamed(planner, parts[0]);
        planner.setCount(set.plan, group, measure, count);
        if (const int planned = countIn(set.plan, group, measure.key); planned != count) {
            context.reporter.note(fmt::format("warning: {} cannot be had, so it is {}", setting, planned));
        }
    }
    set.cards = planner.slotsFor(set, "", planner.measures().at(kAllCards), context.seed);
    writeSet(set, set.cards.size(), options.output, context.reporter);
}

void reportPlan(const Health& health, const Planner& planner, const Reporter& reporter) {
    std::string heading = fmt::format("Cards, of those in {}. A ! is a hole.\n{:16}",
                                      health.hasOwnPlan ? "the set's plan" : "the usual plan for this size", "");
    for (const PlanGroup& group : planner.groups()) {
        heading += fmt::format("{:>11}", group.label);
    }
    reporter.heading(heading);
    for (const Measure& measure : planner.measures().all()) {
        Json json{{"kind", "plan"}, {"measure", measure.key}, {"holes", Json::object()}};
        std::string text = fmt::format("{:16}", measure.label);
        for (const PlanGroup& group : planner.groups()) {
            const int count = json["cards"][group.key] = countIn(health.counts, group.key, measure.key);
            const int planned = json["planned"][group.key] = countIn(health.plan, group.key, measure.key);
            const int hole = health.holeAt(group.key, measure.key);
            if (hole > 0) {
                json["holes"][group.key] = hole;
            }
            text += fmt::format(
                "{:>11}", count + planned == 0 ? "" : fmt::format("{}{}/{}", hole > 0 ? "! " : "", count, planned));
        }
        reporter.result(json, text);
    }
}

void reportBoosters(const char* kind, const std::vector<Health::Comparison>& rows, const Reporter& reporter) {
    for (const Health::Comparison& row : rows) {
        const char* verdict = row.isLow() ? "low" : (row.isHigh() ? "high" : "");
        Json json{{"kind", kind},
                  {"measure", row.key},
                  {"cards", row.cards},
                  {"per_booster", rounded(row.perBooster)},
                  {"real", nullptr}};
        std::string text = fmt::format("{:24} {:5.2f}", row.label, row.perBooster);
        if (row.real) {
            json["real"] = {{"low", row.real->low}, {"middle", row.real->middle}, {"high", row.real->high}};
            text += fmt::format("  {:.2f} to {:.2f}  {}", row.real->low, row.real->high, verdict);
        }
        reporter.result(json, trim(text));
    }
}

void fillHoles(CardSet& set, const Health& health, PlanOptions& options, Context& context) {
    const std::size_t before = set.cards.size();
    const Planner planner(set.schema);
    for (const std::string& hole : options.holes) {
        if (hole == "tokens") {
            set.cards.append_range(healthOf(set, nullptr).missingTokens);
        } else {
            const auto [group, measure] = cellNamed(planner, hole);
            set.plan = health.plan;
            set.cards.append_range(planner.slotsFor(set, group, measure, context.seed));
        }
    }
    writeSet(set, set.cards.size() - before, options.output, context.reporter);
}

void checkHealth(PlanOptions& options, Context& context) {
    CardSet set = options.read(options.inputs.front(), context).set;
    const auto planner = hasRealSets(*set.schema) ? std::make_unique<Planner>(set.schema) : nullptr;
    const Health health = healthOf(set, planner.get());
    const Reporter& reporter = context.reporter;
    if (!options.holes.empty()) {
        fillHoles(set, health, options, context);
        return;
    }
    if (planner) {
        reportPlan(health, *planner, reporter);
    }
    if (health.boosterProblem.empty()) {
        reporter.heading(planner ? fmt::format("\nIn a booster, and in those of {} real sets", health.realSets)
                                 : "In a booster");
    } else {
        reporter.note("warning: " + describe({options.inputs.front()}, health.boosterProblem));
    }
    reportBoosters("booster", health.measures, reporter);
    reporter.heading(health.mechanics.empty() ? "" : "\nMechanics in a booster");
    reportBoosters("mechanic", health.mechanics, reporter);
    if (const auto names = mapped(health.missingTokens, &Card::name); !names.empty()) {
        reporter.result({{"kind", "tokens"}, {"missing", names}},
                        "\nTokens that cards make and the set lacks: " + join(names, ", "));
    }
}

void survey(PlanOptions& options, Context& context) {
    const auto sets = mapped(options.inputs, [&](const std::filesystem::path& file) {
        CardSet set = options.read(file, context).set;
        set.title = set.code.empty() ? file.stem().string() : set.code;
        aboutFile(file, [&] { return boosterContentsOf(set); });
        return set;
    });
    writeFileAtomically(options.output, formatRealSets(surveySets(sets)));
    context.reporter.result({{"file", options.output.string()}, {"sets", sets.size()}},
                            fmt::format("Wrote the figures of {} sets to {}.", sets.size(), options.output.string()));
}

} // namespace

void addCardPlanVerbs(VerbGroup& group) {
    const auto options = std::make_shared<PlanOptions>();
    const auto add = [&](const char* name, const char* summary, void (*action)(PlanOptions&, Context&)) -> CLI::App& {
        CLI::App& verb = group.add(
            name, summary, [options, action](Context& context) { action(*options, context); },
            [options, action] { return action == checkHealth && isOwnSet(options->inputs.front(), options->output); });
        options->addGameTo(verb);
        return verb;
    };
    CLI::App& planning = add("plan", "Start a set as a skeleton of slots, in the proportions of real sets", plan);
    planning.add_option("-o,--output", options->output, "A .cardset, or a table")->required();
    planning.add_option("--size", options->size, fmt::format("How many cards (default {})", kUsualSetSize))
        ->check(CLI::Range(kSmallestPlan, kLargestPlan));
    planning.add_option("--title", options->title, "The set's title");
    planning.add_option("--count", options->counts,
                        "Changes the plan, as in rare=60 creatures=140 G:cost-2=9 U:counterspell=5");

    CLI::App& health = add("health", "Compare a set with its plan and with real sets", checkHealth);
    health.add_option("SET", options->inputs)->required()->expected(1)->allow_extra_args(false);
    CLI::Option* adding =
        health.add_option("--add", options->holes, "Adds the slots that are missing, as in cards, W:removal or tokens");
    adding->needs(health.add_option("-o,--output", options->output, "Where to write the set with them")->needs(adding));

    CLI::App& surveying = add("survey", "Count real sets, for plans to be made from", survey);
    surveying.add_option("SET", options->inputs, "A file for each set")->required();
    surveying.add_option("-o,--output", options->output, "A .json file")->required();
}

} // namespace triptych::cli
