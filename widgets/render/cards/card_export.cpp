#include "widgets/render/cards/card_export.h"

#include "core/cards/draft/draftmancer.h"
#include "core/cards/formats/card_file.h"
#include "core/cards/game_rules.h"
#include "core/cards/numbering.h"
#include "core/cards/rules_text.h"
#include "core/common/mapped.h"
#include "core/io/files.h"
#include "core/io/text.h"
#include "widgets/render/cards/card_back.h"
#include "widgets/render/cards/tabletop_deck.h"

#include <QImageWriter>
#include <QUrl>
#include <fmt/format.h>

namespace triptych::cards {
namespace {

using Path = std::filesystem::path;

struct Side {
    std::size_t card = 0;
    std::size_t side = 0;
};

/// Each side once, however many copies there are.
std::vector<Side> sidesOf(const CardSet& set, const Pile& cards) {
    std::vector<Side> sides;
    std::set<std::size_t> seen;
    for (const std::size_t card : cards) {
        for (std::size_t side = 0; !seen.contains(card) && side < sideCount(set.cards[card]); ++side) {
            sides.push_back({card, side});
        }
        seen.insert(card);
    }
    return sides;
}

/// Without the characters that some file systems refuse, which is also how Cockatrice looks an image up.
std::string fileNameOf(const CardSet& set, Side side) {
    std::string name = replaceAll(nameOfSide(set, side.card, side.side), " // ", "");
    std::erase_if(name,
                  [](unsigned char byte) { return byte < ' ' || std::string_view("*<>:\"\\/?|").contains(byte); });
    return QString::fromStdString(name).left(80).toStdString() + ".png";
}

/// At 300 dots an inch.
int imageWidthOf(const CardStyle& style) {
    return qRound(style.size.width() * 300 / 254);
}

void writeImages(const CardSet& set, const Pile& cards, const CardStyle& style, Exported& exported, const Job& job,
                 const std::function<Path(std::size_t index, Side side)>& pathOf) {
    const std::vector<Side> sides = sidesOf(set, cards);
    for (std::size_t index = 0; index < sides.size(); ++index) {
        job.progress(static_cast<double>(index) / static_cast<double>(sides.size()), "drawing cards");
        const auto [card, side] = sides[index];
        exported.write(pathOf(index, sides[index]),
                       renderCard(style, numbered(set.cards[card], card), side, imageWidthOf(style)));
    }
}

Exported exportImages(const CardSet& set, const PrintRun& run, const SheetSettings& settings, const Path& file,
                      const Job& job) {
    const bool isFolder = suffixOf(file).empty();
    const CardStyle style = settings.styleOf(set);
    Exported exported{.cards = std::set(std::from_range, run.cards).size()};
    writeImages(set, run.cards, style, exported, job, [&](std::size_t index, Side side) {
        return isFolder ? file / fmt::format("{:03} {}", index + 1, fileNameOf(set, side)) : nthFile(file, index);
    });
    if (settings.hasBacks) {
        exported.write(isFolder ? file / "back.png" : besideFile(file, "-back.png"),
                       renderCardBack(style, set.title, imageWidthOf(style)));
    }
    exported.summary = exported.files.size() == 1
                           ? "Wrote " + exported.files.front()
                           : fmt::format("Wrote {} images, from {} on.", exported.files.size(), exported.files.front());
    return exported;
}

Exported exportSheets(const CardSet& set, const PrintRun& run, const SheetSettings& settings, const Path& file,
                      const Job& job) {
    const Sheets sheets(set, run, settings);
    Exported exported{.cards = run.cards.size(),
                      .summary = fmt::format("Wrote {}: {}", file.string(), sheets.describe())};
    const QByteArray bytes = sheets.formatPdf(job);
    exported.write(file, std::string_view(bytes.constData(), bytes.size()));
    try {
        notePrinted(set, run.cards);
    } catch (const Error& error) {
        exported.warn(fmt::format("Which cards were printed could not be noted: {}.", error.what()));
    }
    return exported;
}

Exported exportDrawn(const CardSet& set, const Path& file, const ExportSettings& settings, const Job& job) {
    const bool isPdf = suffixOf(file) == ".pdf";
    const bool isTabletop = suffixOf(file) == ".png" && settings.isTabletopSheet;
    if (settings.order.boosters > 0 && !isPdf && !isTabletop) {
        throw Error({file}, "boosters go on a PDF or into a Tabletop Simulator deck, and not into single images");
    }
    const PrintRun run = printRunOf(set, settings.order, job);
    Exported exported = isTabletop ? writeTabletopDeck(set, run, settings.sheets.styleOf(set), file, job)
                                   : (isPdf ? exportSheets : exportImages)(set, run, settings.sheets, file, job);
    const std::set drawn(std::from_range, run.cards);
    const auto blanks = std::ranges::count_if(drawn, [&](std::size_t card) {
        const Face& face = set.cards[card].front();
        return !face.has(key::kName) || unfinishedPart(face[key::kText]);
    });
    exported.warn(run.note);
    exported.warn(describeMisfits(settings.sheets.styleOf(set), mapped(drawn, [&](std::size_t index) {
                                      Card card = set.cards[index];
                                      for (Face& face : card.faces) {
                                          std::string().swap(face.art); // It takes no room from text, and much memory.
                                      }
                                      return card;
                                  })));
    if (blanks > 0) {
        exported.warn(fmt::format("Cards that lack a name or have unfinished text are drawn as they are: {} of {}.",
                                  blanks, drawn.size()));
    }
    return exported;
}

/// The sharpest picture whose address, which holds all of it, is no longer than `room`.
std::string embeddedPicture(const CardStyle& style, const Card& card, std::size_t side, qsizetype room) {
    const char* format = QImageWriter::supportedImageFormats().contains("webp") ? "webp" : "jpeg";
    QImage picture;
    for (const auto& [width, quality, leastRoom] :
         {std::tuple(488, 70, 40'000), {488, 45, 26'000}, {400, 40, 19'000}, {320, 30, 12'000}, {260, 20, 0}}) {
        if (room < leastRoom) {
            continue; // Few cards would fit, and each try takes long.
        }
        picture = picture.width() == width ? picture
                                           : renderCard(style, card, side, width).convertToFormat(QImage::Format_RGB32);
        if (const QByteArray bytes = encodeImage(picture, format, quality).toBase64(); bytes.size() <= room) {
            return fmt::format("data:image/{};base64,{}", format, bytes.toStdString());
        }
    }
    throw Error("the pictures of so many cards do not fit in the 10 MB that Draftmancer takes. Export them to a folder "
                "for the web instead (--image-url)");
}

Exported exportForDraftmancer(const CardSet& set, const Path& file, const ExportSettings& settings, const Job& job) {
    constexpr qsizetype kRoomForText = 1200; // Of a card, with what the server adds to it.
    const DraftmancerList list(set, {.size = settings.order.boosterSize});
    const Strengths strengths =
        canBeDrafted(*set.schema) ? strengthsOf(settings.model(), set, job.part(0, 0.2)) : Strengths();
    const std::size_t sides = sidesOf(set, list.cards()).size();
    const auto room = static_cast<qsizetype>(kLargestDraftmancerList * 95 / 100 / sides) - kRoomForText;
    const Path folder = besideFile(file, "-pics");
    const std::string address = settings.pictureAddress.substr(0, settings.pictureAddress.find_last_not_of('/') + 1);
    CardStyle style = settings.sheets.styleOf(set);
    style.hasRoundCorners = false;
    Exported exported{.cards = list.cards().size(), .omissions = list.omissions()};
    std::size_t drawn = 0;
    const std::string text = list.format(strengths, [&](std::size_t card, std::size_t side) {
        job.part(0.2, 1).progress(static_cast<double>(drawn++) / static_cast<double>(sides), "drawing cards");
        if (address.empty()) {
            return embeddedPicture(style, numbered(set.cards[card], card), side, room);
        }
        const std::string name = fmt::format("{:03} {}", drawn, fileNameOf(set, {card, side}));
        exported.write(folder / name, renderCard(style, numbered(set.cards[card], card), side, imageWidthOf(style)));
        return address + "/" + QUrl::toPercentEncoding(QString::fromStdString(name)).toStdString();
    });
    exported.write(file, text);
    std::ranges::rotate(exported.files, exported.files.end() - 1);
    exported.summary =
        fmt::format("Wrote {} cards to {}. Upload it in Draftmancer's settings as a custom card list{}.",
                    exported.cards, file.string(),
                    address.empty() ? "" : fmt::format(", and put the images of {} at {}", folder.string(), address));
    return exported;
}

/// A program that finds cards and pictures by name tells tokens of one name apart by spaces after it.
CardSet withDistinctTokens(CardSet set, const CardFormat& format) {
    std::set<std::string> taken;
    for (const bool ofTokens : {false, true}) {
        for (std::size_t card = 0; card < set.cards.size(); ++card) {
            Face& face = set.cards[card].front();
            if (ofTokens == set.schema->rules->countsInSet(face) || face[key::kName].empty()) {
                continue;
            }
            while (!taken.insert(face[key::kName]).second && ofTokens && format.needsPicture(set, card)) {
                face.fields[key::kName] += ' ';
            }
        }
    }
    return set;
}

Exported exportCardFile(const CardSet& set, const Path& file, const CardStyle& style, const Job& job) {
    Exported exported{.files = {file.string()},
                      .cards = set.cards.size(),
                      .summary = fmt::format("Wrote {} cards to {}.", set.cards.size(), file.string()),
                      .omissions = writeCardFile(set, file)};
    if (const CardFormat* format = cardFormatOf(file); format->needsPicture != nullptr) {
        const Path folder = besideFile(file, "-pics");
        Pile cards(std::from_range, std::views::iota(0UZ, set.cards.size()));
        std::erase_if(cards, [&](std::size_t card) { return !format->needsPicture(set, card); });
        try {
            writeImages(set, cards, style, exported, job,
                        [&](std::size_t, Side side) { return folder / fileNameOf(set, side); });
        } catch (const Error& error) {
            exported.warn(fmt::format("The cards are written, but not all their pictures: {}", error.what()));
        }
        const std::string pictures =
            fmt::format(", and the images of {} in {}", folder.string(), format->placeForPictures);
        exported.summary +=
            fmt::format(" Put it in {}{}.", format->placeForFile, exported.files.size() > 1 ? pictures : "");
    }
    return exported;
}

} // namespace

Exported exportCards(const CardSet& set, const Path& file, const ExportSettings& settings, const Job& job) {
    const CardFormat* format = cardFormatOf(file);
    const std::string suffix = format == nullptr ? suffixOf(file) : std::string(format->suffixes.front());
    if (settings.isForDraftmancer && suffix != ".txt") {
        throw Error({file}, "a list for Draftmancer is a .txt file");
    }
    if (suffix == ".pdf" || suffix == ".png" || suffix.empty()) {
        return exportDrawn(set, file, settings, job);
    }
    if (const PrintOrder& order = settings.order;
        order.only || order.skipsPrinted || order.boosters > 0 || order.copies > 1) {
        throw Error({file}, "this format takes the whole set. Cards are chosen only for sheets and images");
    }
    if (settings.isForDraftmancer) {
        return exportForDraftmancer(set, file, settings, job);
    }
    const CardStyle style = settings.sheets.styleOf(set);
    return format != nullptr && format->needsPicture != nullptr
               ? exportCardFile(withDistinctTokens(set, *format), file, style, job)
               : exportCardFile(set, file, style, job);
}

} // namespace triptych::cards
