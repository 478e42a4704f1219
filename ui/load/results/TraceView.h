#pragma once

#include "lockscope/load/result/RunResult.h"

#include <QWidget>

namespace lockscope::ui {

/// What only a trace has: its deadlocks, the blocking tree, warnings, and the costs by pattern and by client.
class TraceView : public QWidget {
    Q_OBJECT

public:
    TraceView();

    void setResult(const load::RunResult& result);

private:
    std::optional<analysis::TraceFacts> m_shown;
    QWidget* m_content = nullptr;
};

} // namespace lockscope::ui
