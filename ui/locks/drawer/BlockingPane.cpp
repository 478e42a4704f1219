#include "ui/locks/drawer/BlockingPane.h"

#include "lockscope/base/text/Csv.h"
#include "lockscope/base/text/Escaping.h"
#include "lockscope/report/Export.h"
#include "ui/locks/trace/Tracing.h"
#include "ui/widgets/Controls.h"
#include "ui/widgets/TableView.h"

#include <QAction>
#include <QJsonDocument>

namespace lockscope::ui {

BlockingPane::BlockingPane(Session& session, Tracing& tracing)
    : Pane(session)
    , m_tracing(tracing)
{
    using enum Heading::Look;
    const auto columns = report::TraceText::treeColumns();
    const auto cellOf = [](const ThreadRow& row, int column) -> Cell {
        if (column > 0)
            return {row.cells[column]};
        return {.text = row.cells[0],
                .tone = row.isDeadlocked ? Tone::Danger : Tone::Text,
                .exact = [owner = row.owner] { return owner; },
                .note = row.isDeadlocked ? tr("deadlocked") : QString()};
    };
    m_model = new RecordModel<ThreadRow>(
        {.headings = {{columns[0].heading},
                      {columns[1].heading, 16, Code},
                      {columns[2].heading, 9, Figure},
                      {columns[3].heading, 16, Code},
                      {columns[4].heading, 7, Figure, 0, tr("The threads below it, at any depth.")}},
         .cellOf = cellOf,
         .isSame = [](const ThreadRow& a, const ThreadRow& b) { return a.owner == b.owner; }},
        this);
    auto* showResult = makeTextButton("link");
    showResult->setText(tr("Costs and plots"));
    showResult->setToolButtonStyle(Qt::ToolButtonTextOnly);
    m_showResult = named("showTraceResult", showResult);
    layOut("blocking", tr("Who waits for whom"), *m_model, {m_showResult});

    connect(showResult, &QToolButton::clicked, this, &BlockingPane::resultRequested);
    connect(&tracing, &Tracing::changed, this, &BlockingPane::refresh);
    const auto showLock = [this](const QModelIndex& index) {
        Q_EMIT lockRequested(unescaped(m_model->rowAt(index.row()).lock.toUtf8()).value_or(QByteArray()));
    };
    connect(&table(), &QTableView::activated, this, showLock);
    connect(&table(), &QTableView::clicked, this, showLock);
}

void BlockingPane::takeLatest()
{
    const auto result = m_tracing.latest();
    if (std::exchange(m_taken, result) == result)
        return;
    m_rows.clear();
    if (!result)
        return;
    const report::TraceText text(*result);
    m_summary = text.headline();
    for (const auto& row : report::BlockingGraph(*result->trace).tree())
        m_rows.push_back({row.owner, text.cellsOf(row), row.holds.isEmpty() ? row.wait->name : row.holds.first(),
                          row.isDeadlocked, !row.parent});
}

void BlockingPane::refresh()
{
    if (!isVisible())
        return;
    takeLatest();
    // A branch means nothing without the rest of its tree.
    std::vector<ThreadRow> shown;
    const auto isSought = [this](const ThreadRow& row) {
        return row.owner.contains(search().text())
            || row.cells.join(u' ').contains(search().text(), Qt::CaseInsensitive);
    };
    for (auto root = m_rows.begin(); root != m_rows.end();) {
        const auto end = std::find_if(root + 1, m_rows.end(), [](const ThreadRow& row) { return row.isRoot; });
        if (std::any_of(root, end, isSought))
            shown.insert(shown.end(), root, end);
        root = end;
    }
    m_model->setRows(shown);

    m_showResult->setVisible(m_taken != nullptr);
    if (const auto progress = m_tracing.progress(); !progress.isEmpty())
        explain(m_taken ? progress : QString(), progress);
    else if (m_taken)
        explain(m_summary, tr("No thread was seen waiting when the trace ended."));
    else
        explain({}, tr("A trace shows who waits for whom, finds deadlocks, and puts hosts in place of client ids. "
                       "Start one with Trace, above the list."));
}

Exportable BlockingPane::exportable() const
{
    return {"blocking", [result = m_tracing.latest()](inspect::ExportFormat format) -> Result<QByteArray> {
                if (!result)
                    return fail(ErrorCode::InvalidInput, tr("There has been no trace of this server yet."));
                if (format == inspect::ExportFormat::Json)
                    return QJsonDocument(report::outcomeJson(*result)).toJson();
                QList<QVariantList> rows{{"name", "waiter", "holders"}};
                for (const auto& wait : result->trace->waits)
                    rows << QVariantList{wait.name, wait.waiter, wait.holders.join(u'\n')};
                return toCsv(rows);
            }};
}

} // namespace lockscope::ui
