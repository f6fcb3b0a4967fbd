#include "app/cli/web_pages.h"

#include "core/io/files.h"
#include "core/levels/project/listing.h"

#include <fmt/format.h>

namespace triptych::cli {
namespace {

constexpr auto kGroup = "For a web page";

void save(const web::Page& page, const std::filesystem::path& output, const Json& keys, const Stopwatch& stopwatch,
          const Reporter& reporter) {
    writeFileAtomically(output, page.html);
    for (const std::string& note : page.notes) {
        reporter.note("note: " + note);
    }
    Json json{{"file", output.string()}};
    json.update(keys);
    json.update({{"levels", page.levels},
                 {"bytes", page.html.size()},
                 {"warnings", page.notes},
                 {"elapsed_ms", stopwatch.elapsedMs()}});
    reporter.result(json, fmt::format("Wrote {}: {} level{}, {} kB", output.string(), page.levels.size(),
                                      page.levels.size() == 1 ? "" : "s", page.html.size() / 1000));
}

} // namespace

bool namesPage(const std::filesystem::path& file) {
    return suffixOf(file) == ".html" || suffixOf(file) == ".htm";
}

void PageWriter::addOptions(CLI::App& verb) {
    for (CLI::Option* option :
         {verb.add_option("--title", title_, "The name on its title screen"),
          verb.add_option("--description", description_, "The paragraph under that"),
          verb.add_option("--credit", credit_, "Who made it"),
          verb.add_flag("--own-art", usesOwnArt_, "Put your own pictures in it, and not Triptych's stand-ins")}) {
        options_.push_back(option->group(kGroup));
    }
}

void PageWriter::addLevelCount(CLI::App& verb) {
    options_.push_back(verb.add_option("--levels", levelCount_, "How many levels to sample")
                           ->check(CLI::Range(1, web::kMostLevelCount))
                           ->capture_default_str()
                           ->group(kGroup));
}

void PageWriter::checkOutput(const std::filesystem::path& output) const {
    for (const CLI::Option* option : options_) {
        if (option->count() > 0 && !namesPage(output)) {
            throw CLI::ValidationError(option->get_name(), "it is for a web page, whose name ends in .html");
        }
    }
}

web::PageOptions PageWriter::optionsFor(const web::Caption& usual) const {
    return {{title_.value_or(usual.title), description_.value_or(usual.description), credit_.value_or(usual.credit)},
            usesOwnArt_};
}

void PageWriter::write(const games::Game& game, const std::optional<games::GameLevel>& saved, bool hasChosenArt,
                       const std::filesystem::path& output, const Context& context) const {
    const Stopwatch stopwatch;
    const auto graphics = startOffscreenGraphics();
    web::PageOptions options = optionsFor(web::captionOf(game));
    options.usesOwnArt |= hasChosenArt;
    const games::GameGraph& graph = *game.graph;
    save(web::gamePage(game, options, {levelCount_, context.seed, saved}), output,
         {{"name", graph.name},
          {"nodes", graph.nodeCount()},
          {"edges", graph.edgeCount()},
          {"rules", graph.ruleCount()}},
         stopwatch, context.reporter);
}

void PageWriter::write(const LevelInputs& inputs, const std::filesystem::path& output, const Context& context) const {
    const Stopwatch stopwatch;
    const std::filesystem::path& source = inputs.files().front();
    const levels::OpenOptions reading = inputs.openOptions();
    levels::Listing listing = levels::listLevels(source);
    if (!reading.part.empty() && !levels::isCollection(source)) {
        listing = {reading.part, {{source, reading.part, reading.part}}};
    }
    std::vector<web::NamedMap> maps;
    std::vector<std::string> notes = listing.warnings;
    for (const auto& [file, part, title] : listing.levels) {
        try {
            LevelInput input = inputs.open(file, {reading.legend, part, reading.game}, context.reporter);
            maps.push_back({title, std::move(input.opened.map)});
            for (const std::string& warning : input.opened.warnings) {
                notes.push_back(listing.levels.size() == 1 ? warning : fmt::format("{}: {}", title, warning));
            }
        } catch (const Error& error) {
            if (listing.levels.size() == 1) {
                throw;
            }
            notes.push_back(fmt::format("{} is left out. {}", title, error.what()));
        }
    }
    if (maps.empty() && !notes.empty()) {
        throw Error({source}, "no level can be read. " + notes.back());
    }
    const auto graphics = startOffscreenGraphics();
    web::Page page = web::levelPage(maps, optionsFor({listing.name}));
    page.notes.insert(page.notes.begin(), notes.begin(), notes.end());
    save(page, output, {{"source", source.string()}}, stopwatch, context.reporter);
}

} // namespace triptych::cli
