#pragma once

#include "ui/widgets/CellModel.h"

#include <vector>

namespace lockscope::ui {

/// A flat model whose rows are all replaced at once, again and again. The selection follows its row.
template <typename Row>
class RowsModel : public CellModel {
public:
    using CellModel::CellModel;

    [[nodiscard]] const std::vector<Row>& rows() const { return m_rows; }
    [[nodiscard]] const Row& rowAt(int row) const { return m_rows.at(static_cast<size_t>(row)); }
    [[nodiscard]] int rowCount(const QModelIndex& parent = {}) const override
    {
        return parent.isValid() ? 0 : static_cast<int>(m_rows.size());
    }

protected:
    /// Yields where one of the present rows is among the new ones, or -1.
    using Finder = std::function<int(const Row&)>;

    /// Thousands of rows can come and go at once, and a signal for each would stall the view. So rows are added and
    /// removed only at the end, and one change of layout puts each in its place.
    void replaceRows(const std::vector<Row>& rows, const Finder& placeOf)
    {
        const auto before = rowCount();
        const auto after = static_cast<int>(rows.size());
        if (after > before) {
            beginInsertRows({}, before, after - 1);
            m_rows.insert(m_rows.end(), rows.begin() + before, rows.end());
            endInsertRows();
        }
        overwriteRows(rows, placeOf, before);
        if (after < before) {
            beginRemoveRows({}, after, before - 1);
            m_rows.erase(m_rows.begin() + after, m_rows.end());
            endRemoveRows();
        }
    }

private:
    void overwriteRows(const std::vector<Row>& rows, const Finder& placeOf, int oldRows)
    {
        Q_EMIT layoutAboutToBeChanged({}, VerticalSortHint);
        const auto from = persistentIndexList();
        QModelIndexList to;
        QHash<int, int> places;
        // Qt loses track of two persistent indexes in one place, and crashes when the second outlives the model.
        QSet<int> taken;
        for (const auto& old : from) {
            if (!places.contains(old.row())) {
                const int place = old.row() < oldRows ? placeOf(rowAt(old.row())) : -1;
                places[old.row()] = taken.contains(place) ? -1 : place;
                taken.insert(place);
            }
            to << index(places[old.row()], old.column());
        }
        std::ranges::copy(rows, m_rows.begin());
        changePersistentIndexList(from, to);
        Q_EMIT layoutChanged({}, VerticalSortHint);
    }

    std::vector<Row> m_rows;
};

/// The place of the first row that passes, or -1.
template <typename Row, typename Predicate>
[[nodiscard]] int placeAmong(const std::vector<Row>& rows, Predicate passes)
{
    const auto found = std::ranges::find_if(rows, passes);
    return found == rows.end() ? -1 : static_cast<int>(found - rows.begin());
}

/// Rows that are values, each shown by one function.
template <typename Row>
class RecordModel : public RowsModel<Row> {
public:
    struct Format {
        QList<Heading> headings;
        std::function<Cell(const Row&, int column)> cellOf;
        /// Whether two rows are about the same thing, at different times.
        std::function<bool(const Row&, const Row&)> isSame;
    };

    RecordModel(Format format, QObject* parent)
        : RowsModel<Row>(format.headings, parent)
        , m_format(std::move(format))
    {
    }

    void setRows(const std::vector<Row>& rows)
    {
        this->replaceRows(rows, [&](const Row& old) {
            return placeAmong(rows, [&](const Row& row) { return m_format.isSame(row, old); });
        });
    }

protected:
    [[nodiscard]] Cell cellAt(int row, int column) const override { return m_format.cellOf(this->rowAt(row), column); }

private:
    Format m_format;
};

} // namespace lockscope::ui
