#pragma once

#include "lockscope/inspect/verdicts/LockHistory.h"
#include "lockscope/report/trace/TraceText.h"
#include "ui/locks/menus/LockCommands.h"
#include "ui/plots/ChartView.h"

#include <QWidget>

class QFormLayout;
class QLabel;
class QPlainTextEdit;

namespace lockscope::ui {

class Badge;
class DeadlockView;
class ParticipantTable;

/// A lock's TTL up to a moment, where renewals show as a sawtooth, its waiters, and who was seen to hold it.
struct TtlChart {
    report::Chart chart;
    QList<ChartView::Band> owners;
};

[[nodiscard]] TtlChart ttlChartOf(const inspect::LockHistory& history, TimePoint moment,
                                  const inspect::ClientNames& clientNames = {});

/// All that is known of one lock.
class LockView : public QWidget {
    Q_OBJECT

public:
    explicit LockView(const LockActions& actions);

    /// The snapshot gives the events and the moment.
    void showLock(const inspect::TrackedLock& lock, bool isStale, const inspect::Snapshot& snapshot,
                  const inspect::ClientNames& clientNames);
    /// Null for none.
    void showDeadlock(const report::DeadlockText* deadlock);
    /// Empty unless the user has picked one of several.
    [[nodiscard]] QByteArray chosenHolder() const;
    [[nodiscard]] QByteArray chosenWaiter() const;

Q_SIGNALS:
    void choiceChanged();

private:
    QWidget* makeSoleHolder(const LockActions& actions);
    void showVerdict(const inspect::TrackedLock& lock, bool isStale);
    void showParticipants(const inspect::LockState& lock, bool wasHeld, const inspect::ClientNames& clientNames);
    void showFacts(const inspect::TrackedLock& lock, bool isStale);
    void showChart(const inspect::TrackedLock& lock, bool isStale, TimePoint moment,
                   const inspect::ClientNames& clientNames);

    std::optional<QByteArray> m_name;
    Badge* m_verdict;
    QLabel* m_kind;
    QLabel* m_evidence;
    QLabel* m_cause;
    MessageBar* m_nextStep;
    DeadlockView* m_deadlock;
    MessageBar* m_guess;
    QAction* m_treatAsLocks;
    QLabel* m_client;
    QLabel* m_hold;
    QWidget* m_soleHolder;
    ParticipantTable* m_holders;
    ParticipantTable* m_queue;
    QFormLayout* m_facts;
    QLabel* m_heldFor;
    QLabel* m_waiting;
    QLabel* m_token;
    QLabel* m_freePermits;
    QLabel* m_storedName;
    ChartView* m_ttl;
    ParticipantTable* m_timeline;
    QLabel* m_contentsTitle;
    QPlainTextEdit* m_contents;
};

} // namespace lockscope::ui
