#pragma once

#include <triptych/error.h>

#include <string>
#include <string_view>
#include <vector>

namespace triptych::cards::mse {

/// One "key: value" of Magic Set Editor's syntax. A value of several lines, or a nested block, is indented by a tab in
/// the file and given here without it.
struct Entry {
    /// With underscores. Older versions write spaces, and every version reads both.
    std::string key;
    std::string value;
    bool isNested = false;
    int line = 0;
    /// The lines that it was read from, which are written back unless it changes.
    std::string source;
};

/// A file, or the inside of an entry.
struct Block {
    std::vector<Entry> entries;

    static Block parse(std::string_view text, int firstLine = 1);
    /// Throws Error at a line that Magic Set Editor would not understand.
    void requireWellFormed(const std::filesystem::path& file) const;
    std::string format() const;

    bool has(std::string_view key) const;
    /// Empty if absent.
    const std::string& operator[](std::string_view key) const;
    Block child(std::string_view key) const { return parse((*this)[key]); }

    /// An empty value adds no key.
    void set(const std::string& key, const std::string& value);
    void setChild(const std::string& key, const Block& child);
    void erase(std::string_view key);
};

Entry nested(std::string key, const Block& block);

} // namespace triptych::cards::mse
