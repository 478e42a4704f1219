#pragma once

#include "ui/locks/LockActions.h"

#include <QWidget>

namespace lockscope::ui {

class ReleaseDialog;

/// Enables the actions that suit the subject, and carries them out. Their outcomes go to `messages`.
class LockCommands : public QObject {
    Q_OBJECT

public:
    LockCommands(Session& session, MessageBar& messages, QWidget* page);

    [[nodiscard]] const LockActions& actions() const { return m_actions; }
    void setSubject(Subject subject);
    /// Why nothing on the server can be changed, or nothing if it can.
    [[nodiscard]] QString obstacle() const;

Q_SIGNALS:
    void aboutToRelease(const QByteArray& name);
    /// The audit log has grown.
    void attempted();

private:
    [[nodiscard]] const inspect::Holder* holder() const;
    [[nodiscard]] QByteArray client() const;
    void ask(ReleaseDialog* dialog);
    void askToReleaseClient();
    void askForNickname();
    void askForRule();
    void offerToUndoRule(const QString& glob, bool ignores);
    void copyNote();

    Session& m_session;
    MessageBar& m_messages;
    QWidget* m_page;
    LockActions m_actions{this};
    Subject m_subject;
};

} // namespace lockscope::ui
