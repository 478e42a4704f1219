#pragma once

#include "lockscope/inspect/LockState.h"
#include "lockscope/inspect/events/Event.h"
#include "lockscope/inspect/store/Nicknames.h"
#include "ui/widgets/CellModel.h"

#include <QWidget>

class QHBoxLayout;
class QLabel;

namespace lockscope::ui {

class Table;
template <typename Row>
class RecordModel;

/// Someone who holds a lock, waits for it or has held it.
struct Party {
    /// Tells it from the other rows, the same owner's included.
    QByteArray key;
    QList<Cell> cells;
};

/// A few rows of parties under a title, as high as they need up to a limit.
class PartyTable : public QWidget {
    Q_OBJECT

public:
    PartyTable(const char* name, const QList<Heading>& headings);

    /// Each with its own lease.
    [[nodiscard]] static PartyTable* forHolders();
    [[nodiscard]] static PartyTable* forQueue();
    [[nodiscard]] static PartyTable* forTimeline();
    void showHolders(const inspect::LockState& lock, const inspect::Nicknames& nicknames);
    void showQueue(const inspect::LockState& lock, const inspect::Nicknames& nicknames);
    void showTimeline(const QList<inspect::HoldSpan>& spans, const inspect::Nicknames& nicknames);

    /// Beside the title.
    void addButton(QWidget* button);
    /// Forgets the rows, and the height that they had reached.
    void clear();
    /// A holder's field, or a waiter. Empty with no selection.
    [[nodiscard]] QByteArray chosenKey() const;

Q_SIGNALS:
    void choiceChanged();

private:
    void showParties(const QString& title, const std::vector<Party>& parties);

    QLabel* m_title;
    QHBoxLayout* m_heading;
    RecordModel<Party>* m_model;
    Table* m_table;
    int m_rowsHigh = 1;
};

} // namespace lockscope::ui
