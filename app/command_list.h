#pragma once

#include <QDialog>

class QLineEdit;
class QMenuBar;
class QTreeWidget;

namespace triptych {

/// Every command of the menus, found by typing a few of its words.
class CommandList : public QDialog {
    Q_OBJECT

public:
    CommandList(const QMenuBar& menus, QWidget* parent);

    /// Valid once the dialog is accepted.
    QAction* chosen() const;

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    void gather(const QList<QAction*>& actions, const QString& path);
    void filter(const QString& query);

    QTreeWidget* list_;
    std::vector<QAction*> commands_;
};

} // namespace triptych
