#include "ui/connect/ConnectDialog.h"

#include "lockscope/connections/ConfigFile.h"
#include "lockscope/connections/Diagnosis.h"
#include "ui/connect/ConnectionForm.h"
#include "ui/connect/ProfileDialog.h"
#include "ui/connect/SavedList.h"
#include "ui/connect/StepsView.h"
#include "ui/widgets/ConfirmDialog.h"
#include "ui/widgets/Controls.h"
#include "ui/widgets/FileChoice.h"
#include "ui/widgets/MessageBar.h"

#include <QDialogButtonBox>
#include <QPushButton>

namespace lockscope::ui {

using connections::Connection;
using connections::PasswordSource;

ConnectDialog::ConnectDialog(const std::optional<Connection>& suggestion, BackgroundWork& background, QWidget* parent)
    : QDialog(parent)
    , m_list(named("savedConnections", new SavedList))
    , m_form(new ConnectionForm)
    , m_steps(named("steps", new StepsView))
    , m_message(named("problem", new MessageBar))
    , m_idleOnly{m_list, m_form}
    , m_calls(background)
{
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(tr("Connect"));
    layOut();
    showConnection(suggestion);
    // Presentation mode keeps the saved connections from the room.
    for (auto* widget : QWidgetList{m_list, m_remove, m_save})
        widget->setVisible(!theme::isPresenting());
    reloadList(suggestion.value_or(Connection()).label);
    m_form->focusUrl();

    connect(m_list, &SavedList::chosen, this, [this] {
        showConnection(m_list->current());
        setBusy(false);
    });
    connect(m_list, &SavedList::itemDoubleClicked, this, [this] {
        if (m_list->current())
            accept();
    });
    // A passed test says nothing about other settings.
    connect(m_form, &ConnectionForm::changed, this, [this] {
        if (!m_steps->isHidden())
            m_message->clear();
        m_steps->hide();
    });
}

void ConnectDialog::layOut()
{
    auto* titles = makeLayout<QVBoxLayout>(nullptr, 0, theme::gap / 2);
    titles->addWidget(makeLabel(tr("Connect to a Redis server"), TextStyle::Heading));
    titles->addWidget(
        makeLabel(tr("The connection is read-only until you allow changes."), TextStyle::Body, Tone::Muted));
    auto* importButton = makeButton("import", tr("&Import…"), [this] { chooseFile(); });
    importButton->setToolTip(plainToolTip(tr("Read a Redisson, Spring Boot, Quarkus, Micronaut or .env file.")));
    auto* header = makeLayout<QHBoxLayout>();
    header->addLayout(titles, 1);
    header->addWidget(importButton);

    m_remove = makeButton("removeConnection", tr("Remo&ve…"), [this] { confirmRemoval(); });
    auto* saved = makeLayout<QVBoxLayout>();
    saved->addWidget(m_list, 1);
    saved->addWidget(m_remove);
    auto* middle = makeLayout<QHBoxLayout>(nullptr, 0, 3 * theme::gap);
    middle->addLayout(saved);
    middle->addWidget(m_form, 1);

    auto* column = makeLayout<QVBoxLayout>(this, 3 * theme::gap, 2 * theme::gap);
    column->addLayout(header);
    column->addLayout(middle);
    column->addWidget(m_steps);
    column->addWidget(m_message);
    column->addLayout(makeButtons());
    column->addStrut(widthOfLetters(fontMetrics(), theme::isPresenting() ? 110 : 136));
    column->setSizeConstraint(QLayout::SetFixedSize);
}

QLayout* ConnectDialog::makeButtons()
{
    auto* row = makeLayout<QHBoxLayout>();
    row->addWidget(makeButton("useSandbox", tr("Use the san&dbox"), [this] {
        Q_EMIT sandboxChosen();
        QDialog::accept();
    }));
    row->addStretch();
    m_test = makeButton("testConnection", tr("&Test"), [this] { withPasswords(&ConnectDialog::test); });
    row->addWidget(m_test);
    m_save = makeButton("saveConnection", tr("&Save"), [this] { withPasswords(&ConnectDialog::save); });
    row->addWidget(m_save);
    row->addSpacing(2 * theme::gap);

    auto* buttons = new QDialogButtonBox(this);
    auto* confirm = named("connect", buttons->addButton(tr("Connect"), QDialogButtonBox::AcceptRole));
    named("cancelConnecting", buttons->addButton(tr("Cancel"), QDialogButtonBox::RejectRole));
    setTone(confirm, Tone::Accent);
    confirm->setDefault(true);
    m_idleOnly << confirm;
    connect(buttons, &QDialogButtonBox::accepted, this, &ConnectDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    buttons->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
    row->addWidget(buttons);
    return row;
}

QPushButton* ConnectDialog::makeButton(const char* name, const QString& text, const std::function<void()>& action)
{
    auto* button = named(name, new QPushButton(text));
    button->setAutoDefault(false);
    connect(button, &QPushButton::clicked, this, action);
    m_idleOnly << button;
    return button;
}

void ConnectDialog::showConnection(const std::optional<Connection>& connection)
{
    m_message->clear();
    m_form->setConnection(connection.value_or(Connection()));
    if (!connection)
        m_form->clearUrl();
}

void ConnectDialog::reloadList(const QString& selected)
{
    if (const auto read = m_list->reload(selected); !read)
        m_message->say(Tone::Warning, read.error().message);
    setBusy(false);
}

void ConnectDialog::setBusy(bool isBusy)
{
    for (auto* widget : std::as_const(m_idleOnly))
        widget->setEnabled(!isBusy);
    m_remove->setEnabled(!isBusy && m_list->current());
}

void ConnectDialog::accept()
{
    withPasswords(&ConnectDialog::connectToServer);
}

void ConnectDialog::done(int result)
{
    m_calls.cancel();
    QDialog::done(result);
}

void ConnectDialog::chooseFile()
{
    chooseFileToOpen(this, tr("Import a connection"), {tr("Configuration files"), {"yml", "yaml", "properties", "env"}},
                     {}, [this](const QString& path) { importFile(path); });
}

void ConnectDialog::importFile(const QString& path)
{
    const auto profiles = connections::springProfilesOf(path);
    if (profiles.isEmpty()) {
        importProfile(path, {});
        return;
    }
    auto* question = new ProfileDialog(profiles, this);
    question->setAttribute(Qt::WA_DeleteOnClose);
    connect(question, &QDialog::accepted, this, [this, path, question] { importProfile(path, question->profile()); });
    question->open();
}

void ConnectDialog::importProfile(const QString& path, const QString& profile)
{
    const auto imported = connections::importConfig(path, profile);
    m_steps->hide();
    if (!imported) {
        m_message->say(Tone::Danger, imported.error().message);
        return;
    }
    // What is imported is a new connection, and must not wear the label of a saved one.
    if (m_list->current())
        m_list->setCurrentRow(0);
    m_form->setServer(imported->server);
    m_form->setHasNameMapper(imported->hasNameMapper);

    auto advice = imported->advice();
    for (const auto& missing : {imported->missingPassword, imported->missingSentinelPassword}) {
        if (missing)
            advice << tr("%1 You can type the password instead.").arg(missing->message);
    }
    const auto tone = advice.isEmpty() ? Tone::Good : Tone::Warning;
    advice.prepend(imported->summary());
    m_message->say(tone, advice.join(' '));
}

void ConnectDialog::confirmRemoval()
{
    const auto saved = m_list->current().value();
    auto* question = new ConfirmDialog(tr("Remove this saved connection?"), tr("Remove"), this);
    question->addFact(tr("Label"), saved.label);
    question->addFact(tr("Server"), saved.server.label());
    connect(question, &QDialog::accepted, this, [this, label = saved.label] { remove(label); });
    question->open();
}

connections::SshListener ConnectDialog::announceTunnel(const Connection& connection)
{
    if (!connection.sshHost.isEmpty()) {
        m_message->say(Tone::Accent, tr("Waiting for ssh to log in to %1. It asks any question in a window of its "
                                        "own, or in the terminal that started lockscope.")
                                         .arg(connection.sshHost));
    }
    return [this, stop = m_calls.stopToken()](const QString& words) {
        if (!stop.stop_requested())
            m_message->say(Tone::Accent, tr("ssh says: %1").arg(words));
    };
}

void ConnectDialog::withPasswords(Step next)
{
    const auto entered = m_form->connection();
    m_steps->hide();
    m_message->clear();
    if (!entered)
        return m_message->say(Tone::Danger, entered.error().message);

    // The keychain knows it by the label that it is saved under.
    auto asSaved = *entered;
    asSaved.label = m_list->current().value_or(*entered).label;
    const auto goOn = [this, next, entered](const Result<Connection>& remembered) {
        setBusy(false);
        auto connection = *entered;
        if (remembered)
            connection.server = remembered->server;
        const auto keychainError = remembered ? QString() : remembered.error().message + ' ';
        if (!askForMissingPassword(connection, next == &ConnectDialog::save, keychainError))
            (this->*next)(connection);
    };
    setBusy(true);
    m_calls.start(withKeychainPasswords(asSaved, m_calls.stopToken()), goOn);
}

bool ConnectDialog::askForMissingPassword(const Connection& connection, bool isSaving, const QString& keychainError)
{
    const auto* missing = std::ranges::find_if(connections::allSecrets, [&](connections::Secret secret) {
        const bool canWait = isSaving && sourceOf(connection, secret) == PasswordSource::Ask;
        return !canWait && lacks(connection, secret);
    });
    if (missing == connections::allSecrets.end())
        return false;
    const auto request = *missing == connections::Secret::Server ? tr("Enter the password for %1.")
                                                                 : tr("Enter the sentinels' password for %1.");
    m_message->say(keychainError.isEmpty() ? Tone::Accent : Tone::Warning,
                   keychainError + request.arg(connection.server.label()));
    m_form->focusPassword(*missing);
    return true;
}

void ConnectDialog::connectToServer(const Connection& entered)
{
    auto connection = entered;
    if (const auto saved = m_list->current()) {
        // Only saving lifts a lock, and another server must not pass for the saved one.
        connection.isLocked = connection.isLocked || saved->isLocked;
        if (connection.label == saved->label && connection.server.seeds() != saved->server.seeds()) {
            connection.label.clear();
            connection.colour = Connection().colour;
        }
    }

    const auto finish = [this](const Result<Connection>& opened) {
        setBusy(false);
        if (!opened)
            return m_message->say(Tone::Danger, opened.error().message);
        Q_EMIT connectionChosen(*opened);
        QDialog::accept();
    };
    setBusy(true);
    m_calls.start(openTunnel(connection, announceTunnel(connection), m_calls.stopToken()), finish);
}

void ConnectDialog::test(const Connection& connection)
{
    const auto finish = [this](const connections::Diagnosis& diagnosis) {
        setBusy(false);
        // Never the URL, where a password that is typed next would be shown, and sent to a name server.
        m_test->setFocus();
        if (diagnosis.failedStep == connections::DiagnosisStep::Login)
            m_form->focusPassword(connections::Secret::Server);
        m_steps->setDiagnosis(diagnosis);
        const auto passed = diagnosis.isLimited ? Tone::Warning : Tone::Good;
        m_message->say(diagnosis.failedStep ? Tone::Danger : passed, diagnosis.message);
    };
    m_message->say(Tone::Accent, tr("Trying %1…").arg(connection.server.label()));
    setBusy(true);
    m_calls.start(diagnose(connection, announceTunnel(connection), m_calls.stopToken()), finish);
}

void ConnectDialog::save(const Connection& connection)
{
    // With another label and another address, it is a new connection that was started from the selected one.
    const auto selected = m_list->current().value_or(Connection());
    const bool isEdit = selected.label == connection.label || selected.server.seeds() == connection.server.seeds();
    const auto finish = [this, label = connection.label, selected](const Result<>& saved) {
        reloadList(saved ? label : selected.label);
        m_form->focusLabel();
        if (saved)
            m_message->say(Tone::Good, tr("Saved “%1”.").arg(label));
        else
            m_message->say(Tone::Danger, saved.error().message);
    };
    setBusy(true);
    m_calls.start(connections::save(connection, isEdit ? selected.label : QString(), m_calls.stopToken()), finish);
}

void ConnectDialog::remove(const QString& label)
{
    setBusy(true);
    m_calls.start(connections::forget(label, m_calls.stopToken()), [this, label](const Result<>& removed) {
        reloadList(label);
        showConnection(m_list->current());
        m_form->focusUrl();
        if (!removed)
            m_message->say(Tone::Danger, removed.error().message);
    });
}

} // namespace lockscope::ui
