#include "widgets/render/cards/card_export.h"

#include "core/cards/formats/card_file.h"
#include "core/cards/rules_text.h"
#include "core/io/files.h"
#include "core/io/text.h"
#include "widgets/render/cards/card_back.h"
#include "widgets/render/cards/card_painter.h"

#include <QBuffer>
#include <QPainter>
#include <QPdfWriter>
#include <fmt/format.h>

namespace triptych::cards {
namespace {

/// 63 mm at 300 dots an inch.
constexpr int kImageWidth = 744;

struct Side {
    std::size_t card = 0;
    std::size_t side = 0;
};

class Exporter {
public:
    Exporter(const CardSet& set, const Job& job) : set_(set), style_(CardStyle::of(set)), job_(job) {
        for (std::size_t card = 0; card < set.cards.size(); ++card) {
            for (std::size_t side = 0; side < sideCount(set.cards[card]); ++side) {
                sides_.push_back({card, side});
            }
        }
    }

    Exported writeSheets(const std::filesystem::path& file, bool usesLetterPaper) {
        constexpr std::size_t kPerPage = 9;
        style_.hasRoundCorners = false;
        QBuffer buffer;
        buffer.open(QIODevice::WriteOnly);
        QPdfWriter writer(&buffer);
        writer.setTitle(QString::fromStdString(set_.title));
        writer.setCreator("Triptych");
        writer.setResolution(254); // One dot is a tenth of a millimetre, the unit of kCardSize.
        writer.setPageLayout(
            {QPageSize(usesLetterPaper ? QPageSize::Letter : QPageSize::A4), QPageLayout::Portrait, {}});
        QRectF grid(QPointF(), kCardSize * 3);
        grid.moveCenter(QPointF(writer.width(), writer.height()) / 2);

        QPainter painter(&writer);
        for (std::size_t index = 0; index < sides_.size(); ++index) {
            if (index % kPerPage == 0) {
                if (index > 0) {
                    writer.newPage();
                }
                paintCutMarks(painter, grid);
            }
            paintInGrid(painter, index, index % kPerPage, 3, QRectF(grid.topLeft(), kCardSize));
        }
        painter.end();
        write(file, buffer.data());
        return done(fmt::format("Wrote {} {} to {}. Print at 100%, not \"fit to page\".",
                                (sides_.size() + kPerPage - 1) / kPerPage, sides_.size() > kPerPage ? "pages" : "page",
                                file.string()));
    }

    /// Tabletop Simulator takes up to 10 × 7 cards in 4096 pixels, and shows the last cell for a hidden card.
    Exported writeDeckSheets(const std::filesystem::path& file) {
        constexpr std::size_t kPerSheet = 69;
        constexpr QSize kCell(409, 571);
        style_.hasRoundCorners = false;
        std::string summary = "In Tabletop Simulator, add a Custom Deck with width 10 and height 7 for each sheet:";
        for (std::size_t first = 0; first < sides_.size(); first += kPerSheet) {
            QImage sheet(kCell.width() * 10, kCell.height() * 7, QImage::Format_RGB32);
            sheet.fill(QColor(0x25202c));
            QPainter painter(&sheet);
            const std::size_t count = std::min(kPerSheet, sides_.size() - first);
            for (std::size_t cell = 0; cell < count; ++cell) {
                paintInGrid(painter, first + cell, cell, 10, QRectF(QPointF(), kCell));
            }
            paintCardBack(painter, QRectF(QPointF(9 * kCell.width(), 6 * kCell.height()), kCell), set_.title);
            painter.end();
            writeImage(numbered(file, first / kPerSheet), sheet);
            summary += fmt::format("\n{} (number {})", files_.back(), count);
        }
        QImage back(kCell * 2, QImage::Format_RGB32);
        QPainter painter(&back);
        paintCardBack(painter, back.rect(), set_.title);
        painter.end();
        writeImage(std::filesystem::path(file).replace_filename(file.stem().string() + "-back.png"), back);
        return done(summary + fmt::format("\nThe back of each is {}", files_.back()));
    }

    void skipCards(const std::function<bool(std::size_t)>& isSkipped) {
        std::erase_if(sides_, [&](Side side) { return isSkipped(side.card); });
    }

    template <typename PathOf>
    Exported writeImages(PathOf pathOf) {
        for (std::size_t index = 0; index < sides_.size(); ++index) {
            report(index);
            const auto [card, side] = sides_[index];
            writeImage(pathOf(index, sides_[index]), renderCard(style_, set_.cards[card], side, kImageWidth));
        }
        return done(files_.size() == 1 ? "Wrote " + files_.front()
                                       : fmt::format("Wrote {} images, from {} on.", files_.size(),
                                                     files_.empty() ? "none" : files_.front()));
    }

    /// "deck.png", "deck-2.png" and so on.
    static std::filesystem::path numbered(std::filesystem::path file, std::size_t index) {
        return index == 0 ? file
                          : file.replace_filename(
                                fmt::format("{}-{}{}", file.stem().string(), index + 1, file.extension().string()));
    }

    /// Without the characters that some file systems refuse, which is also how Cockatrice looks an image up.
    std::string fileNameOf(Side side) const {
        std::string name = replaceAll(nameOfSide(set_, side.card, side.side), " // ", "");
        std::erase_if(name,
                      [](unsigned char byte) { return byte < ' ' || std::string_view("*<>:\"\\/?|").contains(byte); });
        return QString::fromStdString(name).left(80).toStdString() + ".png";
    }

private:
    static void paintCutMarks(QPainter& painter, const QRectF& grid) {
        painter.setPen(QPen(Qt::black, 1.2));
        for (int line = 0; line <= 3; ++line) {
            const double x = grid.left() + line * kCardSize.width();
            const double y = grid.top() + line * kCardSize.height();
            painter.drawLines(
                {QLineF(x, grid.top() - 55, x, grid.top() - 10), QLineF(x, grid.bottom() + 10, x, grid.bottom() + 55),
                 QLineF(grid.left() - 55, y, grid.left() - 10, y), QLineF(grid.right() + 10, y, grid.right() + 55, y)});
        }
    }

    void paintInGrid(QPainter& painter, std::size_t index, std::size_t cell, std::size_t columns,
                     const QRectF& firstCell) const {
        report(index);
        const std::size_t row = cell / columns;
        const QRectF target = firstCell.translated(static_cast<double>(cell % columns) * firstCell.width(),
                                                   static_cast<double>(row) * firstCell.height());
        paintCard(painter, target, style_, set_.cards[sides_[index].card], sides_[index].side);
    }

    void report(std::size_t index) const {
        job_.progress(static_cast<double>(index) / static_cast<double>(sides_.size()), "drawing cards");
    }

    void write(const std::filesystem::path& file, const QByteArray& bytes) {
        writeFileAtomically(file, std::string_view(bytes.constData(), bytes.size()));
        files_.push_back(file.string());
    }

    void writeImage(const std::filesystem::path& file, QImage image) {
        constexpr int kDotsPerMeter = 11'811;
        constexpr int kQuickCompression = 80;
        image.setDotsPerMeterX(kDotsPerMeter);
        image.setDotsPerMeterY(kDotsPerMeter);
        QBuffer buffer;
        if (!image.save(&buffer, "PNG", kQuickCompression)) {
            throw Error({file}, "the image could not be encoded");
        }
        write(file, buffer.data());
    }

    Exported done(std::string summary) {
        const auto blanks = std::ranges::count_if(set_.cards, [](const Card& card) {
            return !card.front().has(key::kName) || unfinishedPart(card.front()[key::kText]);
        });
        return {std::move(files_), std::move(summary),
                blanks == 0
                    ? ""
                    : fmt::format("Cards that lack a name or have unfinished text are drawn as they are: {} of {}.",
                                  blanks, set_.cards.size())};
    }

    const CardSet& set_;
    CardStyle style_;
    const Job& job_;
    std::vector<Side> sides_;
    std::vector<std::string> files_;
};

} // namespace

Exported exportCards(const CardSet& set, const std::filesystem::path& file, const ExportSettings& settings,
                     const Job& job) {
    const CardFormat* format = cardFormatOf(file);
    const std::string suffix = format == nullptr ? suffixOf(file) : std::string(format->suffixes.front());
    if (set.cards.empty() && (suffix == ".pdf" || suffix == ".png" || suffix.empty())) {
        throw Error({file}, "there are no cards to draw");
    }
    Exporter exporter(set, job);
    if (suffix == ".pdf") {
        return exporter.writeSheets(file, settings.usesLetterPaper);
    }
    if (suffix == ".png") {
        return settings.isTabletopSheet
                   ? exporter.writeDeckSheets(file)
                   : exporter.writeImages([&](std::size_t index, Side) { return Exporter::numbered(file, index); });
    }
    if (suffix.empty()) {
        return exporter.writeImages([&](std::size_t index, Side side) {
            return file / fmt::format("{:03} {}", index + 1, exporter.fileNameOf(side));
        });
    }

    Exported exported{.files = {file.string()},
                      .summary = fmt::format("Wrote {} cards to {}.", set.cards.size(), file.string()),
                      .omissions = writeCardFile(set, file)};
    if (format != nullptr && format->needsPicture != nullptr) {
        const auto folder = std::filesystem::path(file).replace_filename(file.stem().string() + "-pics");
        exporter.skipCards([&](std::size_t card) { return !format->needsPicture(set, card); });
        try {
            exported.files.append_range(
                exporter.writeImages([&](std::size_t, Side side) { return folder / exporter.fileNameOf(side); }).files);
        } catch (const Error& error) {
            exported.omissions += fmt::format("{}The cards are written, but not all their pictures: {}",
                                              exported.omissions.empty() ? "" : " ", error.what());
        }
        const std::string pictures =
            fmt::format(", and the images of {} in {}", folder.string(), format->placeForPictures);
        exported.summary +=
            fmt::format(" Put it in {}{}.", format->placeForFile, exported.files.size() > 1 ? pictures : "");
    }
    return exported;
}

} // namespace triptych::cards
