#pragma once

#include <QTest>
#include <QWidget>
#include <catch2/catch_test_macros.hpp>

namespace triptych::test {

/// Runs the event loop until the condition holds. The limit only keeps a broken test from hanging.
template <typename Condition>
[[nodiscard]] bool eventually(Condition condition) {
    return QTest::qWaitFor(condition, std::chrono::minutes(2));
}

/// The child with this object name, which must exist.
template <typename Child>
Child& child(const QObject& parent, const char* name) {
    auto* found = parent.findChild<Child*>(name);
    INFO("looking for " << name);
    REQUIRE(found != nullptr);
    return *found;
}

/// Shows the widget at the smallest supported size and gives it the keyboard.
inline void showAndActivate(QWidget& widget) {
    widget.resize(1280, 720);
    widget.show();
    widget.activateWindow();
    REQUIRE(QTest::qWaitForWindowActive(&widget));
}

} // namespace triptych::test

template <>
struct Catch::StringMaker<QString> {
    static std::string convert(const QString& text) { return '"' + text.toStdString() + '"'; }
};
