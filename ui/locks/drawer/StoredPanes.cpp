#include "ui/locks/drawer/StoredPanes.h"

#include "ui/locks/text/Wording.h"
#include "ui/widgets/ElidedLabel.h"

#include <QPlainTextEdit>

namespace lockscope::ui {

namespace {

RecordModel<inspect::AuditEntry>::Format auditFormat(const Session& session)
{
    enum AuditColumn { Time, Outcome, Lock, Owner, Server, Reason };
    using enum Heading::Look;
    return {
        .headings = {{Tr::tr("Time"), 13},
                     {Tr::tr("Outcome"), 18},
                     {Tr::tr("Lock"), 0, Code},
                     {Tr::tr("Holder"), 13, Code},
                     {Tr::tr("Server"), 17, Code, 125},
                     {Tr::tr("Reason")}},
        .cellOf = [&session](const inspect::AuditEntry& entry, int column) -> Cell {
            switch (column) {
            case Time:
                return timeCell(entry.time.toMSecsSinceEpoch(), u"MM-dd HH:mm:ss");
            case Outcome:
                return outcomeCell(entry);
            case Lock:
                return nameCell(entry.name);
            case Owner:
                return ownerCell(entry.owner, session.clientNames());
            case Server:
                return {entry.server};
            default:
                return {entry.reason.simplified()};
            }
        },
        .isSame = [](const inspect::AuditEntry& a, const inspect::AuditEntry& b) { return a.id == b.id; },
    };
}

QString describeAttempt(const inspect::AuditEntry& entry)
{
    QStringList lines = {abridged(messageOf(entry)),
                         Tr::tr("By %1 on %2: %3").arg(entry.actor, entry.server, entry.reason)};
    if (!entry.held.isEmpty()) {
        lines << (entry.ttl ? Tr::tr("The key held, with %1 left:").arg(formatDuration(inspect::toDuration(*entry.ttl)))
                            : Tr::tr("The key held, with no expiry:"))
              << hashText(entry.held);
    }
    return lines.join(u'\n');
}

} // namespace

HistoryPane::HistoryPane(Session& session)
    : StorePane(session, {.name = "history",
                          .title = tr("History"),
                          .whenEmpty = tr("The history is empty. What happens to locks while you watch is kept here."),
                          .format = eventFormat(session, EventSource::Stored),
                          .read = [](const inspect::StoreQuery& query,
                                     const QString& file) { return inspect::HistoryStore(file).find(query); },
                          .filter = new HistoryFilter})
{
}

void HistoryPane::setPageShown(bool isShown)
{
    m_isPageShown = isShown;
    if (isShown && !isVisible())
        refresh();
}

void HistoryPane::rowsChanged()
{
    Q_EMIT searched(search().isEmpty() || model().rows().empty() ? std::nullopt : std::optional(model().rowAt(0)));
}

AuditPane::AuditPane(Session& session)
    : StorePane(
          session,
          {.name = "audit",
           .title = tr("Audit log"),
           .whenEmpty = tr("The audit log is empty. Each attempt to release a lock will be listed here."),
           .format = auditFormat(session),
           .read = [](const inspect::StoreQuery& query, const QString&) { return inspect::AuditLog().find(query); },
           .startsWithAllServers = true})
    , m_entry(named("auditEntry", makeTextBox(tr("The selected attempt"), 4)))
{
    layout()->addWidget(m_entry);
    m_entry->hide();
    connect(table().selectionModel(), &QItemSelectionModel::currentRowChanged, this, &AuditPane::showEntry);
}

void AuditPane::rowsChanged()
{
    if (!table().currentIndex().isValid())
        table().selectRow(0);
    showEntry();
}

void AuditPane::showEntry()
{
    const auto current = table().currentIndex();
    const auto text = current.isValid() ? describeAttempt(model().rowAt(current.row())) : QString();
    m_entry->setVisible(current.isValid());
    showText(m_entry, text);
}

} // namespace lockscope::ui
