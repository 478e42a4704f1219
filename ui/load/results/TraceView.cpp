#include "ui/load/results/TraceView.h"

#include "ui/load/results/TextTable.h"
#include "ui/plots/DeadlockView.h"
#include "ui/widgets/Controls.h"

namespace lockscope::ui {

TraceView::TraceView()
{
    std::ignore = makeLayout<QVBoxLayout>(this);
}

void TraceView::setResult(const load::RunResult& result)
{
    if (m_shown == result.trace)
        return;
    m_shown = result.trace;
    delete std::exchange(m_content, new QWidget);
    layout()->addWidget(m_content);
    auto* column = makeLayout<QVBoxLayout>(m_content, 0, theme::gap / 2);
    const auto addSection = [column](const QString& title, QWidget* content) {
        column->addWidget(makeLabel(title, TextStyle::Strong));
        column->addWidget(content);
        column->addSpacing(theme::gap);
    };
    const auto addTable = [&](const char* name, const QString& title, report::ReportTable figures) {
        constexpr int mostRows = 12;
        if (figures.rows.isEmpty())
            return;
        auto* table = named(name, new TextTable(title));
        // Headings of two lines leave room for the names.
        for (auto& heading : figures.columns)
            heading.heading.replace(u' ', heading.holdsFigures ? u'\n' : u' ');
        table->setTable(figures);
        table->setFixedHeight(table->heightFor(std::min(static_cast<int>(figures.rows.size()), mostRows))
                              + theme::gap * 3 / 2);
        addSection(title, table);
    };

    const report::TraceText text(result);
    for (const auto& deadlock : text.deadlocks()) {
        auto* view = new DeadlockView;
        view->setDeadlock(deadlock);
        addSection(deadlock.title, view);
    }
    addTable("tracePatterns", tr("Patterns"), text.patterns());
    addTable("traceClients", tr("Clients"), text.clients());
    addTable("traceTree", tr("Waiting at the end"), text.tree());
    if (const auto warnings = text.warnings(); !warnings.isEmpty())
        addSection(tr("Opposite orders"), makeParagraph(warnings.join(u'\n')));
    addSection(tr("Notes"), makeParagraph(text.notes().join(u'\n'), Tone::Muted));
    column->addStretch();
}

} // namespace lockscope::ui
