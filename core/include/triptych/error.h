#pragma once

#include <filesystem>
#include <stdexcept>
#include <string>

namespace triptych {

/// Where in the user's input something is. Lines and columns count from 1; 0 means "does not apply".
struct Place {
    std::filesystem::path file;
    int line = 0;
    int column = 0;
};

/// "file:line:column: cause", without the parts that do not apply. Warnings are worded with this too.
std::string describe(const Place& place, const std::string& cause);

/// Input was refused. what() is a whole message, fit to show to the user.
class Error : public std::runtime_error {
public:
    explicit Error(std::string cause);
    Error(Place place, std::string cause);

    const Place& place() const noexcept { return place_; }
    const std::string& cause() const noexcept { return cause_; }

private:
    Place place_;
    std::string cause_;
};

} // namespace triptych
