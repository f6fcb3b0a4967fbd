#include "core/cards/flavor/flavor_writer.h"

#include "core/cards/game_rules.h"
#include "core/common/mapped.h"
#include "core/io/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace triptych::cards {
namespace {

constexpr int kDrafts = 128;
constexpr std::size_t kLongestLine = 16;
constexpr std::size_t kShortestLine = 5;
constexpr double kTemperature = 0.7;
/// A word is never drawn if its log-probability is this far below the likeliest one's.
constexpr double kCutoff = 4;

std::span<const std::string> namesFor(const std::string& standIn, const World& world) {
    if (standIn == stand_in::kPerson) {
        return world.people;
    }
    if (standIn == stand_in::kPlace) {
        return world.places;
    }
    return standIn == stand_in::kFaction ? world.factions : std::span<const std::string>();
}

Tokens writableTokens(const Vocabulary& vocabulary, const std::string& standIn) {
    Tokens tokens;
    for (TokenId token = 0; token < vocabulary.nameStart(); ++token) {
        const std::string& word = vocabulary.spelling(token);
        if (isPlainWord(word) || endsSentence(word) || word == "," || word == "'s" || word == standIn) {
            tokens.push_back(token);
        }
    }
    return tokens;
}

/// Mostly "". A stand-in is as likely as all of its real nouns together, so the network would put one in every line.
std::string drawStandIn(const World& world, Random& random) {
    constexpr double kChanceOfEach = 0.12;
    for (const std::string& standIn : {stand_in::kPlace, stand_in::kFaction, stand_in::kPerson}) {
        if (!namesFor(standIn, world).empty() && random.chance(kChanceOfEach)) {
            return standIn;
        }
    }
    return "";
}

LineStyle drawStyle(const Words& subjects, const std::string& standIn, Random& random) {
    LineStyle style{.isSpoken = random.chance(0.3)};
    if (!standIn.empty() && random.chance(0.8)) {
        style.word = standIn;
    } else if (!subjects.empty() && random.chance(0.6)) {
        style.word = random.pick(subjects);
    }
    return style;
}

TokenId drawWord(std::span<const float> logProbabilities, const Tokens& writable, const Words& written,
                 Random& random) {
    const bool mayEnd = !written.empty() && endsSentence(written.back());
    float best = mayEnd ? logProbabilities[Vocabulary::kEnd] : -INFINITY;
    for (const TokenId token : writable) {
        best = std::max(best, logProbabilities[token]);
    }
    Tokens options = mayEnd ? Tokens{Vocabulary::kEnd} : Tokens();
    std::ranges::copy_if(writable, std::back_inserter(options),
                         [&](TokenId token) { return logProbabilities[token] > best - kCutoff; });
    return options[random.weighted(
        mapped(options, [&](TokenId token) { return std::exp((logProbabilities[token] - best) / kTemperature); }))];
}

bool isSubject(const std::string& word) {
    return !isFunctionWord(word) || word.starts_with('<');
}

/// "The dead are the dead" and "It's the heart of the soul of war" are what a small model likes best.
bool rambles(const Words& words) {
    if (words.front() == "it" || std::ranges::count(words, "of") > 1 || std::ranges::count(words, "the") > 2 ||
        std::ranges::count_if(words, isSubject) < 3) {
        return true;
    }
    std::set<std::string> stems;
    std::set<std::string> pairs;
    for (std::size_t index = 0; index < words.size(); ++index) {
        const std::string& word = words[index];
        if ((isSubject(word) && !stems.insert(word.substr(0, 4)).second) ||
            (index > 0 && (word == words[index - 1] || !pairs.insert(words[index - 1] + " " + word).second))) {
            return true;
        }
    }
    return false;
}

/// How much likelier the network finds each line on this card than on none, for each word.
std::vector<double> affinities(const CardModel& network, const Face& face, std::span<const FlavorDraft> drafts) {
    const Vocabulary& vocabulary = network.language().vocabulary;
    const auto lossesOn = [&](const Face& card) {
        return network.losses(mapped(drafts, [&](const FlavorDraft& draft) {
            return lineExample(vocabulary, cuesFor(vocabulary, card, {.isSpoken = draft.style.isSpoken}), draft.words);
        }));
    };
    std::vector<double> gains = lossesOn({});
    const std::vector<double> losses = lossesOn(face);
    for (std::size_t index = 0; index < drafts.size(); ++index) {
        gains[index] -= losses[index];
    }
    return gains;
}

/// Likelihood beyond what the words' frequencies explain, or the dullest words would win.
double fluencyOf(const FlavorModel& model, const FlavorDraft& draft) {
    const Vocabulary& vocabulary = model.network->language().vocabulary;
    double gain = draft.logProbability;
    for (const std::string& word : draft.words) {
        gain -= 0.5 * std::log(vocabulary.count(vocabulary.find(word)));
    }
    return (gain / static_cast<double>(draft.words.size())) + (2.5 * model.realLines.attestedShare(draft.words));
}

/// Nothing if a name would not agree with its verb.
std::optional<std::string> spelledOut(const FlavorDraft& draft, const World& world, Random& random) {
    Words words = draft.words;
    for (std::size_t index = 0; index < words.size(); ++index) {
        const auto names = namesFor(words[index], world);
        if (names.empty()) {
            continue;
        }
        std::string name = random.pick(names);
        const bool hasArticle = toLower(name).starts_with("the ");
        if (words[index] == stand_in::kFaction || hasArticle) {
            name = "the " + name.substr(hasArticle ? 4 : 0);
        }
        const std::string next = index + 1 < words.size() ? words[index + 1] : "";
        const bool isPlural = name.ends_with('s') && name.starts_with("the ");
        if (isPlural ? next.ends_with('s') : (next == "are" || next == "were" || next == "have" || next == "do")) {
            return std::nullopt;
        }
        words[index] = name;
    }
    std::string text = joinProse(words);
    if (!draft.style.isSpoken) {
        return text;
    }
    const std::string speaker = world.people.empty() || random.chance(0.5) ? "" : random.pick(world.people);
    return '"' + text + '"' + (speaker.empty() || text.contains(speaker) ? "" : "\n—" + speaker);
}

} // namespace

std::vector<FlavorDraft> draftFlavor(const FlavorModel& model, const FlavorRequest& request, int count, Random& random,
                                     const Job& job) {
    const CardModel& network = *model.network;
    const Vocabulary& vocabulary = network.language().vocabulary;
    const Words subjects = subjectsOf(vocabulary, request.face);
    const std::string standIn = drawStandIn(request.world, random);
    const Tokens writable = writableTokens(vocabulary, standIn);
    std::map<Tokens, CardModel::Memory> starts;
    std::vector<FlavorDraft> open;
    std::vector<CardModel::Memory> memories;
    for (int index = 0; index < count; ++index) {
        const LineStyle& style = open.emplace_back(Words(), drawStyle(subjects, standIn, random)).style;
        const Tokens cues = cuesFor(vocabulary, request.face, style);
        memories.push_back(starts.contains(cues) ? starts[cues] : starts[cues] = network.encode(cues));
    }
    std::vector<FlavorDraft> finished;
    Tokens last(open.size(), lineStart(vocabulary));
    for (std::size_t length = 0; !open.empty() && length <= kLongestLine; ++length) {
        job.throwIfCancelled();
        const auto predictions = network.step(memories, last, false);
        std::size_t kept = 0;
        for (std::size_t index = 0; index < open.size(); ++index) {
            FlavorDraft draft = std::move(open[index]);
            const TokenId token = drawWord(predictions[index], writable, draft.words, random);
            draft.logProbability += predictions[index][token];
            if (token == Vocabulary::kEnd) {
                finished.push_back(std::move(draft));
                continue;
            }
            draft.words.push_back(vocabulary.spelling(token));
            open[kept] = std::move(draft);
            memories[kept] = memories[index];
            last[kept++] = token;
        }
        open.resize(kept);
        memories.resize(kept);
        last.resize(kept);
    }
    return finished;
}

std::vector<FlavorOffer> writeFlavor(const FlavorModel& model, const GameRules& rules, FlavorRequest request,
                                     const Job& job) {
    constexpr double kEnoughAffinity = 6;
    rules.derive(request.face);
    request.taken.insert(request.face[key::kFlavor]);
    Random random(request.seed);
    std::vector<FlavorDraft> drafts = draftFlavor(model, request, kDrafts + (8 * request.count), random, job);
    std::erase_if(drafts, [&](const FlavorDraft& draft) {
        return draft.words.size() < kShortestLine || rambles(draft.words) || model.realLines.isNearCopy(draft.words);
    });
    std::ranges::stable_sort(drafts, std::greater(), [&](const FlavorDraft& draft) { return fluencyOf(model, draft); });
    drafts.resize(std::min<std::size_t>(drafts.size(), 24 + (2 * request.count)));

    const std::vector<double> gains = affinities(*model.network, request.face, drafts);
    std::vector<std::pair<double, const FlavorDraft*>> ranked;
    for (std::size_t index = 0; index < drafts.size(); ++index) {
        const bool usesWorld = std::ranges::any_of(drafts[index].words, [](auto& word) { return word[0] == '<'; });
        ranked.emplace_back(fluencyOf(model, drafts[index]) + (0.15 * std::min(gains[index], kEnoughAffinity)) +
                                (usesWorld ? 2 : 0),
                            &drafts[index]);
    }
    std::ranges::stable_sort(ranked, std::greater(), [](const auto& one) { return one.first; });
    std::vector<FlavorOffer> offers;
    for (const auto& [merit, draft] : ranked) {
        const auto text = spelledOut(*draft, request.world, random);
        if (text && std::ssize(offers) < request.count &&
            !std::ranges::contains(offers, draft->words, &FlavorOffer::words) && !request.taken.contains(*text)) {
            offers.push_back({*text, draft->words});
        }
    }
    return offers;
}

void giveFlavor(Face& face, std::string text) {
    face.fields[key::kFlavor] = std::move(text);
    face.generated.insert(key::kFlavor);
}

std::map<std::size_t, Card> flavorCards(const FlavorModel& model, const CardSet& set,
                                        std::span<const std::size_t> places, std::uint64_t seed, const Job& job) {
    constexpr std::size_t kMostWordsOfRules = 45;
    FlavorRequest request{.world = set.world};
    for (const Card& card : set.cards) {
        request.taken.insert(card.front()[key::kFlavor]);
    }
    Random seeds(seed);
    std::map<std::size_t, Card> flavored;
    for (std::size_t done = 0; done < places.size(); ++done) {
        job.progress(static_cast<double>(done) / static_cast<double>(places.size()),
                     fmt::format("card {} of {}", done + 1, places.size()));
        const Card& card = set.cards.at(places[done]);
        request.face = {.fields = card.front().fields};
        request.seed = seeds.next();
        if ((!request.face[key::kFlavor].empty() && !card.front().generated.contains(key::kFlavor)) ||
            request.face[key::kName].empty() || splitWords(request.face[key::kText]).size() > kMostWordsOfRules) {
            continue;
        }
        for (const FlavorOffer& offer : writeFlavor(model, *set.schema->rules, request, job)) {
            giveFlavor(flavored.emplace(places[done], card).first->second.front(), offer.text);
            request.taken.insert(offer.text);
        }
    }
    return flavored;
}

} // namespace triptych::cards
