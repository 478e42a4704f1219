#pragma once

#include "lockscope/inspect/text/Grouping.h"

#include <QWidget>

class QLabel;

namespace lockscope::ui {

class Badge;

/// What the locks of one pattern or one client come to.
class GroupView : public QWidget {
    Q_OBJECT

public:
    GroupView();

    void showGroup(const inspect::LockGroup& group, inspect::GroupBy by, bool isStale);

private:
    Badge* m_verdict;
    QLabel* m_kind;
    QLabel* m_summary;
    QLabel* m_waiting;
    QLabel* m_blockedFor;
    QLabel* m_worstName;
    QLabel* m_evidence;
    QLabel* m_cause;
};

} // namespace lockscope::ui
