#include "core/cards/magic/tokens.h"

#include "core/cards/magic/colors.h"
#include "core/cards/magic/keys.h"
#include "core/cards/magic/type_line.h"
#include "core/cards/rules_text.h"
#include "core/io/text.h"

#include <QRegularExpression>

#include <algorithm>

namespace triptych::cards {
namespace {

/// The artifacts that cards name without saying what they do.
const std::map<std::string, std::string> kKnownArtifacts{
    {"Blood", "{1}, {T}, Discard a card, Sacrifice ~: Draw a card."},
    {"Clue", "{2}, Sacrifice ~: Draw a card."},
    {"Food", "{2}, {T}, Sacrifice ~: You gain 3 life."},
    {"Treasure", "{T}, Sacrifice ~: Add one mana of any color."}};

std::string partOf(const QRegularExpressionMatch& match, const char* name) {
    return match.captured(name).toStdString();
}

/// "flying and haste" gives "Flying, haste", and an ability in quotation marks a line of its own.
std::string abilitiesOf(const std::string& granted) {
    const auto pieces = split(granted, '"');
    std::vector<std::string> lines;
    if (!pieces.empty()) {
        const std::string listed = replaceAll(replaceAll(" " + std::string(pieces[0]) + " ", " and ", ","), " ,", ",");
        for (const std::string_view keyword : split(listed, ',')) {
            if (!trim(keyword).empty()) {
                lines.emplace_back(trim(keyword));
            }
        }
        lines = {capitalised(join(lines, ", "))};
    }
    for (std::size_t quoted = 1; quoted < pieces.size(); quoted += 2) {
        std::string ability(pieces[quoted].substr(0, pieces[quoted].find_last_not_of(".,") + 1));
        lines.push_back(ability + ".");
    }
    std::erase(lines, "");
    return join(lines, "\n");
}

/// What the text leaves unsaid is absent from the token.
Face tokenOf(const QRegularExpressionMatch& match) {
    Face token{.fields = {{key::kManaCost, ""}, {key::kRarity, "common"}}};
    const std::string kinds(trim(partOf(match, "kinds")));
    const std::string name = partOf(match, "legend") + partOf(match, "name");
    std::string types = partOf(match, "types");
    const bool isLegendary = match.captured().contains("legendary ");
    const auto known = kKnownArtifacts.find(kinds);
    if (types.empty() && known != kKnownArtifacts.end()) {
        types = "artifact";
        token.fields[key::kText] = known->second;
    } else if (!types.empty()) {
        token.fields[key::kText] = abilitiesOf(partOf(match, "granted"));
    }
    setTypeLine(token, (isLegendary ? "Token Legendary " : "Token ") + types + (types.empty() ? "" : " — ") + kinds);
    token.fields[key::kName] = name.empty() ? kinds : name;
    if (!types.empty()) {
        token.fields[key::kColors] = parseColors(partOf(match, "colors"));
    }
    if (match.hasCaptured("power")) {
        token.fields[key::kPower] = replaceAll(partOf(match, "power"), "X", "*");
        token.fields[key::kToughness] = replaceAll(partOf(match, "toughness"), "X", "*");
    }
    return token;
}

std::vector<Face> tokensDescribedBy(const std::string& text) {
    static const QRegularExpression creation(R"(\b(?:[Cc]reates?|[Pp]uts?) (?:[^.\n"]|"[^"\n]*")*"?)");
    static const QRegularExpression description(
        R"((?:(?<=reate )(?<legend>\p{Lu}[^,]*), an? )?(?:(?:tapped|legendary|snow) )*)"
        R"((?:(?<power>[\dX*]+)/(?<toughness>[\dX*]+) )?)"
        R"((?<colors>(?:white|blue|black|red|green|colou?rless),? (?:(?:white|blue|black|red|green|and),? )*)?)"
        R"((?:(?:legendary|snow) )*(?<kinds>(?:\b(?!Create|Put )\p{Lu}[\p{L}'-]+ )+))"
        R"((?<types>(?:(?:artifact|enchantment|land|creature) )*)tokens?\b)"
        R"((?: named (?<name>\p{Lu}[\p{L}'-]*(?: (?:of |the )*\p{Lu}[\p{L}'-]*)*))?)"
        R"((?: with (?<granted>(?:"[^"]*"|(?!,? (?:and )?(?:then|where|that|for|if|an?|you|onto|attached|instead|under|at)\b))"
        R"([^".])+))?)");
    std::vector<Face> tokens;
    for (const auto& sentence : creation.globalMatch(QString::fromStdString(text))) {
        for (const auto& match : description.globalMatch(sentence.captured())) {
            tokens.push_back(tokenOf(match));
        }
    }
    return tokens;
}

/// All that the card says, with what its keywords stand for.
std::string wholeTextOf(const Card& card, const std::vector<Keyword>& keywords) {
    std::string text;
    for (const Face& face : card.faces) {
        text += replaceAll(replaceAll(face[key::kText], "“", "\""), "”", "\"") + '\n';
    }
    const std::string lower = toLower(text);
    const auto says = [&](const std::string& word) { return !word.empty() && replaceWords(lower, word, "") != lower; };
    for (const Keyword& keyword : keywords) {
        text += says(toLower(keyword.name)) ? keyword.reminder + '\n' : "";
    }
    return says("investigate") ? text + "Create a Clue token." : text;
}

/// 0 if the token is not the one described, and more the more of it agrees.
int likenessOf(const Face& described, const Face& token) {
    const auto kindsOf = [](const Face& face) { return std::set(std::from_range, splitWords(face[key::kSubtypes])); };
    const auto differs = [&](const std::string& key) {
        const auto plain = [&](const Face& face) { return replaceAll(face[key], "X", "*"); };
        return !described[key].empty() && !token[key].empty() && plain(described) != plain(token);
    };
    const std::string name = toLower(described[key::kName]);
    const std::string own = toLower(trim(token[key::kName]));
    const bool hasName = own == name || own == name + " token";
    const bool isNamed = described[key::kName] != described[key::kSubtypes];
    const bool isOfKind = !isNamed && kindsOf(described) == kindsOf(token);
    if ((!hasName && !isOfKind) || differs(key::kPower) || differs(key::kToughness) || differs(key::kColors)) {
        return 0;
    }
    return 1 + static_cast<int>(hasName) + static_cast<int>(described[key::kColors] == token[key::kColors]) +
           (2 *
            static_cast<int>(toLower(plainWording(described[key::kText])) == toLower(plainWording(token[key::kText]))));
}

/// An emblem has its planeswalker's type or name, or says what the card quotes.
bool isEmblemOf(const Face& emblem, const Card& card, const std::string& text) {
    const std::string said = emblem[key::kText].substr(0, emblem[key::kText].find_last_not_of('.') + 1);
    return (!said.empty() && text.contains(said)) || std::ranges::any_of(card.faces, [&](const Face& face) {
               const std::string title = emblem[key::kName] + " " + emblem[key::kSubtypes];
               return (!face[key::kName].empty() && title.contains(face[key::kName])) ||
                      (!face[key::kSubtypes].empty() && title.contains(face[key::kSubtypes]));
           });
}

} // namespace

TokenLinks linkTokens(const CardSet& set) {
    std::vector<std::size_t> tokens;
    std::vector<std::size_t> emblems;
    for (std::size_t index = 0; index < set.cards.size(); ++index) {
        if (const Face& face = set.cards[index].front(); face.hasWord(key::kTypes, "Emblem")) {
            emblems.push_back(index);
        } else if (face.hasWord(key::kSupertypes, "Token") || face[key::kRarity] == "token") {
            tokens.push_back(index);
        }
    }
    TokenLinks links;
    for (std::size_t maker = 0; maker < set.cards.size(); ++maker) {
        const std::string text = wholeTextOf(set.cards[maker], set.keywords);
        const auto link = [&](std::size_t token) {
            if (token != maker && !std::ranges::contains(links.tokensOf[maker], token)) {
                links.tokensOf[maker].push_back(token);
            }
        };
        for (const Face& described : tokensDescribedBy(text)) {
            const auto likeness = [&](std::size_t token) { return likenessOf(described, set.cards[token].front()); };
            const auto isListed = [&](const Card& other) { return likenessOf(described, other.front()) > 0; };
            if (const auto best = std::ranges::max_element(tokens, {}, likeness);
                best != tokens.end() && likeness(*best) > 0) {
                link(*best);
            } else if (std::ranges::none_of(links.missing, isListed)) {
                links.missing.push_back({{described}});
            }
        }
        for (const std::size_t emblem : emblems) {
            if (text.contains("an emblem") && isEmblemOf(set.cards[emblem].front(), set.cards[maker], text)) {
                link(emblem);
            }
        }
    }
    return links;
}

} // namespace triptych::cards
