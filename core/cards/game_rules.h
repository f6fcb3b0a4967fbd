#pragma once

#include "core/cards/card_set.h"
#include "core/cards/effect.h"

#include <nlohmann/json_fwd.hpp>

#include <array>
#include <optional>
#include <span>

namespace triptych::cards {

class SetRules;
struct CardFormat;
struct CorpusFacts;
struct PrintedText;
struct Tally;

struct Finding {
    /// A stable name for the kind of finding, such as "kicker".
    std::string rule;
    /// The key of the field to look at.
    std::string field;
    std::string message;

    bool operator==(const Finding&) const = default;
};
using Findings = std::vector<Finding>;

/// How real cards use a keyword or a subtype.
struct WordUsage {
    int cards = 0;
    int onSpells = 0;
    /// Among cards of exactly one colour, in the order WUBRG.
    std::array<int, 5> byColor{};
};

/// All that is particular to a card game and that its schema cannot say. This class is the game that its schema
/// describes in full, and a game with rules of its own overrides what differs.
class GameRules {
public:
    /// Stands for several fields in a file, and for a type line in the form too.
    struct Column {
        std::string key;
        std::string label;
        /// In lower case and without punctuation.
        std::vector<std::string> aliases;
    };
    /// Something that a menu adds. The title has an "&" before its access key.
    struct Blank {
        std::string id;
        std::string title;
        Face face;
    };
    struct Traits {
        std::vector<Column> columns;
        /// The fields that are typed as one line, under the first of `columns`.
        std::vector<std::string> typeLineKeys;
        /// The columns of an exported table that come first, even if they are empty.
        std::vector<std::string> leadingColumns{key::kName};
        /// Those that the form does not offer, but that are no slip.
        std::vector<std::string> otherRarities;
        /// What MTGJSON's files call the layout of a card with one face.
        std::string plainLayout;
        std::vector<Blank> blankCards;
        /// By the layout that each gives the card.
        std::vector<Blank> secondFaces;
        /// How many numbers fit in a row of the form.
        int numbersInRow = 3;
        /// How many field markers a card counts as in a perplexity, if not one for each field.
        std::optional<int> fieldMarkers;
        /// The bundled frame of any game with these rules.
        std::string frame;
    };
    /// Where a line stands in a card that is written as people post them.
    struct PostedLine {
        std::string_view text;
        bool isFirst = false;
        bool isLast = false;
        /// The rules text above it.
        std::span<const std::string> rules;
    };
    /// What a generated name may have.
    struct Naming {
        bool allowsComma = true;
        bool allowsInventedWord = false;
        bool needsInventedWord = false;
    };

    GameRules() = default;
    virtual ~GameRules() = default;

    const Traits& traits() const { return traits_; }

    // Fields

    /// The stored form of a choice, or of one item of a list. Throws Error.
    virtual std::string spell(const Field& field, std::string_view typed) const;
    /// A value in words, such as "white and blue".
    virtual std::string describe(const Field&, const std::string& value) const { return value; }
    /// Whether derive() works the field out from the one that it follows from.
    virtual bool derives(const Field&) const { return false; }
    virtual void derive(Face&) const {}
    virtual void setTypeLine(Face&, std::string_view) const {}
    virtual std::string typedTypeLine(const Face&) const { return {}; }
    virtual std::vector<std::string> subtypesOf(const Face& face) const;
    /// The rules text as models and the checker read it, so that two ways of saying one thing are alike.
    virtual std::string canonicalText(const Face& face) const;
    /// False for a kind of card that is finished without a cost.
    virtual bool needsCost(const Face&) const { return true; }

    // Checks

    /// The card's type, for a message on a field that depends on it.
    virtual std::string describeType(const Field& field, const Face& face) const;
    /// Exceptions to where the schema says that a field belongs.
    virtual bool mayLack(const Field&, const Face&) const { return false; }
    virtual bool mayHaveAnyField(const Face&) const { return false; }
    virtual void findProblems(const Face&, Findings&) const {}
    virtual void findContradictions(const Face&, Findings&) const {}
    virtual void findAdvice(const Face&, const CorpusFacts&, Findings&) const {}
    virtual void countUsage(const Face&, WordUsage&) const {}
    /// Whether the face could be of this game at all.
    virtual bool recognizes(const Face&) const { return true; }

    // Completion

    /// Whether the field, as the face holds it, is finished and agrees with the other fields.
    virtual bool isWholeValue(const std::string&, const Face&) const { return true; }
    /// Whether a list or a cost that starts so can still be finished. The face lacks the field.
    virtual bool isStartOfValue(const std::string&, const std::string&, const Face&) const { return true; }
    /// The value of a blank field that is worked out, because no model has tokens for what is given.
    virtual std::optional<std::string> dictate(const Field&, const Face& /*given*/, const Face&) const { return {}; }
    virtual Naming namingOf(const Face&) const { return {}; }
    /// Makes a generated name and the generated fields that repeat it agree.
    virtual void matchName(Face&, const Face& /*given*/) const {}
    /// Why a player would frown at generated rules text, or "". Designers do such things on purpose, so the checker
    /// does not report them.
    virtual std::string findNonsense(const Face&) const { return {}; }

    /// All that a role or a brief can ask for, and those of them that a face does.
    virtual std::span<const Effect> effects() const { return {}; }
    virtual std::vector<const Effect*> effectsOf(const Face&) const { return {}; }

    // Pictures and charts

    /// Sets the cost, the type line and the numbers.
    virtual void print(const Schema& schema, const Face& face, PrintedText& text) const;
    /// Cards are numbered in the order of this, and then by name.
    virtual std::string shelfOf(const Schema& schema, const Face& face) const;
    virtual bool countsInSet(const Face&) const { return true; }
    virtual void addTallies(std::span<const Face* const>, std::vector<Tally>&) const {}

    /// How the game's sets are planned, packed and drafted.
    virtual const SetRules& setRules() const;

    // Files

    /// Those that hold only this game's cards.
    virtual std::span<const CardFormat> formats() const;
    /// One record for each face that the record holds.
    virtual std::vector<Record> splitRecord(const Schema&, const Record& record) const { return {record}; }
    /// Takes the value of one of the traits' columns. Throws Error.
    virtual void readColumn(const Schema&, const std::string&, const std::string&, Face&) const {}
    /// Follows the reading of each face, which is the card's last.
    virtual void settle(Card&) const {}
    /// A spreadsheet's shorthands, before and after its rows become faces. The first gives a warning, or "".
    virtual std::string prepareRows(std::span<Record>) const { return {}; }
    virtual void settleRow(Face&) const {}
    /// False if the line is a name or rules text.
    virtual bool readPostedLine(const PostedLine&, Record&) const { return false; }
    virtual std::vector<std::string> postedLines(const Schema& schema, const Face& face) const;
    /// A modelled field that is blank is null.
    virtual nlohmann::ordered_json toJson(const Schema& schema, const Face& face) const;

protected:
    explicit GameRules(Traits traits) : traits_(std::move(traits)) {}

private:
    Traits traits_;
};

} // namespace triptych::cards
