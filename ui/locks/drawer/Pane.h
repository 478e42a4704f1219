#pragma once

#include "lockscope/inspect/model/Search.h"
#include "lockscope/inspect/snapshot/ObservedEvent.h"
#include "ui/locks/menus/Exporting.h"
#include "ui/widgets/RowsModel.h"

#include <QWidget>

class QLabel;

namespace lockscope::ui {

class Session;
class TableView;

/// One tab of the drawer: a line that says what it shows, over a table that follows the page's search.
class Pane : public QWidget {
    Q_OBJECT

public:
    void setSearch(const inspect::Search& search);
    /// Does nothing while there is nobody to see it.
    virtual void refresh() = 0;
    [[nodiscard]] virtual Exportable exportable() const = 0;

Q_SIGNALS:
    /// A row about a lock of the server in view was activated.
    void lockRequested(const QByteArray& name);
    /// The same for a name pattern.
    void patternRequested(const QByteArray& pattern);

protected:
    explicit Pane(Session& session);

    /// Once, from the constructor. `name` starts the names of the widgets.
    void layOut(const QString& name, const QString& title, CellModel& model, const QWidgetList& controls = {});
    /// `whenEmpty` stands in for the table if that has no rows.
    void explain(const QString& caption, const QString& whenEmpty);
    void explain(const Error& error);
    void showEvent(QShowEvent* event) override;

    [[nodiscard]] Session& session() const { return m_session; }
    [[nodiscard]] const inspect::Search& search() const { return m_search; }
    [[nodiscard]] TableView& table() const { return *m_table; }

private:
    Session& m_session;
    inspect::Search m_search;
    QLabel* m_caption;
    QLabel* m_empty;
    TableView* m_table = nullptr;
};

template <typename Row>
[[nodiscard]] Exportable exportableOf(const QString& name, const std::vector<Row>& rows)
{
    return {name, [shown = QList<Row>(rows.begin(), rows.end())](inspect::ExportFormat format) {
                return inspect::exported(shown, format);
            }};
}

/// Live events are of the last minutes on one server. Stored ones also show their day, and any other server.
enum class EventSource { Live, Stored };

[[nodiscard]] RecordModel<inspect::ObservedEvent>::Format eventFormat(const Session& session, EventSource source);

} // namespace lockscope::ui
