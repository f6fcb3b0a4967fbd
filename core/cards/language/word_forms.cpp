#include "core/cards/language/word_forms.h"

namespace triptych::cards {

std::vector<std::string> formsOf(std::string_view word) {
    std::vector forms{std::string(word)};
    for (const auto& [ending, stem] : {std::pair<std::string_view, const char*>{"s", ""},
                                       {"es", ""},
                                       {"ves", "f"},
                                       {"ies", "y"},
                                       {"ing", ""},
                                       {"ing", "e"},
                                       {"ed", ""},
                                       {"ed", "e"}}) {
        if (word.size() > ending.size() + 1 && word.ends_with(ending)) {
            forms.push_back(std::string(word.substr(0, word.size() - ending.size())) + stem);
        }
    }
    return forms;
}

} // namespace triptych::cards
