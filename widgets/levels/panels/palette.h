#pragma once

#include "widgets/levels/tools/tool.h"
#include "widgets/render/levels/map_painter.h"

#include <QWidget>

class QComboBox;
class QListWidget;

namespace triptych::levels {

class TileSheet;

/// What there is to paint with, a page at a time: terrains, each tileset, the game's objects and Triptych's pieces.
class Palette : public QWidget {
    Q_OBJECT

public:
    Palette(Workbench& bench, MapPainter& painter, QWidget* parent = nullptr);

    /// Call when the map or the active layer may have changed.
    void refresh();

Q_SIGNALS:
    void chosen();

private:
    enum class Page : std::uint8_t { Terrains, Tileset, Objects, Pieces };

    /// All that its pages depend on.
    struct Basis {
        std::shared_ptr<const TileCatalog> catalog;
        SharedDefinition game;
        std::map<std::string, std::string> roles;
        std::string layerName;
        std::optional<Tile> layerRole;
        std::set<std::tuple<std::size_t, std::string, std::string, TileId>> objects;

        bool operator==(const Basis&) const = default;
    };

    Basis basis() const;
    Page page() const;
    void listPages();
    void showPage();
    /// Puts the page's first terrain or tile in hand, if what is in hand does not suit the layer.
    void equip(bool isNewMap);
    void addRow(const QString& text, const std::function<void(QPainter&, const QRectF&)>& draw);
    void listTerrains();
    void listObjects();
    void takeRow(int row);
    void markRow();
    /// Turns to the page of what was picked on the canvas.
    void followPick();

    Workbench* bench_;
    MapPainter* painter_;
    QComboBox* pages_;
    TileSheet* sheet_;
    QListWidget* list_;
    Basis basis_;
    std::vector<Terrain> terrains_;   ///< By row, on their page.
    std::vector<Specimen> specimens_; ///< By row, on theirs.
};

} // namespace triptych::levels
