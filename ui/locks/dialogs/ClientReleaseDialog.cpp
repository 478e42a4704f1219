#include "ui/locks/dialogs/ClientReleaseDialog.h"

#include "lockscope/base/text/Units.h"
#include "ui/locks/dialogs/ReleaseDialog.h"
#include "ui/locks/text/Wording.h"
#include "ui/session/Session.h"
#include "ui/widgets/Controls.h"
#include "ui/widgets/ElidedLabel.h"
#include "ui/widgets/MessageBar.h"
#include "ui/widgets/TableView.h"

#include <QLineEdit>
#include <QPushButton>

namespace lockscope::ui {

/// The steps of a plan, and the outcomes of those that have been taken.
class StepModel : public CellModel {
public:
    enum StepColumn { State, Lock, Holder, Waiting, Outcome };

    explicit StepModel(QObject* parent)
        : CellModel({{Tr::tr("Verdict"), 17},
                     {Tr::tr("Lock"), 0, Heading::Look::Code},
                     {Tr::tr("Holder"), 13, Heading::Look::Code},
                     {Tr::tr("Waiting"), 7, Heading::Look::Figure},
                     {Tr::tr("Outcome"), 18}},
                    parent)
    {
    }

    [[nodiscard]] const inspect::ReleasePlan& plan() const { return m_plan; }
    [[nodiscard]] const QList<inspect::AuditEntry>& attempts() const { return m_attempts; }

    void setPlan(const inspect::ReleasePlan& plan)
    {
        beginResetModel();
        m_plan = plan;
        endResetModel();
    }

    void addAttempt(const inspect::AuditEntry& attempt)
    {
        const auto outcome = index(static_cast<int>(m_attempts.size()), Outcome);
        m_attempts << attempt;
        Q_EMIT dataChanged(outcome, outcome);
    }

    [[nodiscard]] int rowCount(const QModelIndex& parent = {}) const override
    {
        return parent.isValid() ? 0 : static_cast<int>(m_plan.steps.size());
    }

protected:
    [[nodiscard]] Cell cellAt(int row, int column) const override
    {
        const auto& step = m_plan.steps[row];
        switch (column) {
        case State:
            return verdictCell(*step.shown);
        case Lock:
            return nameCell(step.name);
        case Holder:
            return ownerCell(step.owner, {});
        case Waiting:
            return waitingCell(step.shown->state().waitingCount());
        default:
            return row < m_attempts.size() ? outcomeCell(m_attempts[row]) : Cell{unknownValue, Tone::Muted};
        }
    }

private:
    inspect::ReleasePlan m_plan;
    QList<inspect::AuditEntry> m_attempts;
};

ClientReleaseDialog::ClientReleaseDialog(Session& session, const QByteArray& client, QWidget* parent)
    : ConfirmDialog(tr("Force-release all of this client's locks?"), tr("Release"), parent)
    , m_session(session)
    , m_client(client)
    , m_steps(new StepModel(this))
    , m_table(named("previewTable", new TableView(*m_steps)))
    , m_reason(makeReasonField())
    , m_message(named("warning", new MessageBar))
{
    auto* cause = named("outcomeCause", makeParagraph());
    cause->hide();
    m_table->setAccessibleName(tr("The locks to release"));
    m_table->setFixedSize(theme::widthOfDigits(92), 25 * theme::gap);

    addFact(tr("Server"), session.place(), TextStyle::Code);
    addFact(tr("Client"), shownName(client), TextStyle::Code);
    if (const auto nickname = session.clientNames().of(client); !nickname.isEmpty())
        addFact({}, nickname);
    addField(tr("&Reason"), m_reason);
    addNote(m_table);
    addNote(cause);
    addNote(m_message);
    m_reason->setFocus();

    connect(m_reason, &QLineEdit::textChanged, this, &ClientReleaseDialog::enableConfirmation);
    connect(m_table->selectionModel(), &QItemSelectionModel::currentRowChanged, this,
            [this, cause](const QModelIndex& index) {
                showIfAny(cause, abridged(messageOf(m_steps->attempts().value(index.row()))));
            });
    enableConfirmation();
    makePlan();
}

ClientReleaseDialog::~ClientReleaseDialog() = default;

void ClientReleaseDialog::makePlan()
{
    m_session.background().run(
        this, [snapshot = m_session.snapshot(), client = m_client] { return planClientRelease(*snapshot, client); },
        [this](const inspect::ReleasePlan& plan) { showPlan(plan); });
}

void ClientReleaseDialog::showPlan(const inspect::ReleasePlan& plan)
{
    m_steps->setPlan(plan);
    if (plan.incompleteScan) {
        m_message->say(Tone::Warning, tr("It may hold more than these, so they cannot be released together yet. %1")
                                          .arg(plan.incompleteScan->message));
        QTimer::singleShot(1s, this, &ClientReleaseDialog::makePlan);
        return;
    }
    m_release = makeClosing<inspect::ForcedRelease>(m_session.background(), m_session.connection(), plan,
                                                    inspect::HistoryStore(m_session.historyFile()));
    connect(m_release.get(), &inspect::ForcedRelease::changed, this, &ClientReleaseDialog::showWarnings);
    connect(m_release.get(), &inspect::ForcedRelease::finished, this, &ClientReleaseDialog::finish);
    connect(m_release.get(), &inspect::ForcedRelease::attempted, this, [this](const inspect::AuditEntry& attempt) {
        m_steps->addAttempt(attempt);
        m_message->say(Tone::Accent,
                       tr("Releasing: %1 of %2 tried.")
                           .arg(formatCount(m_steps->attempts().size()), formatCount(m_steps->rowCount())));
        if (mayHaveChanged(attempt.outcome))
            m_session.noteRelease();
    });
    confirmButton()->setText(plan.steps.size() == 1 ? tr("Release 1 lock")
                                                    : tr("Release %1 locks").arg(formatCount(plan.steps.size())));
    showWarnings();
    enableConfirmation();
}

void ClientReleaseDialog::showWarnings()
{
    if (m_isConfirmed)
        return;
    const auto warnings = m_release->warnings() << tr("Each is released only if it is still held as shown here.");
    m_message->say(m_release->isHolderAlive() ? Tone::Danger : Tone::Warning, warnings.join(u'\n'));
}

void ClientReleaseDialog::enableConfirmation()
{
    confirmButton()->setEnabled(m_release && !m_isConfirmed && m_steps->rowCount() > 0
                                && inspect::checkReason(m_reason->text()).has_value());
}

void ClientReleaseDialog::accept()
{
    if (!confirmButton()->isEnabled())
        return;
    for (const auto& step : m_steps->plan().steps)
        Q_EMIT aboutToRelease(step.name);

    m_isConfirmed = m_isReleasing = true;
    m_reason->setReadOnly(true);
    cancelButton()->setText(tr("Stop"));
    cancelButton()->setFocus();
    confirmButton()->hide();
    enableConfirmation();
    m_release->confirm({.reason = m_reason->text()});
}

void ClientReleaseDialog::reject()
{
    if (m_isReleasing)
        m_release->stop();
    else
        ConfirmDialog::reject();
}

void ClientReleaseDialog::finish(const std::optional<Error>& error)
{
    m_isReleasing = false;
    const auto released =
        std::ranges::count(m_steps->attempts(), inspect::ReleaseOutcome::Released, &inspect::AuditEntry::outcome);
    const auto tally = tr("Released %1 of %2.").arg(formatCount(released), formatCount(m_steps->rowCount()));
    if (error)
        m_message->say(Tone::Danger, tally + u'\n' + error->message);
    else if (released < m_steps->rowCount())
        m_message->say(Tone::Warning, tally + u' ' + tr("Select a lock to see its outcome."));
    else
        m_message->say(Tone::Good, tally);
    cancelButton()->setText(tr("Close"));

    const auto refused = std::ranges::find_if(m_steps->attempts(), [](const inspect::AuditEntry& attempt) {
        return attempt.outcome != inspect::ReleaseOutcome::Released;
    });
    m_table->setCurrentIndex({});
    if (refused != m_steps->attempts().end())
        m_table->selectRow(static_cast<int>(refused - m_steps->attempts().begin()));
}

} // namespace lockscope::ui
