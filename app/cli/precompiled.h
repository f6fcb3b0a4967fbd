// Not `#pragma once`, which misses the file when a cached header knows it under another path.
#ifndef TRIPTYCH_APP_CLI_PRECOMPILED_H
#define TRIPTYCH_APP_CLI_PRECOMPILED_H
#pragma GCC system_header

#include <CLI/CLI.hpp>
#include <QImage>
#include <QPainter>

/// See core/common/precompiled.h.
namespace triptych::precompiled {

inline void useOptions(CLI::App& verb, std::string text, std::filesystem::path file,
                       std::vector<std::filesystem::path> files, int count, double share, bool flag) {
    verb.add_option("", text, "")->check(CLI::IsMember({"", ""}));
    verb.add_option("", file, "");
    verb.add_option("", files, "");
    verb.add_option("", count, "")->check(CLI::Range(0, 1));
    verb.add_option("", share, "")->check(CLI::Range(0.0, 1.0));
    verb.add_flag("", flag, "");
}

} // namespace triptych::precompiled

#endif
