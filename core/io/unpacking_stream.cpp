#include "core/io/unpacking_stream.h"

#include "core/io/input_guard.h"
#include "core/io/limits.h"
#include <triptych/error.h>

#include <fmt/format.h>
#include <zlib.h>

#include <vector>

namespace triptych {
namespace {

constexpr const char* kTooLarge = "unpacks to more than the limit of 4 GiB";
constexpr std::uint64_t kBombBytes = 128U << 20U;
constexpr double kBombRatio = 200;

class UnpackingBuffer : public std::streambuf {
public:
    explicit UnpackingBuffer(const std::filesystem::path& file)
        : file_(file), input_(gzopen(file.string().c_str(), "rbe"), gzclose) {
        if (!input_) {
            throw Error({file}, "cannot be read: " + std::generic_category().message(errno));
        }
    }

    bool isPacked() const { return gzdirect(input_.get()) == 0; }
    std::uint64_t bytesRead() const { return bytesRead_; }
    /// Unpacked bytes for each packed one, so far.
    double ratio() const { return static_cast<double>(bytesRead_) / static_cast<double>(gzoffset(input_.get())); }

    int_type underflow() override {
        const int count = gzread(input_.get(), piece_.data(), piece_.size());
        int status = Z_OK;
        gzerror(input_.get(), &status);
        if (status == Z_ERRNO) {
            throw Error({file_}, "cannot be read: " + std::generic_category().message(errno));
        }
        if (count < 0 || status != Z_OK) {
            throw Error({file_},
                        fmt::format("its compressed data is damaged or cut short at byte {}", gzoffset(input_.get())));
        }
        bytesRead_ += count;
        if (bytesRead_ > limits::kUnpackedBytes) {
            throw Error({file_}, kTooLarge);
        }
        setg(piece_.data(), piece_.data(), piece_.data() + count);
        return count == 0 ? traits_type::eof() : traits_type::to_int_type(piece_.front());
    }

private:
    std::filesystem::path file_;
    std::unique_ptr<gzFile_s, decltype(&gzclose)> input_;
    std::vector<char> piece_ = std::vector<char>(1U << 18U);
    std::uint64_t bytesRead_ = 0;
};

} // namespace

UnpackingStream::UnpackingStream(const std::filesystem::path& file)
    : std::istream(nullptr), buffer_(std::make_unique<UnpackingBuffer>(file)) {
    InputGuard::noteInput(file);
    rdbuf(buffer_.get());
    exceptions(badbit); // Or the stream would swallow the buffer's Error.
}

std::uint64_t unpackedSize(const std::filesystem::path& file) {
    UnpackingBuffer buffer(file);
    const std::uint64_t size = file_size(file);
    if (!buffer.isPacked()) {
        return size <= limits::kUnpackedBytes ? size : throw Error({file}, "is larger than the limit of 4 GiB");
    }
    while (buffer.underflow() != std::streambuf::traits_type::eof()) {
        // Counting to the limit takes ten seconds. No real data begins with so much that packs so well.
        if (buffer.bytesRead() > kBombBytes && buffer.ratio() > kBombRatio &&
            buffer.ratio() * static_cast<double>(size) > limits::kUnpackedBytes) {
            throw Error({file}, kTooLarge);
        }
    }
    return buffer.bytesRead();
}

} // namespace triptych
