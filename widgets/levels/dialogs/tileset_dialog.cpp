#include "widgets/levels/dialogs/tileset_dialog.h"

#include "core/io/limits.h"
#include "widgets/common/dialogs.h"
#include "widgets/common/layout.h"
#include "widgets/common/strings.h"
#include "widgets/common/theme.h"
#include "widgets/render/image_reading.h"

#include <QDialogButtonBox>
#include <QFileDialog>
#include <QFormLayout>
#include <QImageReader>
#include <QLabel>
#include <QPainter>
#include <QSpinBox>

namespace triptych::levels {
namespace {

constexpr QSize kPreviewSize(440, 380);
constexpr int kLargestTile = 1024;
constexpr std::array kUsualSides{8, 16, 18, 24, 32, 48, 64, 70, 128};

/// How much each column of pixels differs from the one before it.
std::vector<double> contrastsOf(const QImage& picture) {
    std::vector<double> contrasts(picture.width());
    for (int y = 0; y < picture.height(); ++y) {
        const auto* row = reinterpret_cast<const QRgb*>(picture.constScanLine(y));
        for (int x = 1; x < picture.width(); ++x) {
            contrasts[x] += std::abs(qGray(row[x]) - qGray(row[x - 1])) + std::abs(qAlpha(row[x]) - qAlpha(row[x - 1]));
        }
    }
    return contrasts;
}

/// The mean contrast at the tiles' edges, and more if the tiles leave nothing over or are of a usual size. Without
/// that, tiles with outlines would pass for smaller ones with gaps between them.
double meritOf(const std::vector<double>& contrasts, const SheetLayout& layout) {
    double sum = 0;
    int seams = 0;
    for (int end = layout.margin + layout.tile.x; end + layout.spacing + layout.tile.x <= std::ssize(contrasts);
         end += layout.tile.x + layout.spacing) {
        sum += contrasts[end] + contrasts[end + layout.spacing];
        ++seams;
    }
    const auto rest = (std::ssize(contrasts) - layout.margin + layout.spacing) % (layout.tile.x + layout.spacing);
    const double mean = sum / (seams + 1); // One seam alone proves little.
    return mean * (rest <= std::max(layout.margin, layout.spacing) ? 1.25 : 1) *
           (std::ranges::contains(kUsualSides, layout.tile.x) ? 1.5 : 1);
}

} // namespace

SheetLayout guessLayout(const QImage& picture) {
    const QImage pixels = picture.convertToFormat(QImage::Format_ARGB32_Premultiplied);
    const std::vector<double> across = contrastsOf(pixels);
    const std::vector<double> down = contrastsOf(pixels.transformed(QTransform(0, 1, 1, 0, 0, 0)));
    const Cell size{picture.width(), picture.height()};
    std::vector<std::pair<double, SheetLayout>> fits;
    for (int side = 8; side <= std::min({size.x, size.y, 256}); ++side) {
        for (const auto& [margin, spacing] : {std::pair(0, 0), {0, 1}, {1, 1}, {0, 2}, {1, 2}, {2, 2}}) {
            const SheetLayout layout{size, {side, side}, margin, spacing};
            fits.emplace_back(meritOf(across, layout) + meritOf(down, layout), layout);
        }
    }
    // Every second or third seam stands out as much as all of them do, so the smallest good size wins.
    const double best = fits.empty() ? 0 : std::ranges::max(fits, {}, [](const auto& fit) { return fit.first; }).first;
    const auto good = std::ranges::find_if(fits, [&](const auto& fit) { return best > 0 && fit.first >= 0.8 * best; });
    return good != fits.end() ? good->second : SheetLayout{size, {std::min(16, size.x), std::min(16, size.y)}};
}

TilesetDialog::TilesetDialog(std::filesystem::path file, QWidget* parent)
    : QDialog(parent), file_(std::move(file)), form_(new QFormLayout), preview_(new QLabel(this)),
      count_(mutedLabel({}, this)) {
    setWindowTitle(tr("New Level from %1").arg(toQt(file_.filename().string())));
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    setLayout(stacked({sideBySide({preview_, form_}, {.between = 16}), buttons}));
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);

    if (QImageReader reader(toQt(file_.string())); !isTiledTileset(file_)) {
        picture_ = readImage(reader, file_);
    }
    const bool isCut = picture_.isNull();
    const SheetLayout guess = isCut ? SheetLayout{.tile = tileSizeOf(file_)} : guessLayout(picture_);
    form_->addRow(headingLabel(tr("Tiles, in pixels")));
    tileWidth_ = addNumber("tileWidth", tr("&Width"), guess.tile.x, 1, isCut ? kLargestTile : picture_.width());
    tileHeight_ = addNumber("tileHeight", tr("&Height"), guess.tile.y, 1, isCut ? kLargestTile : picture_.height());
    margin_ = addNumber("margin", tr("&Margin"), guess.margin, 0, kLargestTile);
    spacing_ = addNumber("spacing", tr("&Spacing"), guess.spacing, 0, kLargestTile);
    form_->addRow(count_);
    form_->addRow(headingLabel(tr("Level, in tiles")));
    columns_ = addNumber("columns", tr("&Columns"), 64, 1, limits::kLevelColumns);
    rows_ = addNumber("rows", tr("&Rows"), 16, 1, limits::kLevelRows);
    preview_->setHidden(isCut);
    for (QWidget* part : std::array<QWidget*, 3>{margin_, spacing_, count_}) {
        form_->setRowVisible(part, !isCut);
    }
    if (!isCut) {
        for (const QSpinBox* box : {tileWidth_, tileHeight_, margin_, spacing_}) {
            connect(box, &QSpinBox::valueChanged, this, &TilesetDialog::showCuts);
        }
        showCuts();
    }
}

QSpinBox* TilesetDialog::addNumber(const char* name, const QString& label, int value, int least, int most) {
    auto* box = new QSpinBox;
    box->setObjectName(name);
    box->setRange(least, most);
    box->setValue(value);
    form_->addRow(label, box);
    return box;
}

SheetLayout TilesetDialog::sheetLayout() const {
    return {.picture = {picture_.width(), picture_.height()},
            .tile = {tileWidth_->value(), tileHeight_->value()},
            .margin = margin_->value(),
            .spacing = spacing_->value()};
}

OpenedMap TilesetDialog::level() const {
    return mapWithTileset(file_, sheetLayout(), columns_->value(), rows_->value());
}

void TilesetDialog::showCuts() {
    constexpr double kLeastShownTile = 20;
    const SheetLayout layout = sheetLayout();
    const Cell count = layout.count();
    count_->setText(tr("%1 across, %2 down").arg(std::max(0, count.x)).arg(std::max(0, count.y)));
    // Of a large picture it shows a corner, as the cuts could not be judged in the whole.
    const double fitted = 1.0 * picture_.size().scaled(kPreviewSize, Qt::KeepAspectRatio).width() / picture_.width();
    const double scale = std::max(fitted, kLeastShownTile / std::min(layout.tile.x, layout.tile.y));
    QPixmap shown(kPreviewSize * devicePixelRatioF());
    shown.setDevicePixelRatio(devicePixelRatioF());
    shown.fill(currentTheme().canvas);
    QPainter painter(&shown);
    painter.scale(scale, scale);
    painter.setRenderHint(QPainter::SmoothPixmapTransform, scale < 1);
    painter.drawImage(0, 0, picture_);
    painter.setPen(QPen(currentTheme().accent, 0));
    const auto most = static_cast<int>(kPreviewSize.width() / kLeastShownTile) + 1;
    Area{0, 0, std::min(count.x, most), std::min(count.y, most)}.forEach([&](Cell cell) {
        painter.drawRect(layout.margin + (cell.x * (layout.tile.x + layout.spacing)),
                         layout.margin + (cell.y * (layout.tile.y + layout.spacing)), layout.tile.x, layout.tile.y);
    });
    painter.end();
    preview_->setPixmap(shown);
}

std::optional<OpenedMap> askLevelFromTileset(QWidget* parent, const std::filesystem::path& folder) {
    const QString file =
        QFileDialog::getOpenFileName(parent, TilesetDialog::tr("Choose a Tileset"), toQt(folder.string()),
                                     TilesetDialog::tr("Tilesets (*.png *.jpg *.jpeg *.gif *.bmp *.tsx *.tsj *.json)"));
    std::optional<OpenedMap> level;
    if (!file.isEmpty()) {
        attempt(parent, TilesetDialog::tr("No level could be made of this tileset."), [&] {
            if (TilesetDialog dialog(toPath(file), parent); dialog.exec() == QDialog::Accepted) {
                level = dialog.level();
            }
        });
    }
    return level;
}

} // namespace triptych::levels
