#pragma once

#include "widgets/cards/document/set_document.h"

#include <QScrollArea>

namespace triptych::cards {

/// The set's curve, colours, types and rarities. They are counted only while they can be seen.
class SetCharts : public QScrollArea {
public:
    explicit SetCharts(const SetDocument& document, QWidget* parent = nullptr);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void rebuild();

    const SetDocument* document_;
};

} // namespace triptych::cards
