#include "ui/load/form/SweepForm.h"

#include "lockscope/report/text/Preview.h"
#include "ui/load/form/FaultForm.h"
#include "ui/widgets/Controls.h"

#include <QComboBox>
#include <QLineEdit>

namespace lockscope::ui {

namespace {

struct UsualSetting {
    const char* key;
    const char* range;
    const char* values;
};

constexpr std::array usualSettings{
    UsualSetting{"rate", "10..5000", "500..2500:500"},     UsualSetting{"threads", "1..256", "1,2,4,8,16"},
    UsualSetting{"clients", "1..64", "1,2,4,8"},           UsualSetting{"hold", "1ms..1s", "1ms,5ms,20ms,50ms"},
    UsualSetting{"keys", "10..100000", "10,100,1000"},     UsualSetting{"take", "1..10", "1..5:1"},
    UsualSetting{"rtt", "100us..100ms", "0ms,1ms,2ms,5ms"}};

/// Each with its key as in `--set`.
QList<std::pair<QString, QString>> settingsOf(const load::Scenario& scenario)
{
    QList<std::pair<QString, QString>> settings;
    for (const auto& usual : usualSettings)
        settings.emplaceBack(usual.key, usual.key);
    for (size_t index = 0; const auto& group : scenario.groups) {
        const auto add = [&](const QString& title, const QString& key) {
            settings.emplaceBack(Tr::tr("%1: %2").arg(title, key.section(u'.', -1)),
                                 QStringLiteral("group.%1.%2").arg(index).arg(key));
        };
        const auto title = groupTitle(scenario, index);
        for (const auto* key : {"rate", "threads", "clients", "hold", "keys"}) {
            if (scenario.groups.size() > 1)
                add(title, key);
        }
        for (size_t depth = 0; depth < group.inner.size(); ++depth) {
            for (const auto* key : {"hold", "keys"})
                add(title + " › " + group.inner[depth].key, QStringLiteral("inner.%1.%2").arg(depth).arg(key));
        }
        ++index;
    }
    return settings;
}

} // namespace

SweepForm::SweepForm(const load::Scenario& scenario)
    : m_scenario(scenario)
    , m_mode(named("sweep.mode", makeTabBar(tr("How to find the limit"), "pills")))
    , m_explanation(makeParagraph({}, Tone::Muted))
    , m_key(named("sweep.key", new QComboBox))
    , m_valuesLabel(makeLabel({}, TextStyle::Caption, Tone::Muted))
    , m_values(named("sweep.values", new QLineEdit))
    , m_preview(named("sweepPreview", makeParagraph()))
{
    m_mode->addTab(tr("Find the limit"));
    m_mode->addTab(tr("Sweep"));
    m_key->setEditable(true);
    m_key->setInsertPolicy(QComboBox::NoInsert);
    m_key->setMaxVisibleItems(20);
    m_key->setToolTip(plainToolTip(tr("A key of the scenario file. group.0.threads is that of the first group only.")));

    auto* grid = makeLayout<QGridLayout>();
    grid->setVerticalSpacing(1);
    const auto addField = [grid](int column, QLabel* label, QWidget* editor) {
        label->setBuddy(editor);
        editor->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        grid->addWidget(label, 0, column);
        grid->addWidget(editor, 1, column);
        grid->setColumnStretch(column, 1);
    };
    addField(0, makeLabel(tr("Setting"), TextStyle::Caption, Tone::Muted), m_key);
    addField(1, m_valuesLabel, m_values);

    auto* column = makeLayout<QVBoxLayout>(this);
    column->addWidget(m_mode);
    column->addWidget(m_explanation);
    column->addLayout(grid);
    column->addWidget(m_preview);
    column->addStretch();

    m_key->setCurrentText(usualSettings.front().key);
    showMode();
    connect(m_mode, &QTabBar::currentChanged, this, &SweepForm::showMode);
    connect(m_mode, &QTabBar::currentChanged, this, &SweepForm::modeChanged);
    connect(m_key, &QComboBox::activated, this, &SweepForm::suggestValues);
    connect(m_key, &QComboBox::currentTextChanged, this, &SweepForm::plan);
    connect(m_values, &QLineEdit::textChanged, this, &SweepForm::plan);
}

SweepForm::Mode SweepForm::mode() const
{
    return static_cast<Mode>(m_mode->currentIndex());
}

void SweepForm::setMode(Mode mode)
{
    m_mode->setCurrentIndex(static_cast<int>(mode));
}

void SweepForm::showMode()
{
    const bool isSearch = mode() == Mode::Search;
    m_explanation->setText(
        isSearch ? tr("Narrows a range down to where the scenario begins to fail, and repeats that with other seeds.")
                 : tr("Runs the scenario at each value of one setting, and names the highest that passes."));
    m_valuesLabel->setText(isSearch ? tr("Range") : tr("Values"));
    m_values->setToolTip(plainToolTip(isSearch
                                          ? tr("The lowest and the highest value, such as 10..500.")
                                          : tr("A list, 500,1000,2000, or a range with its step, 500..3000:500.")));
    suggestValues();
}

void SweepForm::suggestValues()
{
    const auto* usual = std::ranges::find(usualSettings, key().section(u'.', -1), &UsualSetting::key);
    if (usual != usualSettings.end())
        m_values->setText(mode() == Mode::Search ? usual->range : usual->values);
}

QString SweepForm::key() const
{
    const int listed = m_key->findText(m_key->currentText());
    return listed < 0 ? m_key->currentText().trimmed() : m_key->itemData(listed).toString();
}

void SweepForm::refresh()
{
    {
        const QSignalBlocker blocker(m_key);
        const auto chosen = key();
        m_key->clear();
        for (const auto& [title, setting] : settingsOf(m_scenario))
            m_key->addItem(title, setting);
        m_key->setCurrentIndex(m_key->findData(chosen));
        if (m_key->currentIndex() < 0)
            m_key->setCurrentText(chosen);
    }
    plan();
}

std::optional<load::SweepPlan> SweepForm::plan()
{
    auto planned = (mode() == Mode::Search ? load::planSearch : load::planSweep)(m_scenario, key(), m_values->text());
    m_preview->setText(planned ? report::describeLoad(*planned) : planned.error().message);
    setTone(m_preview, planned ? Tone::Text : Tone::Danger);
    return planned ? std::optional(std::move(*planned)) : std::nullopt;
}

void SweepForm::showEvent(QShowEvent* /*event*/)
{
    refresh();
}

} // namespace lockscope::ui
