#pragma once

#include "core/io/json.h"
#include "tests/support/files.h"

#include <QProcess>

namespace triptych::test {

/// One page in headless Chromium, driven by the DevTools protocol over a pipe.
class Browser {
public:
    /// Skips the test if there is no Chromium on the PATH.
    Browser();
    ~Browser();
    Browser(const Browser&) = delete;
    Browser& operator=(const Browser&) = delete;

    /// Waits for its title screen. Scripts then find the page's `Arcade` as `arcade`.
    void open(const std::filesystem::path& page);
    Json call(const std::string& method, const Json& parameters = Json::object());
    /// The value of an expression, or of the promise that it makes.
    Json evaluate(const std::string& expression);
    /// Lets the page run until the condition holds. The limit only keeps a broken test from hanging.
    [[nodiscard]] bool eventually(const std::string& condition);
    void setKey(const std::string& code, bool isDown);

    /// The addresses that the page has asked for, its own too.
    const std::vector<std::string>& requests() const { return requests_; }
    /// What it has thrown, or been refused.
    const std::vector<std::string>& problems() const { return problems_; }

private:
    Json nextMessage();

    TempFolder profile_;
    QProcess chromium_;
    std::string unread_;
    std::string session_;
    int lastId_ = 0;
    bool isLoaded_ = false;
    std::vector<std::string> requests_;
    std::vector<std::string> problems_;
};

} // namespace triptych::test
