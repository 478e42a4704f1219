#include "ui/locks/AuditModel.h"

#include "lockscope/base/Escaping.h"
#include "lockscope/base/Units.h"
#include "ui/locks/Wording.h"
#include "ui/widgets/Controls.h"
#include "ui/widgets/Table.h"

namespace lockscope::ui {

namespace {

Mark outcomeMark(inspect::ReleaseOutcome outcome)
{
    const auto word = inspect::labelOf(outcome);
    if (outcome == inspect::ReleaseOutcome::Released)
        return {word, "check", Tone::Good};
    if (outcome == inspect::ReleaseOutcome::Failed || outcome == inspect::ReleaseOutcome::Unknown)
        return {word, "error", Tone::Danger};
    return {word, "blocked", Tone::Warning};
}

QString auditText(const inspect::AuditEntry& entry, int column, bool exact)
{
    switch (column) {
    case AuditModel::Time:
        return exact ? entry.time.toUTC().toString(Qt::ISODateWithMs)
                     : entry.time.toLocalTime().toString(u"yyyy-MM-dd HH:mm:ss");
    case AuditModel::Outcome:
        return inspect::labelOf(entry.outcome);
    case AuditModel::Lock:
        return exact ? escaped(entry.name) : shownName(entry.name);
    case AuditModel::Owner:
        return exact ? escaped(entry.owner) : shortOwner(entry.owner);
    case AuditModel::Server:
        return entry.server;
    default:
        return entry.reason.simplified();
    }
}

} // namespace

void AuditModel::setEntries(const QList<inspect::AuditEntry>& entries)
{
    if (entries == m_entries)
        return;
    beginResetModel();
    m_entries = entries;
    endResetModel();
}

QString AuditModel::describe(int row) const
{
    const auto& entry = m_entries[row];
    QStringList lines = {entry.message, tr("By %1: %2").arg(entry.actor, entry.reason)};
    if (!entry.held.isEmpty()) {
        lines << (entry.ttl ? tr("The key held, with %1 left:").arg(formatDuration(inspect::toDuration(*entry.ttl)))
                            : tr("The key held, with no expiry:"))
              << hashText(entry.held);
    }
    return lines.join(u'\n');
}

int AuditModel::rowCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(m_entries.size());
}

int AuditModel::columnCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : ColumnCount;
}

QVariant AuditModel::data(const QModelIndex& index, int role) const
{
    if (!index.isValid())
        return {};
    const auto& entry = m_entries[index.row()];
    const int column = index.column();
    switch (role) {
    case Qt::DisplayRole:
    case Qt::AccessibleTextRole:
        return auditText(entry, column, role == Qt::AccessibleTextRole);
    case Qt::ToolTipRole:
        return plainToolTip(auditText(entry, column, true));
    case Qt::FontRole:
        return column == Lock || column == Owner || column == Server ? theme::font(TextStyle::Code) : QVariant();
    case MarkRole:
        return column == Outcome ? QVariant::fromValue(outcomeMark(entry.outcome)) : QVariant();
    default:
        return {};
    }
}

QVariant AuditModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    if (orientation != Qt::Horizontal || role != Qt::DisplayRole)
        return {};
    return QStringList{tr("Time"), tr("Outcome"), tr("Lock"), tr("Holder"), tr("Server"), tr("Reason")}.value(section);
}

} // namespace lockscope::ui
