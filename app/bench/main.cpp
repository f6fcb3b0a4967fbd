#include "app/application.h"
#include "app/bench/groups.h"
#include "app/cli/verb.h"
#include "widgets/common/offscreen.h"
#include "widgets/common/strings.h"

#include <QTemporaryDir>
#include <fmt/format.h>

namespace triptych::bench {
namespace {

using namespace cli;

constexpr std::string_view kColumns = "{:<22}{:>10}{:>10}{:>10}{:>10}{:>8}  {}";

std::string_view keyOf(Figure figure) {
    constexpr std::array<std::string_view, 5> kKeys{"median", "p95", "worst", "total", "ratio"};
    return kKeys[std::to_underlying(figure)];
}

std::string shortly(double value) {
    return fmt::format("{:.{}f}", value, value < 1 ? 2 : (value < 100 ? 1 : 0));
}

Json jsonOf(const Row& row) {
    Json json{{"row", row.name}, {"work", row.work}, {"unit", row.unit}, {"samples", row.samples.values.size()}};
    for (const Figure figure : {Figure::Median, Figure::P95, Figure::Worst, Figure::Total}) {
        json[keyOf(figure)] = rounded(row.valueOf(figure));
    }
    if (!row.baselineWork.empty()) {
        json["baseline"] = {{"work", row.baselineWork},
                            {"median", rounded(row.baseline.median())},
                            {"p95", rounded(row.baseline.p95())},
                            {"total", rounded(row.baseline.total())}};
        json["ratio"] = rounded(row.valueOf(Figure::Ratio));
    }
    json["targets"] = Json::array();
    for (const Target& target : row.targets) {
        json["targets"].push_back(
            {{"figure", keyOf(target.figure)}, {"limit", rounded(target.limit)}, {"met", row.meets(target)}});
    }
    json.update(row.details);
    return json;
}

std::string textOf(const Row& row) {
    std::string targets;
    for (const Target& target : row.targets) {
        const std::string total = target.figure == Figure::Total ? " " + shortly(row.samples.total()) : "";
        targets += fmt::format("{}{}{} {} {:g}: {}", targets.empty() ? "" : "; ", keyOf(target.figure), total,
                               target.figure == Figure::Ratio ? "≥" : "≤", rounded(target.limit, 1),
                               row.meets(target) ? "met" : "MISSED");
    }
    const auto amount = [&](double value) { return shortly(value) + " " + row.unit; };
    const bool hasBaseline = !row.baselineWork.empty();
    return fmt::format(kColumns, row.name, amount(row.samples.median()), amount(row.samples.p95()),
                       amount(row.samples.worst()), hasBaseline ? amount(row.baseline.median()) : "",
                       hasBaseline ? shortly(row.valueOf(Figure::Ratio)) : "", targets) +
           "\n    " + row.work + (hasBaseline ? "; against " + row.baselineWork : "");
}

void runBench(Bench bench, const std::vector<std::string>& only, Context& context) {
    resolveDevice(context.device); // An absent GPU is refused once, and not by every row.
    const QTemporaryDir scratch;
    if (!scratch.isValid()) {
        throw Error("no temporary folder could be made: " + scratch.errorString().toStdString());
    }
    bench.seed = context.seed;
    bench.device = context.device;
    bench.scratch = toPath(scratch.path());
    bench.report = [&](const Row& row) { context.reporter.result(jsonOf(row), textOf(row)); };

    // The windows neither read the user's settings nor leave anything among them.
    qputenv("XDG_CONFIG_HOME", (bench.scratch / "config").string());
    qputenv("XDG_DATA_HOME", (bench.scratch / "data").string());
    if (!Application::hasDisplay()) {
        useOffscreenPlatform();
    }
    const Application application;
    context.reporter.heading(fmt::format(kColumns, "Row", "Median", "95th", "Worst", "Baseline", "Ratio", "Target"));
    for (const Group& group : kGroups) {
        if (only.empty() || std::ranges::contains(only, group.name)) {
            context.reporter.attempt({}, [&] { group.measure(bench); });
        }
    }
}

void addBenchVerb(CLI::App& program, int& exitStatus) {
    const auto bench = std::make_shared<Bench>();
    const auto only = std::make_shared<std::vector<std::string>>();
    CLI::App& verb = addVerb(
        program, "bench", "Time the studio's work beside its baselines and targets", exitStatus,
        [bench, only](Context& context) { runBench(*bench, *only, context); },
        [] { return true; }); // It saves over what it has read, all in a scratch folder.
    std::vector<std::string> names;
    std::ranges::transform(kGroups, std::back_inserter(names),
                           [](const Group& group) { return std::string(group.name); });
    verb.add_option("--only", *only, "The groups of rows to measure (default: all)")
        ->delimiter(',')
        ->check(CLI::IsMember(names));
    verb.add_flag("--quick", bench->isQuick, "Measure each row once, to see that it runs");
    verb.add_option("--levels", bench->levels, "A folder of levels, such as the 15 originals (default: generated)");
    verb.add_option("--maps", bench->maps,
                    "Folders or projects of games' own maps, with their settings (default: an example)");
    verb.add_option("--cards", bench->cards, "A file of Magic cards (default: the example, repeated)");
    CLI::Option* video = verb.add_option("--video", bench->video, "Footage to detect in (default: the bundled clip)");
    video->needs(verb.add_option("--sprites", bench->sprites, "Its sprites")->needs(video));
}

} // namespace
} // namespace triptych::bench

/// Started by `triptych bench`, with the same arguments.
int main(int count, char** arguments) {
    using namespace triptych;
    return cli::runProgram("", count, arguments, [](CLI::App& program, int& exitStatus) {
        program.require_subcommand(1);
        program.add_option("--device"); // The window's, before the verb.
        bench::addBenchVerb(program, exitStatus);
        cli::addVerb(program, bench::kTimedStartVerb, "", exitStatus, [](cli::Context& context) {
            bench::startTimed(context.device);
        }).group("");
    });
}
