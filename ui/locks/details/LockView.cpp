#include "ui/locks/details/LockView.h"

#include "lockscope/base/text/Escaping.h"
#include "lockscope/base/text/Units.h"
#include "lockscope/inspect/model/Framing.h"
#include "ui/locks/details/ParticipantTable.h"
#include "ui/locks/text/Wording.h"
#include "ui/plots/DeadlockView.h"
#include "ui/widgets/Controls.h"
#include "ui/widgets/ElidedLabel.h"
#include "ui/widgets/MessageBar.h"

#include <QAction>
#include <QFormLayout>
#include <QPlainTextEdit>

#include <span>

namespace lockscope::ui {

LockView::LockView(const LockActions& actions)
    : m_verdict(named("verdict", new Badge))
    , m_kind(named("kind", new ElidedLabel(TextStyle::Caption, Tone::Muted)))
    , m_evidence(named("evidence", makeParagraph()))
    , m_cause(named("cause", makeParagraph({}, Tone::Muted)))
    , m_nextStep(named("nextStep", new MessageBar))
    , m_deadlock(named("deadlock", new DeadlockView))
    , m_guess(named("guess", new MessageBar))
    , m_treatAsLocks(actions.treatAsLocks)
    , m_client(new ElidedLabel(TextStyle::Code))
    , m_hold(new ElidedLabel(TextStyle::Caption, Tone::Muted))
    , m_soleHolder(named("soleHolder", makeSoleHolder(actions)))
    , m_holders(ParticipantTable::forHolders())
    , m_queue(ParticipantTable::forQueue())
    , m_facts(makeLayout<QFormLayout>(nullptr, 0, theme::gap / 4))
    , m_heldFor(new ElidedLabel(TextStyle::Body))
    , m_waiting(named("waiting", new ElidedLabel(TextStyle::Body)))
    , m_token(named("fencingToken", new ElidedLabel(TextStyle::Body)))
    , m_freePermits(new ElidedLabel(TextStyle::Body))
    , m_storedName(named("storedName", new ElidedLabel(TextStyle::Code)))
    , m_ttl(named("ttlChart", new ChartView(ChartView::TimeAxis::UpToNow)))
    , m_timeline(ParticipantTable::forTimeline())
    , m_contentsTitle(makeLabel({}, TextStyle::Strong))
    , m_contents(named("rawHash", makeTextBox(tr("What the key holds"), 3)))
{
    auto* state = makeLayout<QHBoxLayout>();
    state->addWidget(m_verdict);
    state->addWidget(m_kind, 1);
    setTextStyle(m_cause, TextStyle::Caption);
    theme::keepScaled(this, [this] { m_ttl->setMinimumHeight(9 * theme::lineHeight()); });
    m_deadlock->hide();
    m_holders->addButton(makeActionButton(actions.findHost));
    m_holders->addButton(makeActionButton(actions.showStack));
    m_holders->addButton(makeActionButton(actions.nameClient));
    m_holders->addButton(makeActionButton(actions.copyOwner));
    m_queue->addButton(makePushButton("removeWaiter", actions.removeWaiter));

    m_facts->setHorizontalSpacing(2 * theme::gap);
    for (const auto& [name, value] : {std::pair(tr("Held for"), m_heldFor),
                                      {tr("Waiting"), m_waiting},
                                      {tr("Fencing token"), m_token},
                                      {tr("Free permits"), m_freePermits},
                                      {tr("Stored name"), m_storedName}})
        m_facts->addRow(makeLabel(name, TextStyle::Body, Tone::Muted), value);

    auto* column = makeLayout<QVBoxLayout>(this, 0, theme::gap * 3 / 4);
    column->addLayout(state);
    for (auto* part :
         QWidgetList{m_guess, m_evidence, m_nextStep, m_deadlock, makeFrame("rule"), m_soleHolder, m_holders})
        column->addWidget(part);
    column->addLayout(m_facts);
    column->addWidget(m_queue);
    column->addSpacing(theme::gap / 2);
    column->addWidget(m_ttl, 1);
    for (auto* part : QWidgetList{m_cause, m_timeline, m_contentsTitle, m_contents})
        column->addWidget(part);
    column->addStretch();

    connect(m_holders, &ParticipantTable::choiceChanged, this, &LockView::choiceChanged);
    connect(m_queue, &ParticipantTable::choiceChanged, this, &LockView::choiceChanged);
}

QWidget* LockView::makeSoleHolder(const LockActions& actions)
{
    auto* holder = new QWidget;
    auto* grid = makeLayout<QGridLayout>(holder, 0, 0);
    auto* findHost = makeTextButton("link");
    findHost->setDefaultAction(actions.findHost);
    findHost->setToolButtonStyle(Qt::ToolButtonTextOnly);
    setTextStyle(findHost, TextStyle::Caption);
    grid->addWidget(m_client, 0, 0);
    grid->addWidget(m_hold, 1, 0);
    for (int column = 1; auto* action : {actions.showStack, actions.nameClient, actions.copyOwner})
        grid->addWidget(makeActionButton(action), 0, column++);
    grid->addWidget(findHost, 1, 1, 1, 3, Qt::AlignRight);
    grid->setColumnStretch(0, 1);
    return holder;
}

void LockView::showLock(const inspect::TrackedLock& lock, bool isStale, const inspect::Snapshot& snapshot,
                        const inspect::ClientNames& clientNames)
{
    const auto& state = lock.state();
    if (std::exchange(m_name, state.name) != state.name) {
        for (auto* table : {m_holders, m_queue, m_timeline})
            table->clear();
    }
    showVerdict(lock, isStale);
    const bool wasHeld = lock.history.lastHeldAt().has_value();
    showParticipants(state, wasHeld, clientNames);
    showFacts(lock, isStale);
    m_ttl->setEndLabel(snapshot.past ? timeCell(snapshot.past->timeMs, u"HH:mm").text : QString());
    showChart(lock, isStale, snapshot.moment(), clientNames);
    if (const auto step = isStale || snapshot.past ? QString() : nextStepFor(lock); step.isEmpty())
        m_nextStep->clear();
    else
        m_nextStep->say(Tone::Accent, tr("Next: %1").arg(step));
    if (const auto spans = inspect::timelineOf(state.name, snapshot.events);
        spans.size() > 1 || (spans.size() == 1 && spans.first().ending)) {
        m_timeline->showTimeline(spans, clientNames);
        m_timeline->show();
    }

    const bool isString = state.kind == inspect::LockType::String && state.isHeld();
    const auto listed = state.holders.mid(0, mostParticipants);
    const auto contents = isString ? abridged(escaped(state.holders.first().field))
                                   : hashText(state.rawHashOf(listed), state.holders.size() - listed.size());
    m_contentsTitle->setText(isString ? tr("Raw value") : tr("Raw contents"));
    m_contentsTitle->setVisible(wasHeld);
    m_contents->setVisible(wasHeld);
    showText(m_contents, contents);
}

void LockView::showVerdict(const inspect::TrackedLock& lock, bool isStale)
{
    const auto& state = lock.state();
    m_verdict->setMark(isStale ? staleMark() : markOf(lock));
    m_kind->setText(lock.verdict == inspect::Verdict::Free ? QString() : formatLabelOf(state));
    m_evidence->setText(isStale ? tr("Its server does not answer. This is how the lock was last seen, and it may have "
                                     "changed since.")
                                : abridged(evidenceSentence(lock)));
    showIfAny(m_cause, isStale ? QString() : usualCauseOf(lock));
    if (state.isGuess) {
        m_guess->say(Tone::Warning, tr("A guess: only its name and shape suggest a lock."),
                     {tr("Decide…"), [this] { m_treatAsLocks->trigger(); }});
    } else {
        m_guess->clear();
    }
}

/// What has been shown for a lock stays, so that the pane keeps still while a busy lock changes hands.
void LockView::showDeadlock(const report::DeadlockText* deadlock)
{
    m_deadlock->setVisible(deadlock != nullptr);
    m_evidence->setVisible(deadlock == nullptr);
    if (deadlock != nullptr)
        m_deadlock->setDeadlock(*deadlock);
}

void LockView::showParticipants(const inspect::LockState& lock, bool wasHeld, const inspect::ClientNames& clientNames)
{
    const auto* holder = lock.isHeld() ? &lock.holders.first() : nullptr;
    if (lock.holders.size() > 1 || (holder && holder->lease))
        m_holders->show();
    if (!lock.queue.isEmpty() || !lock.leftovers.isEmpty() || !lock.unqueued.isEmpty())
        m_queue->show();
    m_holders->showHolders(lock, clientNames);
    m_queue->showQueue(lock, clientNames);

    m_soleHolder->setVisible(m_holders->isHidden() && wasHeld);
    if (!holder) {
        m_client->setText(unknownValue);
        m_hold->setText(tr("No holder"));
        return;
    }
    const auto nickname = clientNames.nicknames().value(holder->client());
    m_client->setText(holder->thread().isEmpty() ? shortOwner(holder->owner) : shownName(holder->client()));
    if (const auto host = clientNames.hosts().value(holder->client()).label();
        !host.isEmpty() && !holder->thread().isEmpty())
        m_client->setText(tr("%1 · %2").arg(host, QString::fromLatin1(holder->client().left(8))));
    m_hold->setText(nickname.isEmpty() ? describeHold(*holder) : tr("%1 · %2").arg(nickname, describeHold(*holder)));
}

void LockView::showFacts(const inspect::TrackedLock& lock, bool isStale)
{
    const auto& state = lock.state();
    const auto blocked = lock.history.blockedFor();
    m_heldFor->setText(describeLowerBound(lock.history.heldFor()));
    m_waiting->setText(blocked >= 1s ? tr("%1, for at least %2").arg(describeWaiters(state), formatDuration(*blocked))
                                     : describeWaiters(state));
    if (blocked >= 1s && !state.hasWaiters())
        m_waiting->setText(tr("Nobody just now; blocked others for at least %1").arg(formatDuration(*blocked)));
    setTone(m_waiting, lock.history.blocking().goesOn() && !isStale ? Tone::Warning : Tone::Text);
    m_token->setText(QString::number(state.fencingToken.value_or(0)));
    m_freePermits->setText(formatCount(state.freePermits().value_or(0)));
    m_storedName->setText(escaped(state.name.left(1000)));
    m_facts->setRowVisible(m_heldFor, lock.history.lastHeldAt().has_value());
    m_facts->setRowVisible(m_token, state.fencingToken.has_value());
    m_facts->setRowVisible(m_freePermits, state.freePermits().has_value());
    m_facts->setRowVisible(m_storedName, inspect::hasJavaFraming(state.name));
}

void LockView::showChart(const inspect::TrackedLock& lock, bool isStale, TimePoint moment,
                         const inspect::ClientNames& clientNames)
{
    auto [chart, owners] = ttlChartOf(lock.history, moment, clientNames);
    if (isStale) {
        chart.times << 0;
        for (auto& series : chart.series)
            series.values << qQNaN();
    }
    const auto hasPoint = [](const inspect::TtlSample& sample) { return sample.ttl || sample.waiting > 0; };
    m_ttl->setVisible(lock.state().ttl || std::ranges::any_of(lock.history.samples(), hasPoint));
    m_ttl->setChart(std::move(chart), std::move(owners));
}

QByteArray LockView::chosenHolder() const
{
    return m_holders->chosenKey();
}

QByteArray LockView::chosenWaiter() const
{
    return m_queue->chosenKey();
}

TtlChart ttlChartOf(const inspect::LockHistory& history, TimePoint moment, const inspect::ClientNames& clientNames)
{
    const Duration span = history.lease() > 20s ? 60s : 20s;
    TtlChart result{
        .chart = {.id = "ttl",
                  .title = Tr::tr("Over time"),
                  .left = {.unit = report::AxisUnit::Seconds},
                  .right = report::Axis{.unit = report::AxisUnit::Number},
                  .timeSpan = toSeconds(span),
                  .series = {{.name = Tr::tr("TTL")},
                             {.name = Tr::tr("Waiting"), .style = report::LineStyle::Dashed, .onRightAxis = true}}}};
    const auto addPoint = [&chart = result.chart](double time, double ttl, std::optional<int> waiting) {
        chart.times << time;
        chart.series.first().values << ttl;
        chart.series.last().values << (waiting ? *waiting : qQNaN());
    };

    const auto& samples = history.samples();
    // Over the whole history, so that an owner keeps its colour as the plot moves on.
    QHash<QByteArray, int> colors;
    for (const auto& sample : samples) {
        if (!sample.owner.isEmpty() && !colors.contains(sample.owner))
            colors.insert(sample.owner, static_cast<int>(colors.size()));
    }

    // From the last sample before the left edge, so that the line reaches it.
    const auto inView = std::ranges::lower_bound(samples, moment - span, {}, &inspect::TtlSample::at);
    const inspect::TtlSample* previous = nullptr;
    for (const auto& sample : std::span(inView - (inView == samples.begin() ? 0 : 1), samples.end())) {
        const auto time = toSeconds(sample.at - moment);
        if (sample.afterGap)
            addPoint(time, qQNaN(), {});
        const auto ttl = sample.ttl ? toSeconds(inspect::toDuration(*sample.ttl)) : qQNaN();
        addPoint(time, ttl, sample.waiting);

        const bool isJoined = previous != nullptr && !sample.afterGap && !previous->owner.isEmpty();
        if (isJoined)
            result.owners.last().to = time;
        if (!sample.owner.isEmpty() && (!isJoined || sample.owner != previous->owner))
            result.owners << ChartView::Band{shortOwner(sample.owner, clientNames), time, time, colors[sample.owner]};
        previous = &sample;
    }
    return result;
}

} // namespace lockscope::ui
