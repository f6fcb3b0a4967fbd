#pragma once

#include "core/levels/formats/tiled/new_map.h"

#include <QDialog>
#include <QImage>

class QFormLayout;
class QLabel;
class QSpinBox;

namespace triptych::levels {

/// The likeliest way to cut a picture into square tiles: the one whose seams follow the picture's own.
SheetLayout guessLayout(const QImage& picture);

/// Asks how a tileset is cut, which it shows, and how large a new level in it is to be.
class TilesetDialog : public QDialog {
    Q_OBJECT

public:
    /// `file` is a picture or one of Tiled's tilesets. Throws Error if it is neither.
    explicit TilesetDialog(std::filesystem::path file, QWidget* parent = nullptr);

    /// Throws Error.
    OpenedMap level() const;

private:
    QSpinBox* addNumber(const char* name, const QString& label, int value, int least, int most);
    SheetLayout sheetLayout() const;
    void showCuts();

    std::filesystem::path file_;
    QImage picture_; ///< Null for one of Tiled's tilesets, which says itself how it is cut.
    QFormLayout* form_;
    QLabel* preview_;
    QLabel* count_;
    QSpinBox* tileWidth_ = nullptr;
    QSpinBox* tileHeight_ = nullptr;
    QSpinBox* margin_ = nullptr;
    QSpinBox* spacing_ = nullptr;
    QSpinBox* columns_ = nullptr;
    QSpinBox* rows_ = nullptr;
};

/// Asks for a tileset, starting in `folder`, and makes a level of it. Nothing if the designer backs out.
std::optional<OpenedMap> askLevelFromTileset(QWidget* parent, const std::filesystem::path& folder);

} // namespace triptych::levels
