#include "tests/app/web/browser.h"

#include <QStandardPaths>
#include <QUrl>
#include <catch2/catch_test_macros.hpp>
#include <fmt/format.h>
#include <unistd.h>

namespace triptych::test {
namespace {

constexpr int kPatienceMs = 120'000;

} // namespace

Browser::Browser() {
    const QString program = QStandardPaths::findExecutable("chromium");
    if (program.isEmpty()) {
        SKIP("chromium is not on the PATH");
    }
    QStringList arguments{"--headless",
                          "--disable-gpu",
                          "--disable-quic",
                          "--no-first-run",
                          "--disable-background-networking",
                          "--disable-component-update",
                          "--disable-sync",
                          "--mute-audio",
                          "--remote-debugging-pipe",
                          "--user-data-dir=" + QString::fromStdString(profile_.path())};
    if (geteuid() == 0) {
        arguments << "--no-sandbox";
    }
    // It reads commands from descriptor 3, and answers on 4.
    chromium_.setStandardErrorFile(QProcess::nullDevice());
    chromium_.start("sh", QStringList{"-c", R"(exec "$0" "$@" 3<&0 4>&1 0</dev/null 1>&2)", program} + arguments);
    const Json target =
        call("Target.createTarget", {{"url", "about:blank"}, {"width", 480}, {"height", 400}, {"newWindow", true}});
    session_ = call("Target.attachToTarget", {{"targetId", target["targetId"]}, {"flatten", true}})["sessionId"];
    for (const char* domain : {"Page", "Runtime", "Network", "Log"}) {
        call(std::string(domain) + ".enable");
    }
    call("Emulation.setFocusEmulationEnabled", {{"enabled", true}});
}

Browser::~Browser() {
    chromium_.closeWriteChannel(); // Which it takes as the word to quit.
    chromium_.waitForFinished();
}

void Browser::open(const std::filesystem::path& page) {
    isLoaded_ = false;
    call("Page.navigate", {{"url", QUrl::fromLocalFile(QString::fromStdString(page)).toEncoded().toStdString()}});
    while (!isLoaded_) {
        nextMessage();
    }
    evaluate("opening.then((opened) => { globalThis.arcade = opened; })");
}

Json Browser::call(const std::string& method, const Json& parameters) {
    Json command{{"id", ++lastId_}, {"method", method}, {"params", parameters}};
    if (!session_.empty()) {
        command["sessionId"] = session_;
    }
    chromium_.write(QByteArray::fromStdString(command.dump() + '\0'));
    Json answer = nextMessage();
    while (answer.value("id", 0) != lastId_) {
        answer = nextMessage();
    }
    if (answer.contains("error")) {
        FAIL(method << ": " << answer["error"]);
    }
    return answer["result"];
}

Json Browser::evaluate(const std::string& expression) {
    const Json answer =
        call("Runtime.evaluate", {{"expression", expression}, {"awaitPromise", true}, {"returnByValue", true}});
    if (answer.contains("exceptionDetails")) {
        FAIL(expression << ": " << answer["exceptionDetails"]);
    }
    return answer["result"].value("value", Json());
}

bool Browser::eventually(const std::string& condition) {
    return evaluate(fmt::format(R"((async () => {{
        const end = performance.now() + {1};
        while (!({0}) && performance.now() < end) await new Promise(requestAnimationFrame);
        return Boolean({0});
    }})())",
                                condition, kPatienceMs / 2));
}

void Browser::setKey(const std::string& code, bool isDown) {
    call("Input.dispatchKeyEvent", {{"type", isDown ? "rawKeyDown" : "keyUp"}, {"code", code}, {"key", code}});
}

Json Browser::nextMessage() {
    while (!unread_.contains('\0')) {
        if (!chromium_.waitForReadyRead(kPatienceMs)) {
            FAIL("Chromium does not answer: " << chromium_.errorString().toStdString());
        }
        unread_ += chromium_.readAll().toStdString();
    }
    const std::size_t end = unread_.find('\0');
    Json message = Json::parse(unread_.substr(0, end));
    unread_.erase(0, end + 1);
    const std::string event = message.value("method", "");
    isLoaded_ |= event == "Page.loadEventFired";
    if (event == "Network.requestWillBeSent") {
        requests_.push_back(message["params"]["request"]["url"]);
    } else if (event == "Runtime.exceptionThrown" ||
               (event == "Log.entryAdded" && message["params"]["entry"]["level"] == "error")) {
        problems_.push_back(message["params"].dump());
    }
    return message;
}

} // namespace triptych::test
