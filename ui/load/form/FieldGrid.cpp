#include "ui/load/form/FieldGrid.h"

#include "ui/load/form/ChoiceBox.h"
#include "ui/load/form/ShapePicker.h"
#include "ui/widgets/Controls.h"

#include <QApplication>
#include <QLineEdit>

namespace lockscope::ui {

namespace {

constexpr int formColumns = 6;

} // namespace

FieldGrid::FieldGrid(load::FormSection section, const QString& prefix, Binding binding)
    : m_binding(std::move(binding))
{
    auto* grid = makeLayout<QGridLayout>(this);
    grid->setVerticalSpacing(theme::gap * 3 / 4);
    for (int column = 0; column < formColumns; ++column)
        grid->setColumnStretch(column, 1);

    int place = 0;
    for (const auto& field : load::fieldsOf(section)) {
        auto* label = makeLabel(field.label, TextStyle::Caption, Tone::Muted);
        auto* editor = makeEditor(field, prefix + field.key);
        editor->setToolTip(plainToolTip(field.help));
        editor->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        label->setSizePolicy(editor->sizePolicy());
        label->setBuddy(editor);
        m_inputs.push_back({field, label, editor});
        if (!field.choices.isEmpty())
            setChoices(field.key, field.choices);

        if (place % formColumns + field.span > formColumns)
            place += formColumns - place % formColumns;
        auto* cell = makeLayout<QVBoxLayout>(nullptr, 0, 1);
        cell->addWidget(label);
        cell->addWidget(editor);
        grid->addLayout(cell, place / formColumns, place % formColumns, 1, field.span);
        place += field.span;
    }
}

QWidget* FieldGrid::makeEditor(const load::FormField& field, const QString& name)
{
    const auto follow = [this, key = field.key]<typename Editor>(Editor* editor) {
        connect(editor, &Editor::textChanged, this, [this, key](const QString& text) { take(key, text); });
        connect(editor, &Editor::editingFinished, this, [this, editor, key] { finishEditing(key, editor->text()); });
        return editor;
    };
    if (!field.shapes.isEmpty())
        return follow(new ShapePicker(field, name));
    if (field.choices.isEmpty()) {
        auto* line = follow(new QLineEdit);
        line->setObjectName(name);
        line->setPlaceholderText(field.placeholder);
        return line;
    }
    auto* box = new ChoiceBox;
    box->setObjectName(name);
    connect(box, &QComboBox::currentIndexChanged, this, [this, box, key = field.key] {
        take(key, box->currentData().toString());
        Q_EMIT editingFinished();
    });
    return box;
}

void FieldGrid::finishEditing(const QString& key, const QString& text)
{
    // An emptied field has its default, which must not stay unseen.
    if (text.trimmed().isEmpty())
        showValue(key);
    Q_EMIT editingFinished();
}

FieldGrid::Input& FieldGrid::inputFor(const QString& key)
{
    return *std::ranges::find(m_inputs, key, [](const Input& input) { return input.field.key; });
}

void FieldGrid::setChoices(const QString& key, const QList<load::FormChoice>& choices)
{
    auto* box = qobject_cast<QComboBox*>(inputFor(key).editor);
    const QSignalBlocker blocker(box);
    box->clear();
    for (const auto& [text, label] : choices)
        box->addItem(label, text);
}

void FieldGrid::take(const QString& key, const QString& text)
{
    auto& input = inputFor(key);
    const auto taken = m_binding.assign(key, text);
    input.error = taken ? QString() : tr("%1: %2").arg(input.field.label, taken.error().message);
    Q_EMIT edited(key);
}

void FieldGrid::showValues()
{
    for (const auto& input : m_inputs)
        showValue(input.field.key);
    showWhatMatters();
}

void FieldGrid::showValue(const QString& key)
{
    auto& input = inputFor(key);
    const auto text = m_binding.value(key);
    const QSignalBlocker blocker(input.editor);
    input.error.clear();
    if (auto* box = qobject_cast<QComboBox*>(input.editor)) {
        box->setCurrentIndex(std::max(0, box->findData(text)));
    } else if (auto* line = qobject_cast<QLineEdit*>(input.editor)) {
        line->setText(text);
        line->setCursorPosition(0);
    } else if (auto* picker = qobject_cast<ShapePicker*>(input.editor)) {
        picker->setText(text);
    }
}

void FieldGrid::showWhatMatters()
{
    for (const auto& input : m_inputs) {
        // A field with a problem stays open, or the problem could not be put right.
        const bool isOpen = m_binding.matters(input.field.key) || !input.error.isEmpty() || input.hasProblem
                         || input.editor->isAncestorOf(QApplication::focusWidget());
        input.editor->setEnabled(isOpen);
        input.label->setEnabled(isOpen);
        if (auto* picker = qobject_cast<ShapePicker*>(input.editor))
            picker->setThumbnail(m_binding.thumbnail(input.field.key));
    }
}

QStringList FieldGrid::mark(const std::vector<load::ScenarioProblem>& problems, const QString& path)
{
    QStringList unreadable;
    for (auto& input : m_inputs) {
        input.hasProblem =
            !input.error.isEmpty()
            || std::ranges::find(problems, path + input.field.key, &load::ScenarioProblem::path) != problems.end();
        if (auto* picker = qobject_cast<ShapePicker*>(input.editor))
            picker->markProblem(input.hasProblem);
        else
            setTone(input.editor, input.hasProblem ? Tone::Danger : Tone::Text);
        if (!input.error.isEmpty())
            unreadable << input.error;
    }
    showWhatMatters();
    return unreadable;
}

} // namespace lockscope::ui
