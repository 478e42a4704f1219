#include "ui/locks/LockDetails.h"

#include "lockscope/base/Escaping.h"
#include "lockscope/base/Units.h"
#include "ui/locks/TtlChart.h"
#include "ui/locks/Wording.h"
#include "ui/widgets/Controls.h"
#include "ui/widgets/ElidedLabel.h"
#include "ui/widgets/EmptyState.h"

#include <QAction>
#include <QClipboard>
#include <QFormLayout>
#include <QGuiApplication>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QStackedWidget>

namespace lockscope::ui {

namespace {

constexpr int holdersShown = 3;

QToolButton* makeCopyButton(const QString& name, const QByteArray& source)
{
    auto* button = makeIconButton("copy", name);
    QObject::connect(button, &QToolButton::clicked, button,
                     [&source] { QGuiApplication::clipboard()->setText(escaped(source)); });
    return button;
}

} // namespace

class HolderRow : public QWidget {
public:
    HolderRow()
        : m_client(new ElidedLabel(TextStyle::Code))
        , m_hold(new ElidedLabel(TextStyle::Caption, Tone::Muted))
        , m_copy(makeCopyButton(LockDetails::tr("Copy the owner"), m_owner))
    {
        auto* grid = makeLayout<QGridLayout>(this, 0, 0);
        grid->addWidget(m_client, 0, 0);
        grid->addWidget(m_hold, 1, 0);
        grid->addWidget(m_copy, 0, 1, 2, 1);
        grid->setColumnStretch(0, 1);
    }

    /// With nobody it keeps its height, so that the pane stays still while a busy lock changes hands.
    void setHolder(const inspect::Holder* holder)
    {
        m_owner = holder ? holder->owner : QByteArray();
        m_client->setText(holder ? escaped(holder->client()) : unknownValue);
        m_hold->setText(holder ? describeHold(*holder) : LockDetails::tr("No holder"));
        m_copy->setEnabled(holder != nullptr);
    }

private:
    QByteArray m_owner;
    QLabel* m_client;
    QLabel* m_hold;
    QToolButton* m_copy;
};

LockDetails::LockDetails(QAction* release)
    : m_screens(new QStackedWidget)
    , m_empty(named("detailsEmpty", new EmptyState))
    , m_name(named("lockName", new ElidedLabel(TextStyle::CodeHeading)))
    , m_verdict(named("verdict", new Badge))
    , m_kind(makeLabel({}, TextStyle::Caption, Tone::Muted))
    , m_evidence(named("evidence", makeParagraph()))
    , m_moreHolders(makeLabel({}, TextStyle::Caption, Tone::Muted))
    , m_facts(makeLayout<QFormLayout>(nullptr, 0, theme::gap / 2))
    , m_heldFor(new ElidedLabel(TextStyle::Body))
    , m_waiting(new ElidedLabel(TextStyle::Body))
    , m_nextInQueue(new ElidedLabel(TextStyle::Code))
    , m_token(new ElidedLabel(TextStyle::Body))
    , m_ttl(named("ttlChart", new ChartView(ChartView::TimeAxis::UpToNow)))
    , m_hash(named("rawHash", makeTextBox(tr("Raw hash"), 3)))
    , m_releaseHint(makeParagraph({}, Tone::Muted))
{
    setProperty("look", "card");
    setMinimumWidth(fontMetrics().horizontalAdvance(u'0') * 49);

    auto* heading = makeLayout<QHBoxLayout>();
    heading->addWidget(m_name, 1);
    heading->addWidget(makeCopyButton(tr("Copy the name"), m_shownName));

    auto* releaseButton = named("release", new QPushButton(tr("Release…")));
    setTone(releaseButton, Tone::Danger);
    releaseButton->setEnabled(release->isEnabled());
    connect(releaseButton, &QPushButton::clicked, release, &QAction::trigger);
    connect(release, &QAction::enabledChanged, releaseButton, &QWidget::setEnabled);
    m_releaseHint->setFont(theme::font(TextStyle::Caption));
    auto* footer = makeLayout<QHBoxLayout>();
    footer->addWidget(m_releaseHint, 1);
    footer->addWidget(releaseButton);

    auto* lock = new QWidget;
    auto* column = makeLayout<QVBoxLayout>(lock, theme::gap * 3 / 2);
    column->addLayout(heading);
    column->addWidget(scrollable(makeBody()), 1);
    column->addLayout(footer);

    m_screens->addWidget(m_empty);
    m_screens->addWidget(lock);
    makeLayout<QVBoxLayout>(this)->addWidget(m_screens);
}

QWidget* LockDetails::makeBody()
{
    auto* state = makeLayout<QHBoxLayout>();
    state->addWidget(m_verdict);
    state->addWidget(m_kind, 1);
    m_evidence->setAlignment(Qt::AlignTop);
    auto* evidence = makeLayout<QHBoxLayout>();
    evidence->addWidget(m_evidence);
    evidence->addStrut(2 * m_evidence->fontMetrics().lineSpacing());

    m_facts->setHorizontalSpacing(2 * theme::gap);
    for (const auto& [name, value] : {std::pair(tr("Held for"), m_heldFor),
                                      {tr("Waiting"), m_waiting},
                                      {tr("Next in the queue"), m_nextInQueue},
                                      {tr("Fencing token"), m_token}})
        m_facts->addRow(makeLabel(name, TextStyle::Body, Tone::Muted), value);

    auto* body = new QWidget;
    auto* column = makeLayout<QVBoxLayout>(body, 0, theme::gap * 3 / 4);
    column->addLayout(state);
    column->addLayout(evidence);
    column->addWidget(makeFrame("rule"));
    while (m_holders.size() < holdersShown)
        column->addWidget(m_holders.emplace_back(new HolderRow));
    column->addWidget(m_moreHolders);
    column->addLayout(m_facts);
    column->addWidget(makeFrame("rule"));
    column->addWidget(m_ttl, 1);
    column->addWidget(makeLabel(tr("Raw hash"), TextStyle::Strong));
    column->addWidget(m_hash);
    return body;
}

void LockDetails::showNothing()
{
    m_empty->explain("locked", tr("No lock selected"), tr("Select one to see who holds it, and its TTL over time."));
    m_screens->setCurrentWidget(m_empty);
}

void LockDetails::showLookUp(const QByteArray& name, const std::optional<Error>& problem)
{
    if (!problem)
        m_empty->explain("search", tr("Looking it up…"), shownName(name));
    else if (problem->code == ErrorCode::WrongType)
        m_empty->explain("blocked", tr("Not a lock"), abridged(problem->message));
    else
        m_empty->explain("error", tr("Cannot look it up"), abridged(problem->message));
    m_screens->setCurrentWidget(m_empty);
}

void LockDetails::showLock(const inspect::TrackedLock& lock, bool isStale)
{
    const auto& state = lock.state();
    m_screens->setCurrentIndex(1);
    m_shownName = state.name;
    m_name->setText(shownName(state.name));
    m_verdict->setMark(isStale ? staleMark() : markOf(lock.verdict));
    m_kind->setText(lock.verdict == inspect::Verdict::Free ? QString() : inspect::labelOf(state.kind));
    m_evidence->setText(isStale ? tr("Its server does not answer. This is how the lock was last seen, and it may have "
                                     "changed since.")
                                : evidenceSentence(lock));
    showHolders(state);
    showFacts(lock, isStale);

    auto [chart, owners] = ttlChartOf(lock.history, now());
    if (isStale) {
        chart.times << 0;
        chart.series.first().values << qQNaN();
    }
    m_ttl->setChart(std::move(chart), std::move(owners));
    // Setting the same text again would take away what the user has selected in it.
    if (const auto hash = hashText(state.rawHash()); hash != m_hash->toPlainText())
        m_hash->setPlainText(hash);
}

void LockDetails::showHolders(const inspect::LockState& lock)
{
    for (qsizetype index = 0; index < holdersShown; ++index) {
        const bool exists = index < lock.holders.size();
        m_holders[index]->setHolder(exists ? &lock.holders[index] : nullptr);
        m_holders[index]->setVisible(exists || index == 0);
    }
    m_moreHolders->setText(tr("And %1 more, in the raw hash").arg(formatCount(lock.holders.size() - holdersShown)));
    m_moreHolders->setVisible(lock.holders.size() > holdersShown);
}

void LockDetails::showFacts(const inspect::TrackedLock& lock, bool isStale)
{
    const auto& state = lock.state();
    const auto held = lock.history.heldFor();
    m_heldFor->setText(held ? tr("at least %1").arg(formatDuration(*held)) : unknownValue);
    m_waiting->setText(describeWaiters(state));
    setTone(m_waiting, state.hasWaiters() && !isStale ? Tone::Warning : Tone::Text);
    m_nextInQueue->setText(escaped(state.queue.value(0)));
    m_token->setText(QString::number(state.fencingToken.value_or(0)));
    m_facts->setRowVisible(m_nextInQueue, !state.queue.isEmpty());
    m_facts->setRowVisible(m_token, state.fencingToken.has_value());
}

void LockDetails::setReleaseHint(const QString& hint)
{
    m_releaseHint->setText(hint);
}

} // namespace lockscope::ui
