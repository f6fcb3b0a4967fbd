#pragma once

#include "app/cli/verb.h"
#include "core/cards/completion/card_model.h"
#include "core/cards/language/corpus.h"
#include "core/cards/record.h"

namespace triptych::cli {

/// --game and --model. A model knows its game, and a game its model, so either will do.
class GameOptions {
public:
    void addGameTo(CLI::App& verb);
    void addModelTo(CLI::App& verb);

    /// The file of the model that modelFor() gives.
    std::filesystem::path modelFileFor(const cards::Schema& schema) const;
    bool namesGame() const { return !game_.empty(); }
    std::shared_ptr<const cards::Schema> schema(Device device);
    /// Throws Error if the chosen model is of another game.
    const cards::CardModel& modelFor(const cards::Schema& schema, Device device);

    /// Reads a card file and prints its warnings.
    cards::Import read(const std::filesystem::path& file, Context& context);

private:
    std::string game_;
    std::filesystem::path modelFile_;
    std::shared_ptr<const cards::CardModel> model_;
};

void addBoosterSizeTo(CLI::App& verb, int& size);

/// What the work gives. An Error that names no file is taken to be about this one.
auto aboutFile(const std::filesystem::path& file, const auto& work) {
    try {
        return work();
    } catch (const Error& error) {
        throw error.place().file.empty() ? Error({file}, error.cause()) : error;
    }
}

/// Adds what the model's judge says of the card, if it has one: keys for a result, and lines for people.
void addVerdict(const cards::CardModel& model, const cards::Card& card, Json& json, std::vector<std::string>& lines);

/// A card that a model wrote, with its problems and the judge's alarms. `extra` has further keys for its result.
void printCompletion(const cards::CardModel& model, const cards::Card& card, Json extra, Reporter& reporter);

/// Warns of what the file's format leaves out.
void saveSet(const cards::CardSet& set, const std::filesystem::path& file, const Reporter& reporter);

/// The cards that could be read, split for training. Warns of the others.
cards::Corpus corpusOf(const cards::Import& import, const Reporter& reporter);

/// Whether these are one file, in a format that gives back all that was read from it.
bool isOwnSet(const std::filesystem::path& input, const std::filesystem::path& output);

/// Reports each bad card as a refused input.
void refuseBadCards(const cards::Import& import, Reporter& reporter);

} // namespace triptych::cli
