#include "core/cards/completion/naming.h"

#include "core/cards/completion/judge.h"
#include "core/common/mapped.h"
#include "core/io/text.h"

#include <algorithm>
#include <cmath>

namespace triptych::cards {
namespace {

constexpr int kLastAttempt = 30;

/// Also a real name but for one possessive or plural, as "Yawgmoth Bargain" is.
bool isNearlyRealName(const CorpusFacts& facts, const std::string& name) {
    for (std::size_t end = 1; end <= name.size(); ++end) {
        if (end == name.size() || name[end] == ' ' || name[end] == ',') {
            const std::string rest = name.substr(end);
            if (facts.isRealName(name.substr(0, end) + "s" + rest) ||
                (name[end - 1] == 's' && facts.isRealName(name.substr(0, end - 1) + rest))) {
                return true;
            }
        }
    }
    return facts.isRealName(name);
}

bool hasTwoArticles(const std::string& name) {
    const std::string words = " " + toLower(name) + " ";
    return words.contains(" the a ") || words.contains(" a the ") || words.contains(" the the ");
}

} // namespace

Namer::Namer(const Language& language, const Decoder& decoder, const CompletionRequest& request, const Face& given)
    : language_(&language), decoder_(&decoder), request_(&request), given_(&given) {}

double Namer::meritOf(const Face& face, int attempt) const {
    constexpr double kGoodFit = 0.35;
    const std::string& name = face[key::kName];
    const auto isUsed = [&](const std::string& word) { return word.size() > 3 && usedWords_.contains(word); };
    if (isNearlyRealName(language_->facts, name) || taken_.contains(name) || hasTwoArticles(name) ||
        (request_->set && request_->set->hasName(name)) || toLower(face[key::kText]).contains(toLower(name)) ||
        (attempt <= 1 && language_->judge && !name.contains(' ')) ||
        (attempt <= 4 && std::ranges::any_of(splitWords(name), isUsed)) ||
        (attempt <= 10 && language_->facts.isMisnamed(face))) {
        return 0;
    }
    // A planeswalker whose subtype is given goes by it, whoever coined it.
    Face judged = face;
    if (const std::string& own = (*given_)[key::kSubtypes]; !own.empty() && name.starts_with(own + ",")) {
        judged.fields[key::kName].erase(0, own.size());
    }
    const double fit = language_->judge ? language_->judge->fitOfName(judged) : 1;
    return fit >= kGoodFit / (1 + (attempt * attempt)) || attempt == kLastAttempt ? fit + 1e-6 : 0;
}

void Namer::name(Draft& draft, const std::function<Choice(int)>& choiceFor) {
    const GameRules& rules = *language_->schema->rules;
    for (int attempt = 0; !draft.face.has(key::kName); ++attempt) {
        // A gallery has many names to draw, and each matters less.
        std::vector drafts(language_->judge && taken_.empty() ? 4 : 2, draft);
        decoder_->fill(drafts, *language_->schema->find(key::kName), choiceFor(attempt));
        const std::vector<double> merits = mapped(drafts, [&](Draft& named) {
            rules.matchName(named.face, *given_);
            // The likelier name is more often good English.
            const double fluency = std::exp(0.15 * (named.logProbability - draft.logProbability));
            return request_->isFiltered ? meritOf(named.face, attempt) * fluency : 1;
        });
        if (const auto best = std::ranges::max_element(merits); best != merits.end() && *best > 0) {
            draft.face.fields[key::kName] = drafts[best - merits.begin()].face[key::kName];
        } else if (attempt == kLastAttempt) { // Only a model of very few cards runs out of names.
            draft.face.fields[key::kName] = "";
        }
    }
    rules.matchName(draft.face, *given_);
    taken_.insert(draft.face[key::kName]);
    usedWords_.insert_range(splitWords(draft.face[key::kName]));
}

} // namespace triptych::cards
