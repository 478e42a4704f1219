#pragma once

#include "lockscope/inspect/model/LockState.h"
#include "lockscope/inspect/snapshot/ObservedEvent.h"
#include "ui/widgets/CellModel.h"

#include <QWidget>

class QHBoxLayout;
class QLabel;

namespace lockscope::ui {

class TableView;
template <typename Row>
class RecordModel;

/// Someone who holds a lock, waits for it or has held it.
struct Participant {
    /// Tells it from the other rows, the same owner's included.
    QByteArray key;
    QList<Cell> cells;
};

/// A few participants under a title, as high as they need up to a limit.
class ParticipantTable : public QWidget {
    Q_OBJECT

public:
    ParticipantTable(const char* name, const QList<Heading>& headings);

    /// Each with its own lease.
    [[nodiscard]] static ParticipantTable* forHolders();
    [[nodiscard]] static ParticipantTable* forQueue();
    [[nodiscard]] static ParticipantTable* forTimeline();
    void showHolders(const inspect::LockState& lock, const inspect::ClientNames& clientNames);
    void showQueue(const inspect::LockState& lock, const inspect::ClientNames& clientNames);
    void showTimeline(const QList<inspect::HoldSpan>& spans, const inspect::ClientNames& clientNames);

    /// Beside the title.
    void addButton(QWidget* button);
    /// Forgets the rows, and the height that they had reached.
    void clear();
    /// A holder's field, or a waiter. Empty with no selection.
    [[nodiscard]] QByteArray chosenKey() const;

Q_SIGNALS:
    void choiceChanged();

private:
    void showParticipants(const QString& title, const std::vector<Participant>& participants);

    QLabel* m_title;
    QHBoxLayout* m_heading;
    RecordModel<Participant>* m_model;
    TableView* m_table;
    int m_rowsHigh = 1;
};

} // namespace lockscope::ui
