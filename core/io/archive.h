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
/// Saves atomically. The same entries always give the same bytes.
void writeZip(const std::filesystem::path& file, const Archive& entries);

bool isGzip(std::string_view bytes);
/// Unpacks gzip or zlib data. Throws Error, naming `file`, if it is damaged or unpacks beyond the limit.
std::string inflateBytes(std::string_view bytes, const std::filesystem::path& file);

enum class Wrapper { Zlib, Gzip };
std::string deflateBytes(std::string_view bytes, Wrapper wrapper);

} // namespace triptych
