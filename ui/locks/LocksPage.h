#pragma once

#include "lockscope/inspect/Snapshot.h"

#include <QTimer>
#include <QWidget>

class QAction;
class QStackedWidget;

namespace lockscope::ui {

class AuditView;
class EmptyState;
class FilterBar;
class LockDetails;
class LockModel;
class LockTable;
class MessageBar;
class Session;

/// The server's locks on the left, and the chosen one on the right. It does nothing while it is hidden.
class LocksPage : public QWidget {
    Q_OBJECT

public:
    explicit LocksPage(Session& session);

    void showOnly(const QByteArray& prefix);
    void focusSearch();

    [[nodiscard]] QAction* releaseAction() const { return m_release; }
    [[nodiscard]] QAction* auditAction() const { return m_showAudit; }

Q_SIGNALS:
    void aboutToRelease(const QByteArray& name);
    void connectionRequested();

protected:
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    void layOut();
    void refresh();
    void showFrame();
    void showList();
    void explainEmptyList();
    void showChosen();
    void choose(const std::optional<QByteArray>& name);
    void lookUp();
    void askToRelease();
    [[nodiscard]] inspect::LockPointer chosenLock() const;

    Session& m_session;
    /// It stays when its lock is free or filtered out.
    std::optional<QByteArray> m_chosen;
    QTimer m_frames;

    QAction* m_release;
    QAction* m_showAudit;
    LockModel* m_model;
    FilterBar* m_filters;
    MessageBar* m_message;
    QStackedWidget* m_list;
    LockTable* m_table;
    EmptyState* m_empty;
    LockDetails* m_details;
    AuditView* m_audit;
};

} // namespace lockscope::ui
