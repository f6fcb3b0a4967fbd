#pragma once

#include <functional>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace triptych::cards {

/// Keys that mean the same in every game that has them.
namespace key {
inline const std::string kName = "name";
inline const std::string kText = "text";
inline const std::string kRarity = "rarity";
inline const std::string kFlavor = "flavorText";
inline const std::string kArtist = "artist";
inline const std::string kNumber = "number";
inline const std::string kNotes = "notes";
inline const std::string kCopies = "copies";
inline const std::string kRole = "role";
inline const std::string kBrief = "brief";
inline const std::string kLayout = "layout";
inline const std::string kSupertypes = "supertypes";
inline const std::string kSubtypes = "subtypes";
} // namespace key

/// Words of rules text that are in italics, or in bold. It follows them when the text around them changes.
struct Emphasis {
    std::string words;
    /// How often the same letters come before them.
    int occurrence = 0;
    bool isBold = false;

    bool operator==(const Emphasis&) const = default;
};

/// Which part of a picture shows in its window.
struct ArtView {
    static constexpr double kMostZoom = 8;

    /// At 1 it just covers the window.
    double zoom = 1;
    /// From 0, where its left or top edge shows, to 1.
    double x = 0.5;
    double y = 0.5;

    ArtView clamped() const;
    bool operator==(const ArtView&) const = default;
};

/// One side of a card: its fields as text, by the keys of its game's schema. A field that is absent is to be filled;
/// an empty one means "none". Fields that the schema does not know are carried along untouched.
struct Face {
    std::map<std::string, std::string, std::less<>> fields;
    /// The fields that a model filled and the designer has not yet made their own.
    std::set<std::string, std::less<>> generated;
    /// The bytes of an image file.
    std::string art;
    /// The uses of the set's keywords whose reminder text is turned off, by KeywordUse::id.
    std::set<std::string> hiddenReminders;
    std::vector<Emphasis> emphases;
    ArtView artView;

    bool has(std::string_view key) const { return fields.contains(key); }
    /// Empty if absent.
    const std::string& operator[](std::string_view key) const;
    /// Whether a field of space-separated words holds this one.
    bool hasWord(std::string_view key, std::string_view word) const;
    /// Only what the designer wrote.
    Face withoutGenerated() const;

    bool operator==(const Face&) const = default;
};

/// Most cards have one face. Two-faced, split and adventure cards have more.
struct Card {
    std::vector<Face> faces{1};
    /// The text that an imported file had for it, by the name of its format, to be written back on export.
    std::map<std::string, std::string> preserved;

    Face& front() { return faces.front(); }
    const Face& front() const { return faces.front(); }
    /// "Front // Back" for several faces.
    std::string name() const;

    bool operator==(const Card&) const = default;
};

/// Whether all of the card's faces are printed on its front, as on split, adventure and flip cards.
bool sharesOneSide(const Card& card);

/// New art is shown whole, and "" removes it.
void giveArt(Face& face, std::string art);

/// Adds a face, which takes the card's rarity. Both get the layout.
void addSecondFace(Card& card, const std::string& layout, Face back);
void removeLastFace(Card& card);

} // namespace triptych::cards
