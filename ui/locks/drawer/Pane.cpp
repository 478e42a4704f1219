#include "ui/locks/drawer/Pane.h"

#include "ui/widgets/Controls.h"
#include "ui/widgets/TableView.h"

namespace lockscope::ui {

Pane::Pane(Session& session)
    : m_session(session)
    , m_caption(makeParagraph({}, Tone::Muted))
    , m_empty(makeParagraph({}, Tone::Muted))
{
}

void Pane::layOut(const QString& name, const QString& title, CellModel& model, const QWidgetList& controls)
{
    m_table = new TableView(model);
    m_table->setObjectName(name + "Table");
    m_table->setAccessibleName(title);
    m_table->makeCompact();
    m_table->holdRowsInView();
    m_caption->setObjectName(name + "Caption");
    setTextStyle(m_caption, TextStyle::Caption);
    m_caption->setIndent(theme::gap);
    m_empty->setObjectName(name + "Message");
    m_empty->setAlignment(Qt::AlignCenter);

    auto* top = makeLayout<QHBoxLayout>();
    top->setContentsMargins(0, 0, theme::gap, 0);
    top->addWidget(m_caption, 1);
    for (auto* control : controls)
        top->addWidget(control);
    auto* column = makeLayout<QVBoxLayout>(this, 0, 0);
    column->addLayout(top);
    column->addWidget(m_table, 1);
    column->addWidget(m_empty, 1);
    explain({}, {});
}

void Pane::setSearch(const inspect::Search& search)
{
    m_search = search;
    refresh();
}

void Pane::explain(const QString& caption, const QString& whenEmpty)
{
    const bool hasRows = m_table->model()->rowCount() > 0;
    m_caption->setText(caption);
    m_table->setVisible(hasRows);
    m_empty->setVisible(!hasRows);
    m_empty->setText(m_search.isEmpty() ? whenEmpty : tr("Nothing here matches the search."));
    setTone(m_empty, Tone::Muted);
}

void Pane::explain(const Error& error)
{
    explain({}, {});
    m_empty->setText(error.message);
    setTone(m_empty, Tone::Danger);
}

void Pane::showEvent(QShowEvent* /*event*/)
{
    refresh();
}

} // namespace lockscope::ui
