#include "ui/locks/details/GroupView.h"

#include "lockscope/base/text/Units.h"
#include "ui/locks/Wording.h"
#include "ui/widgets/Controls.h"
#include "ui/widgets/ElidedLabel.h"

#include <QFormLayout>

namespace lockscope::ui {

GroupView::GroupView()
    : m_verdict(new Badge)
    , m_kind(new ElidedLabel(TextStyle::Caption, Tone::Muted))
    , m_summary(makeParagraph())
    , m_waiting(new ElidedLabel(TextStyle::Body))
    , m_blockedFor(new ElidedLabel(TextStyle::Body))
    , m_worstName(new ElidedLabel(TextStyle::Code))
    , m_evidence(makeParagraph())
    , m_cause(makeParagraph({}, Tone::Muted))
{
    setTextStyle(m_cause, TextStyle::Caption);
    auto* state = makeLayout<QHBoxLayout>();
    state->addWidget(m_verdict);
    state->addWidget(m_kind, 1);

    auto* facts = makeLayout<QFormLayout>(nullptr, 0, theme::gap / 2);
    facts->setHorizontalSpacing(2 * theme::gap);
    for (const auto& [name, value] :
         {std::pair(tr("Locks"), m_summary), {tr("Waiting"), m_waiting}, {tr("Blocked for"), m_blockedFor}})
        facts->addRow(makeLabel(name, TextStyle::Body, Tone::Muted), value);

    auto* column = makeLayout<QVBoxLayout>(this, 0, theme::gap * 3 / 4);
    column->addLayout(state);
    column->addLayout(facts);
    for (auto* part : QWidgetList{makeFrame("rule"), makeLabel(tr("Its most urgent lock"), TextStyle::Strong),
                                  m_worstName, m_evidence, m_cause})
        column->addWidget(part);
    column->addStretch();
}

void GroupView::showGroup(const inspect::LockGroup& group, inspect::GroupBy by, bool isStale)
{
    m_verdict->setMark(isStale ? staleMark() : markOf(group.verdict, group.health));
    m_kind->setText(by == inspect::GroupBy::Client ? tr("Client %1").arg(shownName(group.key)) : tr("Name pattern"));
    m_kind->setVisible(!group.key.isEmpty());
    m_summary->setText(group.counts.summary());
    m_waiting->setText(group.waiting > 0 ? formatCount(group.waiting) : tr("None seen"));
    setTone(m_waiting, group.waiting > 0 && !isStale ? Tone::Warning : Tone::Text);
    m_blockedFor->setText(describeLowerBound(group.blockedFor));

    const auto found = std::ranges::find(group.locks, group.verdict, &inspect::TrackedLock::verdict);
    const auto& worst = found == group.locks.end() ? *group.locks.front() : **found;
    m_worstName->setText(shownName(worst.state().name));
    m_evidence->setText(abridged(evidenceSentence(worst)));
    m_cause->setText(usualCauseOf(worst));
}

} // namespace lockscope::ui
