#include "ui/locks/list/NoMatchView.h"

#include "ui/locks/Wording.h"
#include "ui/widgets/Controls.h"
#include "ui/widgets/ElidedLabel.h"

#include <QPushButton>

namespace lockscope::ui {

NoMatchView::NoMatchView()
    : m_headline(makeParagraph())
    , m_lastEvent(makeParagraph({}, Tone::Accent))
    , m_causes(makeParagraph({}, Tone::Muted))
    , m_history(named("seeHistory", new QPushButton(tr("See its history"))))
    , m_addRule(named("treatSearchAsLocks", new QPushButton(tr("Treat such keys as locks…"))))
{
    setTextStyle(m_headline, TextStyle::Strong);
    auto* showAll = named("showAllLocks", new QPushButton(tr("Show all locks")));
    auto* buttons = makeLayout<QHBoxLayout>();
    for (auto* button : {m_history, m_addRule, showAll})
        buttons->addWidget(button);
    buttons->addStretch();

    auto* column = makeLayout<QVBoxLayout>(this, theme::gap);
    for (auto* label : {m_headline, m_lastEvent, m_causes})
        column->addWidget(label);
    column->addLayout(buttons);
    column->addStretch();
    setLastEvent({});

    connect(m_history, &QPushButton::clicked, this, &NoMatchView::historyRequested);
    connect(m_addRule, &QPushButton::clicked, this, &NoMatchView::ruleRequested);
    connect(showAll, &QPushButton::clicked, this, &NoMatchView::clearingRequested);
}

void NoMatchView::explain(const inspect::NoMatch& noMatch, const inspect::Search& search)
{
    QStringList causes;
    for (const auto& cause : noMatch.causes)
        causes << tr("•  %1").arg(abridged(cause));
    m_headline->setText(abridged(noMatch.headline));
    m_causes->setText(causes.join(u'\n'));
    m_addRule->setVisible(!search.isException() && search.clients().isEmpty());
}

void NoMatchView::setLastEvent(const std::optional<inspect::ObservedEvent>& event)
{
    m_lastEvent->setVisible(event.has_value());
    m_history->setVisible(event.has_value());
    if (event) {
        m_lastEvent->setText(tr("Last in the history, at %1: %2 · %3")
                                 .arg(timeCell(event->timeMs, u"yyyy-MM-dd HH:mm:ss").text, shownName(event->name),
                                      inspect::labelOf(event->kind)));
    }
}

} // namespace lockscope::ui
