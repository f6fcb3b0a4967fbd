#pragma once

#include "core/io/json.h"
#include "core/levels/definition.h"

#include <map>

namespace triptych::levels {

/// One file of settings, a level's or a project's. What reads from it throws Error with the line and the cause.
class Sheet {
public:
    /// Either is blank if its file does not exist. An empty folder gives one that can never be saved.
    static Sheet ofLevel(const std::filesystem::path& level);
    static Sheet ofProject(const std::filesystem::path& folder);
    static std::filesystem::path fileOf(const std::filesystem::path& owner) { return owner.string() + ".triptych"; }
    static std::filesystem::path fileIn(const std::filesystem::path& folder) { return fileOf(folder / "project"); }

    Json& json() { return json_; }
    const Json& json() const { return json_; }
    /// As it was read.
    const Json& original() const { return original_; }
    bool has(const char* key) const { return json_.contains(key); }

    /// Whether this is its game, or the standard game if it has none.
    bool names(const Definition& game) const;
    /// If the game cannot be loaded, the standard game stands in under its name, with a warning.
    SharedDefinition game(std::vector<std::string>& warnings) const;
    /// A game that has no file is saved beside the sheet.
    void setGame(const Definition& game);

    /// The movement with the measures and moves that it gives.
    Movement movementOver(Movement movement) const;
    void setMovement(const Movement& movement);

    std::optional<Win> win() const;
    /// `listed` is a part of the sheet. With `checked`, each role must be one of the standard game's.
    std::map<std::string, std::string> roles(const Json& listed, bool checked) const;

    /// Writes only what has changed, and leaves the rest of the text as it is.
    void save() const;

    /// Names the line on which `word` first stands in quotes.
    [[noreturn]] void refuse(std::string_view word, const std::string& cause) const;

private:
    Sheet(std::filesystem::path owner, std::string_view format);

    std::string referenceTo(const Definition& game) const;
    std::filesystem::path companionGame() const { return owner_.string() + ".game"; }
    std::size_t choose(const Json& word, std::span<const std::string_view> known) const;

    std::filesystem::path owner_; // The file's name without its suffix.
    std::string text_;
    Json original_;
    Json json_;
};

} // namespace triptych::levels
