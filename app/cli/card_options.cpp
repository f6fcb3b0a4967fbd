#include "app/cli/card_options.h"

#include "core/cards/formats/card_file.h"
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

const CardModel& GameOptions::modelFor(const Schema& schema, Device device) {
    if (!model_ || (modelFile_.empty() && model_->language().schema->id != schema.id)) {
        model_ = loadCardModel(modelFile_.empty() ? defaultCardModelPath(schema) : modelFile_, device);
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
