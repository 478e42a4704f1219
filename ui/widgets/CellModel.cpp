#include "ui/widgets/CellModel.h"

#include "ui/widgets/Controls.h"

namespace lockscope::ui {

namespace {

int alignmentUnder(const Heading& heading)
{
    return static_cast<int>(Qt::AlignVCenter
                            | (heading.look == Heading::Look::Figure ? Qt::AlignRight : Qt::AlignLeft));
}

QVariant roleOf(const Cell& cell, const Heading& heading, int role)
{
    const auto exact = [&cell] { return cell.exact ? cell.exact() : cell.text; };
    switch (role) {
    case Qt::DisplayRole:
        return cell.text;
    case Qt::TextAlignmentRole:
        return alignmentUnder(heading);
    case Qt::FontRole:
        return heading.look == Heading::Look::Code ? theme::font(TextStyle::Code) : QVariant();
    case Qt::AccessibleTextRole:
        return exact();
    case Qt::ToolTipRole:
        return plainToolTip(exact());
    case Qt::ForegroundRole:
        return theme::color(cell.tone);
    case Qt::DecorationRole:
        return cell.isBadge || cell.icon.isEmpty() ? QVariant() : theme::icon(cell.icon);
    case MarkRole:
        return cell.isBadge ? QVariant::fromValue(Mark{cell.text, cell.icon, cell.tone}) : QVariant();
    case NoteRole:
    case Qt::AccessibleDescriptionRole:
        return cell.note;
    case IndentRole:
        return cell.isIndented;
    default:
        return {};
    }
}

} // namespace

Cell Cell::badge(const Mark& mark, std::function<QString()> exact)
{
    return {.text = mark.word, .tone = mark.tone, .exact = std::move(exact), .icon = mark.icon, .isBadge = true};
}

CellModel::CellModel(QList<Heading> headings, QObject* parent)
    : QAbstractTableModel(parent)
    , m_headings(std::move(headings))
{
}

int CellModel::columnCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(m_headings.size());
}

QVariant CellModel::data(const QModelIndex& index, int role) const
{
    return index.isValid() ? roleOf(cellAt(index.row(), index.column()), m_headings[index.column()], role) : QVariant();
}

void CellModel::multiData(const QModelIndex& index, QModelRoleDataSpan roles) const
{
    const auto cell = cellAt(index.row(), index.column());
    for (auto& each : roles)
        each.setData(roleOf(cell, m_headings[index.column()], each.role()));
}

QVariant CellModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    if (orientation != Qt::Horizontal || section < 0 || section >= m_headings.size())
        return {};
    const auto& heading = m_headings[section];
    switch (role) {
    case Qt::DisplayRole:
        return heading.title;
    case Qt::ToolTipRole:
        return plainToolTip(heading.help);
    case Qt::TextAlignmentRole:
        return alignmentUnder(heading);
    default:
        return {};
    }
}

} // namespace lockscope::ui
