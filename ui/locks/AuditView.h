#pragma once

#include "ui/locks/AuditModel.h"

#include <QFrame>

class QPlainTextEdit;

namespace lockscope::ui {

class MessageBar;
class Session;
class Table;

/// The latest attempts to force-release, on any server, with what the selected one found in the key.
class AuditView : public QFrame {
    Q_OBJECT

public:
    explicit AuditView(Session& session);

    /// Reads the log again, if the view is on show.
    void refresh();

protected:
    void showEvent(QShowEvent* event) override;

private:
    void showEntries(const Result<QList<inspect::AuditEntry>>& entries);

    Session& m_session;
    AuditModel* m_model;
    MessageBar* m_message;
    Table* m_table;
    QPlainTextEdit* m_entry;
};

} // namespace lockscope::ui
