#pragma once

#include "core/cards/completion/completer.h"
#include "core/cards/completion/decoder.h"

namespace triptych::cards {

/// Names the results of one request, each unlike the others.
class Namer {
public:
    Namer(const Language& language, const Decoder& decoder, const CompletionRequest& request, const Face& given);

    /// Draws names until one will do, if the draft has none. `choiceFor` is told the number of the attempt.
    void name(Draft& draft, const std::function<Choice(int)>& choiceFor);

private:
    /// 0 for a name that will not do, or else how well it suits the card. Later attempts are less fussy.
    double meritOf(const Face& face, int attempt) const;

    const Language* language_;
    const Decoder* decoder_;
    const CompletionRequest* request_;
    const Face* given_;
    std::set<std::string> taken_;
    std::set<std::string> usedWords_;
};

} // namespace triptych::cards
