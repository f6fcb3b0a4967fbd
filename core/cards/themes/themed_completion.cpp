#include "core/cards/themes/themed_completion.h"

#include "core/cards/magic/colors.h"
#include "core/cards/magic/keys.h"
#include "core/cards/rules_text.h"
#include "core/cards/themes/keyword_fitting.h"
#include "core/common/mapped.h"
#include "core/io/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace triptych::cards {
namespace {

/// How often a card of one colour serves each archetype that has its colour.
constexpr double kChanceOfArchetype = 0.12;

bool isSameWord(std::string_view first, std::string_view second) {
    return toLower(trim(first)) == toLower(trim(second));
}

bool isOpen(const GameRules& rules, const Face& face) {
    return !face.has(key::kText) && rules.countsInSet(face);
}

/// Whether real cards of the face's kind have the game's keyword.
bool isUsualOn(const CorpusFacts& facts, const std::string& keyword, const Face& face) {
    const auto usage = facts.keywords.find(toLower(keyword));
    if (usage == facts.keywords.end()) {
        return !keyword.empty();
    }
    const int onSpells = usage->second.onSpells;
    const bool isSpell = face.hasWord(key::kTypes, "Instant") || face.hasWord(key::kTypes, "Sorcery");
    return (isSpell ? onSpells : usage->second.cards - onSpells) * 10 >= usage->second.cards;
}

/// How many of the set's cards have the mechanic, and how many are to have it.
std::pair<int, int> tally(const CardSet& set, const Mechanic& mechanic, double share) {
    const auto counts = [&](const Card& card) { return set.schema->rules->countsInSet(card.front()); };
    const auto has = [&](const Card& card) {
        return counts(card) && std::ranges::any_of(card.faces, [&](const Face& face) { return mechanic.isOn(face); });
    };
    return {static_cast<int>(std::ranges::count_if(set.cards, has)),
            static_cast<int>(std::lround(share * static_cast<double>(std::ranges::count_if(set.cards, counts))))};
}

} // namespace

SetThemes::SetThemes(const CardModel& model, const CompletionRequest& request) : model_(&model), set_(request.set) {
    for (const Keyword& keyword : set_ ? std::span(set_->ownKeywords) : std::span<const Keyword>()) {
        const auto isAsked = [&](const std::string& words) { return toLower(words).contains(toLower(keyword.name)); };
        const auto names = [&](const auto& pair) { return isSameWord(pair.second.keyword, keyword.name); };
        if (trim(keyword.name).empty() ||
            (keyword.share == 0 && !request.leansOnSet && std::ranges::none_of(request.keywords, isAsked) &&
             std::ranges::none_of(set_->archetypes, names))) {
            continue;
        }
        const auto uses = static_cast<double>(mechanics_.emplace_back(model, *set_, keyword).exampleCount());
        const bool leans = keyword.share == 0 && request.leansOnSet && uses > 1;
        shares_.push_back(leans ? uses / set_->faceCount : keyword.share / 100.0);
    }
}

const Mechanic* SetThemes::mechanicNamed(std::string_view words) const {
    const auto found = std::ranges::find_if(mechanics_, [&](const Mechanic& mechanic) {
        const auto uses = keywordUsesIn(words, {&mechanic.keyword(), 1});
        return isSameWord(words, mechanic.keyword().name) || (!uses.empty() && isSameWord(words, uses.front().words));
    });
    return found == mechanics_.end() ? nullptr : &*found;
}

const Archetype* SetThemes::drawArchetype(const Face& face, Random& random) const {
    const std::string colors = printedColors(face);
    if (!set_ || colors.empty() || !isOpen(*model_->language().schema->rules, face) ||
        face.hasWord(key::kTypes, "Land")) {
        return nullptr;
    }
    double draw = random.uniform();
    for (const auto& [pair, archetype] : set_->archetypes) {
        draw -= colors.size() == 1 && pair.contains(colors) ? kChanceOfArchetype : 0;
        if (pair == colors || draw < 0) {
            return &archetype;
        }
    }
    return nullptr;
}

const Mechanic* SetThemes::mechanicOf(const Archetype* archetype, const Face& face) const {
    const Mechanic* mechanic = archetype == nullptr ? nullptr : mechanicNamed(archetype->keyword);
    return mechanic != nullptr && mechanic->suits(face) ? mechanic : nullptr;
}

const Mechanic* SetThemes::drawMechanic(const Face& face, Random& random) const {
    const std::vector<double> chances = mapped(mechanics_, [&](const Mechanic& mechanic) {
        return mechanic.suits(face) ? shares_[&mechanic - mechanics_.data()] / mechanic.reach() : 0;
    });
    return random.chance(std::ranges::fold_left(chances, 0.0, std::plus())) ? &mechanics_[random.weighted(chances)]
                                                                            : nullptr;
}

std::vector<Completion> SetThemes::complete(CompletionRequest request, const CardTheme& theme, const Job& job) const {
    const Face given = request.given;
    std::vector<WantedKeyword> wanted;
    if (!given.has(key::kText) || unfinishedPart(given[key::kText])) {
        std::erase_if(request.keywords, [&](const std::string& words) {
            const Mechanic* mechanic = mechanicNamed(words);
            if (mechanic != nullptr) {
                const auto uses = keywordUsesIn(words, {&mechanic->keyword(), 1});
                wanted.push_back({mechanic, uses.empty() ? std::vector<std::string>() : uses.front().parameters});
            }
            return mechanic != nullptr;
        });
    }
    if (theme.mechanic != nullptr && wanted.empty()) {
        wanted.push_back({theme.mechanic});
    }
    // What the designer says of this card comes before what they said of its colours.
    if (theme.archetype != nullptr && given[key::kBrief].empty() && given[key::kRole].empty()) {
        request.given.fields[key::kBrief] = theme.archetype->brief;
        const std::string& keyword = theme.archetype->keyword;
        if (request.keywords.empty() && mechanicNamed(keyword) == nullptr &&
            isUsualOn(model_->language().facts, keyword, given)) {
            request.keywords = {keyword};
        }
    }
    std::vector<Completion> completions =
        wanted.empty() ? completeCard(*model_, request, job) : completeWithKeywords(*model_, request, wanted, job);
    restoreGiven(completions, given);
    return completions;
}

std::vector<Completion> SetThemes::complete(const CompletionRequest& request, const Job& job) const {
    Random random = Random(request.seed).fork();
    // One archetype at most for each request, since each is another search.
    const Archetype* archetype = nullptr;
    int forArchetype = 0;
    for (int result = 0; result < request.count; ++result) {
        const Archetype* drawn = drawArchetype(request.given, random);
        archetype = archetype == nullptr ? drawn : archetype;
        forArchetype += drawn == nullptr ? 0 : 1;
    }
    std::vector<Completion> themed;
    CompletionRequest part = request;
    if (forArchetype > 0) {
        part.count = forArchetype;
        themed = complete(part, {archetype, mechanicOf(archetype, request.given)}, job);
        const auto others = std::make_shared<SetContext>(*set_);
        for (const Completion& completion : themed) {
            others->avoid(*model_->language().schema->rules, completion.face);
        }
        part.set = others;
    }
    part.count = request.count - static_cast<int>(themed.size());
    std::vector<Completion> completions = part.count > 0 ? complete(part, {}, job) : std::vector<Completion>();
    const bool isFree = request.keywords.empty() && isOpen(*model_->language().schema->rules, request.given);
    for (Completion& completion : completions) {
        const Mechanic* mechanic = isFree ? drawMechanic(completion.face, random) : nullptr;
        if (mechanic != nullptr && !mechanic->drawOpening(random).empty()) {
            part.count = 1;
            part.seed = random.next();
            completion = complete(part, {.mechanic = mechanic}, job).front();
        } else if (Completion fitted = completion;
                   mechanic != nullptr && fitKeyword(*model_, {mechanic}, fitted, random) <= 1) {
            completion = std::move(fitted);
        }
    }
    completions.insert(completions.begin() + (completions.empty() ? 0 : 1), themed.begin(), themed.end());
    return completions;
}

std::vector<CardTheme> SetThemes::allot(const CardSet& set, Random& random) const {
    std::vector<CardTheme> themes =
        mapped(set.cards, [&](const Card& card) { return CardTheme{drawArchetype(card.front(), random)}; });
    // The choosiest mechanic picks first.
    std::vector<const Mechanic*> order = mapped(mechanics_, [](const Mechanic& mechanic) { return &mechanic; });
    std::ranges::stable_sort(order, {}, &Mechanic::reach);
    for (const Mechanic* mechanic : order) {
        std::vector<std::pair<double, std::size_t>> slots;
        for (std::size_t index = 0; index < set.cards.size(); ++index) {
            const Face& face = set.cards[index].front();
            if (themes[index].mechanic == nullptr && isOpen(*set.schema->rules, face) && mechanic->suits(face)) {
                const bool isItsArchetype = mechanicOf(themes[index].archetype, face) == mechanic;
                const bool isUncertain = !face.has(key::kTypes) && !(face[key::kRole] + face[key::kBrief]).empty();
                slots.emplace_back(random.uniform() + (isItsArchetype ? 0 : (isUncertain ? 2 : 1)), index);
            }
        }
        std::ranges::sort(slots);
        const double share = shares_[mechanic - mechanics_.data()];
        auto [count, wanted] = tally(set, *mechanic, share);
        for (const auto& [rank, index] : slots) {
            if (share > 0 ? count++ < wanted : rank < 1) {
                themes[index].mechanic = mechanic;
            }
        }
    }
    return themes;
}

std::vector<std::string> SetThemes::findShortfalls(const CardSet& set) const {
    std::vector<std::string> shortfalls;
    for (const Mechanic& mechanic : mechanics_) {
        const Keyword& keyword = mechanic.keyword();
        if (const auto [count, wanted] = tally(set, mechanic, keyword.share / 100.0); count < wanted) {
            shortfalls.push_back(fmt::format("{} is on {} of the {} cards that its share of {}% asks for: too few "
                                             "cards with blank rules text suit it.",
                                             keyword.name, count, wanted, keyword.share));
        }
    }
    return shortfalls;
}

std::vector<Completion> completeInSet(const CardModel& model, const CompletionRequest& request, const Job& job) {
    return SetThemes(model, request).complete(request, job);
}

} // namespace triptych::cards
