#pragma once

#include "core/io/json.h"
#include "tests/support/files.h"

#include <QImage>

namespace triptych::test {

/// A page on disk, taken apart.
struct PageFile {
    explicit PageFile(std::filesystem::path file);
    /// Runs a verb, with the page's name as its last argument.
    static PageFile writtenBy(std::vector<std::string> arguments, const std::filesystem::path& file);

    /// One of a level's deflated fields.
    std::string bytes(std::size_t level, const char* key) const;
    QImage atlas() const;

    std::filesystem::path path;
    std::string html;
    Json game;
};

inline constexpr std::string_view kFlatLevel = "------------------------\n"
                                               "------------------------\n"
                                               "-M---o----------------F-\n"
                                               "XXXXXXXXXXXXXXXXXXXXXXXX\n";

} // namespace triptych::test
