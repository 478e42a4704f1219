#include "ui/locks/drawer/Pane.h"

#include "ui/locks/text/Wording.h"
#include "ui/session/Session.h"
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

RecordModel<inspect::ObservedEvent>::Format eventFormat(const Session& session, EventSource source)
{
    enum EventColumn { Time, Kind, Lock, Owner, Remark };
    using enum Heading::Look;
    const bool isLive = source == EventSource::Live;
    return {
        .headings = {{Tr::tr("Time"), isLive ? 11 : 13},
                     {Tr::tr("Event"), 12},
                     {Tr::tr("Lock"), 0, Code},
                     {Tr::tr("Holder"), 13, Code, 0, Tr::tr("Holders are sampled; short holds may be missed.")},
                     {Tr::tr("Remark")}},
        .cellOf = [&session, isLive](const inspect::ObservedEvent& event, int column) -> Cell {
            switch (column) {
            case Time:
                return timeCell(event.timeMs, isLive ? u"HH:mm:ss.zzz" : u"MM-dd HH:mm:ss");
            case Kind:
                return Cell::badge(markOf(event.kind));
            case Lock:
                return nameCell(event.name);
            case Owner:
                return ownerCell(event.owner, session.clientNames());
            default:
                const auto place = session.isViewing(event.server) ? QString() : Tr::tr("On %1.").arg(event.server);
                return {.text = (place + u' ' + remarkOf(event)).trimmed(), .tone = Tone::Muted};
            }
        },
        .isSame = [](const inspect::ObservedEvent& a, const inspect::ObservedEvent& b) { return a.id == b.id; },
    };
}

} // namespace lockscope::ui
