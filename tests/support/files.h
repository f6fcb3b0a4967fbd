#pragma once

#include <filesystem>
#include <string_view>

namespace triptych::test {

/// A fresh folder, removed with this object. Its name has a space and an accent, as users' folders do.
class TempFolder {
public:
    TempFolder();
    ~TempFolder();
    TempFolder(const TempFolder&) = delete;
    TempFolder& operator=(const TempFolder&) = delete;

    const std::filesystem::path& path() const { return path_; }
    std::filesystem::path operator/(const std::filesystem::path& name) const { return path_ / name; }
    /// Writes a file here and returns its path.
    std::filesystem::path write(const std::filesystem::path& name, std::string_view bytes) const;
    /// Copies a folder's files here, writable even where the originals are not.
    void copy(const std::filesystem::path& folder, const std::filesystem::path& name) const;

private:
    std::filesystem::path path_;
};

/// A file under TRIPTYCH_DATA. Skips the test if it is not there.
std::filesystem::path dataPath(const std::filesystem::path& relative);

/// A file under tests/.
std::filesystem::path fixturePath(const std::filesystem::path& relative);

} // namespace triptych::test
