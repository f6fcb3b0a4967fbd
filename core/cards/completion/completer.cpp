#include "core/cards/completion/completer.h"

#include "core/cards/completion/decoder.h"
#include "core/cards/completion/pricing.h"
#include "core/cards/language/tokenizer.h"
#include "core/cards/rules_text.h"
#include "core/common/mapped.h"
#include "core/io/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <ranges>

namespace triptych::cards {
namespace {

constexpr int kRounds = 6;
constexpr int kLargestBatch = 32;
/// Shorter texts, such as "Flying", are shared by many real cards and are no copy of any.
constexpr std::size_t kShortestCopy = 8;

struct Candidate {
    Draft draft;
    Gist gist;
    /// 0 for a card that can be offered without reservation.
    int faults = 0;

    double meanLogProbability() const { return draft.logProbability / std::max(draft.tokens, 1); }
};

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

class CompletionSearch {
public:
    CompletionSearch(const CardModel& model, const CompletionRequest& request, const Job& job)
        : model_(model), language_(model.language()), schema_(*language_.schema), rules_(*schema_.rules),
          request_(request), random_(request.seed), decoder_(model, random_, job), given_(request.given) {
        given_.art.clear();
        if (const auto start = unfinishedPart(given_[key::kText])) {
            textStart_ = *start;
            given_.fields.erase(key::kText);
        }
        refuseContradictions();
        for (const Field& field : schema_.fields) {
            if (field.isHidden) {
                given_.fields.emplace(field.key, "");
            }
        }
        rules_.derive(given_);
    }

    std::vector<Completion> run() {
        // With the text given, the rest has a likeliest answer, and that comes first.
        if (!writesText() || request_.wildness == 0) {
            consider(decode(1, 0, true));
        }
        for (int round = 0; round < kRounds + request_.count / kLargestBatch && missing() > 0; ++round) {
            const int spares = request_.isFiltered ? missing() / 4 + 2 : 0;
            consider(decode(std::min(missing() + spares, kLargestBatch + 10), round, false));
        }
        std::ranges::stable_sort(reserve_, {}, &Candidate::faults);
        for (Candidate& candidate : reserve_) {
            if (missing() > 0 && !repeatsChosen(candidate)) {
                chosen_.push_back(std::move(candidate));
            }
        }
        if (chosen_.empty()) {
            throw Error("no card has all of the given fields together: leave one of them blank");
        }
        giveNames();
        return mapped(chosen_, [this](const Candidate& candidate) { return finish(candidate); });
    }

private:
    bool writesText() const { return !given_.has(key::kText); }
    bool isTypeLineGiven() const {
        const auto& keys = rules_.traits().typeLineKeys;
        return !keys.empty() && given_.has(keys.front()) && given_.has(key::kSubtypes);
    }
    int missing() const { return request_.count - static_cast<int>(chosen_.size()); }

    void refuseContradictions() const {
        std::vector<std::string> messages = mapped(findContradictions(schema_, given_), &Finding::message);
        for (const std::string& keyword : request_.keywords) {
            if (!writesText() && !toLower(given_[key::kText]).contains(toLower(keyword))) {
                messages.push_back(fmt::format("The keyword \"{}\" contradicts the rules text, which is given without "
                                               "it. End the text with … to have it continued.",
                                               keyword));
            }
        }
        if (!messages.empty()) {
            throw Error(join(messages, " "));
        }
    }

    Choice choiceFor(const Field& field, int round) const {
        // Later rounds are a little wilder, in case the first found too few different cards.
        const double wildness = std::min(request_.wildness + 0.06 * round, 1.0);
        Choice choice{.temperature = std::lerp(0.6, 1.15, wildness), .cutoff = 0.15 * std::pow(0.03, wildness)};
        if (field.kind == FieldKind::Name || field.kind == FieldKind::Words) {
            choice.temperature += field.kind == FieldKind::Name ? 0.15 : 0.1;
            choice.cutoff /= field.kind == FieldKind::Name ? 8 : 3;
        } else if (writesText() && (field.kind == FieldKind::Number || field.kind == FieldKind::ManaCost)) {
            choice.temperature /= 2; // The numbers should suit the text, not add to the surprise.
        }
        if (request_.leansOnSet && request_.set && field.key == key::kSubtypes) {
            choice.boosts = subtypeBoosts();
        }
        return choice;
    }

    /// Each of the set's subtypes is made likelier by how much commoner it is there than on real cards.
    std::map<TokenId, double> subtypeBoosts() const {
        const auto& real = language_.facts.subtypes;
        const auto& own = request_.set->subtypeCounts;
        const double ownTotal = std::ranges::fold_left(own | std::views::values, 0, std::plus());
        const double realTotal = std::ranges::fold_left(
            real | std::views::values | std::views::transform(&WordUsage::cards), 0, std::plus());
        std::map<TokenId, double> boosts;
        for (const auto& [subtype, count] : own) {
            if (const auto usage = real.find(subtype); usage != real.end()) {
                boosts[language_.vocabulary.find(subtype)] =
                    std::log1p(2 * (count / ownTotal) / (usage->second.cards / realTotal));
            }
        }
        return boosts;
    }

    /// Now and then, one of the mechanics that the set uses more than once.
    std::vector<std::string> keywordsForDraft() {
        if (!request_.keywords.empty() || !request_.leansOnSet || !request_.set || !random_.chance(0.4)) {
            return request_.keywords;
        }
        std::vector<std::string> keywords;
        std::vector<double> weights;
        for (const auto& [keyword, count] : request_.set->keywordCounts) {
            if (const auto usage = language_.facts.keywords.find(keyword);
                count > 1 && usage != language_.facts.keywords.end()) {
                keywords.push_back(keyword);
                weights.push_back(count / std::sqrt(usage->second.cards));
            }
        }
        return keywords.empty() ? keywords : std::vector{keywords[random_.weighted(weights)]};
    }

    /// The model is told of one keyword that it knows and places that itself. Others get a line at the top.
    Draft startDraft(const std::vector<std::string>& keywords, bool trustsModel) const {
        Tokens mentions;
        std::string lines;
        for (const std::string& keyword : writesText() ? keywords : std::vector<std::string>()) {
            const Tokens tokens =
                language_.vocabulary.encode(rules_, *schema_.find(key::kText), {.fields = {{key::kText, keyword}}});
            const bool isOwn = request_.set && std::ranges::any_of(request_.set->ownKeywords, [&](const Keyword& own) {
                                   return toLower(keyword).starts_with(toLower(own.name));
                               });
            if (toLower(textStart_).contains(toLower(keyword))) {
                continue;
            }
            if (trustsModel && mentions.empty() && !isOwn && tokens.size() <= 2 &&
                !std::ranges::contains(tokens, Vocabulary::kUnknown)) {
                mentions = tokens;
            } else {
                lines += capitalised(keyword) + "\n";
            }
        }
        Draft draft = decoder_.start(given_, mentions);
        draft.textStart = textStart_.empty() || lines.empty() ? textStart_ + lines : lines + textStart_;
        return draft;
    }

    std::vector<Draft> decode(int count, int round, bool takesLikeliest) {
        std::map<std::vector<std::string>, Draft> starts;
        std::vector<Draft> drafts;
        for (int index = 0; index < count; ++index) {
            const auto keywords = keywordsForDraft();
            if (!starts.contains(keywords)) {
                starts[keywords] = startDraft(keywords, round < kRounds - 1);
            }
            drafts.push_back(starts[keywords]);
        }
        for (const Field& field : schema_.fields) {
            if (rules_.dictate(field, given_, given_)) {
                for (Draft& draft : drafts) {
                    draft.face.fields[field.key] = rules_.dictate(field, given_, draft.face).value_or("");
                }
            } else if (field.kind != FieldKind::Name) {
                decoder_.fill(drafts, field,
                              takesLikeliest && !drafts.empty() ? bestChoice(model_, decoder_, drafts.front(), field)
                                                                : choiceFor(field, round));
            }
        }
        return drafts;
    }

    int countFaults(const Candidate& candidate) const {
        const Face& face = candidate.draft.face;
        const auto words = splitWords(face[key::kText]).size();
        const bool isStale = writesText() && ((words >= kShortestCopy && language_.facts.isRealText(rules_, face)) ||
                                              (request_.set && request_.set->hasNearly(candidate.gist)));
        const bool isOdd = writesText() && !rules_.findNonsense(face).empty();
        return 4 * static_cast<int>(findProblems(schema_, face).size()) + (isStale ? 2 : 0) + (isOdd ? 1 : 0);
    }

    bool repeatsChosen(const Candidate& candidate) const {
        return std::ranges::any_of(chosen_, [&](const Candidate& other) {
            if (writesText()) {
                return similarity(candidate.gist, other.gist) > (textStart_.empty() ? 0.7 : 0.99);
            }
            return candidate.draft.face.fields == other.draft.face.fields && given_.has(key::kName);
        });
    }

    void consider(std::vector<Draft> drafts) {
        std::vector<Candidate> candidates;
        for (Draft& draft : drafts) {
            Candidate& candidate = candidates.emplace_back(std::move(draft));
            candidate.gist = gistOf(rules_, candidate.draft.face);
            candidate.faults = countFaults(candidate);
        }
        std::ranges::stable_sort(candidates, std::greater(), &Candidate::meanLogProbability);
        for (Candidate& candidate : candidates) {
            // Faults of the given text are nothing that another try could mend.
            const bool isSound = candidate.faults == 0 || !request_.isFiltered || (!writesText() && isTypeLineGiven());
            (isSound && missing() > 0 && !repeatsChosen(candidate) ? chosen_ : reserve_)
                .push_back(std::move(candidate));
        }
    }

    void giveNames() {
        const Field& field = *schema_.find(key::kName);
        std::set<std::string> taken;
        std::set<std::string> usedWords;
        const auto soundsNew = [&](const std::string& name) {
            return std::ranges::none_of(splitWords(name),
                                        [&](const auto& word) { return word.size() > 3 && usedWords.contains(word); });
        };
        for (Candidate& candidate : chosen_) {
            for (int attempt = 0; !candidate.draft.face.has(key::kName); ++attempt) {
                std::vector drafts(2, candidate.draft);
                decoder_.fill(drafts, field, choiceFor(field, attempt));
                for (Draft& draft : drafts) {
                    rules_.matchName(draft.face, given_);
                }
                const auto fresh = std::ranges::find_if(drafts, [&](const Draft& draft) {
                    const std::string& name = draft.face[key::kName];
                    if (!request_.isFiltered) {
                        return true;
                    }
                    return !isNearlyRealName(language_.facts, name) && !taken.contains(name) &&
                           !(request_.set && request_.set->hasName(name)) &&
                           !toLower(draft.face[key::kText]).contains(toLower(name)) &&
                           (attempt > 4 || soundsNew(name)) &&
                           (attempt > 10 || !language_.facts.isMisnamed(draft.face));
                });
                if (fresh != drafts.end() || attempt == 30) { // Only a model of very few cards runs out of names.
                    candidate.draft.face.fields[key::kName] = fresh != drafts.end() ? fresh->face[key::kName] : "";
                }
            }
            rules_.matchName(candidate.draft.face, given_);
            taken.insert(candidate.draft.face[key::kName]);
            usedWords.insert_range(splitWords(candidate.draft.face[key::kName]));
        }
    }

    Completion finish(const Candidate& candidate) const {
        Face face = request_.given;
        for (const auto& [key, value] : candidate.draft.face.fields) {
            if (!given_.has(key)) {
                face.generated.insert(key);
            }
            if (const Field* field = schema_.find(key); field != nullptr && !field->isHidden) {
                face.fields[key] = value;
            }
        }
        if (writesText()) {
            // The designer's own "~" stays as it was typed.
            std::string& text = face.fields[key::kText];
            const std::size_t written = candidate.draft.textStart.size();
            text = std::string(trim(text.substr(0, written) + withNameInPlace(text.substr(written), face)));
        }
        return {face, findProblems(schema_, face), candidate.meanLogProbability()};
    }

    const CardModel& model_;
    const Language& language_;
    const Schema& schema_;
    const GameRules& rules_;
    const CompletionRequest& request_;
    Random random_;
    Decoder decoder_;
    Face given_;
    std::string textStart_;
    std::vector<Candidate> chosen_;
    std::vector<Candidate> reserve_;
};

} // namespace

std::vector<Completion> completeCard(const CardModel& model, const CompletionRequest& request, const Job& job) {
    return CompletionSearch(model, request, job).run();
}

} // namespace triptych::cards
