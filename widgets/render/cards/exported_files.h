#pragma once

#include <QImage>

#include <filesystem>
#include <string>
#include <vector>

namespace triptych::cards {

struct Exported {
    std::vector<std::string> files;
    /// How many cards went into them, with their copies.
    std::size_t cards = 0;
    /// What was written, and how to use it where that is not obvious.
    std::string summary;
    /// What the format could not hold, and other warnings; "" if none.
    std::string omissions;

    /// Both write atomically, and throw Error.
    void write(const std::filesystem::path& file, std::string_view bytes);
    /// As a PNG of 300 dots an inch.
    void write(const std::filesystem::path& file, QImage image);
    void warn(const std::string& sentence);
};

/// Throws Error if the image cannot be encoded in this format.
QByteArray encodeImage(const QImage& image, const char* format, int quality);

/// "deck.png", "deck-2.png" and so on.
std::filesystem::path nthFile(const std::filesystem::path& file, std::size_t index);
/// For "deck.png" and "-pics", "deck-pics" in the same folder.
std::filesystem::path besideFile(std::filesystem::path file, const std::string& ending);

} // namespace triptych::cards
