#pragma once

#include "widgets/cards/frame/frame_draft.h"

#include <QWidget>

class QFormLayout;

namespace triptych::cards {

/// The properties of the selected part. Only those that its kind has are shown.
class PartInspector : public QWidget {
    Q_OBJECT

public:
    explicit PartInspector(FrameDraft& draft, QWidget* parent = nullptr);

private:
    void addContentRows();
    void addPlateRows();
    void refresh();

    /// Without `kinds` the row is for every part.
    void addRow(const QString& label, std::initializer_list<QWidget*> boxes, std::vector<FramePart::Kind> kinds = {});
    template <typename Access, typename Value>
    void store(const QWidget* box, Access access, const Value& value);
    template <typename Access>
    QWidget* number(const QString& name, Access access, double least, double most, double step, const QString& unit);
    template <typename Enum>
    QWidget* choice(const QString& name, Enum FramePart::* member, const QStringList& labels);
    QWidget* words(const QString& name, std::string FramePart::* member, const QString& help);
    QWidget* color(const QString& name, std::string FramePart::* member, const QString& none);
    QWidget* flag(const QString& name, bool FramePart::* member);

    FrameDraft* draft_;
    QFormLayout* form_;
    std::vector<std::function<void(const FramePart&)>> displays_;
};

} // namespace triptych::cards
