#include "core/cards/completion/completer.h"

#include "core/cards/completion/briefed_model.h"
#include "core/cards/completion/decoder.h"
#include "core/cards/completion/house_style.h"
#include "core/cards/completion/intent.h"
#include "core/cards/completion/judge.h"
#include "core/cards/completion/leaning.h"
#include "core/cards/completion/naming.h"
#include "core/cards/completion/pricing.h"
#include "core/cards/language/tokenizer.h"
#include "core/cards/rules_text.h"
#include "core/common/mapped.h"
#include "core/io/text.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <limits>

namespace triptych::cards {
namespace {

constexpr int kRounds = 6;
/// Reading a prompt takes as long as writing several drafts.
constexpr int kDraftsOfPrompt = 3;
/// How many faults a problem counts as.
constexpr int kProblem = 6;
constexpr int kLargestBatch = 32;
/// Shorter texts, such as "Flying", are shared by many real cards and are no copy of any.
constexpr std::size_t kShortestCopy = 8;
/// A brief often leaves only one good way to say a simple thing.
constexpr std::size_t kShortestCopyOfBrief = 15;

struct Candidate {
    Draft draft;
    Gist gist;
    /// 0 for a card that can be offered without reservation.
    int faults = 0;
    /// How far its cost is from the fair one, in mana.
    double mispricing = 0;
    /// How many of its clauses real cards would not have.
    int oddities = 0;
    /// How well it suits its name and flavour text.
    double fit = 0;

    double meanLogProbability() const { return draft.logProbability / std::max(draft.tokens, 1); }
    /// A model that rambles is sure of each next word, so length is counted against a card.
    double merit() const {
        return meanLogProbability() + (0.18 * fit) - (0.5 * mispricing) - (0.3 * oddities) -
               (0.01 * std::max(draft.tokens - 26, 0));
    }
    std::pair<int, double> rank() const { return {faults, -merit()}; }
};

class CompletionSearch {
public:
    CompletionSearch(const CardModel& model, const CompletionRequest& request, const Job& job)
        : model_(model), language_(model.language()), schema_(*language_.schema), rules_(*schema_.rules),
          request_(request), random_(request.seed), decoder_(model, random_, job), style_(language_, request),
          given_(request.given) {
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
        intent_.emplace(language_, given_);
        if (!intent_->brief().empty()) {
            decoder_ = Decoder(briefed_.emplace(model, intent_->brief()), random_, job);
        }
    }

    std::vector<Completion> run() {
        // With the text given, the rest has a likeliest answer, and that comes first.
        if (!writesText() || request_.wildness == 0) {
            consider(decode(1, 0, true));
        }
        for (int round = 0; round < kRounds + request_.count / kLargestBatch && missing() > 0; ++round) {
            const int spares = request_.isFiltered ? (missing() / 4) + fewestSpares() : 0;
            consider(decode(std::min(missing() + spares, kLargestBatch + 10), round, false));
            // What is asked for may be new to real cards, and more rounds would not make it less so.
            // Only the first result is worth a long wait.
            takeReserve(chosen_.empty() && round < 2 ? 0 : 1);
        }
        takeReserve(std::numeric_limits<int>::max());
        if (chosen_.empty()) {
            throw Error("no card has all of the given fields together: leave one of them blank");
        }
        Namer namer(language_, decoder_, request_, given_, random_);
        for (Candidate& candidate : chosen_) {
            namer.name(candidate.draft, [this](int attempt) { return choiceFor(*schema_.find(key::kName), attempt); });
        }
        return mapped(chosen_, [this](const Candidate& candidate) { return finish(candidate); });
    }

private:
    bool writesText() const { return !given_.has(key::kText); }
    bool isTypeLineGiven() const {
        const auto& keys = rules_.traits().typeLineKeys;
        return !keys.empty() && given_.has(keys.front()) && given_.has(key::kSubtypes);
    }
    int fewestSpares() const {
        if (briefed_) {
            return 8;
        }
        return intent_->isDemanding() || !intent_->connotation().isEmpty() ? 4 : 3;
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
        choice.temperature *= briefed_ && field.kind == FieldKind::Text ? 0.6 : 1;
        choice.boosts = intent_->connotation().boosts(field);
        choice.temperature *= choice.boosts.empty() ? 1 : 0.7;
        style_.addBoosts(field, choice.boosts);
        if (field.kind == FieldKind::Name) {
            choice.boosts.insert_range(intent_->boostsOfName());
        }
        if (request_.leansOnSet && request_.set && field.key == key::kSubtypes) {
            for (const auto& [token, boost] : subtypeBoosts(language_, *request_.set)) {
                choice.boosts[token] += boost;
            }
        }
        return choice;
    }

    /// The model is told of one keyword that it knows and places that itself. Others get a line at the top.
    Draft startDraft(const Prompt& prompt, const std::vector<std::string>& keywords, bool trustsModel) const {
        const auto tokensOf = [&](const std::string& words) {
            return language_.vocabulary.encode(rules_, *schema_.find(key::kText), {.fields = {{key::kText, words}}});
        };
        std::vector<Tokens> mentions = mapped(prompt.mentions, tokensOf);
        // A model of a few cards may lack these words, and the last round must not end without a draft.
        std::erase_if(mentions, [&](const Tokens& words) {
            return !trustsModel || std::ranges::contains(words, Vocabulary::kUnknown);
        });
        std::string lines;
        for (const std::string& keyword : writesText() ? keywords : std::vector<std::string>()) {
            const Tokens tokens = tokensOf(keyword);
            const bool isOwn = request_.set && std::ranges::any_of(request_.set->ownKeywords, [&](const Keyword& own) {
                                   return toLower(keyword).starts_with(toLower(own.name));
                               });
            if (toLower(textStart_).contains(toLower(keyword))) {
                continue;
            }
            if (trustsModel && mentions.empty() && !isOwn && tokens.size() <= 2 &&
                !std::ranges::contains(tokens, Vocabulary::kUnknown)) {
                mentions = {tokens};
            } else {
                lines += capitalised(keyword) + "\n";
            }
        }
        Draft draft = decoder_.start(prompt.face, mentions, prompt.tags);
        draft.textStart = lines + (textStart_.empty() ? prompt.opening : textStart_);
        return draft;
    }

    std::vector<Draft> decode(int count, int round, bool takesLikeliest) {
        std::map<std::string, Draft> starts;
        std::vector<Draft> drafts;
        for (int index = 0; index < count; index += kDraftsOfPrompt) {
            const auto keywords = keywordsForDraft(language_, request_, random_);
            Prompt prompt = intent_->draw((round > 0 || index > 0) && random_.chance(briefed_ ? 0.15 : 0.6), random_);
            prompt.tags.insert_range(prompt.tags.begin(), style_.drawTags(prompt, keywords, round, random_));
            const std::string start = fmt::format("{} {} {} {} {}", keywords, prompt.face.fields, prompt.opening,
                                                  prompt.mentions, prompt.tags);
            if (!starts.contains(start)) {
                starts[start] = startDraft(prompt, keywords, round < kRounds - 1);
            }
            drafts.insert(drafts.end(), std::min(kDraftsOfPrompt, count - index), starts[start]);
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
        const bool isStale =
            writesText() &&
            ((words >= (briefed_ ? kShortestCopyOfBrief : kShortestCopy) && language_.facts.isRealText(rules_, face)) ||
             (request_.set && request_.set->hasNearly(candidate.gist)));
        const bool isOdd = writesText() && !rules_.findNonsense(face).empty();
        return (kProblem * static_cast<int>(findProblems(schema_, face).size())) + (5 * intent_->countMisses(face)) +
               (2 * intent_->countUnsaid(face)) + (isStale ? 2 : 0) + (isOdd ? 2 : 0) +
               (candidate.oddities > 0 ? 1 : 0);
    }

    /// Counts the judge's alarms as faults, and mends a cost that is off if the model chose it.
    void weigh(Candidate& candidate, const Verdict& verdict) const {
        constexpr double kNearEnough = 0.55;
        Face& face = candidate.draft.face;
        const bool reprices = !given_.has(schema_.amountField()->key) && writesText() && !verdict.fairCost.empty();
        if (reprices && std::abs(verdict.discount) > kNearEnough) {
            face.fields[schema_.costField()->key] = verdict.fairCost;
            face.fields.erase(schema_.amountField()->key);
            rules_.derive(face);
            candidate.faults = countFaults(candidate);
        }
        candidate.mispricing = reprices ? 0 : std::abs(verdict.discount);
        constexpr double kFarOff = 1.0; // Short of an alarm, but another draft will do better.
        candidate.faults += (candidate.mispricing > kFarOff ? 1 : 0) + (candidate.mispricing > kNearEnough ? 1 : 0) +
                            (writesText() && !verdict.offColor.empty() ? 2 : 0);
    }

    bool repeatsChosen(const Candidate& candidate) const {
        return std::ranges::any_of(chosen_, [&](const Candidate& other) {
            if (writesText()) {
                return similarity(candidate.gist, other.gist) > (textStart_.empty() ? 0.7 : 0.99);
            }
            return candidate.draft.face.fields == other.draft.face.fields && given_.has(key::kName);
        });
    }

    /// A draft that the brief makes far less likely than it does another has lost a part of that brief.
    void weighByBrief(std::vector<Candidate>& candidates) {
        constexpr double kNatsOfFault = 1.5;
        const auto faces = mapped(candidates, [](const Candidate& each) { return each.draft.face; });
        std::vector<double> lifts = liftsByBrief(model_, intent_->brief(), faces);
        for (const auto& [lift, candidate] : std::views::zip(lifts, candidates)) {
            // Saying a thing twice, or in garbled words, lifts a draft too.
            lift -= (0.1 * candidate.draft.tokens) + (2 * candidate.oddities);
            bestLift_ = candidate.faults < kProblem ? std::max(bestLift_, lift) : bestLift_;
        }
        for (const auto& [lift, candidate] : std::views::zip(lifts, candidates)) {
            candidate.faults += static_cast<int>(std::clamp((bestLift_ - lift) / kNatsOfFault, 0.0, kProblem - 1.0));
        }
        std::ranges::stable_sort(candidates, {}, &Candidate::rank);
    }

    void consider(std::vector<Draft> drafts) {
        std::vector<Candidate> candidates;
        for (Draft& draft : drafts) {
            Candidate& candidate = candidates.emplace_back(std::move(draft));
            candidate.gist = gistOf(rules_, candidate.draft.face);
            candidate.oddities = style_.countOddities(candidate.draft);
            candidate.faults = countFaults(candidate);
            candidate.fit = candidate.faults < kProblem ? intent_->fit(candidate.draft.face) : 0;
        }
        std::ranges::stable_sort(candidates, std::greater(), &Candidate::merit);
        // With the text given and the cost open, the model's own forecast is what the judge would go by.
        if (language_.judge && request_.isFiltered && (writesText() || given_.has(schema_.amountField()->key))) {
            const auto hopeless = std::ranges::stable_partition(
                candidates, [](const Candidate& candidate) { return candidate.faults < kProblem; });
            const std::span hopeful(candidates.begin(), hopeless.begin());
            const auto verdicts =
                language_.judge->vet(model_, mapped(hopeful, [](const Candidate& each) { return each.draft.face; }));
            for (std::size_t index = 0; index < hopeful.size(); ++index) {
                weigh(hopeful[index], verdicts[index]);
            }
            std::ranges::stable_sort(candidates, {}, &Candidate::rank);
        }
        if (briefed_ && request_.isFiltered) {
            weighByBrief(candidates);
        }
        for (Candidate& candidate : candidates) {
            // Faults of the given text are nothing that another try could mend.
            const bool isSound = candidate.faults == 0 || !request_.isFiltered || (!writesText() && isTypeLineGiven());
            (isSound && missing() > 0 && !repeatsChosen(candidate) ? chosen_ : reserve_)
                .push_back(std::move(candidate));
        }
    }

    void takeReserve(int mostFaults) {
        std::ranges::stable_sort(reserve_, {}, &Candidate::rank);
        std::erase_if(reserve_, [&](Candidate& candidate) {
            const bool isTaken = candidate.faults <= mostFaults && missing() > 0 && !repeatsChosen(candidate);
            if (isTaken) {
                chosen_.push_back(std::move(candidate));
            }
            return isTaken;
        });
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
            const std::size_t written = textStart_.empty() ? 0 : candidate.draft.textStart.size();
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
    HouseStyle style_;
    Face given_;
    std::string textStart_;
    std::optional<Intent> intent_;
    std::optional<BriefedModel> briefed_;
    double bestLift_ = std::numeric_limits<double>::lowest();
    std::vector<Candidate> chosen_;
    std::vector<Candidate> reserve_;
};

} // namespace

std::vector<Completion> completeCard(const CardModel& model, const CompletionRequest& request, const Job& job) {
    return CompletionSearch(model, request, job).run();
}

} // namespace triptych::cards
