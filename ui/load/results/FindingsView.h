#pragma once

#include "lockscope/load/result/RunResult.h"

#include <QWidget>

class QLabel;

namespace lockscope::ui {

class LaneView;
class TextTable;

/// The checker's findings in a list. The one that is selected is told in a sentence, over a timeline of its contenders.
class FindingsView : public QWidget {
    Q_OBJECT

public:
    FindingsView();

    /// It must have a finding.
    void setResult(const load::RunResult& result);

private:
    void showSelected();

    load::RunResult m_result;
    /// What the timeline shows. A run may find something earlier later on, which moves it down the list.
    std::optional<analysis::Finding> m_selected;
    TextTable* m_list;
    QLabel* m_sentence;
    LaneView* m_timeline;
};

} // namespace lockscope::ui
