#include "ui/widgets/EmptyState.h"

#include "ui/widgets/Badge.h"
#include "ui/widgets/Controls.h"

#include <QPushButton>

namespace lockscope::ui {

EmptyState::EmptyState()
    : m_icon(new IconView(36))
    , m_title(makeLabel({}, TextStyle::Heading))
    , m_text(makeParagraph({}, Tone::Muted))
    , m_remedyButton(named("remedy", new QPushButton))
{
    m_text->setAlignment(Qt::AlignCenter);

    auto* column = makeLayout<QVBoxLayout>(this, 3 * theme::gap);
    column->addStretch(2);
    column->addWidget(m_icon, 0, Qt::AlignHCenter);
    column->addWidget(m_title, 0, Qt::AlignHCenter);
    column->addWidget(m_text);
    column->addSpacing(theme::gap / 2);
    column->addWidget(m_remedyButton, 0, Qt::AlignHCenter);
    column->addStretch(3);

    connect(m_remedyButton, &QPushButton::clicked, this, [this] { Remedy(m_remedy).perform(); });
}

void EmptyState::explain(const QString& icon, const QString& title, const QString& text, Remedy remedy)
{
    m_remedy = std::move(remedy);
    m_icon->setIcon(theme::icon(icon));
    m_title->setText(title);
    m_text->setText(text);
    m_remedyButton->setText(withoutMnemonic(m_remedy.label));
    m_remedyButton->setVisible(!m_remedy.label.isEmpty());
}

} // namespace lockscope::ui
