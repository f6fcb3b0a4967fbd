#include "app/cli/card_looks.h"

#include "app/cli/card_options.h"
#include "core/cards/frame/frame_file.h"
#include "core/cards/keywords.h"
#include "core/cards/numbering.h"
#include "core/common/mapped.h"
#include "core/io/files.h"
#include "core/io/text.h"
#include "widgets/render/cards/art_folder.h"
#include "widgets/render/cards/pictures.h"

#include <fmt/format.h>

namespace triptych::cli {
namespace {

using namespace cards;

std::vector<Face*> facesNamed(CardSet& set, const std::string& name) {
    std::vector<Face*> faces;
    for (Card& card : set.cards) {
        for (Face& face : card.faces) {
            if (toLower(face[key::kName]) == toLower(name) || toLower(card.name()) == toLower(name)) {
                faces.push_back(&face);
            }
        }
    }
    return faces.empty() ? throw Error(fmt::format("no card is named \"{}\"", name)) : faces;
}

void hideReminder(CardSet& set, const std::string& card, const std::string& keyword) {
    bool isFound = false;
    for (Face* face : facesNamed(set, card)) {
        for (const KeywordUse& use : keywordUsesIn((*face)[key::kText], set.keywords)) {
            if (toLower(use.id) == toLower(keyword) || toLower(use.words) == toLower(keyword)) {
                face->hiddenReminders.insert(use.id);
                isFound = true;
            }
        }
    }
    if (!isFound) {
        throw Error(fmt::format(R"("{}" has no reminder for "{}")", card, keyword));
    }
}

std::string symbolNamed(const std::string& nameOrFile) {
    const auto stock = stockSymbols();
    const auto names = mapped(stock, [](const std::filesystem::path& file) { return file.stem().string(); });
    if (const auto found = std::ranges::find(names, nameOrFile); found != names.end()) {
        return readSymbolFile(stock[found - names.begin()]);
    }
    if (!std::filesystem::exists(nameOrFile)) {
        throw Error(
            fmt::format("\"{}\" is neither a picture file nor one of the symbols {}", nameOrFile, join(names, ", ")));
    }
    return readSymbolFile(nameOrFile);
}

struct FrameOptions : GameOptions {
    std::filesystem::path input;
    std::filesystem::path output;
    bool isPlain = false;
};

void writeFrame(FrameOptions& options, Context& context) {
    if (suffixOf(options.output) != kFrameSuffix) {
        throw Error({options.output}, fmt::format("a frame is written as {}", kFrameSuffix));
    }
    const CardSet set = options.input.empty() ? CardSet{.schema = options.schema(context.device)}
                                              : options.read(options.input, context).set;
    const FrameTemplate frame = options.isPlain ? plainFrameFor(*set.schema) : *frameOf(set);
    writeFrameFile(frame, options.output);
    context.reporter.result({{"file", options.output.string()}, {"layouts", mapped(frame.layouts, &FrameLayout::name)}},
                            "Wrote " + options.output.string());
}

} // namespace

void LookOptions::addFrameTo(CLI::App& verb) {
    verb.add_option("--frame", frame_, "A .cardframe to draw the cards in, in place of the set's or the game's");
}

void LookOptions::addTo(CLI::App& verb) {
    addFrameTo(verb);
    verb.add_option("--art", artFolder_, "A folder of pictures that are named after cards or their numbers");
    verb.add_option("--place-art", artViews_, "A card's name, its art's zoom from 1 to 8, and x and y from 0 to 1")
        ->allow_extra_args(false);
    verb.add_option("--symbol", symbol_, "The set symbol: a picture file, or a stock one such as star or crown");
    verb.add_flag("--renumber", renumbers_, "Give collector numbers by colour or class, and then by name");
    verb.add_option("--no-reminder", hiddenReminders_, "A card's name, and the keyword whose reminder it leaves out")
        ->allow_extra_args(false);
}

void LookOptions::applyTo(CardSet& set, Reporter& reporter) const {
    if (!frame_.empty()) {
        set.look.frame = readFrameFor(set, frame_);
    }
    if (!symbol_.empty()) {
        set.look.symbol = symbolNamed(symbol_);
    }
    if (renumbers_) {
        numberCards(*set.schema, set.cards);
    }
    if (!artFolder_.empty()) {
        AssignedArt assigned = assignArt(set.cards, artFolder_, reporter.job());
        for (auto& [index, card] : assigned.cards) {
            set.cards[index] = std::move(card);
        }
        reporter.note(assigned.summary);
    }
    for (const auto& [name, zoom, x, y] : artViews_) {
        const ArtView view{zoom, x, y};
        if (view != view.clamped()) {
            throw CLI::ValidationError("--place-art", "the zoom is from 1 to 8, and x and y are from 0 to 1");
        }
        std::ranges::for_each(facesNamed(set, name), [&](Face* face) { face->artView = view; });
    }
    for (const auto& [card, keyword] : hiddenReminders_) {
        hideReminder(set, card, keyword);
    }
}

void addCardFrameVerb(VerbGroup& group) {
    const auto options = std::make_shared<FrameOptions>();
    CLI::App& verb = group.add("frame", "Write the frame of a set or a game as a template to edit",
                               [options](Context& context) { writeFrame(*options, context); });
    verb.add_option("FILE", options->input, "A set. Without one, the frame is the game's");
    verb.add_option("-o,--output", options->output, "A .cardframe")->required();
    verb.add_flag("--plain", options->isPlain, "Write a plain frame with a place for each of the game's fields");
    options->addGameTo(verb);
}

} // namespace triptych::cli
