#include "app/pane_frame.h"

#include "widgets/common/pane.h"
#include "widgets/common/strings.h"

#include <QBoxLayout>
#include <QLabel>
#include <QScrollArea>
#include <QSettings>
#include <QSplitter>
#include <QToolButton>

namespace triptych {

namespace {

/// A strip of plain text that its button puts away.
QWidget* banner(const char* role, const QString& message, const QString& answer, const std::function<void()>& dismiss) {
    auto* text = new QLabel;
    text->setTextFormat(Qt::PlainText);
    text->setText(message);
    text->setWordWrap(true);
    auto* button = new QToolButton;
    button->setFocusPolicy(Qt::TabFocus);
    button->setText(answer);
    QObject::connect(button, &QToolButton::clicked, dismiss);
    auto* strip = new QWidget;
    strip->setObjectName(role);
    strip->setProperty("role", role);
    auto* bar = new QHBoxLayout(strip);
    bar->setContentsMargins(12, 1, 6, 1);
    bar->addWidget(text, 1);
    bar->addWidget(button);
    return strip;
}

} // namespace

PaneFrame::PaneFrame(PaneEntry entry, QWidget* parent)
    : QWidget(parent), entry_(std::move(entry)),
      hint_(banner("hint", entry_.hint, tr("Got it"), [this] { setHintShown(false); })),
      notice_(banner("notice", {}, tr("Dismiss"), [this] { notice_->hide(); })), scroller_(new QScrollArea) {
    scroller_->setWidgetResizable(true);
    scroller_->setFocusPolicy(Qt::NoFocus);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(hint_);
    layout->addWidget(notice_);
    notice_->hide();
    layout->addWidget(scroller_, 1);
    showHint();
}

Pane& PaneFrame::pane() {
    if (pane_ == nullptr) {
        pane_ = entry_.create();
        const QVariantList states = QSettings().value(setting("splitters")).toList();
        if (const auto splitters = pane_->findChildren<QSplitter*>(); splitters.size() == states.size()) {
            for (const auto& [splitter, state] : std::views::zip(splitters, states)) {
                splitter->restoreState(state.toByteArray());
            }
        }
        scroller_->setWidget(pane_);
        pane_->setCompact(isCompact_);
        Q_EMIT paneMade(*pane_);
    }
    return *pane_;
}

void PaneFrame::setHintShown(bool isShown) {
    QSettings().setValue(setting("showsHint"), isShown);
    showHint();
}

void PaneFrame::showNotice(const QString& text) {
    notice_->findChild<QLabel*>()->setText(text);
    notice_->setVisible(!text.isEmpty());
}

void PaneFrame::showHint() {
    hint_->setVisible(!isCompact_ && QSettings().value(setting("showsHint"), true).toBool());
}

void PaneFrame::resizeEvent(QResizeEvent*) {
    constexpr int kNarrowest = 1000;
    if (const bool isCompact = width() < kNarrowest; std::exchange(isCompact_, isCompact) != isCompact) {
        showHint();
        if (pane_ != nullptr) {
            pane_->setCompact(isCompact);
        }
    }
}

void PaneFrame::saveLayout() const {
    if (pane_ != nullptr && !isCompact_) {
        QVariantList states;
        for (const QSplitter* splitter : pane_->findChildren<QSplitter*>()) {
            states << splitter->saveState();
        }
        QSettings().setValue(setting("splitters"), states);
    }
}

QString PaneFrame::setting(const char* name) const {
    return toQt(entry_.iconName) + "/" + name;
}

} // namespace triptych
