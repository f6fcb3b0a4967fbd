#include "widgets/games/library/library_list.h"

#include "widgets/common/strings.h"
#include "widgets/games/library/game_document.h"
#include "widgets/render/games/portrait.h"

#include <QMouseEvent>

namespace triptych::games {
namespace {

constexpr int kPortrait = 32;
constexpr int kTickBoxWidth = 26;

} // namespace

LibraryList::LibraryList(QWidget* parent) : QListWidget(parent) {
    setObjectName("library");
    setAccessibleName(tr("Library"));
    setIconSize({kPortrait, kPortrait});
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setMinimumHeight(3 * kPortrait);
    connect(this, &QListWidget::currentRowChanged, this, [this](int row) {
        if (row >= 0) {
            Q_EMIT chosen(documents_[row]);
        }
    });
    connect(this, &QListWidget::itemChanged, this, &LibraryList::ticksChanged);
}

void LibraryList::setDocuments(const QList<GameDocument*>& documents, const GameDocument* current) {
    const QSignalBlocker quietly(this);
    const QList<GameDocument*> wereTicked = ticked();
    documents_ = documents;
    while (count() > documents.size()) {
        delete takeItem(count() - 1);
    }
    for (int row = 0; row < documents.size(); ++row) {
        const GameGraph& game = documents[row]->graph();
        QListWidgetItem* entry = row < count() ? item(row) : new QListWidgetItem(this);
        entry->setText(toQt(game.name));
        entry->setToolTip(plainToolTip(
            tr("%1: %2 nodes and %3 rules").arg(toQt(game.name)).arg(game.nodeCount()).arg(game.ruleCount())));
        QIcon picture(portrait(game, game.player(), kPortrait, devicePixelRatio()));
        picture.addPixmap(picture.pixmap(iconSize(), devicePixelRatio()),
                          QIcon::Selected); // or selection would tint it
        entry->setIcon(picture);
        entry->setCheckState(wereTicked.contains(documents[row]) ? Qt::Checked : Qt::Unchecked);
    }
    setCurrentRow(static_cast<int>(documents.indexOf(current)));
    if (currentRow() < 0) {
        clearSelection();
    }
}

QList<GameDocument*> LibraryList::ticked() const {
    QList<GameDocument*> found;
    for (int row = 0; row < count(); ++row) {
        if (item(row)->checkState() == Qt::Checked) {
            found << documents_[row];
        }
    }
    return found;
}

bool LibraryList::viewportEvent(QEvent* event) {
    const bool isPress = event->type() == QEvent::MouseButtonPress || event->type() == QEvent::MouseButtonDblClick;
    if (isPress) {
        const QPoint at = static_cast<QMouseEvent*>(event)->pos();
        QListWidgetItem* entry = itemAt(at);
        isTicking_ = entry != nullptr && at.x() < kTickBoxWidth;
        if (isTicking_) {
            entry->setCheckState(entry->checkState() == Qt::Checked ? Qt::Unchecked : Qt::Checked);
        }
    }
    // The list would take the release for a click of its own, and a slip of the hand for choosing the row.
    const bool isRelease = event->type() == QEvent::MouseButtonRelease;
    if (isTicking_ && (isPress || isRelease || event->type() == QEvent::MouseMove)) {
        isTicking_ = !isRelease;
        return true;
    }
    return QListWidget::viewportEvent(event);
}

} // namespace triptych::games
