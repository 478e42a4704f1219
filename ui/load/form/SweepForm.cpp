#include "ui/load/form/SweepForm.h"

#include "lockscope/report/text/Preview.h"
#include "ui/widgets/Controls.h"

#include <QComboBox>
#include <QLineEdit>

namespace lockscope::ui {

SweepForm::SweepForm(const load::Scenario& scenario)
    : m_scenario(scenario)
    , m_key(named("sweep.key", new QComboBox))
    , m_values(named("sweep.values", new QLineEdit))
    , m_preview(named("sweepPreview", makeParagraph()))
{
    m_key->setEditable(true);
    m_key->setInsertPolicy(QComboBox::NoInsert);
    m_key->setToolTip(plainToolTip(tr("A key of the scenario file. group.0.threads is that of the first group only.")));
    m_values->setToolTip(plainToolTip(tr("A list, 500,1000,2000, or a range with its step, 500..3000:500.")));
    const std::initializer_list<std::pair<const char*, const char*>> usual = {
        {"rate", "500..2500:500"},  {"threads", "1,2,4,8,16"}, {"clients", "1,2,4,8"}, {"hold", "1ms,5ms,20ms,50ms"},
        {"rtt", "0ms,1ms,2ms,5ms"}, {"keys", "10,100,1000"},   {"take", "1..5:1"}};
    for (const auto& [key, values] : usual)
        m_key->addItem(key, values);
    m_values->setText(m_key->currentData().toString());

    auto* grid = makeLayout<QGridLayout>();
    grid->setVerticalSpacing(1);
    const auto addField = [grid](int column, const QString& name, QWidget* editor) {
        auto* label = makeLabel(name, TextStyle::Caption, Tone::Muted);
        label->setBuddy(editor);
        editor->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        grid->addWidget(label, 0, column);
        grid->addWidget(editor, 1, column);
        grid->setColumnStretch(column, 1);
    };
    addField(0, tr("Setting"), m_key);
    addField(1, tr("Values"), m_values);

    auto* column = makeLayout<QVBoxLayout>(this);
    column->addWidget(makeParagraph(
        tr("Runs the scenario at each value of one setting, and names the highest that passes."), Tone::Muted));
    column->addLayout(grid);
    column->addWidget(m_preview);
    column->addStretch();

    connect(m_key, &QComboBox::activated, this, [this] { m_values->setText(m_key->currentData().toString()); });
    connect(m_key, &QComboBox::currentTextChanged, this, &SweepForm::plan);
    connect(m_values, &QLineEdit::textChanged, this, &SweepForm::plan);
}

std::optional<load::SweepPlan> SweepForm::plan()
{
    auto planned = load::planSweep(m_scenario, m_key->currentText().trimmed(), m_values->text());
    m_preview->setText(planned ? report::describeLoad(*planned) : planned.error().message);
    setTone(m_preview, planned ? Tone::Text : Tone::Danger);
    return planned ? std::optional(std::move(*planned)) : std::nullopt;
}

void SweepForm::showEvent(QShowEvent* /*event*/)
{
    plan();
}

} // namespace lockscope::ui
