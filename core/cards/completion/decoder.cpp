#include "core/cards/completion/decoder.h"

#include "core/cards/completion/field_grammar.h"
#include "core/cards/language/tokenizer.h"
#include "core/cards/rules_text.h"
#include "core/common/mapped.h"
#include "core/io/text.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <ranges>

namespace triptych::cards {
namespace {

constexpr std::size_t kBeamWidth = 4;

struct Option {
    TokenId token = 0;
    double logProbability = 0;
    /// With boosts.
    double score = 0;
};

/// Of the options that are added, those that fit the beam or pass the cutoff.
class Shortlist {
public:
    explicit Shortlist(const Choice& choice) : isBeam_(choice.temperature == 0), reach_(std::log(choice.cutoff)) {}

    /// An option that scores less is out of the running.
    float floor() const { return floor_; }

    void add(const Option& option) {
        if (isBeam_) {
            kept_.insert(std::ranges::upper_bound(kept_, option.score, std::greater(), &Option::score), option);
            kept_.resize(std::min(kept_.size(), kBeamWidth));
            floor_ = kept_.size() == kBeamWidth ? static_cast<float>(kept_.back().score) : floor_;
        } else {
            kept_.push_back(option);
            floor_ = std::max(floor_, static_cast<float>(option.score + reach_));
        }
    }

    std::vector<Option> options() && {
        std::erase_if(kept_, [this](const Option& option) { return option.score < floor_; });
        return std::move(kept_);
    }

private:
    bool isBeam_;
    double reach_;
    float floor_ = -std::numeric_limits<float>::infinity();
    std::vector<Option> kept_;
};

/// One way of writing one draft's field.
struct Path {
    std::size_t draft = 0;
    CardModel::Memory memory;
    Tokens written;
    double logProbability = 0;
    double score = 0;
};

/// How many tokens of a mention that is not yet whole stand at the end of what is written.
std::size_t lengthBegun(std::span<const TokenId> written, std::span<const TokenId> mention) {
    std::size_t length = std::min(written.size(), mention.size() - 1);
    while (!std::ranges::equal(written.last(length), mention.first(length))) {
        --length;
    }
    return length;
}

/// Decodes one field of several drafts.
class FieldSearch {
public:
    FieldSearch(const CardModel& model, const std::vector<Draft>& drafts, const Field& field, const Choice& choice)
        : model_(model), vocabulary_(model.language().vocabulary), drafts_(drafts), field_(field), choice_(choice),
          finished_(drafts.size()) {
        for (const Draft& draft : drafts) {
            Face start = draft.face;
            if (field.kind == FieldKind::Text && !draft.face.has(field.key)) {
                start.fields[field.key] = draft.textStart;
            }
            Tokens& forced = forced_.emplace_back(vocabulary_.encode(*model.language().schema->rules, field, start));
            if (!forced.empty() && !draft.face.has(field.key) && draft.textStart.ends_with('\n')) {
                forced.push_back(vocabulary_.find("\n"));
            }
            stems_.push_back(draft.face.has(field.key) ? "" : halfWordAfter(draft.textStart, forced));
            forced.resize(forced.size() - (stems_.back().empty() ? 0 : 1));
            grammars_.emplace_back(model.language(), field, draft.face, forced.size());
            live_.push_back({.draft = live_.size(), .memory = draft.memory});
        }
    }

    bool isDone() const { return live_.empty(); }

    /// Feeds each path its last token, and returns what each may write next.
    std::vector<std::vector<Option>> look() {
        std::vector<CardModel::Memory> memories;
        Tokens inputs;
        for (Path& path : live_) {
            memories.push_back(std::move(path.memory));
            inputs.push_back(path.written.empty() ? vocabulary_.markerOf(field_) : path.written.back());
        }
        const auto predictions = model_.step(memories, inputs, field_.kind == FieldKind::Name);
        std::vector<std::vector<Option>> options;
        for (std::size_t index = 0; index < live_.size(); ++index) {
            live_[index].memory = std::move(memories[index]);
            options.push_back(optionsFor(live_[index], predictions[index]));
        }
        return options;
    }

    void advance(Random& random) {
        auto options = look();
        std::vector<Path> next;
        for (std::size_t index = 0; index < live_.size(); ++index) {
            for (const Option& option : choose(std::move(options[index]), random)) {
                Path path = live_[index];
                path.logProbability += option.logProbability;
                path.score += option.score;
                auto& best = finished_[path.draft];
                if (option.token != vocabulary_.endOf(field_)) {
                    path.written.push_back(option.token);
                    next.push_back(std::move(path));
                } else if (!best || merit(path) > merit(*best)) {
                    best = std::move(path);
                }
            }
        }
        keepPromising(std::move(next));
    }

    std::vector<Draft> results() const {
        std::vector<Draft> filled;
        for (const auto& path : finished_) {
            if (path) {
                Draft& draft = filled.emplace_back(drafts_[path->draft]);
                draft.memory = path->memory;
                if (!draft.face.has(field_.key)) {
                    draft.face.fields[field_.key] = valueOf(*path);
                    draft.logProbability += path->logProbability;
                    draft.tokens += static_cast<int>(path->written.size() - forced_[path->draft].size()) +
                                    (path->written.empty() ? 0 : 1);
                }
            }
        }
        return filled;
    }

private:
    /// The "atta" of a text that was cut off in "attacks", in lower case. Empty if the text ends with a whole word.
    std::string halfWordAfter(const std::string& text, const Tokens& tokens) const {
        if (field_.kind != FieldKind::Text || tokens.empty() || tokens.back() != Vocabulary::kUnknown) {
            return {};
        }
        std::string stem = toLower(text.substr(text.find_last_of(" \n\"") + 1));
        const auto goesOn = [&](TokenId token) { return vocabulary_.spelling(token).starts_with(stem); };
        return isWord(stem) && std::ranges::any_of(vocabulary_.tokensOf(field_), goesOn) ? stem : "";
    }

    std::vector<Option> optionsFor(const Path& path, const std::vector<float>& prediction) const {
        const Tokens& forced = forced_[path.draft];
        const Draft& draft = drafts_[path.draft];
        if (path.written.size() < forced.size()) {
            return {{.token = forced[path.written.size()]}};
        }
        if (draft.face.has(field_.key)) {
            return {{.token = vocabulary_.endOf(field_)}};
        }
        const std::map<TokenId, double> owed = pullsOfMentions(path);
        // By now the model has lost the thread, and would only pile up abilities until one has the words.
        constexpr std::size_t kPatience = 40;
        if (!owed.empty() && path.written.size() > forced.size() + kPatience) {
            return {};
        }
        const TokenId first = field_.kind == FieldKind::Name ? vocabulary_.nameStart() : 0;
        std::vector<float> scores = prediction;
        for (const auto* boosts : {&choice_.boosts, &owed}) {
            for (const auto& [token, boost] : *boosts) {
                if (token >= first && token - first < std::ssize(scores)) {
                    scores[token - first] += static_cast<float>(boost);
                }
            }
        }
        const std::string_view stem = path.written.size() == forced.size() ? stems_[path.draft] : std::string_view();
        const auto isAllowed = [&](TokenId token) {
            return vocabulary_.spelling(token).starts_with(stem) &&
                   (owed.empty() || token != vocabulary_.endOf(field_)) &&
                   grammars_[path.draft].allows(path.written, token);
        };
        // Asking the grammar about every token, or sorting them all, would take longer than the network's step.
        Shortlist shortlist(choice_);
        const auto offer = [&](std::span<const TokenId> tokens) {
            const auto isInReach = [&](TokenId token) { return scores.at(token - first) >= shortlist.floor(); };
            for (const TokenId token : tokens | std::views::filter(isInReach)) {
                if (isAllowed(token)) {
                    shortlist.add({token, prediction[token - first], scores[token - first]});
                }
            }
        };
        offer(std::array{vocabulary_.endOf(field_)});
        offer(vocabulary_.tokensOf(field_));
        return std::move(shortlist).options();
    }

    /// Only a mention's next word is drawn on: the "creature" of "tapped creature" would take the place of "tapped".
    std::map<TokenId, double> pullsOfMentions(const Path& path) const {
        constexpr double kPullToStart = 3;
        constexpr double kPullToFinish = 5;
        std::map<TokenId, double> pulls;
        for (const Tokens& mention : drafts_[path.draft].mentions) {
            if (field_.kind == FieldKind::Text && !std::ranges::contains_subrange(path.written, mention)) {
                const std::size_t begun = lengthBegun(path.written, mention);
                pulls[mention[begun]] = begun == 0 ? kPullToStart : kPullToFinish;
            }
        }
        return pulls;
    }

    std::vector<Option> choose(std::vector<Option> options, Random& random) const {
        if (options.size() <= 1 || choice_.temperature == 0) {
            return options;
        }
        const double best = std::ranges::max(options, {}, &Option::score).score;
        const auto weights = mapped(
            options, [&](const Option& option) { return std::exp((option.score - best) / choice_.temperature); });
        return {options[random.weighted(weights)]};
    }

    /// Without an allowance for each word, the likeliest rules text is always none or "Flying".
    double merit(const Path& path) const {
        constexpr std::size_t kRewardedWords = 20;
        return path.score + (field_.kind == FieldKind::Text
                                 ? 0.55 * static_cast<double>(std::min(path.written.size(), kRewardedWords))
                                 : 0);
    }

    void keepPromising(std::vector<Path> paths) {
        std::ranges::stable_sort(paths, std::greater(), &Path::score);
        std::vector<std::size_t> kept(drafts_.size());
        live_.clear();
        for (Path& path : paths) {
            const auto& best = finished_[path.draft];
            const double hope = field_.kind == FieldKind::Text ? 3 : 0;
            if ((!best || merit(path) + hope > merit(*best)) && kept[path.draft]++ < kBeamWidth) {
                live_.push_back(std::move(path));
            }
        }
    }

    std::string valueOf(const Path& path) const {
        const std::string& start = drafts_[path.draft].textStart;
        if (field_.kind != FieldKind::Text || start.empty()) {
            return vocabulary_.decode(field_, path.written);
        }
        const std::size_t given = forced_[path.draft].size();
        if (const std::string& stem = stems_[path.draft]; !stem.empty()) {
            return start + vocabulary_.spelling(path.written[given]).substr(stem.size()) +
                   vocabulary_.decode(field_, path.written, given + 1);
        }
        const std::string rest = vocabulary_.decode(field_, path.written, given);
        return start + rest.substr(start.ends_with(' ') && rest.starts_with(' ') ? 1 : 0);
    }

    const CardModel& model_;
    const Vocabulary& vocabulary_;
    const std::vector<Draft>& drafts_;
    const Field& field_;
    const Choice& choice_;
    std::vector<Tokens> forced_;
    std::vector<std::string> stems_;
    std::vector<FieldGrammar> grammars_;
    std::vector<Path> live_;
    std::vector<std::optional<Path>> finished_;
};

} // namespace

Decoder::Decoder(const CardModel& model, Random& random, Job job)
    : model_(&model), random_(&random), job_(std::move(job)) {}

Draft Decoder::start(Face given, const std::vector<Tokens>& mentions, const Tokens& tags) const {
    const Language& language = model_->language();
    const EncodedCard card = encodeCard(*language.schema, language.vocabulary, given);
    Tokens mentioned = tags;
    for (const Tokens& mention : mentions) {
        mentioned.append_range(mention);
    }
    const Example read = encoderInput(card, language.vocabulary, language.recipe, mentioned, *random_);
    const Tokens inputs = mapped(read.steps, &Example::Step::input);
    return {.face = std::move(given), .memory = model_->encode(inputs), .mentions = mentions};
}

void Decoder::fill(std::vector<Draft>& drafts, const Field& field, const Choice& choice) const {
    if (drafts.empty() || !field.isModelled()) {
        return;
    }
    std::vector<Draft> open;
    std::vector<Draft> settled;
    for (Draft& draft : drafts) {
        const bool isOpen =
            isDecoded({.field = &field, .isBlank = !draft.face.has(field.key)}, model_->language().recipe);
        (isOpen ? open : settled).push_back(std::move(draft));
    }
    FieldSearch search(*model_, open, field, choice);
    while (!search.isDone()) {
        job_.throwIfCancelled();
        search.advance(*random_);
    }
    drafts = search.results();
    std::ranges::move(settled, std::back_inserter(drafts));
}

std::map<std::string, double> Decoder::distribution(const Draft& draft, const Field& field) const {
    const Vocabulary& vocabulary = model_->language().vocabulary;
    const std::vector drafts{draft};
    const Choice anyToken{.temperature = 1};
    const std::vector<Option> options = FieldSearch(*model_, drafts, field, anyToken).look().front();
    double total = 0;
    for (const Option& option : options) {
        total += std::exp(option.logProbability);
    }
    std::map<std::string, double> shares;
    for (const Option& option : options) {
        const std::string value =
            option.token == Vocabulary::kEnd ? "" : vocabulary.decode(field, std::array{option.token});
        shares[value] = std::exp(option.logProbability) / total;
    }
    return shares;
}

} // namespace triptych::cards
