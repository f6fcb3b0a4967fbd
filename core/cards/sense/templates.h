#pragma once

#include "core/common/random.h"

#include <filesystem>
#include <map>
#include <string>
#include <vector>

namespace triptych::cards {

/// Phrases from templates, in which "a|b" is a choice, braces group, and "$NAME" is the template of that name.
class Templates {
public:
    /// The named ones are the "phrases" of this table of effects.
    explicit Templates(const std::filesystem::path& file);

    std::string draw(std::string_view choices, Random& random) const;
    std::vector<std::string> all(std::string_view choices) const;

private:
    /// What a group or a name stands for.
    std::string_view choicesOf(std::string_view piece) const;

    std::map<std::string, std::string> named_;
};

} // namespace triptych::cards
