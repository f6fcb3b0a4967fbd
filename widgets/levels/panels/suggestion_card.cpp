#include "widgets/levels/panels/suggestion_card.h"

#include "core/common/views.h"
#include "core/levels/map/roles.h"
#include "widgets/common/icons.h"
#include "widgets/common/strings.h"
#include "widgets/common/theme.h"
#include "widgets/levels/canvas/overlays.h"
#include "widgets/levels/common/colours.h"

#include <QHBoxLayout>
#include <QKeyEvent>
#include <QPainter>
#include <QPainterPath>
#include <QToolButton>

#include <cmath>

namespace triptych::levels {
namespace {

constexpr int kCaptionHeight = 36;
constexpr int kThumbnailRows = 13;
constexpr int kMostThumbnailRows = 22;
/// A suggestion that changes more cells than this has built an area anew.
constexpr std::size_t kMostSights = 160;

/// Of an area that is all new, the sights are the places to stand in.
std::vector<Cell> sightsOf(const Suggestion& suggestion) {
    std::vector<Cell> footings;
    if (suggestion.changed.size() > kMostSights) {
        const TileGrid roles = flatten(suggestion.map).roles();
        std::ranges::copy_if(suggestion.changed, std::back_inserter(footings),
                             [&](Cell cell) { return isStandable(roles, cell); });
    }
    const std::vector<Cell>& all = footings.empty() ? suggestion.changed : footings;
    return everyNth(all, 1 + (all.size() / kMostSights)) | std::ranges::to<std::vector>();
}

/// The part of a map, of this size, that holds most of some cells.
Area busiestPart(const Map& map, const std::vector<Cell>& cells, int columns, int rows) {
    const auto around = [&](Cell cell) {
        return Area{std::clamp(cell.x - (columns / 2), 0, std::max(0, map.width - columns)),
                    std::clamp(cell.y - (rows / 2), 0, std::max(0, map.height - rows)), columns, rows};
    };
    return around(std::ranges::max(cells, {}, [&](Cell centre) {
        return std::ranges::count_if(cells, [area = around(centre)](Cell cell) { return area.contains(cell); });
    }));
}

} // namespace

SuggestionCard::SuggestionCard(Suggestion suggestion, const Scores& before, MapPainter& painter, QWidget* parent)
    : QAbstractButton(parent), suggestion_(std::move(suggestion)), sights_(sightsOf(suggestion_)), before_(before),
      painter_(&painter) {
    setText(toQt(suggestion_.summary));
    setAttribute(Qt::WA_Hover);
    setCursor(Qt::PointingHandCursor);
    setFocusPolicy(Qt::TabFocus);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
    QString help = text();
    for (const Aspect aspect : kAspects) {
        help +=
            "\n" + titleOf(aspect) + " " + signedScore(suggestion_.rating.overall[aspect].value - before_[aspect], 2);
    }
    setToolTip(plainToolTip(help + tr("\nClick to accept.")));

    auto* reject = new QToolButton;
    reject->setObjectName("rejectSuggestion");
    reject->setIcon(triptych::icon("level-close"));
    reject->setIconSize({10, 10});
    reject->setAccessibleName(tr("Reject"));
    reject->setToolTip(tr("Reject it, and get fewer like it (Delete)."));
    reject->setFocusPolicy(Qt::NoFocus);
    connect(reject, &QToolButton::clicked, this, &SuggestionCard::rejected);
    auto* corner = new QHBoxLayout(this);
    corner->setContentsMargins(0, 0, 2, 2);
    corner->addWidget(reject, 0, Qt::AlignRight | Qt::AlignBottom);
}

bool SuggestionCard::event(QEvent* event) {
    if ((event->type() == QEvent::ShortcutOverride || event->type() == QEvent::KeyPress) &&
        static_cast<QKeyEvent*>(event)->matches(QKeySequence::Delete)) {
        event->accept(); // Or the key would delete the selection.
        if (event->type() == QEvent::KeyPress) {
            Q_EMIT rejected();
        }
        return true;
    }
    if (event->type() == QEvent::Enter || event->type() == QEvent::FocusIn) {
        Q_EMIT attended(true);
    } else if (event->type() == QEvent::Leave || event->type() == QEvent::FocusOut) {
        Q_EMIT attended(false);
    }
    return QAbstractButton::event(event);
}

QSize SuggestionCard::pictureSize() const {
    return {width(), std::max(1, height() - kCaptionHeight)};
}

int SuggestionCard::rows() const {
    return std::min(suggestion_.changed.size() > kMostSights ? kMostThumbnailRows : kThumbnailRows,
                    suggestion_.map.height);
}

double SuggestionCard::cellWidth() const {
    const Map& map = suggestion_.map;
    return std::ceil(devicePixelRatioF() * pictureSize().height() / rows() * map.tileWidth / map.tileHeight);
}

Area SuggestionCard::pictured() const {
    return busiestPart(suggestion_.map, sights_, qCeil(devicePixelRatioF() * width() / cellWidth()), rows());
}

void SuggestionCard::drawThumbnail() {
    const QSizeF cell = MapPainter::cellSize(suggestion_.map, cellWidth());
    const Area area = pictured();
    QImage image = painter_->render(suggestion_.map, area, cellWidth(), currentTheme().isDark);
    QPainter painter(&image);
    painter.translate(-MapPainter::boxOf(area, cell).topLeft());
    paintProposed(painter, suggestion_.changed, cell);
    painter.end();
    const QSize pixels = pictureSize() * devicePixelRatioF();
    thumbnail_ = QPixmap::fromImage(image.copy({{0, image.height() - pixels.height()}, pixels}));
    thumbnail_.setDevicePixelRatio(devicePixelRatioF());
}

void SuggestionCard::paintEvent(QPaintEvent* /*event*/) {
    const Theme theme = currentTheme();
    if (thumbnail_.size() != pictureSize() * devicePixelRatioF()) {
        drawThumbnail();
    }
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    QPainterPath outline;
    outline.addRoundedRect(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5), 7, 7);
    painter.setClipPath(outline);
    painter.fillRect(rect(), theme.surface);
    painter.drawPixmap(0, 0, thumbnail_);
    const bool lit = underMouse() || hasFocus();
    painter.strokePath(outline, QPen(lit ? theme.accent : withAlpha(theme.accent, 0.5), lit ? 4 : 2));

    QFont font = painter.font();
    font.setPixelSize(11);
    painter.setFont(font);
    painter.setPen(theme.muted);
    painter.drawText(8, height() - 7, painter.fontMetrics().elidedText(text(), Qt::ElideRight, width() - 32));
    font.setBold(true);
    painter.setFont(font);
    const std::array shortNames{tr("Diff"), tr("Fun"), tr("Aes")};
    int x = 8;
    for (const Aspect aspect : kAspects) {
        const QString change = shortNames[std::to_underlying(aspect)] + " " +
                               signedScore(suggestion_.rating.overall[aspect].value - before_[aspect]);
        painter.setPen(colourOf(aspect));
        painter.drawText(x, height() - 21, change);
        x += painter.fontMetrics().horizontalAdvance(change) + 7;
    }
}

} // namespace triptych::levels
