#pragma once

#include "lockscope/inspect/snapshot/Incident.h"

#include <QFrame>

class QComboBox;
class QLabel;
class QPushButton;

namespace lockscope::ui {

class Badge;
class Playback;

/// The timeline, under a line that says which moment is shown, the list of incidents, and the way back. Hiding it goes
/// back to the present.
class TimelinePanel : public QFrame {
    Q_OBJECT

public:
    explicit TimelinePanel(Playback& playback);

    [[nodiscard]] QAction* toggleAction() const { return m_toggle; }
    [[nodiscard]] QAction* openAction() const { return m_open; }

Q_SIGNALS:
    /// The user has gone to an incident of this lock.
    void lockRequested(const QByteArray& name);

protected:
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    void showMoment();
    void showIncidents();
    void goToIncident(int row);

    Playback& m_playback;
    QAction* m_toggle;
    QAction* m_open;
    Badge* m_moment;
    QLabel* m_source;
    QComboBox* m_incidentChoice;
    QPushButton* m_goLive;
    /// As they are listed.
    QList<inspect::Incident> m_incidents;
};

} // namespace lockscope::ui
