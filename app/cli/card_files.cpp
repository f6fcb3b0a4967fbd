#include "app/cli/card_looks.h"
#include "app/cli/card_options.h"
#include "app/cli/card_verbs.h"
#include "core/cards/checker/checker.h"
#include "core/cards/completion/card_index.h"
#include "core/cards/completion/forecast.h"
#include "core/cards/completion/judge.h"
#include "core/cards/formats/json_export.h"
#include "core/cards/formats/plain_text_format.h"
#include "core/io/files.h"
#include "widgets/render/cards/card_export.h"
#include "widgets/render/cards/card_painter.h"

#include <fmt/format.h>

namespace triptych::cli {
namespace {

using namespace cards;

struct FileOptions : GameOptions {
    std::vector<std::filesystem::path> inputs;
    std::filesystem::path output;
    std::filesystem::path database;
    LookOptions looks;
    bool forecasts = false;
    bool explains = false;
    ExportSettings settings;
};

/// Reads each input, and hands on each card that could be understood.
void forEachCard(FileOptions& options, Context& context,
                 const std::function<void(const CardSet&, const Card&, std::size_t)>& visit) {
    for (const auto& file : options.inputs) {
        context.reporter.attempt(file, [&] {
            Import import = options.read(file, context);
            options.looks.applyTo(import.set, context.reporter);
            refuseBadCards(import, context.reporter);
            for (std::size_t index = 0; index < import.set.cards.size(); ++index) {
                if (!import.isBad(index)) {
                    visit(import.set, import.set.cards[index], index);
                }
            }
        });
    }
}

void list(FileOptions& options, Context& context) {
    forEachCard(options, context, [&](const CardSet& set, const Card& card, std::size_t index) {
        const Schema& schema = *set.schema;
        std::string text = formatPlainText(schema, card) + '\n';
        for (Json& side : sidesToJson(schema, card)) {
            side["index"] = index;
            context.reporter.result(side, std::exchange(text, {}));
        }
    });
}

void addForecasts(const CardModel& model, const Face& face, Json& json, std::string& text) {
    for (const Field* field : forecastFields(*model.language().schema)) {
        text += fmt::format("\n  {} of cards like this:", field->label);
        for (const auto& [value, share] : forecastField(model, face, field->key)) {
            json["forecast"][field->key][value] = rounded(share);
            text += share < 0.05 ? "" : fmt::format("  {} ({:.0f}%)", value.empty() ? "none" : value, 100 * share);
        }
    }
}

void addJudgement(const CardModel& model, const Card& card, bool explains, Json& json, std::string& text) {
    std::vector<std::string> lines;
    addVerdict(model, card, json, lines);
    if (explains && !json.value("strength", Json()).is_null()) {
        json["reasons"] = Json::array();
        for (const auto& [field, what, change] : model.language().judge->explain(model, card.front())) {
            json["reasons"].push_back({{"field", field}, {"what", what}, {"change", rounded(change)}});
            lines.push_back(fmt::format("{:+.1f} {}", change, what));
        }
    }
    for (const std::string& line : lines) {
        text += "\n  " + line;
    }
}

void check(FileOptions& options, Context& context) {
    std::optional<CardIndex> realCards;
    if (!options.database.empty()) {
        realCards.emplace(options.read(options.database, context).set);
    }
    bool hasModel = true;
    const auto graphics = startOffscreenGraphics();
    forEachCard(options, context, [&](const CardSet& set, const Card& card, std::size_t index) {
        const Schema& schema = *set.schema;
        Json json{{"index", index}, {"name", card.name()}, {"problems", Json::array()}, {"advice", Json::array()}};
        std::string text;
        const auto add = [&](const char* kind, const char* mark, const Findings& findings) {
            for (const Finding& finding : findings) {
                json[kind].push_back(finding.message);
                text += fmt::format("\n  {}: {}", mark, finding.message);
            }
        };
        for (const Face& face : card.faces) {
            add("problems", "problem", findProblems(schema, face));
            try {
                add("advice", "advice",
                    hasModel ? findAdvice(schema, face, options.modelFor(schema, context.device).language().facts)
                             : Findings());
            } catch (const Error& error) {
                hasModel = false;
                context.reporter.note(fmt::format("warning: there is no advice without a model: {}", error.what()));
            }
        }
        json["misfits"] = Json::array();
        add("misfits", "does not fit", findMisfits(CardStyle::of(set), card));
        std::string judgement;
        if (hasModel) {
            addJudgement(options.modelFor(schema, context.device), card, options.explains, json, judgement);
        }
        const bool isAlarming = json.value("balance", Json()) == "weak" || json.value("balance", Json()) == "strong" ||
                                !json.value("off_colour", Json()).empty();
        text = (text.empty() && !isAlarming ? " ok" : text) + judgement;
        if (options.forecasts) {
            addForecasts(options.modelFor(schema, context.device), card.front(), json, text);
        }
        for (const auto& [face, likeness] :
             realCards ? realCards->nearest(card.front(), 3) : std::vector<CardIndex::Neighbor>()) {
            json["nearest"].push_back({{"name", face[key::kName]}, {"likeness", rounded(likeness)}});
            text += fmt::format("\n  like {} ({:.0f}%)", face[key::kName], 100 * likeness);
        }
        context.reporter.result(json,
                                (card.name().empty() ? fmt::format("Card {}", index + 1) : card.name()) + ":" + text);
    });
}

void write(FileOptions& options, Context& context) {
    Import import = options.read(options.inputs.front(), context);
    for (const Import::BadCard& bad : import.badCards) {
        context.reporter.note(fmt::format("warning: {}. The card is kept as written", bad.error.what()));
    }
    const auto graphics = startOffscreenGraphics();
    options.looks.applyTo(import.set, context.reporter);
    const Exported exported = exportCards(import.set, options.output, options.settings, context.reporter.job());
    if (!exported.omissions.empty()) {
        context.reporter.note("warning: " + describe({options.output}, exported.omissions));
    }
    context.reporter.result({{"file", options.output.string()},
                             {"cards", import.set.cards.size()},
                             {"files", exported.files},
                             {"omissions", exported.omissions}},
                            exported.summary);
}

CLI::App& addVerb(VerbGroup& group, const std::shared_ptr<FileOptions>& options, const std::string& name,
                  const std::string& summary, void (*action)(FileOptions&, Context&)) {
    CLI::App& verb = group.add(
        name, summary, [options, action](Context& context) { action(*options, context); },
        [options] { return isOwnSet(options->inputs.front(), options->output); });
    CLI::Option* inputs =
        verb.add_option("FILE", options->inputs, "Cards, in any format that Triptych reads")->required();
    options->addGameTo(verb);
    if (action == write) {
        options->looks.addTo(verb);
        inputs->expected(1)->allow_extra_args(false);
        verb.add_flag("--letter", options->settings.usesLetterPaper, "For a PDF: US Letter in place of A4");
        verb.add_flag("--tabletop", options->settings.isTabletopSheet, "For a PNG: Tabletop Simulator deck sheets");
    }
    return verb;
}

} // namespace

void addCardFileVerbs(VerbGroup& group) {
    const auto options = std::make_shared<FileOptions>();
    addVerb(group, options, "list", "Print the cards of a file", list);

    CLI::App& checking =
        addVerb(group, options, "check", "Find what would keep cards from working, and judge their strength", check);
    options->addModelTo(checking);
    options->looks.addFrameTo(checking);
    checking.add_flag("--forecast", options->forecasts,
                      "Also say what cards like each one cost, and their colours and rarity");
    checking.add_flag("--reasons", options->explains, "Also say which words and numbers raise and lower the strength");
    checking.add_option("--database", options->database, "Also name the nearest cards in this file of real cards");

    addVerb(group, options, "convert", "Write cards in the format that OUT's suffix names", write)
        .add_option("OUT", options->output)
        ->required();
    addVerb(group, options, "render", "Draw cards as PNG images or as PDF sheets to print", write)
        .add_option("-o,--output", options->output, "A .pdf, a .png, or a folder for one image a card")
        ->required();
    addCardFrameVerb(group);
}

} // namespace triptych::cli
