#pragma once

#include <QWidget>

namespace triptych::cards {

/// The front of a sheet and perhaps its back, side by side, or a sentence on why there is none.
class SheetPreview : public QWidget {
public:
    explicit SheetPreview(QWidget* parent = nullptr);

    void setPages(std::vector<QImage> pages);
    void setProblem(const QString& problem);
    const std::vector<QImage>& pages() const { return pages_; }

    QSize sizeHint() const override { return {760, 560}; }

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    std::vector<QImage> pages_;
};

} // namespace triptych::cards
