#pragma once

#include "widgets/cards/frame/frame_draft.h"

#include <QListWidget>

namespace triptych::cards {

/// All that can go on a frame: fields, art and shapes, and the frame's pictures, which are also its symbols.
class PartShelf : public QListWidget {
    Q_OBJECT

public:
    explicit PartShelf(FrameDraft& draft, QWidget* parent = nullptr);

    static bool canPlace(const QMimeData& data);
    /// Adds what was dragged from here, or a picture file, with its middle at this point. Throws Error.
    void place(const QMimeData& data, QPointF at);

    /// Returns the name that it gets. A picture of that name is replaced. Throws Error.
    std::string addPicture(const std::filesystem::path& file);

    QMimeData* mimeData(const QList<QListWidgetItem*>& items) const override;

private:
    void refresh();
    void addHeading(const QString& text);
    void offer(FramePart part, const QIcon& mark = {});
    void placePart(FramePart part, QPointF at);
    void removePicture();

    FrameDraft* draft_;
    std::optional<std::map<std::string, std::string>> shownPictures_;
    /// By row.
    std::map<int, FramePart> parts_;
};

/// A picture in the colour of the window's text.
QIcon iconOfPicture(const std::string& bytes);

} // namespace triptych::cards
