#pragma once

#include <QAbstractButton>
#include <QApplication>
#include <QMessageBox>
#include <QTimer>
#include <catch2/catch_test_macros.hpp>

namespace triptych::test {

/// Does this to the next modal dialog of this kind.
template <typename Dialog = QWidget>
void whenAsked(std::type_identity_t<std::function<void(Dialog&)>> answer) {
    auto* watch = new QTimer(qApp);
    watch->callOnTimeout([watch, answer = std::move(answer)] {
        if (auto* dialog = qobject_cast<Dialog*>(QApplication::activeModalWidget())) {
            watch->stop();
            watch->deleteLater();
            answer(*dialog);
        }
    });
    watch->start(5);
}

/// Presses this button of the next message box, and keeps its text in `said`.
inline void answerWith(const QString& label, QString* said = nullptr) {
    whenAsked<QMessageBox>([label, said](QMessageBox& box) {
        if (said != nullptr) {
            *said = box.text();
        }
        for (QAbstractButton* button : box.buttons()) {
            if (button->text().remove('&') == label) {
                return button->click();
            }
        }
        FAIL_CHECK("no button says " << label.toStdString() << " under " << box.text().toStdString());
        box.reject();
    });
}

} // namespace triptych::test
