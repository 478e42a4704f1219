#include "ui/locks/menus/LockCommands.h"

#include "lockscope/base/text/Escaping.h"
#include "lockscope/inspect/export/IncidentNote.h"
#include "ui/locks/dialogs/ClientReleaseDialog.h"
#include "ui/locks/dialogs/NicknameDialog.h"
#include "ui/locks/dialogs/ReleaseDialog.h"
#include "ui/locks/dialogs/RuleDialog.h"
#include "ui/locks/dialogs/StackDialog.h"
#include "ui/locks/text/Wording.h"
#include "ui/session/Session.h"
#include "ui/widgets/Controls.h"
#include "ui/widgets/ElidedLabel.h"
#include "ui/widgets/MessageBar.h"

#include <QAction>
#include <QClipboard>
#include <QGuiApplication>

namespace lockscope::ui {

LockCommands::LockCommands(Session& session, MessageBar& messages, QWidget* page)
    : QObject(page)
    , m_session(session)
    , m_messages(messages)
    , m_page(page)
{
    const auto on = [this](QAction* action, auto slot) { connect(action, &QAction::triggered, this, slot); };
    const auto askAbout = [this](inspect::ReleaseTarget target, const QByteArray& picked) {
        ask(new ReleaseDialog(m_session, m_subject.lock, target, picked, m_page));
    };
    on(m_actions.release, [this, askAbout] { askAbout(inspect::ReleaseTarget::Holder, holder()->field); });
    on(m_actions.removeWaiter, [this, askAbout] { askAbout(inspect::ReleaseTarget::Waiter, m_subject.waiter); });
    on(m_actions.wakeWaiters, [askAbout] { askAbout(inspect::ReleaseTarget::WakeUp, {}); });
    on(m_actions.returnPermit, [askAbout] { askAbout(inspect::ReleaseTarget::Permit, {}); });
    on(m_actions.releaseClient, &LockCommands::askToReleaseClient);
    on(m_actions.findHost, [this] { Q_EMIT hostWanted(m_subject.lock, *holder()); });
    on(m_actions.showStack, [this] { (new StackDialog(m_session, *holder(), m_page))->open(); });
    on(m_actions.nameClient, &LockCommands::askForNickname);
    on(m_actions.treatAsLocks, [this] { askForRule(false); });
    on(m_actions.markHeldLong, [this] { askForRule(true); });
    on(m_actions.copyName, [this] { QGuiApplication::clipboard()->setText(escaped(m_subject.lock->state().name)); });
    on(m_actions.copyOwner, [this] { QGuiApplication::clipboard()->setText(escaped(holder()->owner)); });
    on(m_actions.copyNote, &LockCommands::copyNote);
    setSubject({});
}

void LockCommands::setSubject(Subject subject)
{
    m_subject = std::move(subject);
    const auto& lock = m_subject.lock;
    const bool mayChange = obstacle().isEmpty() && !m_subject.isStale;
    const bool hasQueue = lock && !(lock->state().queue.isEmpty() && lock->state().leftovers.isEmpty());
    const bool isHeld = lock && lock->state().isHeld();
    const bool hasClient = !client().isEmpty();

    m_actions.release->setEnabled(mayChange && isHeld && lock->state().offersRelease());
    m_actions.removeWaiter->setEnabled(mayChange && hasQueue);
    m_actions.wakeWaiters->setEnabled(mayChange && lock && lock->state().isOpen() && lock->state().hasWaiters());
    m_actions.returnPermit->setEnabled(mayChange && lock && lock->state().kind == inspect::LockType::Semaphore);
    m_actions.releaseClient->setEnabled(mayChange && hasClient);
    m_actions.findHost->setEnabled(isHeld && !m_subject.isStale && !m_session.isPast());
    m_actions.showStack->setEnabled(isHeld && !holder()->thread().isEmpty());
    m_actions.nameClient->setEnabled(hasClient);
    m_actions.copyName->setEnabled(lock != nullptr);
    m_actions.copyOwner->setEnabled(isHeld);
    m_actions.copyNote->setEnabled(lock != nullptr);
}

QString LockCommands::obstacle() const
{
    if (m_session.isPast())
        return tr("This is the past, so nothing can be released.");
    if (const auto obstacle = m_session.obstacleToChanges())
        return obstacle->message;
    if (m_session.snapshot()->status.nodes.isReplica)
        return tr("This is a replica. Release it on the primary.");
    return m_session.changesAllowed() ? QString() : tr("Read-only until you open the padlock.");
}

/// The one that was picked, or else one whose own lease has lapsed, or else the first.
const inspect::Holder* LockCommands::holder() const
{
    if (!m_subject.lock || !m_subject.lock->state().isHeld())
        return nullptr;
    const auto& holders = m_subject.lock->state().holders;
    auto found = std::ranges::find(holders, m_subject.holder, &inspect::Holder::field);
    if (found == holders.end())
        found = std::ranges::find_if(holders, &inspect::Holder::hasLapsed);
    return found == holders.end() ? &holders.first() : &*found;
}

QByteArray LockCommands::client() const
{
    const auto* chosen = holder();
    return chosen ? chosen->client() : m_subject.client;
}

void LockCommands::ask(ReleaseDialog* dialog)
{
    m_messages.clear();
    connect(dialog, &ReleaseDialog::aboutToRelease, this, &LockCommands::aboutToRelease);
    connect(dialog, &ReleaseDialog::attempted, this, [this](const inspect::AuditEntry& attempt) {
        Q_EMIT attempted();
        if (attempt.outcome == inspect::ReleaseOutcome::Released)
            m_messages.say(Tone::Good, abridged(messageOf(attempt)));
        if (mayHaveChanged(attempt.outcome))
            m_session.noteRelease();
    });
    connect(&m_session, &Session::changesWithdrawn, dialog, &QDialog::reject);
    dialog->open();
}

void LockCommands::askToReleaseClient()
{
    m_messages.clear();
    auto* dialog = new ClientReleaseDialog(m_session, client(), m_page);
    connect(dialog, &ClientReleaseDialog::aboutToRelease, this, &LockCommands::aboutToRelease);
    connect(dialog, &QDialog::finished, this, &LockCommands::attempted);
    connect(&m_session, &Session::changesWithdrawn, dialog, &QDialog::reject);
    dialog->open();
}

void LockCommands::askForNickname()
{
    (new NicknameDialog(m_session, client(), m_page))->open();
}

void LockCommands::askForRule(bool isHeldLong)
{
    auto* dialog = new RuleDialog(m_session, {.glob = m_subject.glob, .isHeldLong = isHeldLong}, m_page);
    connect(dialog, &RuleDialog::added, this, &LockCommands::offerToUndoRule);
    dialog->open();
}

void LockCommands::offerToUndoRule(const inspect::NewRule& rule)
{
    const auto finish = [this](const Result<inspect::RuleTable>& formats) {
        if (!formats)
            return m_messages.say(Tone::Danger, formats.error().message);
        m_messages.clear();
        m_session.setFormats(*formats);
    };
    const auto undo = [this, glob = rule.glob, finish] {
        m_session.background().run(this, [glob] { return inspect::removeRule(glob); }, finish);
    };
    auto news = rule.ignores ? tr("Keys named %1 are no longer listed.")
                             : tr("Strings named %1 are now treated as locks. The scan is looking for them.");
    if (rule.isHeldLong)
        news = tr("Locks named %1 no longer count as stuck for being held long.");
    m_messages.say(Tone::Good, news.arg(abridged(rule.glob)), {tr("Undo"), undo});
}

void LockCommands::copyNote()
{
    const auto write = [lock = m_subject.lock, server = m_session.shownServer(),
                        recording = inspect::Recording(m_session.playback().path()),
                        history = inspect::HistoryStore(m_session.historyFile())] {
        return inspect::incidentNote(*lock, inspect::recordOf(server, *lock, recording, history));
    };
    m_session.background().run(
        this, write, [this, name = shownName(m_subject.lock->state().name)](const QString& note) {
            QGuiApplication::clipboard()->setText(note);
            m_messages.say(Tone::Good, tr("Copied an incident note on %1, in Markdown.").arg(name));
        });
}

bool isStranded(const inspect::TrackedLock& lock)
{
    return lock.verdict == inspect::Verdict::Free && lock.state().hasWaiters();
}

LockActions::LockActions(QObject* parent)
{
    constexpr auto both = Qt::CTRL | Qt::SHIFT;
    const auto add = [&](const char* name, const char* icon, const QString& menuText, const QString& buttonText,
                         const QKeySequence& keys = {}) {
        return menu.emplace_back(makeAction(name, icon, menuText, buttonText, keys, parent));
    };
    const auto separate = [&] { menu.emplace_back(new QAction(parent))->setSeparator(true); };

    release = add("releaseLock", "unlocked", Tr::tr("&Release Lock…"), Tr::tr("Release…"), both | Qt::Key_X);
    removeWaiter =
        add("removeFromQueue", "remove", Tr::tr("Remove &Waiter…"), Tr::tr("Remove waiter…"), both | Qt::Key_Y);
    wakeWaiters = add("wakeWaiters", "waiters", Tr::tr("Wa&ke Waiters…"), Tr::tr("Wake waiters…"), both | Qt::Key_W);
    returnPermit =
        add("returnPermit", "add", Tr::tr("&Give a Permit Back…"), Tr::tr("Give a permit back…"), both | Qt::Key_B);
    releaseClient = add("releaseClient", "unlocked", Tr::tr("Release &All of the Client's Locks…"),
                        Tr::tr("Release all…"), both | Qt::Key_K);
    separate();
    findHost = add("findHost", "server", Tr::tr("Find the &Holder's Host…"), Tr::tr("Find host…"), both | Qt::Key_F);
    showStack = add("showStack", "terminal", Tr::tr("Show the Hol&der's Stack…"),
                    Tr::tr("Show its stack from a thread dump…"), both | Qt::Key_T);
    nameClient = add("nameClient", "tag", Tr::tr("Give the Client a &Nickname…"), Tr::tr("Give the client a nickname"),
                     Qt::Key_F2);
    treatAsLocks = add("treatAsLocks", "add", Tr::tr("&Treat Keys as Locks…"), {}, Qt::CTRL | Qt::Key_T);
    markHeldLong = add("markHeldLong", "timer", Tr::tr("Mark as Held Long b&y Design…"), {});
    separate();
    copyName = add("copyName", "copy", Tr::tr("Copy Na&me"), Tr::tr("Copy the name"), both | Qt::Key_N);
    copyOwner = add("copyOwner", "copy", Tr::tr("Copy &Owner"), Tr::tr("Copy the owner"), both | Qt::Key_H);
    copyNote = add("copyNote", "log", Tr::tr("Copy as &Incident Note"), Tr::tr("Copy as a Markdown incident note"),
                   both | Qt::Key_C);
}

} // namespace lockscope::ui
