#include "widgets/render/cards/tabletop_deck.h"

#include "core/cards/emphasis.h"
#include "core/cards/game_rules.h"
#include "core/cards/numbering.h"
#include "core/cards/printed_text.h"
#include "core/cards/set_rules.h"
#include "core/io/json.h"
#include "widgets/render/cards/card_back.h"

#include <QPainter>
#include <fmt/format.h>

namespace triptych::cards {
namespace {

/// Tabletop Simulator takes up to 10 × 7 cards in 4096 pixels, and shows the last cell for a hidden card.
constexpr int kColumns = 10;
constexpr int kRows = 7;
constexpr int kSheetSide = 4096;
constexpr std::size_t kPerSheet = (kColumns * kRows) - 1;

/// The same on every card that makes tokens. They come as data, so nothing that a designer typed is ever run.
constexpr std::string_view kTokenScript = R"(local tokens = "[]"
function onSave() return tokens end
function onLoad(saved)
  if saved ~= nil and saved ~= "" then tokens = saved end
  for _, token in ipairs(JSON.decode(tokens)) do
    self.addContextMenuItem("Create " .. token.name, function()
      spawnObjectJSON({json = token.object, position = self.getPosition() + Vector(2.5, 1, 0), rotation = self.getRotation()})
    end)
  end
end
)";

Json placedAt(double x, bool isFaceDown) {
    return {{"posX", x},   {"posY", 1},   {"posZ", 0},  {"rotX", 0}, {"rotY", 180}, {"rotZ", isFaceDown ? 180 : 0},
            {"scaleX", 1}, {"scaleY", 1}, {"scaleZ", 1}};
}

std::string addressOf(const std::filesystem::path& file) {
    const std::string name = absolute(file).generic_string();
    return (name.starts_with('/') ? "file://" : "file:///") + name;
}

class DeckWriter {
public:
    DeckWriter(const CardSet& set, const PrintRun& run, CardStyle style, std::filesystem::path file)
        : set_(set), run_(run), style_(std::move(style)), file_(std::move(file)),
          tokensOf_(set.schema->rules->setRules().linkTokens(set).tokensOf) {
        style_.hasRoundCorners = false;
        style_.bleed = 0;
        for (Pile waiting(run.cards.rbegin(), run.cards.rend()); !waiting.empty();) {
            const std::size_t card = waiting.back();
            waiting.pop_back();
            if (firstCells_.emplace(card, cells_.size()).second) {
                for (std::size_t side = 0; side < sideCount(set.cards[card]); ++side) {
                    cells_.emplace_back(card, side);
                }
                waiting.insert_range(waiting.begin(), tokensOf_[card]);
            }
        }
    }

    Exported write(const Job& job) const {
        Exported exported{.cards = run_.cards.size()};
        std::string sheets;
        for (std::size_t first = 0; first < cells_.size(); first += kPerSheet) {
            exported.write(nthFile(file_, first / kPerSheet), sheetFrom(first, job));
            sheets +=
                fmt::format("\n{} (number {})", exported.files.back(), std::min(kPerSheet, cells_.size() - first));
        }
        exported.write(backFile(), renderCardBack(style_, set_.title, 2 * cellSize().width()));
        exported.write(besideFile(file_, "-object.json"),
                       dumpJson({{"SaveName", set_.title}, {"ObjectStates", piles()}}, 1));
        exported.summary =
            fmt::format("Put {} in Tabletop Simulator's folder Saves/Saved Objects. It finds the sheets where "
                        "they are now, so upload them there before others join.\nOr add a Custom Deck with "
                        "width 10 and height 7 for each sheet:{}\nThe back of each is {}",
                        exported.files.back(), sheets, backFile().string());
        return exported;
    }

private:
    std::filesystem::path backFile() const { return besideFile(file_, "-back.png"); }

    QSize cellSize() const {
        return style_.size.scaled(QSizeF(QSize(kSheetSide / kColumns, kSheetSide / kRows)), Qt::KeepAspectRatio)
            .toSize();
    }

    QImage sheetFrom(std::size_t first, const Job& job) const {
        const QSize size = cellSize();
        const auto placeOf = [&](int cell) {
            return QRect(QPoint(cell % kColumns * size.width(), cell / kColumns * size.height()), size);
        };
        QImage sheet(size.width() * kColumns, size.height() * kRows, QImage::Format_RGB32);
        sheet.fill(style_.isLowInk ? Qt::white : QColor(0x25202c));
        QPainter painter(&sheet);
        for (std::size_t cell = first; cell < std::min(first + kPerSheet, cells_.size()); ++cell) {
            job.progress(static_cast<double>(cell) / static_cast<double>(cells_.size()), "drawing cards");
            const auto [card, side] = cells_[cell];
            paintCard(painter, placeOf(static_cast<int>(cell - first)), style_, numbered(set_.cards[card], card), side);
        }
        paintCardBack(painter, placeOf(kPerSheet), style_, set_.title);
        return sheet;
    }

    Json sideObject(std::size_t card, std::size_t side) const {
        const std::size_t cell = firstCells_.at(card) + side;
        const std::size_t sheet = cell / kPerSheet;
        const PrintedText text = printedTextOf(*set_.schema, set_.cards[card].faces[side], set_.keywords);
        const Json images{{"FaceURL", addressOf(nthFile(file_, sheet))},
                          {"BackURL", addressOf(backFile())},
                          {"NumWidth", kColumns},
                          {"NumHeight", kRows},
                          {"BackIsHidden", true},
                          {"UniqueBack", false}};
        return {{"Name", "Card"},
                {"Nickname", nameOfSide(set_, card, side)},
                {"Description", text.typeLine + '\n' + parseMarks(text.rules).plain},
                {"CardID", (100 * (sheet + 1)) + (cell % kPerSheet)},
                {"CustomDeck", Json::object({{std::to_string(sheet + 1), images}})},
                {"Transform", placedAt(0, false)}};
    }

    Json cardObject(std::size_t card, bool hasMenu) const {
        Json menu = Json::array();
        for (const std::size_t token : hasMenu ? tokensOf_.at(card) : Pile()) {
            menu.push_back({{"name", nameOfSide(set_, token, 0)}, {"object", dumpJson(cardObject(token, false))}});
        }
        Json front;
        for (std::size_t side = 0; side < sideCount(set_.cards[card]); ++side) {
            Json& object = (side == 0 ? front : front["States"][std::to_string(side + 1)]) = sideObject(card, side);
            if (!menu.empty()) {
                object.update({{"LuaScript", kTokenScript}, {"LuaScriptState", dumpJson(menu)}});
            }
        }
        return front;
    }

    /// Tabletop Simulator has no deck of one card.
    Json pileObject(const std::string& name, std::span<const std::size_t> cards) const {
        Json deck{{"Name", "DeckCustom"}, {"Nickname", name}};
        for (const std::size_t card : cards) {
            Json object = cardObject(card, true);
            deck["DeckIDs"].push_back(object["CardID"]);
            deck["CustomDeck"].update(object["CustomDeck"]);
            deck["ContainedObjects"].push_back(std::move(object));
        }
        return cards.size() == 1 ? deck["ContainedObjects"][0] : deck;
    }

    Json piles() const {
        const auto isToken = [&](std::size_t card) {
            return !set_.schema->rules->countsInSet(set_.cards[card].front());
        };
        Pile dealt = run_.cards;
        std::erase_if(dealt, isToken);
        Pile tokens(std::from_range, firstCells_ | std::views::keys);
        std::erase_if(tokens, std::not_fn(isToken));
        Json piles = Json::array();
        const auto add = [&](const std::string& name, std::span<const std::size_t> cards, bool isFaceDown) {
            piles.push_back(pileObject(name, cards));
            piles.back()["Transform"] = placedAt(3.0 * static_cast<double>(piles.size() - 1), isFaceDown);
        };
        const std::size_t size = run_.boosterSize > 0 ? run_.boosterSize : dealt.size();
        for (std::size_t first = 0; first < dealt.size(); first += size) {
            add(run_.boosterSize > 0 ? fmt::format("Booster {}", piles.size() + 1) : set_.title,
                std::span(dealt).subspan(first, std::min(size, dealt.size() - first)), true);
        }
        if (!tokens.empty()) {
            add("Tokens", tokens, false);
        }
        return piles;
    }

    const CardSet& set_;
    const PrintRun& run_;
    CardStyle style_;
    std::filesystem::path file_;
    std::map<std::size_t, Pile> tokensOf_;
    /// A card and one of its sides. Each is drawn once, however many copies there are.
    std::vector<std::pair<std::size_t, std::size_t>> cells_;
    std::map<std::size_t, std::size_t> firstCells_;
};

} // namespace

Exported writeTabletopDeck(const CardSet& set, const PrintRun& run, CardStyle style, const std::filesystem::path& file,
                           const Job& job) {
    return DeckWriter(set, run, std::move(style), file).write(job);
}

} // namespace triptych::cards
