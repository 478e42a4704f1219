#include "ui/locks/ReleaseDialog.h"

#include "lockscope/base/Escaping.h"
#include "ui/locks/Wording.h"
#include "ui/session/Session.h"
#include "ui/widgets/Controls.h"
#include "ui/widgets/MessageBar.h"

#include <QComboBox>
#include <QLineEdit>
#include <QPushButton>

namespace lockscope::ui {

using Standing = inspect::ReleaseWatch::Standing;

ReleaseDialog::ReleaseDialog(const Session& session, const inspect::TrackedLock& lock, QWidget* parent)
    : ConfirmDialog(tr("Force-release this lock?"), tr("Release"), parent)
    , m_holders(lock.state().holders)
    , m_reason(named("reason", new QLineEdit))
    , m_warning(named("warning", new MessageBar))
    , m_standing(named("standing", new MessageBar))
    , m_watch(session.connection().server, lock)
{
    addFact(tr("Server"), session.place(), TextStyle::Code);
    addFact(tr("Lock"), shownName(lock.state().name), TextStyle::Code);
    addHolders();
    m_state = named("state", addFact(tr("State"), {}));
    m_expiry = addFact(tr("TTL"), {});
    m_waiting = addFact(tr("Waiting"), {});
    addField(tr("&Reason"), m_reason);
    addNote(m_warning);
    addNote(m_standing);

    m_reason->setPlaceholderText(tr("Required. It goes to the audit log."));
    m_reason->setMaxLength(inspect::ReleaseRequest::longestReason);
    m_reason->setFocus();

    connect(m_reason, &QLineEdit::textChanged, this, &ReleaseDialog::showStanding);
    connect(&m_watch, &inspect::ReleaseWatch::changed, this, &ReleaseDialog::showLock);
    connect(&m_watch, &inspect::ReleaseWatch::finished, this, &ReleaseDialog::finish);
    showLock();
}

ReleaseDialog::~ReleaseDialog()
{
    m_watch.disconnect(this);
}

void ReleaseDialog::addHolders()
{
    if (m_holders.size() == 1) {
        addFact(tr("Holder"), escaped(holder().owner), TextStyle::Code);
        addFact({}, describeHold(holder()));
        return;
    }
    m_holderChoice = named("holder", new QComboBox);
    for (const auto& each : std::as_const(m_holders))
        m_holderChoice->addItem(escaped(each.client()) + QStringLiteral(" · ") + describeHold(each));
    connect(m_holderChoice, &QComboBox::currentIndexChanged, this, &ReleaseDialog::showStanding);
    addField(tr("&Holder"), m_holderChoice);
}

const inspect::Holder& ReleaseDialog::holder() const
{
    return m_holders[m_holderChoice ? m_holderChoice->currentIndex() : 0];
}

void ReleaseDialog::showLock()
{
    if (m_step != Step::Asking)
        return;
    const auto& lock = m_watch.lock();
    const bool isUnseen = m_watch.standing(holder().owner) == Standing::Unseen;
    m_state->setText(isUnseen ? staleMark().word : tr("%1: %2").arg(inspect::labelOf(lock.verdict), lock.evidence()));
    m_expiry->setText(describeTtl(lock.state(), lock.state().ttlAt(lock.state().readAt)));
    m_waiting->setText(describeWaiters(lock.state()));

    if (lock.history.renewals() > 0 && lock.verdict != inspect::Verdict::Abandoned) {
        m_warning->say(
            Tone::Danger,
            tr("It is being renewed, so its holder's process is alive. A release does not stop that process, "
               "which may go on working while another takes the lock."));
    } else {
        m_warning->say(Tone::Warning,
                       tr("No renewals are being seen, but that does not prove that the holder has ended. A release "
                          "does not stop it, and lets the next waiter in at once."));
    }
    showStanding();
}

void ReleaseDialog::showStanding()
{
    const auto standing = m_watch.standing(holder().owner);
    const bool isOnOffer = standing == Standing::Unchanged || standing == Standing::Extended;
    const bool isAsking = m_step == Step::Asking;
    confirmButton()->setEnabled(isAsking && isOnOffer && inspect::checkReason(m_reason->text()).has_value());
    cancelButton()->setEnabled(m_step != Step::Releasing);
    m_reason->setReadOnly(!isAsking);
    if (m_holderChoice)
        m_holderChoice->setEnabled(isAsking);
    if (!isAsking)
        return;

    m_warning->setVisible(standing == Standing::Unchanged);
    if (m_error)
        m_standing->say(Tone::Danger, m_error->message);
    else if (standing == Standing::Unchanged)
        m_standing->clear();
    else
        m_standing->say(Tone::Danger, m_watch.remark(holder().owner));
}

void ReleaseDialog::accept()
{
    if (!confirmButton()->isEnabled())
        return;
    m_step = Step::Releasing;
    m_error.reset();
    showStanding();
    Q_EMIT aboutToRelease(m_watch.lock().state().name);
    m_watch.release(holder().owner, holder().mode, m_reason->text());
}

void ReleaseDialog::reject()
{
    // The answer is at most a timeout away, and must be seen.
    if (m_step != Step::Releasing)
        ConfirmDialog::reject();
}

void ReleaseDialog::finish(const Result<inspect::AuditEntry>& attempt)
{
    if (!attempt) {
        m_step = Step::Asking;
        m_error = attempt.error();
        showStanding();
        return;
    }

    Q_EMIT attempted(*attempt);
    if (attempt->outcome == inspect::ReleaseOutcome::Released) {
        ConfirmDialog::accept();
        return;
    }
    m_step = Step::Refused;
    showStanding();
    m_warning->clear();
    m_standing->say(Tone::Danger, attempt->message);
    cancelButton()->setText(tr("Close"));
    cancelButton()->setFocus();
}

} // namespace lockscope::ui
