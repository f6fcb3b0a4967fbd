#pragma once

#include <string>
#include <string_view>

/// A function of GDAL, which reads the spreadsheets. It and its seventy libraries load at the first use, so that work
/// without a table does not wait for them.
#define TRIPTYCH_GDAL(function)                                                                                        \
    [] {                                                                                                               \
        static const auto address = reinterpret_cast<decltype(&(function))>(::triptych::gdal::find(#function));        \
        return address;                                                                                                \
    }()

namespace triptych::gdal {

/// Throws Error if the library is not installed.
void* find(const char* function);

/// Shows GDAL some bytes as a file, and keeps what it says on this thread from the terminal.
class Input {
public:
    explicit Input(std::string_view bytes);
    ~Input();
    Input(const Input&) = delete;
    Input& operator=(const Input&) = delete;

    const char* name() const { return name_.c_str(); }
    /// The last one, or "".
    const std::string& failure() const { return failure_; }

private:
    std::string name_;
    std::string failure_;
};

} // namespace triptych::gdal
