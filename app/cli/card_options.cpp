#include "app/cli/card_options.h"

#include "core/cards/checker/checker.h"
#include "core/cards/completion/judge.h"
#include "core/cards/draft/boosters.h"
#include "core/cards/formats/card_file.h"
#include "core/cards/formats/json_export.h"
#include "core/cards/formats/plain_text_format.h"
#include "core/cards/games/games.h"
#include "models/cards/lstm_card_model.h"

#include <fmt/format.h>

namespace triptych::cli {

using namespace cards;

void GameOptions::addGameTo(CLI::App& verb) {
    verb.add_option("--game", game_, "magic (the default), hearthstone, netrunner, or a schema file");
}

void GameOptions::addModelTo(CLI::App& verb) {
    verb.add_option("--model", modelFile_, "Weights to use in place of the game's own");
}

std::shared_ptr<const Schema> GameOptions::schema(Device device) {
    if (game_.empty() && !modelFile_.empty()) {
        model_ = model_ ? model_ : loadCardModel(modelFile_, device);
        return model_->language().schema;
    }
    return std::make_shared<Schema>(loadSchema(game_.empty() ? kDefaultGame : game_));
}

std::filesystem::path GameOptions::modelFileFor(const Schema& schema) const {
    return modelFile_.empty() ? defaultCardModelPath(schema) : modelFile_;
}

const CardModel& GameOptions::modelFor(const Schema& schema, Device device) {
    if (!model_ || (modelFile_.empty() && model_->language().schema->id != schema.id)) {
        model_ = loadCardModel(modelFileFor(schema), device);
    }
    if (const Schema& own = *model_->language().schema; own.id != schema.id) {
        throw Error({modelFile_},
                    fmt::format("this is a model of {}, and the cards are of {}", own.title, schema.title));
    }
    return *model_;
}

Import GameOptions::read(const std::filesystem::path& file, Context& context) {
    Import import = readCardFile(file, schema(context.device));
    for (const std::string& warning : import.warnings) {
        context.reporter.note("warning: " + warning);
    }
    return import;
}

void addBoosterSizeTo(CLI::App& verb, int& size) {
    verb.add_option("--booster-size", size, "Cards in a booster, if not the game's usual number")
        ->check(CLI::Range(1, kLargestBooster));
}

void addVerdict(const CardModel& model, const Card& card, Json& json, std::vector<std::string>& lines) {
    if (!model.language().judge) {
        return;
    }
    json.update({{"strength", nullptr}, {"balance", nullptr}, {"fair_cost", nullptr}, {"off_colour", Json::array()}});
    for (const Face& face : card.faces) {
        const std::optional<Verdict> verdict = verdictOn(model, face);
        if (verdict && &face == &card.front()) {
            const auto [value, low, high] = verdict->strength;
            json["strength"] = {{"value", rounded(value)}, {"low", rounded(low)}, {"high", rounded(high)}};
            json["balance"] = nameOf(verdict->balance);
            json["fair_cost"] = verdict->fairCost.empty() ? Json() : Json(verdict->fairCost);
            lines.push_back(fmt::format("strength {:.1f} of 5 ({:.1f} to {:.1f})", value, low, high));
            if (verdict->balance != Balance::Fair) {
                lines.push_back(verdict->fairCost.empty() ? "strong: it does more than a land should"
                                                          : fmt::format("{}: a fair cost is {}",
                                                                        nameOf(verdict->balance), verdict->fairCost));
            }
        }
        for (const OffColor& found : verdict ? verdict->offColor : std::vector<OffColor>()) {
            json["off_colour"].push_back(found.message);
            lines.push_back("off colour: " + found.message);
        }
    }
}

void printCompletion(const CardModel& model, const Card& card, Json extra, Reporter& reporter) {
    const Schema& schema = *model.language().schema;
    std::string text = formatPlainText(schema, card) + '\n';
    extra["generated"] = card.front().generated;
    extra["problems"] = Json::array();
    extra["copies_real_text"] = model.language().facts.isRealText(*schema.rules, card.front());
    for (const Face& face : card.faces) {
        for (const Finding& problem : findProblems(schema, face)) {
            extra["problems"].push_back(problem.message);
            text += "! " + problem.message + '\n';
        }
    }
    std::vector<std::string> judgement;
    addVerdict(model, card, extra, judgement);
    for (const std::string& line : judgement | std::views::drop(1)) { // Only the alarms, which follow the strength.
        text += "! " + line + '\n';
    }
    for (const Json& side : sidesToJson(schema, card)) {
        Json line{{"index", nullptr}, {"rank", nullptr}};
        line.update(side);
        line.update(extra);
        reporter.result(line, std::exchange(text, {}));
    }
}

void saveSet(const CardSet& set, const std::filesystem::path& file, const Reporter& reporter) {
    if (const std::string omitted = writeCardFile(set, file); !omitted.empty()) {
        reporter.note("warning: " + describe({file}, omitted));
    }
}

Corpus corpusOf(const Import& import, const Reporter& reporter) {
    std::vector<Card> cards;
    for (std::size_t index = 0; index < import.set.cards.size(); ++index) {
        if (!import.isBad(index)) {
            cards.push_back(import.set.cards[index]);
        }
    }
    for (const Import::BadCard& bad : import.badCards) {
        reporter.note(fmt::format("warning: left out {}", bad.error.what()));
    }
    return splitCorpus(*import.set.schema->rules, cards);
}

bool isOwnSet(const std::filesystem::path& input, const std::filesystem::path& output) {
    const CardFormat* format = cardFormatOf(output);
    return isSameFile(input, output) && format != nullptr && format->isLossless;
}

void refuseBadCards(const Import& import, Reporter& reporter) {
    for (const Import::BadCard& bad : import.badCards) {
        reporter.refuse({}, bad.error);
    }
}

} // namespace triptych::cli
