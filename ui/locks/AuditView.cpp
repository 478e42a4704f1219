#include "ui/locks/AuditView.h"

#include "ui/session/Session.h"
#include "ui/widgets/Controls.h"
#include "ui/widgets/MessageBar.h"
#include "ui/widgets/Table.h"

#include <QPlainTextEdit>

namespace lockscope::ui {

AuditView::AuditView(Session& session)
    : m_session(session)
    , m_model(new AuditModel(this))
    , m_message(named("auditMessage", new MessageBar))
    , m_table(named("auditTable", new Table))
    , m_entry(named("auditEntry", makeTextBox(tr("The selected attempt"), 4)))
{
    setProperty("look", "card");
    m_table->setAccessibleName(tr("Audit log"));
    m_table->setModel(m_model);
    m_table->setColumnWidths({17, 16, 0, 13, 17, 0});
    m_table->setMinimumHeight(fontMetrics().height() * 6);

    auto* column = makeLayout<QVBoxLayout>(this, theme::gap, theme::gap / 2);
    column->addWidget(m_message);
    column->addWidget(m_table, 1);
    column->addWidget(m_entry);

    connect(m_table->selectionModel(), &QItemSelectionModel::currentRowChanged, this, [this](const QModelIndex& index) {
        m_entry->setPlainText(index.isValid() ? m_model->describe(index.row()) : QString());
    });
    connect(&session, &Session::auditRead, this, &AuditView::showEntries);
    connect(&session, &Session::serverChanged, this, &AuditView::refresh);
}

void AuditView::refresh()
{
    if (!isVisible())
        return;
    if (m_session.inspector())
        m_session.inspector()->readAudit();
    else
        showEntries(fail(ErrorCode::Unreachable, tr("Connect to a server or the sandbox to read the audit log.")));
}

void AuditView::showEvent(QShowEvent* /*event*/)
{
    refresh();
}

void AuditView::showEntries(const Result<QList<inspect::AuditEntry>>& entries)
{
    m_model->setEntries(entries.value_or(QList<inspect::AuditEntry>()));
    m_entry->setVisible(m_model->rowCount() > 0);
    if (!m_table->currentIndex().isValid())
        m_table->selectRow(0);

    if (!entries)
        m_message->say(Tone::Danger, entries.error().message);
    else if (entries->isEmpty())
        m_message->say(Tone::Accent, tr("The audit log is empty. Each attempt to release a lock will be listed here."));
    else
        m_message->clear();
}

} // namespace lockscope::ui
