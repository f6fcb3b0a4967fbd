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
    std::vector<std::string> only;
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
    ExportSettings& settings = options.settings;
    settings.order.seed = context.seed;
    settings.model = [&]() -> const CardModel& { return options.modelFor(*import.set.schema, context.device); };
    const Exported exported = aboutFile(options.inputs.front(), [&] {
        if (!options.only.empty()) {
            settings.order.only = cardsNamed(import.set, options.only);
        }
        return exportCards(import.set, options.output, settings, context.reporter.job());
    });
    if (!exported.omissions.empty()) {
        context.reporter.note("warning: " + describe({options.output}, exported.omissions));
    }
    context.reporter.result({{"file", options.output.string()},
                             {"cards", exported.cards},
                             {"files", exported.files},
                             {"omissions", exported.omissions}},
                            exported.summary);
}

void addPrintOptions(CLI::App& verb, FileOptions& options) {
    PrintOrder& order = options.settings.order;
    SheetSettings& sheets = options.settings.sheets;
    verb.option_defaults()->group("Sheets and images");
    CLI::Option* boosters =
        verb.add_option("--boosters", order.boosters, "So many shuffled boosters")->check(CLI::Range(1, 10'000));
    addBoosterSizeTo(verb, order.boosterSize);
    verb.add_option("--only", options.only, "Only the cards with these names")->excludes(boosters);
    verb.add_flag("--changed", order.skipsPrinted, "Only the cards that have changed since they last went on a PDF")
        ->excludes(boosters);
    verb.add_option("--copies", order.copies, "So many of each card that has no `copies` of its own")
        ->check(CLI::Range(1, kMostCopies))
        ->excludes(boosters);
    CLI::Option* backs =
        verb.add_flag("--backs", sheets.hasBacks, "A page of backs after each page, to print on both sides");
    verb.add_option_function<std::pair<double, double>>(
            "--shift-backs", [&](const auto& shift) { sheets.backShift = {shift.first, shift.second}; },
            "Moves the backs right and down by X,Y millimetres, for a printer whose sides do not meet")
        ->delimiter(',')
        ->check(CLI::Range(-kMostBleed, kMostBleed))
        ->needs(backs);
    verb.add_option("--bleed", sheets.bleed, "Millimetres of frame beyond each cut")
        ->check(CLI::Range(0.0, kMostBleed));
    verb.add_flag("--low-ink", sheets.isLowInk, "Dark lines on white, and pale art");
    verb.add_option_function<std::string>(
        "--size",
        [&](const std::string& typed) {
            try {
                sheets.cardSize = parseCardSize(typed);
            } catch (const Error& error) {
                throw CLI::ValidationError("--size", error.cause());
            }
        },
        "The cards' size in millimetres, such as 70x120, or poker, bridge, mini, small, tarot or square");
    verb.add_flag("--letter", sheets.usesLetterPaper, "For a PDF: US Letter in place of A4");
    verb.option_defaults()->group("OPTIONS");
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
        addPrintOptions(verb, *options);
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

    CLI::App& converting =
        addVerb(group, options, "convert", "Write cards in the format that OUT's suffix names", write);
    converting.add_option("OUT", options->output)->required();
    options->addModelTo(converting);
    CLI::Option* draftmancer =
        converting.add_flag("--draftmancer", options->settings.isForDraftmancer,
                            "For a .txt: a custom card list for Draftmancer, with its pictures in it");
    converting
        .add_option("--image-url", options->settings.pictureAddress,
                    "Write the pictures to a folder instead, which you will put at this address")
        ->needs(draftmancer);
    addVerb(group, options, "render", "Draw cards as PNG images or as PDF sheets to print", write)
        .add_option("-o,--output", options->output, "A .pdf, a .png, or a folder for one image a card")
        ->required();
    addCardFrameVerb(group);
}

} // namespace triptych::cli
