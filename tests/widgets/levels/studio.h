#pragma once

#include "app/level_models.h"
#include "tests/core/levels/samples.h"
#include "tests/support/gui.h"
#include "widgets/levels/level_pane.h"
#include "widgets/levels/roles/role_review.h"

#include <QAbstractButton>
#include <QApplication>
#include <QDialog>
#include <QSettings>
#include <QTableView>

namespace triptych::levels {

/// The Levels pane on screen with the shipped models, worked with the mouse and the keyboard.
struct Studio {
    explicit Studio(LevelModels models = levelModels(Device::Cpu)) : pane(std::move(models)) {
        QSettings().setValue(RoleReview::kUnaskedSetting, false);
        test::showAndActivate(pane);
        pane.openLevel(test::flatLevel(36), "Flat");
        canvas.setFocus();
    }

    Tile at(Cell cell) { return tiles().at(cell); }
    TileGrid tiles() { return flatten(pane.document().map()).tiles; }
    QUndoStack& history() { return pane.document().undoStack(); }

    void key(Qt::Key key, Qt::KeyboardModifiers modifiers = {}) { QTest::keyClick(pane.focusWidget(), key, modifiers); }
    void press(const char* button) { QTest::mouseClick(&test::child<QAbstractButton>(pane, button), Qt::LeftButton); }
    void trigger(const char* action) { test::child<QAction>(pane, action).trigger(); }
    void click(Cell cell, Qt::KeyboardModifiers modifiers = {}) { drag(cell, cell, Qt::LeftButton, modifiers); }
    void drag(Cell from, Cell to, Qt::MouseButton button = Qt::LeftButton, Qt::KeyboardModifiers modifiers = {}) {
        QTest::mousePress(canvas.viewport(), button, modifiers, canvas.centreOf(from));
        QMouseEvent move(QEvent::MouseMove, canvas.centreOf(to), canvas.mapToGlobal(canvas.centreOf(to)), Qt::NoButton,
                         button, modifiers);
        QApplication::sendEvent(canvas.viewport(), &move);
        QTest::mouseRelease(canvas.viewport(), button, modifiers, canvas.centreOf(to));
    }
    /// Clicks the first tile in the palette that has this role.
    void choose(Tile role) {
        auto& palette = test::child<QTableView>(pane, "palette");
        for (int index = 0; index < palette.model()->rowCount() * palette.model()->columnCount(); ++index) {
            const QModelIndex cell =
                palette.model()->index(index / palette.model()->columnCount(), index % palette.model()->columnCount());
            if (cell.data(Qt::AccessibleTextRole)
                    .toString()
                    .toStdString()
                    .ends_with(pane.document().map().game->kind(role).label)) {
                QTest::mouseClick(palette.viewport(), Qt::LeftButton, {}, palette.visualRect(cell).center());
                return;
            }
        }
        FAIL("the palette has no " << pane.document().map().game->kind(role).label);
    }
    /// Triggers an action that opens a dialog, fills that in and accepts it.
    void answer(const char* action, const std::function<void(QDialog&)>& fill) {
        QTimer::singleShot(0, &pane, [&] {
            auto* dialog = qobject_cast<QDialog*>(QApplication::activeModalWidget());
            fill(*dialog);
            dialog->accept();
        });
        trigger(action);
        test::showAndActivate(pane);
    }
    const Analysis& settled() {
        REQUIRE(test::eventually([&] { return pane.analysis().rating && pane.analysis().solution; }));
        return pane.analysis();
    }

    LevelPane pane;
    LevelCanvas& canvas = test::child<LevelCanvas>(pane, "levelCanvas");
};

} // namespace triptych::levels
