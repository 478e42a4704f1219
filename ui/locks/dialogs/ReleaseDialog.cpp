#include "ui/locks/dialogs/ReleaseDialog.h"

#include "lockscope/base/text/Units.h"
#include "ui/locks/text/Wording.h"
#include "ui/session/Session.h"
#include "ui/widgets/Controls.h"
#include "ui/widgets/ElidedLabel.h"
#include "ui/widgets/MessageBar.h"

#include <QCheckBox>
#include <QComboBox>
#include <QLineEdit>
#include <QPushButton>

namespace lockscope::ui {

using inspect::HoldStatus;
using inspect::ReleaseTarget;

namespace {

struct ReleasePrompt {
    QString question;
    QString action;
};

ReleasePrompt promptFor(ReleaseTarget target)
{
    switch (target) {
    case ReleaseTarget::Holder:
        return {ReleaseDialog::tr("Force-release this lock?"), ReleaseDialog::tr("Release")};
    case ReleaseTarget::Waiter:
        return {ReleaseDialog::tr("Remove this waiter from the queue?"), ReleaseDialog::tr("Remove")};
    case ReleaseTarget::WakeUp:
        return {ReleaseDialog::tr("Wake this lock's waiters?"), ReleaseDialog::tr("Wake")};
    case ReleaseTarget::Permit:
        return {ReleaseDialog::tr("Give one permit back?"), ReleaseDialog::tr("Give back")};
    }
    Q_UNREACHABLE();
}

/// As many as the details list, and the one that was picked.
QList<inspect::Holder> participantsOf(const inspect::LockState& lock, ReleaseTarget target, const QByteArray& picked)
{
    if (target == ReleaseTarget::Permit)
        return {inspect::Holder()};
    auto all = lock.holders;
    if (target != ReleaseTarget::Holder) {
        all.clear();
        for (const auto& owner : lock.leftovers + lock.queue)
            all << inspect::Holder{.field = owner, .owner = owner};
    }
    auto offered = all.mid(0, mostParticipants);
    const auto found = std::ranges::find(std::as_const(all), picked, &inspect::Holder::field);
    if (found != all.cend() && found - all.cbegin() >= mostParticipants)
        offered << *found;
    return offered;
}

} // namespace

QLineEdit* makeReasonField()
{
    auto* reason = named("reason", new QLineEdit);
    reason->setPlaceholderText(ReleaseDialog::tr("Required. It goes to the audit log."));
    reason->setMaxLength(inspect::ReleaseRequest::longestReason);
    return reason;
}

ReleaseDialog::ReleaseDialog(Session& session, const inspect::LockPointer& lock, ReleaseTarget target,
                             const QByteArray& picked, QWidget* parent)
    : ConfirmDialog(promptFor(target).question, promptFor(target).action, parent)
    , m_target(target)
    , m_participants(participantsOf(lock->state(), target, picked))
    , m_reason(makeReasonField())
    , m_isALock(named("isALock", new QCheckBox(tr("&I know that this key is a lock, and that it will be deleted"))))
    , m_warning(named("warning", new MessageBar))
    , m_holdStatus(named("standing", new MessageBar))
    , m_release(makeClosing<inspect::ForcedRelease>(session.background(), session.connection(),
                                                    planRelease(lock, target),
                                                    inspect::HistoryStore(session.historyFile())))
{
    addFact(tr("Server"), session.place(), TextStyle::Code);
    addFact(tr("Lock"), shownName(lock->state().name), TextStyle::Code);
    if (target == ReleaseTarget::Holder || target == ReleaseTarget::Waiter)
        addParticipants(picked, session.clientNames());
    m_state = named("state", addFact(tr("Verdict"), {}));
    m_expiry = addFact(target == ReleaseTarget::Permit ? tr("Free permits") : tr("TTL"), {});
    m_waiting = addFact(tr("Waiting"), {});
    addField(tr("&Reason"), m_reason);
    addNote(m_warning);
    addNote(m_holdStatus);
    addNote(m_isALock);
    m_isALock->setVisible(lock->state().isGuess);
    m_reason->setFocus();

    connect(m_reason, &QLineEdit::textChanged, this, &ReleaseDialog::showHoldStatus);
    connect(m_isALock, &QCheckBox::toggled, this, &ReleaseDialog::showHoldStatus);
    connect(m_release.get(), &inspect::ForcedRelease::changed, this, &ReleaseDialog::showLock);
    connect(m_release.get(), &inspect::ForcedRelease::attempted, this, &ReleaseDialog::showAttempt);
    connect(m_release.get(), &inspect::ForcedRelease::finished, this, &ReleaseDialog::finish);
    showLock();
}

void ReleaseDialog::addParticipants(const QByteArray& picked, const inspect::ClientNames& clientNames)
{
    const bool areHolders = m_target == ReleaseTarget::Holder;
    const auto describe = [&](const inspect::Holder& each) {
        QStringList words = {clientNames.of(each.client()), areHolders ? describeHold(each) : QString(),
                             each.hasLapsed() ? tr("its lease has lapsed") : QString()};
        words.removeAll(QString());
        return words.join(QStringLiteral(" · "));
    };

    if (m_participants.size() == 1) {
        addFact(areHolders ? tr("Holder") : tr("Waiter"),
                participant().owner.isEmpty() ? shortOwner({}) : shownName(participant().owner), TextStyle::Code);
        if (!describe(participant()).isEmpty())
            addFact({}, describe(participant()));
        return;
    }
    m_choice = named("holder", new QComboBox);
    m_choice->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_choice->setMinimumContentsLength(60);
    for (const auto& each : std::as_const(m_participants))
        m_choice->addItem((areHolders ? shortOwner(each.owner) : shownName(each.owner)) + "   " + describe(each));
    const auto offered = std::ranges::find(std::as_const(m_participants), picked, &inspect::Holder::field);
    m_choice->setCurrentIndex(offered == m_participants.cend() ? 0
                                                               : static_cast<int>(offered - m_participants.cbegin()));
    connect(m_choice, &QComboBox::currentIndexChanged, this, &ReleaseDialog::showLock);
    addField(areHolders ? tr("&Holder") : tr("&Waiter"), m_choice);
    addFact({}, tr("The others are left as they are."));
}

const inspect::Holder& ReleaseDialog::participant() const
{
    return m_participants[m_choice ? m_choice->currentIndex() : 0];
}

void ReleaseDialog::showLock()
{
    if (m_step != DialogStep::Asking)
        return;
    if (m_target == ReleaseTarget::Holder || m_target == ReleaseTarget::Waiter)
        m_release->choose(participant().owner, participant().mode);
    const auto& lock = m_release->lock();
    const auto state = tr("%1: %2").arg(inspect::labelOf(lock.verdict), evidenceOf(lock));
    m_state->setText(m_release->holdStatus() == HoldStatus::Unreachable ? staleMark().word : abridged(state));
    m_expiry->setText(describeTtl(lock.state(), lock.state().ttlAt(lock.state().readAt)));
    m_waiting->setText(describeWaiters(lock.state()));

    if (m_target == ReleaseTarget::Permit)
        m_expiry->setText(formatCount(lock.state().counter.value_or(0)));
    const auto tone = m_target == ReleaseTarget::WakeUp ? Tone::Accent : Tone::Warning;
    m_warning->say(m_release->isHolderAlive() ? Tone::Danger : tone, m_release->warnings().join(u'\n'));
    showHoldStatus();
}

void ReleaseDialog::showHoldStatus()
{
    const auto hold = m_release->holdStatus();
    const bool isOnOffer = hold == HoldStatus::Unchanged || hold == HoldStatus::Extended;
    const bool isAsking = m_step == DialogStep::Asking;
    const bool isSure = m_isALock->isHidden() || m_isALock->isChecked();
    // The answer is at most a timeout away, and must be seen.
    setWaiting(m_step == DialogStep::Releasing);
    confirmButton()->setEnabled(isAsking && isOnOffer && isSure && inspect::checkReason(m_reason->text()).has_value());
    m_reason->setReadOnly(!isAsking);
    if (m_choice)
        m_choice->setEnabled(isAsking);
    if (!isAsking)
        return;

    m_warning->setVisible(isOnOffer);
    if (m_error)
        m_holdStatus->say(Tone::Danger, m_error->message);
    else if (hold == HoldStatus::Unchanged || (isOnOffer && inspect::isBeingRenewed(m_release->lock())))
        m_holdStatus->clear();
    else
        m_holdStatus->say(Tone::Danger, m_release->remark());
}

void ReleaseDialog::accept()
{
    if (!confirmButton()->isEnabled())
        return;
    m_step = DialogStep::Releasing;
    m_error.reset();
    showHoldStatus();
    if (m_target == ReleaseTarget::Holder)
        Q_EMIT aboutToRelease(m_release->lock().state().name);
    m_release->confirm({.reason = m_reason->text(), .confirmsGuess = m_isALock->isChecked()});
}

void ReleaseDialog::finish(const std::optional<Error>& error)
{
    if (!error)
        return;
    m_step = DialogStep::Asking;
    m_error = error;
    showHoldStatus();
}

void ReleaseDialog::showAttempt(const inspect::AuditEntry& attempt)
{
    Q_EMIT attempted(attempt);
    if (attempt.outcome == inspect::ReleaseOutcome::Released) {
        ConfirmDialog::accept();
        return;
    }
    m_step = DialogStep::Refused;
    showHoldStatus();
    m_warning->clear();
    m_holdStatus->say(Tone::Danger, abridged(messageOf(attempt)));
    cancelButton()->setText(tr("Close"));
    cancelButton()->setFocus();
}

} // namespace lockscope::ui
