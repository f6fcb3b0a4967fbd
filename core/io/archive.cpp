#include "core/io/archive.h"

#include "core/io/files.h"
#include "core/io/limits.h"
#include <triptych/error.h>

#define ZLIB_CONST
#include <fmt/format.h>
#include <zip.h>
#include <zlib.h>

#include <array>
#include <memory>
#include <vector>

namespace triptych {
namespace {

constexpr int kGzipWindow = MAX_WBITS + 16;
constexpr int kEitherWindow = MAX_WBITS + 32;

using Piece = std::array<char, 1U << 16U>;
using Zip = std::unique_ptr<zip_t, decltype(&zip_discard)>;
using Source = std::unique_ptr<zip_source_t, decltype(&zip_source_free)>;

Zip openInMemory(const Source& source, int flags) {
    Zip zip(zip_open_from_source(source.get(), flags, nullptr), zip_discard);
    if (zip) {
        zip_source_keep(source.get()); // The archive frees the source too.
    }
    return zip;
}

/// Grows with the data that is really there, whatever size the archive claims for it.
std::string readEntry(zip_t* zip, const zip_stat_t& entry, const std::filesystem::path& file) {
    const std::unique_ptr<zip_file_t, decltype(&zip_fclose)> input(zip_fopen_index(zip, entry.index, 0), zip_fclose);
    std::string content;
    Piece piece;
    zip_int64_t count = -1;
    while (input && content.size() <= entry.size && (count = zip_fread(input.get(), piece.data(), piece.size())) > 0) {
        content.append(piece.data(), count);
    }
    if (count != 0 || content.size() != entry.size) {
        throw Error({file}, fmt::format("its entry \"{}\" is damaged or encrypted", entry.name));
    }
    return content;
}

} // namespace

Archive readZip(const std::filesystem::path& file) {
    const std::string bytes = readFile(file);
    const Source source(zip_source_buffer_create(bytes.data(), bytes.size(), 0, nullptr), zip_source_free);
    const Zip zip = bytes.empty() ? Zip(nullptr, zip_discard) : openInMemory(source, ZIP_RDONLY);
    if (!zip) {
        throw Error({file}, "this is not a ZIP archive, or it is cut short");
    }
    std::vector<zip_stat_t> listed(zip_get_num_entries(zip.get(), 0));
    std::uint64_t room = limits::kUnpackedBytes;
    for (std::size_t index = 0; index < listed.size(); ++index) {
        if (zip_stat_index(zip.get(), index, 0, &listed[index]) != 0) {
            throw Error({file}, fmt::format("entry {} of the archive is damaged", index));
        }
        if (listed[index].size > room) {
            throw Error({file}, "unpacks to more than the limit of 4 GiB");
        }
        room -= listed[index].size;
    }
    Archive entries;
    for (const zip_stat_t& entry : listed) {
        entries[entry.name] = readEntry(zip.get(), entry, file);
    }
    return entries;
}

std::string packZip(const Archive& entries, Packing packing) {
    const Source source(zip_source_buffer_create(nullptr, 0, 0, nullptr), zip_source_free);
    Zip zip = openInMemory(source, ZIP_TRUNCATE);
    const auto require = [](bool succeeded) {
        if (!succeeded) {
            throw Error("the archive could not be packed");
        }
    };
    require(zip != nullptr);
    constexpr zip_uint16_t kFirstOfJanuary1980 = 0x21;
    for (const auto& [name, content] : entries) {
        zip_source_t* data = zip_source_buffer(zip.get(), content.data(), content.size(), 0);
        const zip_int64_t index = zip_file_add(zip.get(), name.c_str(), data, ZIP_FL_ENC_UTF_8);
        if (index < 0) {
            zip_source_free(data); // The archive owns it only on success.
        }
        require(index >= 0 && zip_file_set_dostime(zip.get(), index, 0, kFirstOfJanuary1980, 0) == 0);
        require(packing == Packing::Deflated || zip_set_file_compression(zip.get(), index, ZIP_CM_STORE, 0) == 0);
    }
    require(zip_close(zip.get()) == 0);
    std::ignore = zip.release(); // Closing has freed it.

    zip_stat_t packed{};
    require(zip_source_stat(source.get(), &packed) == 0 && zip_source_open(source.get()) == 0);
    std::string bytes(packed.size, '\0');
    require(zip_source_read(source.get(), bytes.data(), bytes.size()) == std::ssize(bytes));
    return bytes;
}

void writeZip(const std::filesystem::path& file, const Archive& entries) {
    writeFileAtomically(file, packZip(entries, Packing::Deflated));
}

std::string inflateBytes(std::string_view bytes, const std::filesystem::path& file, std::size_t most) {
    z_stream stream{};
    inflateInit2(&stream, kEitherWindow);
    const std::unique_ptr<z_stream, decltype(&inflateEnd)> guard(&stream, inflateEnd);
    std::string unpacked(most, '\0');
    stream.next_in = reinterpret_cast<const Bytef*>(bytes.data());
    stream.avail_in = static_cast<uInt>(bytes.size());
    stream.next_out = reinterpret_cast<Bytef*>(unpacked.data());
    stream.avail_out = static_cast<uInt>(most);
    if (inflate(&stream, Z_FINISH) != Z_STREAM_END && stream.avail_out > 0) {
        throw Error({file}, fmt::format("its compressed data is damaged or cut short at byte {}", stream.total_in));
    }
    unpacked.resize(stream.total_out);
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
