#include "core/cards/magic/mse/abilities.h"

#include "core/cards/magic/keys.h"
#include "core/cards/magic/mse/markup.h"
#include "core/common/mapped.h"
#include "core/io/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <ranges>

namespace triptych::cards::mse {
namespace {

constexpr std::array<std::string_view, 10> kNumerals{"I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX", "X"};
constexpr std::array<std::string_view, 8> kCounts{"one", "two", "three", "four", "five", "six", "seven", "eight"};
constexpr int kBoxesOfFace = 8;

using Lines = std::vector<std::string>;

std::string boxKey(int box) {
    return fmt::format("level_{}_text", box);
}

std::string costKey(int box) {
    return fmt::format("loyalty_cost_{}", box);
}

bool holdsAny(const Block& block, std::string (*keyOf)(int), int first, int count) {
    return std::ranges::any_of(std::views::iota(first, first + count),
                               [&](int box) { return !plainText(block[keyOf(box)]).empty(); });
}

std::string joinFilled(Lines lines, std::string_view separator = "\n") {
    std::erase(lines, "");
    return join(lines, separator);
}

bool isReminder(std::string_view text) {
    return text.starts_with('(') && text.find(')') + 1 == text.size();
}

/// The chapters that a line starts with, counted from 0.
std::vector<std::size_t> chaptersOf(std::string_view line) {
    std::vector<std::size_t> chapters;
    for (const std::string_view numeral : split(line.substr(0, line.find(" — ")), ',')) {
        chapters.push_back(std::ranges::find(kNumerals, trim(numeral)) - kNumerals.begin());
    }
    return std::ranges::contains(chapters, kNumerals.size()) || !line.contains(" — ") ? decltype(chapters)() : chapters;
}

/// "[−2]: Scry 1." gives "-2" and "Scry 1.".
std::pair<std::string, std::string> splitLoyaltyCost(const std::string& ability) {
    const std::size_t colon = ability.find(": ");
    std::string cost = replaceAll(ability.substr(0, colon), "−", "-");
    std::erase_if(cost, [](char letter) { return letter == '[' || letter == ']'; });
    const bool isCost = colon != std::string::npos && cost.find_first_not_of("+-0123456789X") == std::string::npos;
    return isCost && !cost.empty() ? std::pair(cost, ability.substr(colon + 2)) : std::pair(std::string(), ability);
}

/// One for each line, but modes stay with the line above them, and so does what no box is left for.
Lines abilitiesOf(std::string_view text, std::size_t most) {
    Lines abilities;
    for (const std::string_view line : splitLines(text)) {
        if (!abilities.empty() && (line.starts_with("•") || line.starts_with("- ") || abilities.size() == most)) {
            abilities.back().append("\n").append(line);
        } else if (!line.empty()) {
            abilities.emplace_back(line);
        }
    }
    return abilities;
}

/// Where one face's text is kept.
class TextBoxes {
public:
    TextBoxes(Block block, const Frame& frame, const Card& card, std::size_t index)
        : block_(std::move(block)), frame_(frame), face_(card.faces.at(index)), suffix_(suffixOfFace(index)),
          textKey_("rule_text" + suffix_), isOnlyFace_(card.faces.size() == 1),
          showsFuse_(index == 1 && card.faces.size() == 2 && frame.is("fus")) {
        if (isOnlyFace_) {
            return;
        }
        // A back's boxes start at 9. They once started at 5, and before that only its costs were apart, from 4 or 1.
        const bool frontHasCosts = card.front().hasWord(key::kTypes, "Planeswalker");
        const bool backHasCosts = card.faces[1].hasWord(key::kTypes, "Planeswalker");
        int back = 9;
        if (backHasCosts && !holdsAny(block_, boxKey, 9, kBoxesOfFace) && !holdsAny(block_, costKey, 9, kBoxesOfFace)) {
            if (holdsAny(block_, boxKey, 5, 4)) {
                back = 5;
            } else if (frame.is("doublefaced")) {
                back = frontHasCosts || holdsAny(block_, costKey, 4, 3) ? 4 : 1;
            }
        }
        first_ = index == 0 ? 1 : back;
        count_ = index == 0 ? std::max(back - 1, 3) : (index == 1 ? kBoxesOfFace : 0);
    }

    std::string read() const {
        switch (kind(false)) {
        case Kind::Levels:
            return readLevels();
        case Kind::Chapters:
            return readChapters();
        case Kind::Boxes:
            return joinFilled({plain("chapter_text" + suffix_), withCosts(boxes())});
        case Kind::Paragraphs:
            return withCosts(paragraphsOf(block_[textKey_]));
        default:
            return joinFilled({plain(textKey_), showsFuse_ ? plain("rule_text_3") : ""});
        }
    }

    Block write() && {
        std::string text = face_[key::kText];
        block_.erase("special_text" + suffix_); // A script's copy of the text.
        const Kind wanted = kind(true);
        if (wanted == Kind::Levels) {
            writeLevels(text);
        } else if (wanted == Kind::Chapters) {
            writeChapters(text);
        } else if (wanted == Kind::Boxes || wanted == Kind::Paragraphs) {
            writeWithCosts(text, wanted == Kind::Boxes);
        } else {
            if (const std::string fuse = "\n" + plain("rule_text_3"); showsFuse_ && text.ends_with(fuse)) {
                text.resize(text.size() - fuse.size());
            } else if (showsFuse_) {
                block_.set("rule_text_3", "");
            }
            if (kind(false) != Kind::One) {
                putBoxes({});
            }
            put(textKey_, text);
        }
        return std::move(block_);
    }

private:
    enum class Kind { One, Paragraphs, Boxes, Chapters, Levels };

    /// A card that has changed its frame keeps the old one's keys, so these count only where they make sense.
    Kind kind(bool isWriting) const {
        if (isOnlyFace_ && hasLevels(block_, frame_)) {
            return Kind::Levels;
        }
        const bool hasBoxes = holdsAny(block_, boxKey, first_, count_);
        if (face_.hasWord(key::kTypes, "Planeswalker") || (isOnlyFace_ && frame_.is("walker"))) {
            if (hasBoxes || (isWriting && count_ > 0 && frame_.is("mainframe"))) {
                return Kind::Boxes;
            }
            const bool showsCosts = isWriting && count_ > 0 && (frame_.is("walker") || frame_.is("doublefaced"));
            return showsCosts || holdsAny(block_, costKey, first_, count_) ? Kind::Paragraphs : Kind::One;
        }
        const bool hasSagaFrame = isOnlyFace_ && frame_.is("saga");
        const std::string text = plain(textKey_);
        const bool usesBoxes = hasSagaFrame ? hasBoxes || isWriting : hasBoxes && (text.empty() || isReminder(text));
        if (!usesBoxes) {
            return Kind::One;
        }
        return face_.hasWord(key::kSubtypes, "Saga") ? Kind::Chapters : Kind::Boxes;
    }

    std::string plain(const std::string& key) const { return plainText(block_[key]); }
    void put(const std::string& key, const std::string& text) { block_.set(key, retagged(block_[key], text)); }

    Lines boxes() const {
        return mapped(std::views::iota(first_, first_ + count_), [this](int box) { return block_[boxKey(box)]; });
    }

    /// An ability that has only moved takes its markup along.
    Lines retaggedLike(const Lines& before, Lines texts) const {
        for (std::size_t index = 0; index < texts.size(); ++index) {
            const auto same = std::ranges::find(before, texts[index], plainText);
            texts[index] =
                same != before.end() ? *same : retagged(index < before.size() ? before[index] : "", texts[index]);
        }
        return texts;
    }

    void putBoxes(Lines texts) {
        texts = retaggedLike(boxes(), texts);
        texts.resize(count_);
        for (int box = 0; box < count_; ++box) {
            block_.set(boxKey(first_ + box), texts[box]);
        }
    }

    /// The standard frame keeps the cost of a Class's levels 2 to 4 in boxes 9 to 11.
    bool hasClassCosts() const {
        return isOnlyFace_ && face_.hasWord(key::kSubtypes, "Class") && frame_.is("m15-saga");
    }

    std::string withCosts(const Lines& texts) const {
        Lines lines;
        for (int box = 0; box < std::ssize(texts); ++box) {
            const std::string text = plainText(texts[box]);
            const std::string cost = box < count_ ? plain(costKey(first_ + box)) : "";
            if (hasClassCosts() && box > 0 && !text.empty()) {
                lines.push_back(joinFilled({plain(boxKey(8 + box)), fmt::format("Level {}", box + 1)}, " "));
            }
            const bool needsCost = !cost.empty() && !text.empty() && splitLoyaltyCost(text).first != cost;
            lines.push_back(needsCost ? cost + ": " + text : text);
        }
        return joinFilled(lines);
    }

    void writeWithCosts(const std::string& text, bool usesBoxes) {
        Lines abilities = abilitiesOf(text, count_);
        if (const std::string key = "chapter_text" + suffix_; usesBoxes && !plain(key).empty()) {
            const bool hasReminder = !abilities.empty() && isReminder(abilities.front());
            put(key, hasReminder ? abilities.front() : "");
            abilities.erase(abilities.begin(), abilities.begin() + (hasReminder ? 1 : 0));
        }
        Lines texts;
        Lines costs;
        for (const std::string& ability : abilities) {
            const auto [cost, effect] = splitLoyaltyCost(ability);
            if (hasClassCosts() && ability.ends_with(fmt::format("Level {}", std::max(texts.size(), 1UZ) + 1))) {
                texts.resize(std::max(texts.size(), 1UZ) + 1);
                put(boxKey(7 + static_cast<int>(texts.size())),
                    std::string(trim(ability.substr(0, ability.rfind("Level")))));
            } else if (hasClassCosts() && !texts.empty()) {
                texts.back() = joinFilled({texts.back(), ability});
            } else {
                texts.push_back(effect);
                costs.push_back(cost);
            }
        }
        costs.resize(count_);
        for (int box = 0; box < count_; ++box) {
            block_.set(costKey(first_ + box), costs[box]);
        }
        if (usesBoxes) {
            putBoxes(texts);
            block_.set(textKey_, "");
            return;
        }
        texts = retaggedLike(paragraphsOf(block_[textKey_]), texts);
        for (std::string& paragraph : texts) {
            paragraph = paragraph.contains("<soft-line>") ? paragraph
                                                          : replaceAll(paragraph, "\n", "<soft-line>\n</soft-line>");
        }
        block_.set(textKey_, join(texts, "\n"));
    }

    /// For each chapter its box, as in "1,1,2". Empty if each box is one chapter.
    std::string chapterBoxes() const {
        const std::string& stated = frame_.styling["snap_chapter_to_box" + suffix_];
        const std::string& count = frame_.styling["chapter_textboxes" + suffix_];
        return !stated.empty() ? stated : (count == "one" ? "1,1,1" : (count == "two" ? "1,1,2" : ""));
    }

    bool hasCreatureBox() const { return isOnlyFace_ && face_.hasWord(key::kTypes, "Creature"); }

    std::string readChapters() const {
        std::string reminder = plain("chapter_text" + suffix_);
        reminder = reminder.empty() && isReminder(plain(textKey_)) ? plain(textKey_) : reminder;
        const std::string stated = chapterBoxes();
        const auto owners = split(stated, ',');
        Lines lines{reminder};
        std::size_t next = 0;
        for (int box = 0; box < count_; ++box) {
            const std::string text = plain(boxKey(first_ + box));
            if (text.empty() || text == reminder) {
                continue;
            }
            Lines numerals;
            for (std::size_t chapter = 0; chapter < std::min(owners.size(), kNumerals.size()); ++chapter) {
                if (parseInteger(owners[chapter]) == box + 1) {
                    numerals.emplace_back(kNumerals[chapter]);
                }
            }
            if (stated.empty() && !isReminder(text)) {
                numerals.emplace_back(kNumerals[next++]);
            }
            lines.push_back(chaptersOf(text).empty() ? joinFilled({join(numerals, ", "), text}, " — ") : text);
        }
        lines.push_back(hasCreatureBox() ? plain("rule_text_2") : "");
        return joinFilled(lines);
    }

    void writeChapters(const std::string& text) {
        const Lines abilities = abilitiesOf(text, std::string::npos);
        const std::string reminder = !abilities.empty() && isReminder(abilities.front()) ? abilities.front() : "";
        const bool isReminderInBox = isReminder(plain(boxKey(first_)));
        Lines texts;
        Lines owners;
        Lines ofCreature;
        for (const std::string& ability : abilities | std::views::drop(reminder.empty() || isReminderInBox ? 0 : 1)) {
            const auto chapters = chaptersOf(ability);
            if (chapters.empty() && !owners.empty() && hasCreatureBox()) {
                ofCreature.push_back(ability);
            } else if ((chapters.empty() && !owners.empty()) || std::ssize(texts) == count_) {
                texts.back() += "\n" + ability;
            } else {
                texts.push_back(chapters.empty() ? ability
                                                 : ability.substr(ability.find(" — ") + std::size(" — ") - 1));
                for (const std::size_t chapter : chapters) {
                    owners.resize(std::max(owners.size(), chapter + 1), "0");
                    owners[chapter] = std::to_string(texts.size());
                }
            }
        }
        putBoxes(texts);
        const bool isReminderInText = isReminder(plain(textKey_));
        put(textKey_, isReminderInText ? reminder : "");
        put("chapter_text" + suffix_, isReminderInText ? "" : reminder);
        if (hasCreatureBox()) {
            put("rule_text_2", join(ofCreature, "\n"));
        }
        const std::string stated = chapterBoxes();
        if (!owners.empty() && join(owners, ",") != (stated.empty() ? "1,2,3" : stated)) {
            Block styling = frame_.styling;
            styling.set("snap_chapter_to_box" + suffix_, join(owners, ","));
            styling.set(styling.has("textboxes") ? "textboxes" : "chapter_textboxes" + suffix_,
                        std::string(kCounts.at(texts.size() - 1)));
            setStyling(block_, styling);
        }
    }

    /// Older frames keep a level's abilities under the key of a further face's text.
    std::string levelText(int level) const {
        const std::string boxed = plain(boxKey(level + 1));
        const std::string ofFace = plain("rule_text" + suffixOfFace(level));
        return boxed.empty() || (level == 0 && !ofFace.empty()) ? ofFace : boxed;
    }

    std::string readLevels() const {
        Lines lines{levelText(0)};
        for (int level = 1; level < kBoxesOfFace; ++level) {
            const std::string range = plain(fmt::format("level_{}", level));
            const std::string stats =
                plain("power" + suffixOfFace(level)) + "/" + plain("toughness" + suffixOfFace(level));
            lines.append_range(
                Lines{range.empty() ? "" : "LEVEL " + range, stats == "/" ? "" : stats, levelText(level)});
        }
        return joinFilled(lines);
    }

    void writeLevels(const std::string& text) {
        std::vector<Lines> levels(kBoxesOfFace);
        auto open = levels.begin();
        for (const std::string_view line : splitLines(text)) {
            open += line.starts_with("LEVEL ") && open + 1 != levels.end() ? 1 : 0;
            open->emplace_back(line);
        }
        const bool hasBoxes = holdsAny(block_, boxKey, 2, 2);
        const bool hasFaceKeys = !plain("rule_text_2").empty() || !plain("rule_text_3").empty();
        for (int level = 0; level < kBoxesOfFace; ++level) {
            std::span<const std::string> lines = levels[level];
            const std::string suffix = suffixOfFace(level);
            if (level > 0) {
                put(fmt::format("level_{}", level), lines.empty() ? "" : lines[0].substr(lines[0].find(' ') + 1));
                const bool hasStats = lines.size() > 1 && lines[1].contains('/') && !lines[1].contains(' ');
                put("power" + suffix, hasStats ? lines[1].substr(0, lines[1].find('/')) : "");
                put("toughness" + suffix, hasStats ? lines[1].substr(lines[1].find('/') + 1) : "");
                lines = lines.subspan(std::min(lines.size(), hasStats ? 2UZ : 1UZ));
            }
            // A new card gets both, since either version of the frame may open it.
            const bool isBoxed = level == 0 ? !plain(boxKey(1)).empty() : hasBoxes || !hasFaceKeys;
            put(boxKey(level + 1), isBoxed ? join(lines, "\n") : "");
            put("rule_text" + suffix, level == 0 || hasFaceKeys || !hasBoxes ? join(lines, "\n") : "");
        }
    }

    Block block_;
    const Frame& frame_;
    const Face& face_;
    std::string suffix_;
    std::string textKey_;
    bool isOnlyFace_;
    bool showsFuse_;
    int first_ = 1;
    int count_ = kBoxesOfFace;
};

} // namespace

bool hasLevels(const Block& block, const Frame& frame) {
    const bool saysLevelUp = toLower(plainText(block["rule_text"])).contains("level up");
    return frame.is("leveler") || (saysLevelUp && !plainText(block["level_1"]).empty());
}

std::string readAbilities(const Block& block, const Frame& frame, const Card& card, std::size_t face) {
    return TextBoxes(block, frame, card, face).read();
}

void writeAbilities(Block& block, const Frame& frame, const Card& card, std::size_t face) {
    block = TextBoxes(block, frame, card, face).write();
}

} // namespace triptych::cards::mse
