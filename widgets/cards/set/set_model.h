#pragma once

#include "widgets/cards/document/set_document.h"

#include <QAbstractTableModel>

namespace triptych::cards {

/// Some of a set's cards as rows, in any order. Typing into a cell is an undo step of the document.
class SetModel : public QAbstractTableModel {
    Q_OBJECT

public:
    SetModel(SetDocument& document, QObject* parent);

    /// Places in the set.
    const std::vector<std::size_t>& rows() const { return rows_; }
    void setRows(std::vector<std::size_t> rows);

    const std::vector<Entry>& columns() const { return columns_; }
    /// A summary is read only, and gives a rarity or a type line in short.
    void setColumns(std::vector<Entry> columns, bool isSummary);

    int rowCount(const QModelIndex& parent = {}) const override { return parent.isValid() ? 0 : std::ssize(rows_); }
    int columnCount(const QModelIndex& parent = {}) const override {
        return parent.isValid() ? 0 : std::ssize(columns_);
    }
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    bool setData(const QModelIndex& index, const QVariant& value, int role) override;
    Qt::ItemFlags flags(const QModelIndex& index) const override;

private:
    QString shown(const Card& card, const Entry& entry) const;

    SetDocument* document_;
    std::vector<Entry> columns_;
    std::vector<std::size_t> rows_;
    bool isSummary_ = true;
};

} // namespace triptych::cards
