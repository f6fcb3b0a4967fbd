#pragma once

#include "app/cli/level_verbs.h"
#include "widgets/render/web/pages.h"

namespace triptych::cli {

/// Whether the name of an output asks for a web page.
bool namesPage(const std::filesystem::path& file);

/// The options for a web page, and its writing, for the verbs that can write one.
class PageWriter {
public:
    void addOptions(CLI::App& verb);
    /// For a game, whose levels are sampled.
    void addLevelCount(CLI::App& verb);
    /// Throws CLI::ValidationError if one of those options was given for another kind of output.
    void checkOutput(const std::filesystem::path& output) const;

    /// These throw Error. With `hasChosenArt`, other options have said what the game's pictures are to be.
    void write(const games::Game& game, const std::optional<games::GameLevel>& saved, bool hasChosenArt,
               const std::filesystem::path& output, const Context& context) const;
    void write(const LevelInputs& inputs, const std::filesystem::path& output, const Context& context) const;

private:
    web::PageOptions optionsFor(const web::Caption& usual) const;

    std::vector<const CLI::Option*> options_;
    std::optional<std::string> title_;
    std::optional<std::string> description_;
    std::optional<std::string> credit_;
    bool usesOwnArt_ = false;
    int levelCount_ = web::kUsualLevelCount;
};

} // namespace triptych::cli
