#pragma once

#include "core/cards/completion/card_model.h"
#include "core/cards/completion/set_context.h"
#include "core/cards/themes/keyword_parameters.h"

namespace triptych::cards {

/// One of a set's own keywords: which cards it suits, and how they word it. What the designer has not said is read from
/// its reminder, from the set's cards that have it, and from the judge's colour pie.
class Mechanic {
public:
    Mechanic(const CardModel& model, const SetContext& set, Keyword keyword);

    const Keyword& keyword() const { return keyword_; }
    /// Types or subtypes. Empty in a game that has none.
    const std::vector<std::string>& types() const { return types_; }
    /// Empty for any.
    const std::string& colors() const { return colors_; }
    std::size_t exampleCount() const { return examples_.size(); }

    /// A field that is blank stands in no one's way.
    bool suits(const Face& face) const;
    bool isOn(const Face& face) const;
    /// About what share of an ordinary set's cards it suits.
    double reach() const;
    /// The face with a type and a colour that suit it, where those are blank.
    Face outlined(Face face, Random& random) const;

    /// For an ability word, a trigger or a condition for the model to continue. For any other keyword, "".
    std::string drawOpening(Random& random) const;
    std::vector<std::string> drawParameters(const Face& face, int size, Random& random) const;

    struct Written {
        Face face;
        /// With the reminder in place of the keyword, which a judge can read.
        Face spelledOut;
    };
    /// The face is finished and, for an ability word, starts with one of its openings.
    Written writeOn(const Face& face, std::span<const std::string> parameters, Random& random) const;

private:
    enum class Form {
        Ability,    ///< A line of its own: "Surge {2}{R}".
        Action,     ///< A verb: "When ~ enters, kindle 1."
        AbilityWord ///< A label: "Landfall — Whenever…"
    };

    void readExamples(const SetContext& set);
    std::vector<std::string> inferTypes() const;
    std::string inferColors(const CardModel& model, const Archetypes& archetypes) const;

    Keyword keyword_;
    Form form_ = Form::Ability;
    std::vector<KeywordExample> examples_;
    std::vector<std::string> openings_;
    std::vector<std::string> types_;
    std::string colors_;
};

/// Whether a line of rules text holds only keywords.
bool isKeywordLine(std::string_view line);

} // namespace triptych::cards
