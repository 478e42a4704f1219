#include "ui/connect/StepsView.h"

#include "ui/widgets/Badge.h"
#include "ui/widgets/Controls.h"

namespace lockscope::ui {

namespace {

Mark markOfStep(connections::DiagnosisStep step, const connections::Diagnosis& diagnosis)
{
    const auto title = titleOf(step);
    if (step == diagnosis.failedStep)
        return {StepsView::tr("%1 failed").arg(title), "error", Tone::Danger};
    if (diagnosis.failedStep && step > *diagnosis.failedStep)
        return {title, "remove", Tone::Muted};
    if (step == connections::DiagnosisStep::Rights && diagnosis.isLimited)
        return {StepsView::tr("Limited rights"), "warning", Tone::Warning};
    return {title, "check", Tone::Good};
}

} // namespace

StepsView::StepsView()
{
    auto* row = makeLayout<QHBoxLayout>(this);
    for (auto& badge : m_badges) {
        badge = new Badge;
        row->addWidget(badge);
    }
    row->addStretch();
    hide();
}

void StepsView::setDiagnosis(const connections::Diagnosis& diagnosis)
{
    QStringList words;
    for (const auto& [step, name] : connections::stepNames) {
        auto* badge = m_badges.at(static_cast<size_t>(step));
        const auto mark = markOfStep(step, diagnosis);
        badge->setMark(mark);
        badge->setVisible(diagnosis.steps.contains(step));
        if (!badge->isHidden() && mark.tone != Tone::Muted)
            words << mark.word;
    }
    setAccessibleName(words.join(", "));
    setVisible(!diagnosis.steps.isEmpty());
}

} // namespace lockscope::ui
