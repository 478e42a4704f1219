#include "ui/locks/details/LockDetails.h"

#include "lockscope/base/text/Units.h"
#include "ui/locks/details/LockView.h"
#include "ui/locks/text/Wording.h"
#include "ui/widgets/Controls.h"
#include "ui/widgets/ElidedLabel.h"
#include "ui/widgets/EmptyState.h"

#include <QAction>
#include <QFormLayout>
#include <QStackedWidget>

namespace lockscope::ui {

LockDetails::LockDetails(const LockActions& actions)
    : m_treatAsLocks(actions.treatAsLocks)
    , m_screens(new QStackedWidget)
    , m_empty(named("detailsEmpty", new EmptyState))
    , m_name(named("lockName", new ElidedLabel(TextStyle::CodeHeading)))
    , m_lock(new LockView(actions))
    , m_group(named("groupView", new GroupView))
    , m_hint(named("releaseHint", makeParagraph({}, Tone::Muted)))
    , m_lockArea(scrollable(m_lock))
    , m_groupArea(scrollable(m_group))
    , m_copyNote(makeActionButton(actions.copyNote))
    , m_copyName(makeActionButton(actions.copyName))
    , m_nameClient(makeActionButton(actions.nameClient))
    , m_release(makePushButton("release", actions.release, Tone::Danger))
    , m_wake(makePushButton("wake", actions.wakeWaiters, Tone::Accent))
    , m_returnPermit(makePushButton("givePermitBack", actions.returnPermit, Tone::Danger))
    , m_releaseClient(makePushButton("releaseAll", actions.releaseClient, Tone::Danger))
{
    setProperty("look", "card");
    theme::keepScaled(this, [this] { setMinimumWidth(theme::widthOfDigits(theme::isPresenting() ? 40 : 51)); });
    setTextStyle(m_hint, TextStyle::Caption);

    auto* heading = makeLayout<QHBoxLayout>(nullptr, 0, 0);
    heading->addWidget(m_name, 1);
    for (auto* button : {m_copyNote, m_nameClient, m_copyName})
        heading->addWidget(button);
    auto* footer = makeLayout<QHBoxLayout>();
    footer->addWidget(m_hint, 1);
    for (auto* button : {m_release, m_wake, m_returnPermit, m_releaseClient})
        footer->addWidget(button);

    auto* subject = new QWidget;
    auto* column = makeLayout<QVBoxLayout>(subject, theme::gap * 3 / 2, theme::gap * 3 / 4);
    column->addLayout(heading);
    column->addWidget(m_lockArea, 1);
    column->addWidget(m_groupArea, 1);
    column->addLayout(footer);

    m_screens->addWidget(m_empty);
    m_screens->addWidget(subject);
    makeLayout<QVBoxLayout>(this)->addWidget(m_screens);
    showOnly({});
    showNothing();
}

void LockDetails::showNothing()
{
    m_empty->explain("locked", tr("No lock selected"), tr("Select one to see who holds it, and its TTL over time."));
    m_screens->setCurrentWidget(m_empty);
}

void LockDetails::showAbsent(const QByteArray& name, bool isKnown)
{
    m_empty->explain(isKnown ? "unlocked" : "question",
                     isKnown ? tr("Not held at this moment") : tr("Not known at this moment"), shownName(name));
    m_screens->setCurrentWidget(m_empty);
}

void LockDetails::showLookUp(const QByteArray& name, const std::optional<Error>& problem)
{
    if (!problem) {
        m_empty->explain("search", tr("Looking it up…"), shownName(name));
    } else if (problem->code == ErrorCode::WrongType) {
        m_empty->explain("blocked", tr("Not a lock"), abridged(problem->message),
                         {tr("Treat such keys as locks…"), [this] { m_treatAsLocks->trigger(); }});
    } else {
        m_empty->explain("error", tr("Cannot look it up"), abridged(problem->message));
    }
    m_screens->setCurrentWidget(m_empty);
}

void LockDetails::showLock(const inspect::TrackedLock& lock, bool isStale, const inspect::Snapshot& snapshot,
                           const inspect::ClientNames& clientNames)
{
    m_name->setText(shownName(lock.state().name));
    m_lock->showLock(lock, isStale, snapshot, clientNames);
    QWidgetList parts{m_lockArea, m_copyNote, m_copyName};
    if (snapshot.past)
        return showOnly(parts);
    if (isStranded(lock))
        parts << m_wake;
    else if (lock.state().kind != inspect::LockType::Latch)
        parts << (lock.state().kind == inspect::LockType::Semaphore ? m_returnPermit : m_release);
    showOnly(parts);
}

void LockDetails::showGroup(const inspect::LockGroup& group, const QString& title, bool isStale, bool isPast)
{
    m_name->setText(title);
    m_group->showGroup(group, isStale);
    if (group.by == inspect::GroupBy::Client && !group.key.isEmpty() && !isPast)
        showOnly({m_groupArea, m_nameClient, m_releaseClient});
    else
        showOnly({m_groupArea});
}

void LockDetails::showOnly(const QWidgetList& parts)
{
    for (auto* part : {m_lockArea, m_groupArea, m_copyNote, m_copyName, m_nameClient, m_release, m_wake, m_returnPermit,
                       m_releaseClient})
        part->setVisible(parts.contains(part));
    m_screens->setCurrentIndex(1);
}

void LockDetails::setHint(const QString& hint)
{
    m_hint->setText(hint);
}

GroupView::GroupView()
    : m_verdict(new Badge)
    , m_kind(new ElidedLabel(TextStyle::Caption, Tone::Muted))
    , m_summary(makeParagraph())
    , m_waiting(new ElidedLabel(TextStyle::Body))
    , m_blockedFor(new ElidedLabel(TextStyle::Body))
    , m_worstName(new ElidedLabel(TextStyle::Code))
    , m_evidence(makeParagraph())
    , m_cause(makeParagraph({}, Tone::Muted))
{
    setTextStyle(m_cause, TextStyle::Caption);
    auto* state = makeLayout<QHBoxLayout>();
    state->addWidget(m_verdict);
    state->addWidget(m_kind, 1);

    auto* facts = makeLayout<QFormLayout>(nullptr, 0, theme::gap / 2);
    facts->setHorizontalSpacing(2 * theme::gap);
    for (const auto& [name, value] :
         {std::pair(tr("Locks"), m_summary), {tr("Waiting"), m_waiting}, {tr("Blocked for"), m_blockedFor}})
        facts->addRow(makeLabel(name, TextStyle::Body, Tone::Muted), value);

    auto* column = makeLayout<QVBoxLayout>(this, 0, theme::gap * 3 / 4);
    column->addLayout(state);
    column->addLayout(facts);
    for (auto* part : QWidgetList{makeFrame("rule"), makeLabel(tr("Its most urgent lock"), TextStyle::Strong),
                                  m_worstName, m_evidence, m_cause})
        column->addWidget(part);
    column->addStretch();
}

void GroupView::showGroup(const inspect::LockGroup& group, bool isStale)
{
    m_verdict->setMark(isStale ? staleMark() : markOf(group.verdict, group.health));
    m_kind->setText(group.by == inspect::GroupBy::Client ? tr("Client %1").arg(shownName(group.key))
                                                         : tr("Name pattern"));
    m_kind->setVisible(!group.key.isEmpty());
    m_summary->setText(summaryOf(group.counts));
    m_waiting->setText(group.waiting > 0 ? formatCount(group.waiting) : tr("None seen"));
    setTone(m_waiting, group.waiting > 0 && !isStale ? Tone::Warning : Tone::Text);
    m_blockedFor->setText(describeLowerBound(group.blockedFor));

    const auto found = std::ranges::find(group.locks, group.verdict, &inspect::TrackedLock::verdict);
    const auto& worst = found == group.locks.end() ? *group.locks.front() : **found;
    m_worstName->setText(shownName(worst.state().name));
    m_evidence->setText(abridged(evidenceSentence(worst)));
    m_cause->setText(usualCauseOf(worst));
}

} // namespace lockscope::ui
