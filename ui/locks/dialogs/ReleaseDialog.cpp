#include "ui/locks/dialogs/ReleaseDialog.h"

#include "lockscope/base/text/Units.h"
#include "lockscope/inspect/release/ReleaseWarnings.h"
#include "ui/locks/Wording.h"
#include "ui/session/Session.h"
#include "ui/widgets/Controls.h"
#include "ui/widgets/ElidedLabel.h"
#include "ui/widgets/MessageBar.h"

#include <QCheckBox>
#include <QComboBox>
#include <QLineEdit>
#include <QPushButton>

namespace lockscope::ui {

using inspect::ReleaseTarget;
using Standing = inspect::ForcedRelease::Standing;

namespace {

struct Asking {
    QString question;
    QString action;
};

Asking askingFor(ReleaseTarget target)
{
    switch (target) {
    case ReleaseTarget::Holder:
        return {ReleaseDialog::tr("Force-release this lock?"), ReleaseDialog::tr("Release")};
    case ReleaseTarget::Waiter:
        return {ReleaseDialog::tr("Remove this waiter from the queue?"), ReleaseDialog::tr("Remove")};
    case ReleaseTarget::Sleepers:
        return {ReleaseDialog::tr("Wake this lock's waiters?"), ReleaseDialog::tr("Wake")};
    case ReleaseTarget::Permit:
        return {ReleaseDialog::tr("Give one permit back?"), ReleaseDialog::tr("Give back")};
    }
    Q_UNREACHABLE();
}

/// As many as the details list, and the one that was picked.
QList<inspect::Holder> partiesOf(const inspect::LockState& lock, ReleaseTarget target, const QByteArray& picked)
{
    if (target == ReleaseTarget::Permit)
        return {inspect::Holder()};
    auto all = lock.holders;
    if (target != ReleaseTarget::Holder) {
        all.clear();
        for (const auto& owner : lock.leftovers + lock.queue)
            all << inspect::Holder{.field = owner, .owner = owner};
    }
    auto offered = all.mid(0, mostParties);
    const auto found = std::ranges::find(std::as_const(all), picked, &inspect::Holder::field);
    if (found != all.cend() && found - all.cbegin() >= mostParties)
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
    : ConfirmDialog(askingFor(target).question, askingFor(target).action, parent)
    , m_target(target)
    , m_parties(partiesOf(lock->state(), target, picked))
    , m_reason(makeReasonField())
    , m_isALock(named("isALock", new QCheckBox(tr("&I know that this key is a lock, and that it will be deleted"))))
    , m_warning(named("warning", new MessageBar))
    , m_standing(named("standing", new MessageBar))
    , m_release(makeClosing<inspect::ForcedRelease>(session.background(), session.connection(),
                                                    planRelease(lock, target),
                                                    inspect::HistoryStore(session.historyFile())))
{
    addFact(tr("Server"), session.place(), TextStyle::Code);
    addFact(tr("Lock"), shownName(lock->state().name), TextStyle::Code);
    if (target == ReleaseTarget::Holder || target == ReleaseTarget::Waiter)
        addParties(picked, session.nicknames());
    m_state = named("state", addFact(tr("State"), {}));
    m_expiry = addFact(target == ReleaseTarget::Permit ? tr("Free permits") : tr("TTL"), {});
    m_waiting = addFact(tr("Waiting"), {});
    addField(tr("&Reason"), m_reason);
    addNote(m_warning);
    addNote(m_standing);
    addNote(m_isALock);
    m_isALock->setVisible(lock->state().isGuess);
    m_reason->setFocus();

    connect(m_reason, &QLineEdit::textChanged, this, &ReleaseDialog::showStanding);
    connect(m_isALock, &QCheckBox::toggled, this, &ReleaseDialog::showStanding);
    connect(m_release.get(), &inspect::ForcedRelease::changed, this, &ReleaseDialog::showLock);
    connect(m_release.get(), &inspect::ForcedRelease::attempted, this, &ReleaseDialog::showAttempt);
    connect(m_release.get(), &inspect::ForcedRelease::finished, this, &ReleaseDialog::finish);
    showLock();
}

void ReleaseDialog::addParties(const QByteArray& picked, const inspect::Nicknames& nicknames)
{
    const bool areHolders = m_target == ReleaseTarget::Holder;
    const auto describe = [&](const inspect::Holder& each) {
        QStringList words = {inspect::nicknameOf(each.client(), nicknames), areHolders ? describeHold(each) : QString(),
                             each.hasLapsed() ? tr("its lease has lapsed") : QString()};
        words.removeAll(QString());
        return words.join(QStringLiteral(" · "));
    };

    if (m_parties.size() == 1) {
        addFact(areHolders ? tr("Holder") : tr("Waiter"),
                party().owner.isEmpty() ? shortOwner({}) : shownName(party().owner), TextStyle::Code);
        if (!describe(party()).isEmpty())
            addFact({}, describe(party()));
        return;
    }
    m_choice = named("holder", new QComboBox);
    m_choice->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_choice->setMinimumContentsLength(60);
    for (const auto& each : std::as_const(m_parties))
        m_choice->addItem((areHolders ? shortOwner(each.owner) : shownName(each.owner)) + "   " + describe(each));
    const auto offered = std::ranges::find(std::as_const(m_parties), picked, &inspect::Holder::field);
    m_choice->setCurrentIndex(offered == m_parties.cend() ? 0 : static_cast<int>(offered - m_parties.cbegin()));
    connect(m_choice, &QComboBox::currentIndexChanged, this, &ReleaseDialog::showLock);
    addField(areHolders ? tr("&Holder") : tr("&Waiter"), m_choice);
    addFact({}, tr("The others are left as they are."));
}

const inspect::Holder& ReleaseDialog::party() const
{
    return m_parties[m_choice ? m_choice->currentIndex() : 0];
}

void ReleaseDialog::showLock()
{
    if (m_step != Step::Asking)
        return;
    if (m_target == ReleaseTarget::Holder || m_target == ReleaseTarget::Waiter)
        m_release->choose(party().owner, party().mode);
    const auto& lock = m_release->lock();
    const auto state = tr("%1: %2").arg(inspect::labelOf(lock.verdict), lock.evidence());
    m_state->setText(m_release->standing() == Standing::Unseen ? staleMark().word : abridged(state));
    m_expiry->setText(describeTtl(lock.state(), lock.state().ttlAt(lock.state().readAt)));
    m_waiting->setText(describeWaiters(lock.state()));

    if (m_target == ReleaseTarget::Permit)
        m_expiry->setText(formatCount(lock.state().counter.value_or(0)));
    const auto tone = m_target == ReleaseTarget::Sleepers ? Tone::Accent : Tone::Warning;
    m_warning->say(m_release->isHolderAlive() ? Tone::Danger : tone, m_release->warnings().join(u'\n'));
    showStanding();
}

void ReleaseDialog::showStanding()
{
    const auto hold = m_release->standing();
    const bool isOnOffer = hold == Standing::Unchanged || hold == Standing::Extended;
    const bool isAsking = m_step == Step::Asking;
    const bool isSure = m_isALock->isHidden() || m_isALock->isChecked();
    // The answer is at most a timeout away, and must be seen.
    setWaiting(m_step == Step::Releasing);
    confirmButton()->setEnabled(isAsking && isOnOffer && isSure && inspect::checkReason(m_reason->text()).has_value());
    m_reason->setReadOnly(!isAsking);
    if (m_choice)
        m_choice->setEnabled(isAsking);
    if (!isAsking)
        return;

    m_warning->setVisible(isOnOffer);
    if (m_error)
        m_standing->say(Tone::Danger, m_error->message);
    else if (hold == Standing::Unchanged || (isOnOffer && inspect::isBeingRenewed(m_release->lock())))
        m_standing->clear();
    else
        m_standing->say(Tone::Danger, m_release->remark());
}

void ReleaseDialog::accept()
{
    if (!confirmButton()->isEnabled())
        return;
    m_step = Step::Releasing;
    m_error.reset();
    showStanding();
    if (m_target == ReleaseTarget::Holder)
        Q_EMIT aboutToRelease(m_release->lock().state().name);
    m_release->confirm({.reason = m_reason->text(), .confirmsGuess = m_isALock->isChecked()});
}

void ReleaseDialog::finish(const std::optional<Error>& error)
{
    if (!error)
        return;
    m_step = Step::Asking;
    m_error = error;
    showStanding();
}

void ReleaseDialog::showAttempt(const inspect::AuditEntry& attempt)
{
    Q_EMIT attempted(attempt);
    if (attempt.outcome == inspect::ReleaseOutcome::Released) {
        ConfirmDialog::accept();
        return;
    }
    m_step = Step::Refused;
    showStanding();
    m_warning->clear();
    m_standing->say(Tone::Danger, abridged(attempt.shownMessage()));
    cancelButton()->setText(tr("Close"));
    cancelButton()->setFocus();
}

} // namespace lockscope::ui
