#pragma once

#include "lockscope/inspect/model/Search.h"

#include <QWidget>

class QComboBox;

namespace lockscope::ui {

/// Which events of the history to show, and from what time.
class HistoryFilter : public QWidget {
    Q_OBJECT

public:
    HistoryFilter();

    void narrow(inspect::StoreQuery& query) const;
    [[nodiscard]] bool isSet() const;

Q_SIGNALS:
    void changed();

private:
    void chooseTime();
    void askForRange();

    QComboBox* m_events;
    QComboBox* m_time;
    int m_timeIndex = 0;
    /// What the user last entered, in epoch milliseconds.
    std::optional<std::pair<qint64, qint64>> m_range;
};

} // namespace lockscope::ui
