#include "core/io/archive.h"

#include "core/io/files.h"
#include "core/io/limits.h"
#include <triptych/error.h>

#define ZLIB_CONST
#include <zip.h>
#include <zlib.h>

#include <array>
#include <format>
#include <memory>

namespace triptych {
namespace {

constexpr const char* kTooLarge = "unpacks to more than the limit of 4 GiB";
constexpr int kGzipWindow = MAX_WBITS + 16;
constexpr int kEitherWindow = MAX_WBITS + 32;

using Zip = std::unique_ptr<zip_t, decltype(&zip_discard)>;
using Source = std::unique_ptr<zip_source_t, decltype(&zip_source_free)>;

Zip openInMemory(const Source& source, int flags) {
    Zip zip(zip_open_from_source(source.get(), flags, nullptr), zip_discard);
    if (zip) {
        zip_source_keep(source.get()); // The archive frees the source too.
    }
    return zip;
}

/// Calls `take` with each unpacked piece.
template <typename Take>
void inflatePieces(std::string_view bytes, const std::filesystem::path& file, Take take) {
    z_stream stream{};
    inflateInit2(&stream, kEitherWindow);
    const std::unique_ptr<z_stream, decltype(&inflateEnd)> guard(&stream, inflateEnd);
    stream.next_in = reinterpret_cast<const Bytef*>(bytes.data());
    stream.avail_in = static_cast<uInt>(bytes.size());
    std::array<char, 1U << 16U> piece{};
    for (int status = Z_OK; status != Z_STREAM_END;) {
        stream.next_out = reinterpret_cast<Bytef*>(piece.data());
        stream.avail_out = piece.size();
        status = inflate(&stream, Z_NO_FLUSH);
        if (status != Z_OK && status != Z_STREAM_END) {
            throw Error({file}, std::format("its compressed data is damaged or cut short at byte {}", stream.total_in));
        }
        take(std::string_view(piece.data(), piece.size() - stream.avail_out));
    }
}

} // namespace

Archive readZip(const std::filesystem::path& file) {
    const std::string bytes = readFile(file);
    const Source source(zip_source_buffer_create(bytes.data(), bytes.size(), 0, nullptr), zip_source_free);
    const Zip zip = bytes.empty() ? Zip(nullptr, zip_discard) : openInMemory(source, ZIP_RDONLY);
    if (!zip) {
        throw Error({file}, "this is not a ZIP archive, or it is cut short");
    }
    Archive entries;
    std::uint64_t room = limits::kUnpackedBytes;
    for (zip_int64_t index = 0; index < zip_get_num_entries(zip.get(), 0); ++index) {
        zip_stat_t entry{};
        if (zip_stat_index(zip.get(), index, 0, &entry) != 0) {
            throw Error({file}, std::format("entry {} of the archive is damaged", index));
        }
        if (entry.size > room) {
            throw Error({file}, kTooLarge);
        }
        room -= entry.size;
        // Asking for one byte more reaches the end of the entry, where the checksum is checked.
        std::string content(entry.size + 1, '\0');
        const std::unique_ptr<zip_file_t, decltype(&zip_fclose)> input(zip_fopen_index(zip.get(), index, 0),
                                                                       zip_fclose);
        if (!input || zip_fread(input.get(), content.data(), content.size()) != std::ssize(content) - 1) {
            throw Error({file}, std::format("its entry \"{}\" is damaged or encrypted", entry.name));
        }
        content.pop_back();
        entries[entry.name] = std::move(content);
    }
    return entries;
}

void writeZip(const std::filesystem::path& file, const Archive& entries) {
    const Source source(zip_source_buffer_create(nullptr, 0, 0, nullptr), zip_source_free);
    Zip zip = openInMemory(source, ZIP_TRUNCATE);
    const auto require = [&](bool succeeded) {
        if (!succeeded) {
            throw Error({file}, "the archive could not be packed");
        }
    };
    require(zip != nullptr);
    constexpr zip_uint16_t kFirstOfJanuary1980 = 0x21;
    for (const auto& [name, content] : entries) {
        zip_source_t* data = zip_source_buffer(zip.get(), content.data(), content.size(), 0);
        const zip_int64_t index = zip_file_add(zip.get(), name.c_str(), data, ZIP_FL_ENC_UTF_8);
        require(index >= 0 && zip_file_set_dostime(zip.get(), index, 0, kFirstOfJanuary1980, 0) == 0);
    }
    require(zip_close(zip.release()) == 0);

    zip_stat_t packed{};
    require(zip_source_stat(source.get(), &packed) == 0 && zip_source_open(source.get()) == 0);
    std::string bytes(packed.size, '\0');
    require(zip_source_read(source.get(), bytes.data(), bytes.size()) == std::ssize(bytes));
    writeFileAtomically(file, bytes);
}

bool isGzip(std::string_view bytes) {
    return bytes.starts_with("\x1f\x8b");
}

std::string inflateBytes(std::string_view bytes, const std::filesystem::path& file) {
    // Measure first, so that a compression bomb is refused before it takes any memory.
    std::uint64_t size = 0;
    inflatePieces(bytes, file, [&](std::string_view piece) {
        size += piece.size();
        if (size > limits::kUnpackedBytes) {
            throw Error({file}, kTooLarge);
        }
    });
    std::string unpacked;
    unpacked.reserve(size);
    inflatePieces(bytes, file, [&](std::string_view piece) { unpacked += piece; });
    return unpacked;
}

std::string deflateBytes(std::string_view bytes, Wrapper wrapper) {
    z_stream stream{};
    deflateInit2(&stream, Z_DEFAULT_COMPRESSION, Z_DEFLATED, wrapper == Wrapper::Gzip ? kGzipWindow : MAX_WBITS, 8,
                 Z_DEFAULT_STRATEGY);
    const std::unique_ptr<z_stream, decltype(&deflateEnd)> guard(&stream, deflateEnd);
    std::string packed(deflateBound(&stream, bytes.size()), '\0');
    stream.next_in = reinterpret_cast<const Bytef*>(bytes.data());
    stream.avail_in = static_cast<uInt>(bytes.size());
    stream.next_out = reinterpret_cast<Bytef*>(packed.data());
    stream.avail_out = static_cast<uInt>(packed.size());
    if (deflate(&stream, Z_FINISH) != Z_STREAM_END) {
        throw Error("the data could not be compressed");
    }
    packed.resize(stream.total_out);
    return packed;
}

} // namespace triptych
