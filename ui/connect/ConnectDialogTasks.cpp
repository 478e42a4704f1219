#include "lockscope/connections/Diagnosis.h"
#include "ui/connect/ConnectDialog.h"
#include "ui/connect/ConnectionForm.h"
#include "ui/connect/SavedList.h"
#include "ui/connect/StepsView.h"
#include "ui/widgets/MessageBar.h"

#include <QPushButton>

namespace lockscope::ui {

using connections::Connection;
using connections::PasswordSource;

connections::SshListener ConnectDialog::announceTunnel(const Connection& connection)
{
    if (!connection.sshHost.isEmpty()) {
        m_message->say(Tone::Accent, tr("Waiting for ssh to log in to %1. It asks any question in a window of its "
                                        "own, or in the terminal that started lockscope.")
                                         .arg(connection.sshHost));
    }
    return [this](const QString& words) { m_message->say(Tone::Accent, tr("ssh says: %1").arg(words)); };
}

Task<std::optional<Connection>> ConnectDialog::completed(Purpose purpose)
{
    auto entered = m_form->connection();
    m_steps->hide();
    m_message->clear();
    if (!entered) {
        m_message->say(Tone::Danger, entered.error().message);
        co_return std::nullopt;
    }

    // The keychain knows it by the label that it is saved under.
    auto asSaved = *entered;
    asSaved.label = m_list->current().value_or(*entered).label;
    setBusy(true);
    const auto remembered = co_await withKeychainPasswords(asSaved, m_scope.stopToken());
    setBusy(false);
    if (remembered)
        entered->server = remembered->server;

    for (const auto secret : connections::allSecrets) {
        const bool canWait = purpose == Purpose::Saving && sourceOf(*entered, secret) == PasswordSource::Ask;
        if (canWait || !lacks(*entered, secret))
            continue;
        const auto request = secret == connections::Secret::Server ? tr("Enter the password for %1.")
                                                                   : tr("Enter the sentinels' password for %1.");
        const auto cause = remembered ? QString() : remembered.error().message + ' ';
        m_message->say(remembered ? Tone::Accent : Tone::Warning, cause + request.arg(entered->server.label()));
        m_form->focusPassword(secret);
        co_return std::nullopt;
    }
    co_return *entered;
}

Task<> ConnectDialog::connectToServer()
{
    auto connection = co_await completed(Purpose::Connecting);
    if (!connection)
        co_return;
    if (const auto saved = m_list->current()) {
        // Only saving lifts a lock, and another server must not pass for the saved one.
        connection->isLocked = connection->isLocked || saved->isLocked;
        if (connection->label == saved->label && connection->server.seeds() != saved->server.seeds()) {
            connection->label.clear();
            connection->colour = Connection().colour;
        }
    }

    setBusy(true);
    const auto opened = co_await openTunnel(*connection, announceTunnel(*connection), m_scope.stopToken());
    setBusy(false);
    if (!opened) {
        m_message->say(Tone::Danger, opened.error().message);
    } else if (!m_scope.isStopping()) {
        Q_EMIT connectionChosen(*opened);
        QDialog::accept();
    }
}

Task<> ConnectDialog::test()
{
    const auto connection = co_await completed(Purpose::Connecting);
    if (!connection)
        co_return;
    m_message->say(Tone::Accent, tr("Trying %1…").arg(connection->server.label()));
    setBusy(true);
    const auto diagnosis = co_await diagnose(*connection, announceTunnel(*connection), m_scope.stopToken());
    setBusy(false);
    // Never the URL, where a password that is typed next would be shown, and sent to a name server.
    m_test->setFocus();
    if (diagnosis.failedStep == connections::DiagnosisStep::Login)
        m_form->focusPassword(connections::Secret::Server);
    m_steps->setDiagnosis(diagnosis);
    const auto passed = diagnosis.isLimited ? Tone::Warning : Tone::Good;
    m_message->say(diagnosis.failedStep ? Tone::Danger : passed, diagnosis.message);
}

Task<> ConnectDialog::save()
{
    const auto connection = co_await completed(Purpose::Saving);
    if (!connection)
        co_return;
    // With another label and another address, it is a new connection that was started from the selected one.
    const auto selected = m_list->current().value_or(Connection());
    const bool isEdit = selected.label == connection->label || selected.server.seeds() == connection->server.seeds();
    const auto replaced = isEdit ? selected.label : QString();
    setBusy(true);
    const auto saved = co_await connections::save(*connection, replaced, m_scope.stopToken());
    reloadList(saved ? connection->label : selected.label);
    m_form->focusLabel();
    if (saved)
        m_message->say(Tone::Good, tr("Saved “%1”.").arg(connection->label));
    else
        m_message->say(Tone::Danger, saved.error().message);
}

Task<> ConnectDialog::remove(QString label)
{
    setBusy(true);
    const auto removed = co_await connections::forget(label, m_scope.stopToken());
    reloadList(label);
    showConnection(m_list->current());
    m_form->focusUrl();
    if (!removed)
        m_message->say(Tone::Danger, removed.error().message);
}

} // namespace lockscope::ui
