#include "core/cards/themes/mechanic.h"

#include "core/cards/completion/judge.h"
#include "core/cards/magic/colors.h"
#include "core/cards/magic/keys.h"
#include "core/cards/magic/type_line.h"
#include "core/cards/pattern.h"
#include "core/cards/rules_text.h"
#include "core/common/mapped.h"
#include "core/io/text.h"

#include <fmt/format.h>

#include <algorithm>

namespace triptych::cards {
namespace {

/// Fewer cards than this say little of where a keyword does not belong.
constexpr std::size_t kEnoughExamples = 3;

/// Of an ordinary set's cards, roughly.
double shareOfType(const std::string& type) {
    static const std::map<std::string, double> shares{
        {"Creature", 0.54}, {"Instant", 0.14}, {"Sorcery", 0.11}, {"Enchantment", 0.08}, {"Artifact", 0.06}};
    return shares.contains(type) ? shares.at(type) : 0.04;
}

bool isSpell(const Face& face) {
    return face.hasWord(key::kTypes, "Instant") || face.hasWord(key::kTypes, "Sorcery");
}

/// Their text is a list of steps, with no place for one more line.
bool hasFixedForm(const Face& face) {
    static const Pattern kinds("Planeswalker|Battle|Saga|Class|Case|Token|Emblem|Basic");
    return kinds.isIn(typeLineOf(face));
}

std::string typeWith(const std::string& subtype) {
    static const Pattern ofArtifacts(R"(\A(Equipment|Vehicle|Food|Clue|Treasure)\z)");
    return subtype == "Aura" ? "Enchantment" : (ofArtifacts.isIn(subtype) ? "Artifact" : "Creature");
}

/// The reminder of an action says what to do. That of an ability says when, or what the card is like.
bool readsAsAction(const std::string& reminder) {
    static const Pattern action(
        R"(\A(to \w+.*, |(you |each opponent |each player |target \w+ )?(may )?(gains?|loses?|draws?|discards?|)"
        R"(mills?|creates?|put|look|reveal|exile|scry|surveil|return|search|add|choose|tap|untap|roll|flip|get)\b))");
    static const Pattern ability(R"(:|this (card|spell)|\bcast ~)");
    return action.isIn(toLower(reminder)) && !ability.isIn(toLower(reminder));
}

std::string uncapitalised(const std::string& words) {
    return toLower(words.substr(0, 1)) + words.substr(std::min<std::size_t>(1, words.size()));
}

std::string triggerFor(const Face& face, Random& random) {
    std::vector<std::string> triggers{"When ~ enters, "};
    if (face.hasWord(key::kTypes, "Creature")) {
        triggers.append_range(std::array{"When ~ enters, ", "When ~ dies, "});
        if (!toLower(face[key::kText]).contains("defender") && parseInteger(face[key::kPower]) > 0) {
            triggers.emplace_back("Whenever ~ attacks, ");
        }
    }
    const std::string text = withSelfMarked(face);
    std::erase_if(triggers, [&](const std::string& trigger) { return text.contains(trigger); });
    return withNameInPlace(triggers.empty() ? "When ~ leaves the battlefield, " : random.pick(triggers), face);
}

enum class Spot { AfterKeywords, AfterSentences, Last };

Face withLine(Face face, const std::string& line, Spot spot) {
    std::vector<std::string> lines = mapped(splitLines(face[key::kText]), [](auto view) { return std::string(view); });
    auto place = std::ranges::find_if_not(lines, isKeywordLine);
    if (spot == Spot::AfterSentences && place != lines.end()) {
        place = std::find_if_not(lines.rbegin(), lines.rend(), isKeywordLine).base();
    } else if (spot != Spot::AfterKeywords) {
        place = lines.end();
    }
    lines.insert(place, line);
    face.fields[key::kText] = join(lines, "\n");
    return face;
}

} // namespace

bool isKeywordLine(std::string_view line) {
    return line.find_first_of(".:\"") == std::string_view::npos && !line.ends_with("—") && !line.starts_with("•");
}

Mechanic::Mechanic(const CardModel& model, const SetContext& set, Keyword keyword)
    : keyword_(std::move(keyword)), types_(keyword_.types), colors_(keyword_.colors) {
    const bool hasTypes = model.language().schema->find(key::kTypes) != nullptr;
    if (const auto opening = unfinishedPart(keyword_.reminder)) {
        openings_.emplace_back(trim(*opening));
    }
    form_ = readsAsAction(keyword_.reminder) ? Form::Action : Form::Ability;
    readExamples(set);
    form_ = !openings_.empty() ? Form::AbilityWord : (hasTypes ? form_ : Form::Ability);
    if (hasTypes) {
        types_ = types_.empty() ? inferTypes() : types_;
        colors_ = colors_.empty() ? inferColors(model, set.archetypes) : colors_;
    }
}

void Mechanic::readExamples(const SetContext& set) {
    static const Pattern opening(R"( ?(—|–|-+) ?\K(When|Whenever|At|If|As long as)\b[^,.]*,( if [^,.]*,)?)");
    static const Pattern beforeVerb(R"((\A|[,:.] |\b(you|then|may) )\z)");
    int asAction = 0;
    int asAbility = 0;
    for (const Face& face : set.keywordExamples) {
        if (!isOn(face)) {
            continue;
        }
        const std::string text = withSelfMarked(face);
        const auto lines = splitLines(text);
        KeywordExample& example = examples_.emplace_back(face);
        for (const KeywordUse& use : keywordUsesIn(text, {&keyword_, 1})) {
            example.parameters = use.parameters;
            const std::string line = plainWording(lines.at(use.line));
            asAbility += isKeywordLine(line) ? 1 : 0;
            const std::string_view rest = lines.at(use.line).substr(use.column + use.words.size());
            asAction += rest.starts_with('.') && beforeVerb.isIn(lines.at(use.line).substr(0, use.column)) &&
                                !use.words.contains("—")
                            ? 1
                            : 0;
        }
        for (const std::string_view line : lines) {
            if (trim(keyword_.reminder).empty() && toLower(line).starts_with(toLower(keyword_.name)) &&
                opening.isIn(line)) {
                openings_.push_back(opening.firstMatchIn(line));
            }
        }
    }
    if (asAction != asAbility) {
        form_ = asAction > asAbility ? Form::Action : Form::Ability;
    }
}

std::vector<std::string> Mechanic::inferTypes() const {
    static const std::vector<std::pair<Pattern, const char*>> clues{
        {Pattern("equipped|this equipment"), "Equipment"},
        {Pattern("enchanted|this aura"), "Aura"},
        {Pattern("this vehicle"), "Vehicle"},
        {Pattern("this artifact"), "Artifact"},
        {Pattern("this enchantment"), "Enchantment"},
        {Pattern("this land"), "Land"},
        {Pattern(R"(this creature|(~|\bit|\bthis|\A(when|whenever)? *creature) (attacks|blocks|dies|deals|gets|gains))"
                 R"(|(blocks|blocked by) ~|counter(s|\(s\))? on (it|~))"),
         "Creature"},
        {Pattern(R"(this permanent|(~|\bthis) enters)"), "Creature Artifact Enchantment"},
        {Pattern(R"(then exile (it|this)|copy (it|this spell)|(it|this spell) resolves)"), "Instant Sorcery"}};
    const std::string wording = toLower(keyword_.reminder + join(openings_, " "));
    for (const auto& [clue, types] : clues) {
        if (clue.isIn(wording)) {
            return splitWords(types);
        }
    }
    std::vector<std::string> types = splitWords("Creature Instant Sorcery Enchantment Artifact");
    if (form_ == Form::AbilityWord) {
        types = splitWords(openings_.front().starts_with("If") ? "Instant Sorcery" : "Creature Enchantment");
    }
    std::vector<std::string> seen = types;
    std::erase_if(seen, [this](const std::string& type) {
        return std::ranges::none_of(examples_, [&](const auto& one) { return one.face.hasWord(key::kTypes, type); });
    });
    return examples_.size() >= kEnoughExamples && !seen.empty() ? seen : types;
}

std::string Mechanic::inferColors(const CardModel& model, const Archetypes& archetypes) const {
    std::string colors;
    for (const auto& [pair, archetype] : archetypes) {
        colors += toLower(archetype.keyword) == toLower(keyword_.name) ? pair : "";
    }
    const bool isSettled = !colors.empty() || examples_.size() >= kEnoughExamples;
    for (const KeywordExample& example : examples_) {
        colors += printedColors(example.face);
    }
    for (const char color : isSettled || form_ == Form::AbilityWord ? "" : kColorLetters) {
        Random random;
        Face probe = outlined({.fields = {{key::kName, "Probe"},
                                          {key::kManaCost, fmt::format("{{2}}{{{}}}", color)},
                                          {key::kRarity, "common"},
                                          {key::kText, ""}}},
                              random);
        if (probe.hasWord(key::kTypes, "Creature")) {
            probe.fields.insert({{key::kSubtypes, "Human"}, {key::kPower, "2"}, {key::kToughness, "2"}});
        }
        const auto verdict = verdictOn(model, writeOn(probe, drawParameters(probe, 3, random), random).spelledOut);
        colors += verdict && !verdict->offColor.empty() ? "" : std::string(1, color);
    }
    colors = colorsAmong(colors);
    return colors == kColorLetters ? "" : colors;
}

bool Mechanic::suits(const Face& face) const {
    const auto isOfType = [&](const std::string& type) {
        if (isCardType(type)) {
            return !face.has(key::kTypes) || face.hasWord(key::kTypes, type);
        }
        return face.has(key::kSubtypes) ? face.hasWord(key::kSubtypes, type)
                                        : !face.has(key::kTypes) || face.hasWord(key::kTypes, typeWith(type));
    };
    const std::string own = printedColors(face);
    const bool isColorBlank = !face.has(key::kColors) && !face.has(key::kManaCost);
    const bool isTypeSuited = types_.empty() || std::ranges::any_of(types_, isOfType);
    return isTypeSuited && !hasFixedForm(face) &&
           (colors_.empty() || isColorBlank || own.find_first_of(colors_) != std::string::npos);
}

bool Mechanic::isOn(const Face& face) const {
    const std::string text = toLower(face[key::kText]);
    return trim(keyword_.reminder).empty() || !keyword_.reminder.contains('{')
               ? replaceWords(text, toLower(keyword_.name), "") != text
               : !keywordUsesIn(face[key::kText], {&keyword_, 1}).empty();
}

double Mechanic::reach() const {
    constexpr double kOfOneColor = 0.2;
    const double ofTypes = std::ranges::fold_left(mapped(types_, shareOfType), 0.0, std::plus());
    return (types_.empty() ? 1 : std::min(ofTypes, 1.0)) *
           (colors_.empty() ? 1 : kOfOneColor * static_cast<double>(colors_.size()));
}

Face Mechanic::outlined(Face face, Random& random) const {
    std::vector<std::string> open = types_;
    std::erase_if(open, [&](const std::string& type) {
        return face.has(key::kTypes) && !face.hasWord(key::kTypes, isCardType(type) ? type : typeWith(type));
    });
    // A body, a subtype, a name or a purpose says more about the type than the keyword does.
    const bool isTypeImplied =
        std::ranges::any_of(std::array{key::kPower, key::kToughness, key::kSubtypes, key::kRole, key::kBrief},
                            [&](const std::string& key) { return !face[key].empty(); });
    if (!open.empty() && (face.has(key::kTypes) || !isTypeImplied || types_.size() == 1)) {
        const std::string& type = open[random.weighted(mapped(open, shareOfType))];
        face.fields.emplace(key::kTypes, isCardType(type) ? type : typeWith(type));
        if (!isCardType(type)) {
            face.fields.emplace(key::kSubtypes, type);
        }
    }
    if (!colors_.empty() && !face.has(key::kManaCost) && !face.hasWord(key::kTypes, "Land")) {
        face.fields.emplace(key::kColors, std::string(1, random.pick(colors_)));
    }
    return face;
}

std::string Mechanic::drawOpening(Random& random) const {
    return openings_.empty() ? "" : random.pick(openings_);
}

std::vector<std::string> Mechanic::drawParameters(const Face& face, int size, Random& random) const {
    return cards::drawParameters(keyword_, examples_, face, size, random);
}

Mechanic::Written Mechanic::writeOn(const Face& face, std::span<const std::string> parameters, Random& random) const {
    const std::string words = capitalised(withParameters(matchOf(keyword_), parameters));
    std::string reminder = withParameters(withNumberedParameters(std::string(trim(keyword_.reminder))), parameters);
    if (form_ == Form::AbilityWord) {
        Written written{face, face};
        written.face.fields[key::kText].insert(0, words + " — ");
        if (!reminder.empty()) {
            written.face.hiddenReminders.insert(keyword_.name); // The ability says all of it.
        }
        return written;
    }
    if (form_ == Form::Ability) {
        static const Pattern fromElsewhere("graveyard|[Dd]iscard this");
        const Spot spot = fromElsewhere.isIn(reminder) ? Spot::Last : Spot::AfterKeywords;
        // "Escape—Pay 2 life."
        const bool isSentence = !parameters.empty() && parameters.back().contains(' ');
        const std::string line =
            isSentence ? replaceAll(words, " " + parameters.back(), "—" + parameters.back() + ".") : words;
        return {withLine(face, line, spot), reminder.empty() ? face : withLine(face, reminder, spot)};
    }
    if (toLower(reminder).starts_with("to ")) {
        reminder = capitalised(reminder.substr(reminder.find(", ") + 2));
    }
    const std::string trigger = isSpell(face) ? "" : triggerFor(face, random);
    const auto with = [&](const std::string& effect) {
        return withLine(face, trigger.empty() ? effect : trigger + uncapitalised(effect), Spot::AfterSentences);
    };
    return {with(words + "."), with(reminder)};
}

} // namespace triptych::cards
