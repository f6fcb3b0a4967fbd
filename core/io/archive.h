#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <string_view>

namespace triptych {

/// A ZIP file's entries by name. They stay in memory, so no name in an archive ever becomes a path on disk.
using Archive = std::map<std::string, std::string>;

/// Throws Error if the file is no ZIP, is damaged or unpacks beyond the limit.
Archive readZip(const std::filesystem::path& file);
enum class Packing { Deflated, Stored };
/// The same entries always give the same bytes.
std::string packZip(const Archive& entries, Packing packing);
/// Saves atomically.
void writeZip(const std::filesystem::path& file, const Archive& entries);

/// Unpacks gzip or zlib data, up to the first `most` bytes. Throws Error, naming `file`, if it is damaged.
std::string inflateBytes(std::string_view bytes, const std::filesystem::path& file, std::size_t most);

enum class Wrapper { Zlib, Gzip };
std::string deflateBytes(std::string_view bytes, Wrapper wrapper);

} // namespace triptych
