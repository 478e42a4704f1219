#pragma once

#include "lockscope/inspect/snapshot/PatternFigures.h"
#include "ui/locks/drawer/Pane.h"

namespace lockscope::ui {

/// Each name pattern with its rate, its contention and the trend of that rate.
class PatternsPane : public Pane {
    Q_OBJECT

public:
    explicit PatternsPane(Session& session);

    void refresh() override;
    [[nodiscard]] Exportable exportable() const override;

private:
    RecordModel<inspect::PatternFigures>* m_model;
};

} // namespace lockscope::ui
