#include "ui/widgets/ConfirmDialog.h"

#include "ui/widgets/Controls.h"
#include "ui/widgets/ElidedLabel.h"

#include <QFormLayout>
#include <QPushButton>

namespace lockscope::ui {

ConfirmDialog::ConfirmDialog(const QString& question, const QString& action, QWidget* parent)
    : QDialog(parent)
    , m_facts(makeLayout<QFormLayout>())
    , m_notes(makeLayout<QVBoxLayout>())
    , m_buttons(makeLayout<QHBoxLayout>())
    , m_confirm(named("confirm", new QPushButton(action)))
    , m_cancel(named("cancel", new QPushButton(tr("Cancel"))))
{
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(question);
    m_facts->setHorizontalSpacing(2 * theme::gap);
    setTone(m_confirm, Tone::Danger);

    // Not a QDialogButtonBox, whose focus proxy makes Tab skip the button that is not the default.
    m_buttons->addStretch();
    m_buttons->addWidget(m_confirm);
    m_buttons->addWidget(m_cancel);
    connect(m_confirm, &QPushButton::clicked, this, &QDialog::accept);
    connect(m_cancel, &QPushButton::clicked, this, &QDialog::reject);

    auto* column = makeLayout<QVBoxLayout>(this, 3 * theme::gap, 2 * theme::gap);
    column->addWidget(makeLabel(question, TextStyle::Heading));
    column->addLayout(m_facts);
    column->addLayout(m_notes);
    column->addLayout(m_buttons);
    column->addStrut(widthOfLetters(fontMetrics(), 72));
    column->setSizeConstraint(QLayout::SetFixedSize);
    m_cancel->setDefault(true);
    m_cancel->setFocus();
}

QLabel* ConfirmDialog::addFact(const QString& name, const QString& value, TextStyle style)
{
    auto* label = style == TextStyle::Body ? makeParagraph() : new ElidedLabel(style);
    label->setText(value);
    m_facts->addRow(makeLabel(name, TextStyle::Body, Tone::Muted), label);
    return label;
}

QPushButton* ConfirmDialog::addButton(const QString& text)
{
    auto* button = new QPushButton(text);
    m_buttons->insertWidget(0, button);
    return button;
}

void ConfirmDialog::addField(const QString& name, QWidget* field)
{
    auto* label = makeLabel(name, TextStyle::Body, Tone::Muted);
    label->setBuddy(field);
    m_facts->addRow(label, field);
}

void ConfirmDialog::markHarmless()
{
    setTone(m_confirm, Tone::Accent);
    m_confirm->setDefault(true);
}

void ConfirmDialog::setWaiting(bool isWaiting)
{
    if (std::exchange(m_isWaiting, isWaiting) == isWaiting)
        return;
    m_confirm->setEnabled(!isWaiting);
    m_cancel->setEnabled(!isWaiting);
}

void ConfirmDialog::reject()
{
    if (!m_isWaiting)
        QDialog::reject();
}

void ConfirmDialog::addNote(QWidget* note)
{
    m_notes->addWidget(note);
}

} // namespace lockscope::ui
