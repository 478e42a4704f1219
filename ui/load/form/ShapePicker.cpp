#include "ui/load/form/ShapePicker.h"

#include "ui/load/form/ChoiceBox.h"
#include "ui/widgets/Controls.h"

#include <QLineEdit>
#include <QPainter>
#include <QRegularExpression>

namespace lockscope::ui {

class Thumbnail : public QWidget {
public:
    void setBars(const QList<double>& bars)
    {
        m_bars = bars;
        setVisible(!bars.isEmpty());
        update();
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override
    {
        const QRectF area = rect().adjusted(0, theme::gap / 2, 0, -theme::gap / 2);
        QPainter painter(this);
        painter.fillRect(QRectF(area.bottomLeft(), QSizeF(area.width(), 1)), theme::line());
        const double highest = m_bars.isEmpty() ? 0 : std::ranges::max(m_bars);
        const double step = std::floor(area.width() / static_cast<double>(std::max<qsizetype>(m_bars.size(), 1)));
        for (double left = area.left(); const double bar : std::as_const(m_bars)) {
            const double height = bar > 0 ? std::max(1.0, area.height() * bar / highest) : 0;
            painter.fillRect(QRectF(left, area.bottom() - height, step - 1, height),
                             theme::color(isEnabled() ? Tone::Accent : Tone::Muted));
            left += step;
        }
    }

private:
    QList<double> m_bars;
};

namespace {

std::optional<QStringList> parametersIn(const QString& text, const load::FormShape& shape)
{
    auto pattern = QRegularExpression::escape(shape.pattern);
    pattern.replace(R"(\%1)", "([^{}\"]+)").replace(R"(\%2)", "([^{}\"]+)");
    const auto match = QRegularExpression(QRegularExpression::anchoredPattern(pattern)).match(text);
    return match.hasMatch() ? std::optional(match.capturedTexts().mid(1)) : std::nullopt;
}

} // namespace

ShapePicker::ShapePicker(const load::FormField& field, const QString& name)
    : m_shapes(field.shapes)
    , m_choice(new ChoiceBox)
    , m_thumbnail(new Thumbnail)
{
    m_choice->setObjectName(name + ".shape");
    m_choice->setAccessibleName(field.label);
    for (const auto& shape : std::as_const(m_shapes))
        m_choice->addItem(shape.label);
    m_choice->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    setFocusProxy(m_choice);
    // For what a file says and no shape can, such as a back-off that is drawn.
    m_shapes << load::FormShape{tr("As in the file"), "%1", {tr("Value")}};

    auto* inputs = makeLayout<QHBoxLayout>(nullptr, 0, theme::gap / 2);
    for (int place = 0; auto& [label, line] : m_parameters) {
        label = makeLabel({}, TextStyle::Caption, Tone::Muted);
        line = new QLineEdit;
        line->setObjectName(place++ == 0 ? name : name + ".2");
        line->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        inputs->addWidget(label);
        inputs->addWidget(line, 1);
        connect(line, &QLineEdit::textChanged, this, [this] { Q_EMIT textChanged(text()); });
        connect(line, &QLineEdit::editingFinished, this, &ShapePicker::editingFinished);
    }
    inputs->addStretch();
    inputs->addWidget(m_thumbnail);
    m_thumbnail->hide();
    theme::keepScaled(this, [this] { m_thumbnail->setFixedWidth(theme::scaled(48)); });

    // The choice lines up with the fields above and below it.
    auto* row = makeLayout<QHBoxLayout>(this);
    row->addWidget(m_choice, 2);
    row->addLayout(inputs, field.span - 2);
    connect(m_choice, &QComboBox::currentIndexChanged, this, [this](int index) {
        showShape(index, m_shapes[index].examples);
        Q_EMIT textChanged(text());
        Q_EMIT editingFinished();
    });
}

QString ShapePicker::text() const
{
    const auto& shape = m_shapes[m_choice->currentIndex()];
    const auto first = m_parameters[0].second->text().trimmed();
    if (shape.parameters.size() == 2)
        return shape.pattern.arg(first, m_parameters[1].second->text().trimmed());
    return shape.parameters.isEmpty() ? shape.pattern : shape.pattern.arg(first);
}

void ShapePicker::setText(const QString& text)
{
    const auto asInFile = static_cast<int>(m_shapes.size() - 1);
    int index = 0;
    while (index < asInFile && !parametersIn(text, m_shapes[index]))
        ++index;

    const QSignalBlocker blocker(m_choice);
    m_choice->removeItem(asInFile);
    if (index == asInFile)
        m_choice->addItem(m_shapes[index].label);
    m_choice->setCurrentIndex(index);
    m_shapes[index].examples = parametersIn(text, m_shapes[index]).value_or(QStringList{text});
    showShape(index, m_shapes[index].examples);
}

void ShapePicker::showShape(qsizetype index, const QStringList& values)
{
    const auto& names = m_shapes[index].parameters;
    for (qsizetype place = 0; const auto& [label, line] : m_parameters) {
        const QSignalBlocker blocker(line);
        label->setText(names.value(place));
        // A plain value needs no name beside that of its field.
        label->setVisible(place < names.size() && m_shapes[index].pattern != "%1");
        line->setAccessibleName(tr("%1: %2").arg(m_choice->accessibleName(), names.value(place)));
        line->setText(values.value(place));
        line->setCursorPosition(0);
        line->setVisible(place++ < names.size());
    }
}

void ShapePicker::setThumbnail(const QList<double>& bars)
{
    m_thumbnail->setBars(bars);
}

void ShapePicker::markProblem(bool hasProblem)
{
    for (const auto& [label, line] : m_parameters)
        setTone(line, hasProblem ? Tone::Danger : Tone::Text);
}

} // namespace lockscope::ui
