#pragma once

#include "lockscope/report/trace/Blocking.h"
#include "ui/locks/drawer/Pane.h"

namespace lockscope::ui {

class Tracing;

/// Who waited for whom at the end of the latest trace, with each root blocker above those that it blocks.
class BlockingPane : public Pane {
    Q_OBJECT

public:
    BlockingPane(Session& session, Tracing& tracing);

    void refresh() override;
    [[nodiscard]] Exportable exportable() const override;

Q_SIGNALS:
    void resultRequested();

private:
    struct ThreadRow {
        QString owner;
        QStringList cells;
        /// The lock that the row is most about.
        QString lock;
        bool isDeadlocked = false;
        bool isRoot = false;
    };

    void takeLatest();

    Tracing& m_tracing;
    std::shared_ptr<const void> m_taken;
    std::vector<ThreadRow> m_rows;
    QString m_summary;
    RecordModel<ThreadRow>* m_model;
    QWidget* m_showResult;
};

} // namespace lockscope::ui
