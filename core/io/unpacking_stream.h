#pragma once

#include <cstdint>
#include <filesystem>
#include <istream>
#include <memory>

namespace triptych {

/// Reads a file piece by piece, and unpacks it if it is gzip. Opening and reading throw Error.
class UnpackingStream : public std::istream {
public:
    explicit UnpackingStream(const std::filesystem::path& file);

private:
    std::unique_ptr<std::streambuf> buffer_;
};

/// How many bytes such a stream gives, found without keeping them. Throws Error if that is beyond the limit.
std::uint64_t unpackedSize(const std::filesystem::path& file);

} // namespace triptych
