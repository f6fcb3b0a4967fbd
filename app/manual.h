#pragma once

#include <QDialog>

namespace triptych {

/// The manual's pages, in a window of their own.
class Manual : public QDialog {
    Q_OBJECT

public:
    /// Opens at a page of docs/, such as "levels". Throws Error if that is missing.
    Manual(const std::string& page, QWidget* parent);
};

} // namespace triptych
