#pragma once

#include "ui/locks/drawer/Pane.h"
#include "ui/widgets/RowsModel.h"

class QCheckBox;

namespace lockscope::ui {

/// What has just happened, with where that comes from and what it can miss.
class EventsPane : public Pane {
    Q_OBJECT

public:
    explicit EventsPane(Session& session);

    void refresh() override;
    [[nodiscard]] Exportable exportable() const override;

private:
    RecordModel<inspect::ObservedEvent>* m_model;
    QCheckBox* m_pause;
    /// They stay as they are during a pause.
    QList<inspect::ObservedEvent> m_events;
};

/// The locks that change hands most often, each with a strip of who was seen to hold it.
class HottestPane : public Pane {
    Q_OBJECT

public:
    explicit HottestPane(Session& session);

    void refresh() override;
    [[nodiscard]] Exportable exportable() const override;

private:
    RecordModel<inspect::HotLock>* m_model;
};

} // namespace lockscope::ui
