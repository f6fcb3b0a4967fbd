#pragma once

#include "core/cards/completion/completer.h"
#include "core/cards/completion/decoder.h"

namespace triptych::cards {

/// Names the results of one request, each unlike the others.
class Namer {
public:
    Namer(const Language& language, const Decoder& decoder, const CompletionRequest& request, const Face& given,
          Random& random);

    /// Draws names until one will do, if the draft has none. `choiceFor` is told the number of the attempt.
    void name(Draft& draft, const std::function<Choice(int)>& choiceFor);

private:
    /// Later attempts are less fussy.
    bool willDo(const Face& face, int attempt) const;
    bool readsWell(const Face& face) const;
    /// "Steelsha" is a word gone wrong, and no name.
    bool startsInEnglish(const std::string& word) const;
    /// Now and then, the name with one of the set's own places, factions or people in it.
    std::string withWorld(const Face& face) const;

    const Language* language_;
    const Decoder* decoder_;
    const CompletionRequest* request_;
    const Face* given_;
    Random* random_;
    std::set<std::string> taken_;
    std::set<std::string> usedWords_;
};

} // namespace triptych::cards
