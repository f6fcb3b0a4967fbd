#include "core/cards/completion/naming.h"

#include "core/cards/completion/judge.h"
#include "core/cards/language/phrasebook.h"
#include "core/cards/rules_text.h"
#include "core/cards/sense/word_sense.h"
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

/// A character's own name and its title, with what links them: "Ysolde" and ", Tide Warden" or " the Unbowed".
std::pair<std::string, std::string> splitTitle(const std::string& name) {
    const std::size_t end = std::min(name.find_first_of(", "), name.size());
    return {name.substr(0, end), name.substr(end)};
}

/// What the name is about: the word before its first small one, or else the last.
std::string headOf(const std::string& name) {
    const std::vector<std::string> words = splitWords(name);
    return *std::prev(
        std::find_if(words.begin() + 1, words.end(), [](const auto& word) { return word == toLower(word); }));
}

} // namespace

Namer::Namer(const Language& language, const Decoder& decoder, const CompletionRequest& request, const Face& given,
             Random& random)
    : language_(&language), decoder_(&decoder), request_(&request), given_(&given), random_(&random) {}

bool Namer::startsInEnglish(const std::string& word) const {
    const auto isEnglish = [&](std::size_t letters) { return language_->sense->isEnglish(word.substr(0, letters)); };
    return language_->sense && std::ranges::any_of(std::views::iota(4UZ, word.size() + 1), isEnglish);
}

bool Namer::readsWell(const Face& face) const {
    constexpr std::size_t kMostWords = 4;
    std::string name = face[key::kName];
    if (language_->schema->rules->namingOf(face).needsInventedWord) {
        const auto [own, title] = splitTitle(name);
        const bool isInvented = own.size() > 3 && !own.contains('\'') && !startsInEnglish(own);
        if (!(isInvented || own == (*given_)[key::kSubtypes]) ||
            !(title.starts_with(", ") || title.starts_with(" the "))) {
            return false;
        }
        name = title.starts_with(", ") ? title.substr(2) : "Lord of" + title;
    }
    const std::vector<std::string> words = splitWords(name);
    const auto isPlain = [](const std::string& word) {
        return word == "of" || word == "the" ||
               (word != toLower(word) && !word.contains('-') &&
                !std::ranges::contains(split("A All An And The No On Up Upon In Off Out Down Over Away Back", ' '),
                                       word));
    };
    const auto described = std::ranges::count_if(words, [](const std::string& word) { return word != toLower(word); });
    const auto stems =
        std::ranges::to<std::set>(mapped(words, [](const std::string& word) { return toLower(word.substr(0, 3)); }));
    return described == 2 && std::ranges::all_of(words, isPlain) && words.size() <= kMostWords &&
           stems.size() == words.size() && language_->facts.phrases->isIdiomatic(*language_->schema->rules, face, name);
}

bool Namer::willDo(const Face& face, int attempt) const {
    const std::string& name = face[key::kName];
    const auto isUsed = [&](const std::string& word) { return word.size() > 3 && usedWords_.contains(word); };
    if (isNearlyRealName(language_->facts, name) || taken_.contains(name) || hasTwoArticles(name) ||
        (request_->set && request_->set->hasName(name)) || toLower(face[key::kText]).contains(toLower(name)) ||
        (attempt <= 4 && std::ranges::any_of(splitWords(name), isUsed)) ||
        (attempt <= 10 && (language_->facts.isMisnamed(face) || (language_->facts.phrases && !readsWell(face))))) {
        return false;
    }
    // A planeswalker whose subtype is given goes by it, whoever coined it.
    const auto [own, title] = splitTitle(name);
    return !language_->judge || attempt == kLastAttempt ||
           !language_->judge->hasCoinedWord(own == (*given_)[key::kSubtypes] ? title : name);
}

std::string Namer::withWorld(const Face& face) const {
    constexpr double kShareOfNames = 0.4;
    const std::string& name = face[key::kName];
    const auto& [places, factions, people] = request_->set->world;
    std::vector<std::string> names;
    if (language_->schema->rules->namingOf(face).needsInventedWord) {
        names = mapped(people, [&](const std::string& person) {
            return person.contains(',') ? person : person + splitTitle(name).second;
        });
    } else if (!name.empty() && random_->chance(kShareOfNames)) {
        const std::string head = headOf(name);
        for (const std::string& noun : std::array{std::span(places), std::span(factions)} | std::views::join) {
            const bool hasArticle = toLower(noun).starts_with("the ");
            const std::string bare = noun.substr(hasArticle ? 4 : 0);
            // "The Ashen Court" and "the Drowned" do not stand before a noun as well as "Varrow" does.
            const bool isPluralFaction = bare.ends_with('s') && std::ranges::contains(factions, noun);
            const bool leads = !hasArticle && !bare.ends_with('s') && random_->chance(0.7);
            names.push_back(leads ? bare + " " + head
                                  : head + (hasArticle || isPluralFaction ? " of the " : " of ") + bare);
        }
        for (const std::string& person : face[key::kSubtypes].empty() ? people : std::vector<std::string>()) {
            names.push_back(splitTitle(person).first + "'s " + head);
        }
    }
    std::erase_if(names, [this](const std::string& each) {
        return taken_.contains(each) || request_->set->hasName(each) || language_->facts.isRealName(each);
    });
    return names.empty() ? name : random_->pick(names);
}

void Namer::name(Draft& draft, const std::function<Choice(int)>& choiceFor) {
    constexpr double kGoodFit = 2.5;
    constexpr double kWorthOfFluency = 0.35; // The likelier name is more often good English.
    const GameRules& rules = *language_->schema->rules;
    const bool isWeighed = language_->sense && request_->isFiltered && !draft.face.has(key::kName);
    const std::vector<Trait> traits = isWeighed ? traitsOf(*language_->schema, draft.face) : std::vector<Trait>();
    std::optional<std::string> best;
    double bestMerit = 0;
    double bestFit = 0;
    for (int attempt = 0; !draft.face.has(key::kName); ++attempt) {
        // A gallery has many names to draw, and each matters less.
        std::vector drafts(isWeighed ? (taken_.empty() ? 10 : 5) : 2, draft);
        decoder_->fill(drafts, *language_->schema->find(key::kName), choiceFor(attempt));
        for (Draft& named : drafts) {
            rules.matchName(named.face, *given_);
        }
        std::erase_if(drafts, [&](const Draft& named) { return request_->isFiltered && !willDo(named.face, attempt); });
        const auto names = mapped(drafts, [](const Draft& named) { return named.face[key::kName]; });
        const auto readings =
            isWeighed ? language_->sense->read(Prose::Name, names) : std::vector<Associations>(names.size());
        for (std::size_t index = 0; index < names.size(); ++index) {
            const double fit = fitOf(readings[index], traits);
            const double merit = fit + (kWorthOfFluency * drafts[index].logProbability);
            if (!best || (request_->isFiltered && merit > bestMerit)) {
                std::tie(best, bestMerit, bestFit) = std::tuple(names[index], merit, fit);
            }
        }
        // Only a model of very few cards runs out of names.
        if ((best && (!isWeighed || bestFit >= (taken_.empty() ? kGoodFit : 0) - attempt)) || attempt == kLastAttempt) {
            draft.face.fields[key::kName] = best.value_or("");
            if (request_->set) {
                draft.face.fields[key::kName] = withWorld(draft.face);
            }
        }
    }
    rules.matchName(draft.face, *given_);
    taken_.insert(draft.face[key::kName]);
    usedWords_.insert_range(splitWords(draft.face[key::kName]));
}

} // namespace triptych::cards
