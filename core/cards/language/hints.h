#pragma once

#include "core/cards/language/corruption.h"

#include <array>

namespace triptych::cards {

namespace key {
/// When a training card was first printed. A card without one counts as recent, if any other has one.
inline const std::string kYear = "year";
} // namespace key

/// Tags of a rules text's style. Its other tags are the names of the game's effects.
namespace tag {
/// Of the last dozen years.
inline constexpr std::string_view kRecent = "recent";
/// In words that most of those years have used, so without any one set's mechanics.
inline constexpr std::string_view kEvergreen = "evergreen";
inline constexpr std::array<std::string_view, 3> kLengths{"short", "medium", "long"};
} // namespace tag

/// Teaches a model to write a rules text to order. Each training card is described by tags and words that are drawn
/// from the card itself, and by its briefs, one on each line of that field. The model is shown some of them in place of
/// the text.
class Hints {
public:
    /// With the vocabulary of a training that has begun, only its tags are used.
    Hints(const Schema& schema, std::span<const Face> faces, const Vocabulary* begun = nullptr);

    /// Those that enough cards have to be learned.
    std::vector<std::string> tags() const;

    /// For a model that knows words and no tags yet: the word that a tag can start out as, or "".
    std::string typicalWord(std::string_view tag) const;

    bool hasBriefs() const { return !cardsByWord_.empty(); }

    /// An epoch of `cards`, which are the faces in their order: each once or once for each of its briefs, and a few
    /// again for each effect, so that the rare effects are learned too.
    std::vector<Example> drawExamples(std::span<const EncodedCard> cards, const Vocabulary& vocabulary,
                                      Random& random) const;

private:
    struct Description {
        std::vector<std::string_view> style;
        std::vector<std::string_view> effects;
        std::vector<std::string> briefs;
    };

    void gatherBriefs(std::span<const Face> faces);
    static Tokens drawBriefed(const Description& card, const std::string& brief, const Tokens& text,
                              const Vocabulary& vocabulary, Random& random);

    /// `wanted` is an effect that must be among them, or "".
    static Tokens drawHints(const Description& card, const Tokens& text, std::string_view wanted,
                            const Vocabulary& vocabulary, Random& random);

    std::vector<Description> descriptions_;
    std::map<std::string_view, std::vector<std::size_t>> cardsByEffect_;
    /// By the tags of the briefs' own words.
    std::map<std::string, std::vector<std::size_t>, std::less<>> cardsByWord_;
    std::vector<std::vector<std::string>> texts_;
};

} // namespace triptych::cards
