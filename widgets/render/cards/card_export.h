#pragma once

#include "core/cards/card_set.h"
#include "core/common/job.h"

#include <filesystem>

namespace triptych::cards {

struct ExportSettings {
    bool usesLetterPaper = false;
    /// Makes a .png a Tabletop Simulator deck sheet.
    bool isTabletopSheet = false;
};

struct Exported {
    std::vector<std::string> files;
    /// What was written, and how to use it where that is not obvious.
    std::string summary;
    /// What the format could not hold; "" if nothing.
    std::string omissions;
};

/// Writes a set as its suffix says: sheets to print (.pdf), images (.png, or no suffix for a folder of them), or any
/// card format. A Cockatrice database gets its images too. Needs a QGuiApplication; safe on any thread.
Exported exportCards(const CardSet& set, const std::filesystem::path& file, const ExportSettings& settings,
                     const Job& job = {});

} // namespace triptych::cards
