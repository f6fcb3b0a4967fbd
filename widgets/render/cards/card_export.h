#pragma once

#include "widgets/render/cards/exported_files.h"
#include "widgets/render/cards/print_sheets.h"

namespace triptych::cards {

class CardModel;

struct ExportSettings {
    /// Which cards are drawn, and how.
    PrintOrder order;
    SheetSettings sheets;
    /// Makes a .png a Tabletop Simulator deck sheet.
    bool isTabletopSheet = false;
    /// Makes a .txt a custom card list for Draftmancer.
    bool isForDraftmancer = false;
    /// Where the folder of that list's pictures will be on the web. Without it they are inside the list.
    std::string pictureAddress;
    /// Gives the model whose judge rates the list's cards.
    std::function<const CardModel&()> model;
};

/// Writes a set as its suffix says: sheets to print (.pdf), images (.png, or no suffix for a folder of them), or any
/// card format. A Cockatrice database gets its images too. Needs a QGuiApplication; safe on any thread.
Exported exportCards(const CardSet& set, const std::filesystem::path& file, const ExportSettings& settings,
                     const Job& job = {});

} // namespace triptych::cards
