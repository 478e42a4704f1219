#pragma once

#include "ui/widgets/Badge.h"

#include <QAbstractTableModel>

#include <functional>

namespace lockscope::ui {

/// What a model may tell a TableView, beyond Qt's own roles.
enum TableRole {
    MarkRole = Qt::UserRole, ///< A Mark, drawn as a badge in place of the text.
    NoteRole,                ///< A few quiet words after the text.
    IndentRole,              ///< Whether the text stands under the row that it belongs to.
};

struct Heading {
    enum class Look { Words, Code, Figure };

    QString title;
    /// In digits. A width of 0 takes what the others leave.
    int width = 0;
    Look look = Look::Words;
    /// A table that is narrower than this many digits leaves the column out.
    int needs = 0;
    QString help;
};

struct Cell {
    QString text;
    Tone tone = Tone::Text;
    /// For the tooltip, the clipboard and screen readers, if `text` leaves something out.
    std::function<QString()> exact;
    QString note;
    /// Before the text.
    QString icon;
    bool isBadge = false;
    bool isIndented = false;

    [[nodiscard]] static Cell badge(const Mark& mark, std::function<QString()> exact = {});
};

/// A flat, read-only model that is described by its headings and cells, and not role by role.
class CellModel : public QAbstractTableModel {
    Q_OBJECT

public:
    CellModel(QList<Heading> headings, QObject* parent);

    [[nodiscard]] const QList<Heading>& headings() const { return m_headings; }

    [[nodiscard]] int columnCount(const QModelIndex& parent = {}) const override;
    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override;
    /// Makes the cell once for all roles.
    void multiData(const QModelIndex& index, QModelRoleDataSpan roles) const override;
    [[nodiscard]] QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

protected:
    [[nodiscard]] virtual Cell cellAt(int row, int column) const = 0;

private:
    QList<Heading> m_headings;
};

} // namespace lockscope::ui
